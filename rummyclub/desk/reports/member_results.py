"""A member's own page: each sitting with its result, beside their account with the club."""

from collections import defaultdict
from dataclasses import replace

import sqlalchemy as sa

from rummyclub.desk.core.kinds import SittingStatus
from rummyclub.desk.play import sheets
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.desk.reports import member_money
from rummyclub.desk.reports.reading import games_played
from rummyclub.desk.reports.reading.score_rows import (
    game_and_stake,
    hands_played,
    points_of,
    winnings,
)
from rummyclub.desk.reports.scope import Scope, Who
from rummyclub.document import Document, ReportRow
from rummyclub.scoring.game import Standing
from rummyclub.store import rooms, tables
from rummyclub.text.messages import Message, joined, msg

_sitting = tables.sitting


def member_results(scope: Scope) -> Document:
    """For the member asked for, or else everyone who played."""
    played: defaultdict[Who, list[ReportRow]] = defaultdict(list)
    for sitting_id in scope.each(_sittings(scope)):
        record = sheets.sitting_sheets(scope.view, sitting_id)
        for player, who in scope.who(record.sitting.columns).items():
            if not scope.aliases or player in scope.aliases:
                played[who] += _results(record, player)
    members = set(scope.who(scope.aliases).values()) or {who for who in played if played[who]}
    parts = [
        replace(part, rows={**part.rows, "sittings": played[member]})
        for member, part in member_money.statements(scope, members).items()
    ]
    return scope.document(subtitle=scope.days, parts=parts)


def _sittings(scope: Scope) -> list[int]:
    """Replaying a sheet is slow, so one member's are picked out first."""
    opened = sa.select(*_sitting.c["id", "state"]).where(
        scope.on_its_days(_sitting.c.club_day), _sitting.c.status != SittingStatus.UNDONE
    )
    own = set(scope.aliases)
    return [
        sitting
        for sitting, state in scope.view.rows(opened.order_by(_sitting.c.id))
        if not own or own.intersection(rooms.decode_sitting(state).columns)
    ]


def _results(record: SittingSheets, player: int) -> list[ReportRow]:
    """One row, unless the table changed its game or stake along the way."""
    by_terms: defaultdict[Message, list[Standing]] = defaultdict(list)
    for sheet, game in zip(record.sheets, games_played.games_of(record), strict=True):
        if any(player in row.shown or row.points.get(player) for row in game.rows):
            terms = game_and_stake(sheet.game.rules, sheet.game.stake)
            by_terms[joined((value for _, value in terms), ", ")].append(game)
    table = record.table if record.closed else msg("{table}, still in play", table=record.table)
    rows: list[ReportRow] = []
    for played, games in by_terms.items():
        deals = sum(one == player for game in games for one, _ in hands_played(game))
        points = points_of(games, player)
        scored = (None, points) if games[0].low_wins else (points, None)
        counted = None if record.sitting.terms.own_score else deals
        rows.append((record.day, table, played, counted, *scored, winnings(games)[player]))
    return rows
