"""What the Settle screen shows of a table: each player's position, and who pays whom."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.struck_out import NOT_STRUCK
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import (
    FloorEvent,
    Paid,
    PaymentMade,
    Stood,
    floor_events,
    in_force,
    payments_made,
)
from rummyclub.desk.core.kinds import ActionKind, SittingStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.play import kitty_counts, marking, sheets, table_ledger
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.document import Facts
from rummyclub.money.accounts import TransferKind
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.scoring.entries import DISPUTED
from rummyclub.scoring.game import KITTY, PARTY_NAMES, POT
from rummyclub.seating.room import Sitting
from rummyclub.store import tables
from rummyclub.store.days import actions_on
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_sitting, _event, _transfer = tables.sitting, tables.floor_event, tables.transfer
_LEAVINGS = (ActionKind.LEAVE, ActionKind.CHANGE_TABLE)


class Listed(NamedTuple):
    sitting: int
    table: str
    opened_at: int
    closed_at: int | None


class Position(NamedTuple):
    person: int
    name: str
    # They have left a table that plays on.
    left: bool
    # What they have won, in points and in paise.
    points: int
    result: int
    # Counters bought, less any returned.
    bought: int
    # Above zero for a player who is owed.
    due: int
    # What they last took from the kitty in settling early; below zero, what they paid in.
    settled: int
    # The action in which they left, while undo could seat them again; otherwise 0.
    left_in: int


@dataclass(frozen=True)
class TableMoney:
    sitting: Sitting
    table: str
    closed: bool
    names: Mapping[int, str]
    positions: tuple[Position, ...]
    # Those that would clear an open table, and those that cleared a closed one.
    payments: tuple[Payment, ...]
    made: tuple[Paid, ...]
    # The action that closed it, while undo could reopen it; otherwise 0.
    closed_in: int
    # Some of the money has no owner yet, so there are no `payments`.
    awaits_results: bool
    # How many deals are held out for the committee.
    disputed: int
    # The cash that the kitty should hold, and who answers for it.
    kitty: int
    keeper: int
    # The action that last counted the kitty, or 0.
    last_count: int
    by_stake: Facts


@query(*ANY_STAFF)
def sittings_of(view: View, day: date) -> list[Listed]:
    """A day's tables, open ones first. The open day has every table that is still in play."""
    listed = sa.select(
        _sitting.c.id, tables.room_table.c.name, *_sitting.c["opened_at", "closed_at"]
    ).join(tables.room_table)
    # A table that ran on from an earlier day is found by the players who got up from it.
    left = sa.select(_event.c.sitting).where(
        _event.c.action.in_(actions_on(day)), _event.c.kind == Stood.kind
    )
    of_day = listed.where(sa.or_(_sitting.c.club_day == day.isoformat(), _sitting.c.id.in_(left)))
    playing = (listed if day == view.day else of_day).where(_sitting.c.status == SittingStatus.OPEN)
    found = view.rows(playing.order_by(_sitting.c.room_table))
    # Filtered here, lest the database choose the index on status: nearly every sitting is closed.
    ended = view.rows(of_day.add_columns(_sitting.c.status).order_by(_sitting.c.closed_at.desc()))
    return [
        Listed(*row[:4])
        for row in found + [row for row in ended if row.status == SittingStatus.CLOSED]
    ]


@query(*ANY_STAFF)
def day_of(view: View, sitting_id: int) -> date:
    """The day under which `sittings_of` lists this table."""
    sitting = view.row(_sitting, sitting_id)
    return (
        view.day
        if sitting["status"] == SittingStatus.OPEN
        else date.fromisoformat(sitting["club_day"])
    )


@query(*ANY_STAFF)
def table_money(view: View, sitting_id: int) -> TableMoney:
    scores = sheets.sitting_sheets(view, sitting_id)
    sitting = scores.sitting
    balances = table_ledger.balances(view, sitting)
    names = {**view.names(sitting.columns), **PARTY_NAMES}
    awaits = not scores.closed and bool(sitting.terms.own_score or balances[POT])
    made = tuple(payments_made(view, sitting_id))
    counts = kitty_counts.standing_counts(view, sitting_id)
    # Undo reaches only the open day.
    stood = [
        one
        for one in floor_events(view, Stood, _event.c.sitting == sitting_id)
        if one.day == view.day
    ]
    closings = [one.action for one in made if not one.corrective and one.day == view.day] + [
        one.action for one in stood if one.cause in (ActionKind.CLOSE_TABLE, ActionKind.MERGE)
    ]
    return TableMoney(
        sitting=sitting,
        table=scores.table,
        closed=scores.closed,
        names=names,
        positions=_positions(view, scores, names, balances, stood),
        payments=() if awaits else tuple(fewest_payments(balances)),
        made=made,
        closed_in=max(closings, default=0) if scores.closed else 0,
        awaits_results=awaits,
        disputed=sum(
            DISPUTED.text in line.event.notes for sheet in scores.sheets for line in sheet.lines
        ),
        kitty=-balances[KITTY],
        keeper=table_ledger.kitty_keeper(sitting),
        by_stake=points_by_stake(scores, names),
        last_count=counts[max(counts)].action if counts else 0,
    )


@query(*ANY_STAFF)
def was_ever_cleared(view: View, sitting_id: int) -> bool:
    """Whether the table has had closing payments, even if the close was then undone."""
    cleared = sa.select(_event.c.action).where(
        _event.c.sitting == sitting_id, _event.c.kind == PaymentMade.kind
    )
    return bool(view.rows(cleared.limit(1)))


def _positions(
    view: View,
    scores: SittingSheets,
    names: Mapping[int, str],
    balances: Mapping[int, int],
    stood: Sequence[FloorEvent[Stood]],
) -> tuple[Position, ...]:
    sitting, points = scores.sitting, scores.points()
    results = scores.winnings()
    bought: Counter[int] = Counter()
    counters = sa.select(*_transfer.c["person", "kind", "paise"]).where(
        _transfer.c.sitting == sitting.id,
        in_force(_transfer.c.action),
        NOT_STRUCK,
        _transfer.c.kind.in_((TransferKind.BOUGHT, TransferKind.RETURNED)),
    )
    for person, kind, paise in view.rows(counters):
        bought[person] += paise if kind == TransferKind.BOUGHT else -paise
    left = set() if scores.closed else set(sitting.columns) - set(sitting.people)
    left_in = {one.person: one.action if one.cause in _LEAVINGS else 0 for one in stood}
    settled = marking.last_settlements(view, sitting.id)
    return tuple(
        Position(
            person=p,
            name=names[p],
            left=p in left,
            points=points[p],
            result=results[p],
            bought=bought[p],
            due=balances[p],
            settled=settled[p].taken if p in settled else 0,
            left_in=left_in.get(p, 0) if p in left else 0,
        )
        for p in sitting.columns
    )


def points_by_stake(scores: SittingSheets, names: Mapping[int, str]) -> Facts:
    """Empty unless the stake was changed in play, when total points no longer give the money."""
    points: dict[int, Counter[int]] = defaultdict(Counter)
    for sheet in scores.sheets:
        points[sheet.game.stake].update(sheet.standing.totals)
    return [
        (
            msg("Points at {stake}", stake=rupees(stake)),
            ", ".join(f"{name} {totals[one]}" for one, name in names.items() if totals[one]),
        )
        for stake, totals in points.items()
        if len(points) > 1 and any(totals[one] for one in names)
    ]
