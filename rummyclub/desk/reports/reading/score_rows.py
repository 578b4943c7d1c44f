"""Scored games as the rows of a table settlement, whether they come from a file or the records.

It must not import SQLAlchemy: settling a sheet file needs no database.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

from rummyclub.document import Cell, Fact, Facts, ReportRow, ScoreCell
from rummyclub.money.settlement import Payment
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring import game
from rummyclub.scoring.entries import DISPUTED, STALEMATE, is_out
from rummyclub.scoring.game import CLUB, POT, EventKind, Standing, nets
from rummyclub.scoring.replay import format_of
from rummyclub.scoring.scorer import StakeUnit
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg

Names = Mapping[int, str]


def game_and_stake(rules: RuleSet, stake: int) -> Facts:
    return [(msg("Game"), from_file(rules.title)), (msg("Stake"), _stake_in_words(rules, stake))]


def _stake_in_words(rules: RuleSet, stake: int) -> Message:
    if not stake:
        return msg("Points only")
    match unit := format_of(rules).stake_unit:
        case StakeUnit.POINT:
            return msg("{amount} a point", amount=rupees(stake))
        case StakeUnit.FLAKE:
            return msg("{amount} a flake", amount=rupees(stake))
    assert_never(unit)


def settlement_rows(
    games: Sequence[Standing],
    players: Sequence[int],
    names: Names,
    payments: Iterable[Payment],
    marks: Mapping[tuple[int, int], Message] | None = None,
) -> dict[str, list[ReportRow]]:
    """`marks` are further notes, by the position of the game and of its row."""
    deals, totals = ("counts", "count totals") if games[0].low_wins else ("deals", "totals")
    return {
        deals: list(_deals(games, players, marks or {})),
        "penalties": [
            (deal, names[penalty.player], penalty.what, penalty.clause, penalty_points)
            for deal, penalty, penalty_points in penalties(games)
        ],
        totals: list(_totals(games, players, names)),
        "payments": [(names[payer], names[payee], paise) for payer, payee, paise in payments],
    }


def deal_facts(games: Sequence[Standing], deals: int) -> Facts:
    facts: list[Fact] = [(msg("Deals"), str(deals))] if deals else []
    if held := sum(DISPUTED.text in row.event.notes for one in games for row in one.rows):
        facts.append((msg("Disputed deals held out"), str(held)))
    return facts


def hands_played(standing: Standing) -> Iterator[tuple[int, bool]]:
    """Each player of each scored deal, and whether they won it. A stalemate is a loss for all."""
    for row in standing.rows:
        if row.winners or (row.number and set(row.shown.values()) == {STALEMATE.text}):
            for player, entry in row.shown.items():
                if not is_out(entry.removesuffix("ADV")):
                    yield player, player in row.winners


def game_winners(standing: Standing) -> tuple[int, ...]:
    """Those who share the pot of a game that was given up have not won it."""
    given_up = any(row.event.kind == EventKind.ABANDON and row.flows for row in standing.rows)
    return () if given_up else standing.winners


def winnings(games: Iterable[Standing]) -> Counter[int]:
    """Paise gained by each party."""
    return nets(flow for standing in games for flow in standing.flows)


def points_of(games: Iterable[Standing], player: int) -> int:
    return sum(standing.totals.get(player, 0) for standing in games)


def penalties(games: Sequence[Standing]) -> Iterator[tuple[Cell, game.Penalty, int]]:
    """Each with its deal, and its points as they move the player's total."""
    for at, standing in enumerate(games):
        for row in standing.rows:
            for penalty in row.penalties:
                points = penalty.points if standing.low_wins else -penalty.points
                yield deal_label(games, at, row), penalty, points


def deal_label(games: Sequence[Standing], at: int, row: game.ScoredLine) -> Cell:
    """The deal's number; `G2.5` is the fifth deal of the second of several games."""
    if row.number and len(games) > 1 and games[0].playing is not None:
        return msg("G{game}.{deal}", game=at + 1, deal=row.number)
    return row.number


def _deals(
    games: Sequence[Standing], players: Sequence[int], marks: Mapping[tuple[int, int], Message]
) -> Iterator[ReportRow]:
    for at, standing in enumerate(games):
        for position, row in enumerate(standing.rows):
            note = joined((row.remark, marks.get((at, position), "")), "; ")
            yield deal_label(games, at, row), tuple(_entry(row, p) for p in players), note
        if len(games) > 1 and standing.rows:
            # As text, so that the column's total does not count the game twice.
            ended = (standing.totals.get(player) for player in players)
            cells = tuple(
                None if total is None else ScoreCell(msg("total {points}", points=total))
                for total in ended
            )
            if standing.playing is None:
                yield None, cells, msg("On these terms")
            elif standing.over:
                yield None, cells, msg("Game {number}", number=at + 1)
            else:
                yield None, cells, msg("Game {number} so far", number=at + 1)


def _entry(row: game.ScoredLine, player: int) -> ScoreCell | None:
    typed, points = row.shown.get(player, ""), row.points[player]
    scored = points or (row.winners and typed not in ("", "OUT"))
    return ScoreCell(typed, points if scored else None) if typed or points else None


def _totals(games: Sequence[Standing], players: Sequence[int], names: Names) -> Iterator[ReportRow]:
    gained = winnings(games)
    for party in (*players, *(other for other in (CLUB, POT) if gained[other])):
        points = points_of(games, party) if party in players else None
        if games[0].low_wins:
            won = sum(party in game_winners(standing) for standing in games)
            yield names[party], None if points is None else won, points, gained[party]
        else:
            yield names[party], points, gained[party]
