"""Reading play for a report: a period's sittings, and their sheets on any day."""

from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.kinds import SittingStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.sheet_words import sheet_title
from rummyclub.desk.play.sheets import Sheet, SittingSheets, sitting_sheets
from rummyclub.desk.reports.reading.score_rows import game_and_stake
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Facts
from rummyclub.scoring.game import PARTY_NAMES, Standing
from rummyclub.store import rooms, tables
from rummyclub.text.dates import when
from rummyclub.text.messages import Message, joined, msg

_sitting = tables.sitting


class Opened(NamedTuple):
    """A sitting, as far as it is known without reading its sheet."""

    id: int
    table: str  # The table's name.
    game: str  # The name of its rule set, such as club-21.
    day: date  # The club day on which it was opened.
    opened_at: int
    closed_at: int | None  # None while it is in play.
    deals: int


@query(*ANY_STAFF)
def sittings_between(view: View, first: date, last: date) -> list[Opened]:
    """Those opened on these days, in the order of their opening."""
    opened = (
        sa.select(_sitting.c.id, tables.room_table.c.name, _sitting.c.game, _sitting.c.club_day)
        .add_columns(*_sitting.c["opened_at", "closed_at", "deals"])
        .join(tables.room_table)
        .where(_sitting.c.club_day.between(first.isoformat(), last.isoformat()))
        .where(_sitting.c.status != SittingStatus.UNDONE)
    )
    return sorted(
        Opened(sitting, table, game, date.fromisoformat(day), *rest)
        for sitting, table, game, day, *rest in view.rows(opened)
    )


def sittings_at_the_end(scope: Scope) -> list[Opened]:
    """Those opened in the period, each as the scope sees it."""
    view, found = scope.view, []
    stored = sa.select(*_sitting.c["id", "state"]).where(scope.on_its_days(_sitting.c.club_day))
    states = dict(view.rows(stored))
    for one in sittings_between(view, scope.first, scope.last):
        then = view.sitting(rooms.decode_sitting(states[one.id]))
        closed_at = one.closed_at if one.closed_at and one.closed_at <= view.moment else None
        table = view.table_name(then.table)
        found.append(
            one._replace(table=table, game=then.terms.game, closed_at=closed_at, deals=then.deals)
        )
    return found


def sheets_at_the_end(scope: Scope, sitting_id: int) -> SittingSheets:
    record = sitting_sheets(scope.view, sitting_id, until=scope.last)
    then = replace(scope.view.sitting(record.sitting), terms=record.sitting.terms)
    return replace(record, sitting=then, table=scope.view.table_name(then.table))


def sitting_ids(scope: Scope) -> list[int]:
    """The sitting that was asked for, or else those opened in the period."""
    if scope.order.sitting:
        return [scope.order.sitting]
    return [opened.id for opened in sittings_between(scope.view, scope.first, scope.last)]


def games_of(record: SittingSheets) -> list[Standing]:
    """No entry is paid into the pot until something is written on a game's sheet."""
    return [
        sheet.standing if sheet.id else replace(sheet.standing, flows=()) for sheet in record.sheets
    ]


def games_on(view: View, record: SittingSheets, day: date) -> list[Standing]:
    """The sitting's games as they stood when `day` ended, before any later deal or correction."""
    then = sitting_sheets(view, record.sitting.id, until=day)
    return [sheet.standing for sheet in then.sheets if sheet.id]


def party_names(view: View, record: SittingSheets) -> dict[int, str]:
    return view.names(record.sitting.columns) | PARTY_NAMES


def terms(view: View, record: SittingSheets) -> Facts:
    """Terms that were changed in play follow the first, each with where they began."""
    first, *later = (game_and_stake(sheet.game.rules, sheet.game.stake) for sheet in record.sheets)
    changes = [
        (_begun(record.sheets[at], at), joined((value for _, value in now), ", "))
        for at, (was, now) in enumerate(pairwise([first, *later]), 1)
        if was != now
    ]
    return [
        *first,
        *changes,
        (msg("Opened"), when(record.sitting.opened_at, view.zone)),
    ]


def _begun(sheet: Sheet, at: int) -> Message:
    return sheet_title(sheet, at) if sheet.runs_on else msg("From game {number}", number=at + 1)


def deals_played(record: SittingSheets, games: list[Standing]) -> int:
    """A table that keeps its own score has its deals counted, but not written on a sheet."""
    own_score = record.sitting.terms.own_score
    return record.sitting.deals if own_score else sum(game.deals for game in games)
