"""What the Settle screen shows of a table: each player's position, and who pays whom."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import KittyCount, Stood, in_force, payments_made, stands
from rummyclub.desk.core.kinds import SittingStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.play import sheets, table_ledger
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.money.accounts import TransferKind
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.scoring.entries import DISPUTED
from rummyclub.scoring.game import KITTY, PARTY_NAMES, POT, nets
from rummyclub.seating.room import Sitting
from rummyclub.store import tables
from rummyclub.store.days import actions_on

_sitting, _event, _transfer = tables.sitting, tables.floor_event, tables.transfer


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


class Settled(NamedTuple):
    """`unpaid` is the part that was carried forward."""

    payment: Payment
    unpaid: int = 0


@dataclass(frozen=True)
class TableMoney:
    sitting: Sitting
    table: str
    closed: bool
    names: Mapping[int, str]
    positions: tuple[Position, ...]
    payments: tuple[Settled, ...]
    # Some of the money has no owner yet, so there are no `payments`.
    awaits_results: bool
    # How many deals are held out for the committee.
    disputed: int
    # The cash that the kitty should hold, and who answers for it.
    kitty: int
    keeper: int
    # The action that last counted the kitty, or 0.
    last_count: int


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
    if scores.closed:
        payments = tuple(Settled(p.payment, p.unpaid) for p in payments_made(view, sitting_id))
    else:
        payments = () if awaits else tuple(map(Settled, fewest_payments(balances)))
    counts = sa.select(sa.func.max(_event.c.action)).where(
        _event.c.sitting == sitting_id, _event.c.kind == KittyCount.kind, stands(_event.c.action)
    )
    return TableMoney(
        sitting=sitting,
        table=scores.table,
        closed=scores.closed,
        names=names,
        positions=_positions(view, scores, names, balances),
        payments=payments,
        awaits_results=awaits,
        disputed=sum(
            DISPUTED.text in line.event.notes for sheet in scores.sheets for line in sheet.lines
        ),
        kitty=-balances[KITTY],
        keeper=table_ledger.kitty_keeper(sitting),
        last_count=view.connection.scalar(counts) or 0,
    )


def _positions(
    view: View, scores: SittingSheets, names: Mapping[int, str], balances: Mapping[int, int]
) -> tuple[Position, ...]:
    sitting, points = scores.sitting, scores.points()
    results = nets(flow for sheet in scores.sheets if sheet.id for flow in sheet.standing.flows)
    bought: Counter[int] = Counter()
    counters = sa.select(*_transfer.c["person", "kind", "paise"]).where(
        _transfer.c.sitting == sitting.id,
        in_force(_transfer.c.action),
        _transfer.c.kind.in_((TransferKind.BOUGHT, TransferKind.RETURNED)),
    )
    for person, kind, paise in view.rows(counters):
        bought[person] += paise if kind == TransferKind.BOUGHT else -paise
    left = set() if scores.closed else set(sitting.columns) - set(sitting.people)
    return tuple(
        Position(
            person=p,
            name=names[p],
            left=p in left,
            points=points[p],
            result=results[p],
            bought=bought[p],
            due=balances[p],
        )
        for p in sitting.columns
    )
