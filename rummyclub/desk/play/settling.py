"""What the Settle screen shows of a table: each player's position, and who pays whom."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import payments_made
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.play import sheets, table_ledger
from rummyclub.desk.play.sheets import SittingSheets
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
    """`bought` is less any counters returned. `due` is above zero for a player who is owed."""

    person: int
    name: str
    left: bool
    points: int
    result: int
    bought: int
    due: int


class Settled(NamedTuple):
    """`unpaid` is the part that was carried forward."""

    payment: Payment
    unpaid: int = 0


@dataclass(frozen=True)
class TableMoney:
    """`kitty` is the cash it should hold, and `last_count` the action that last counted it.

    While `awaits_results`, some of the money has no owner yet, and there are no `payments`.
    """

    sitting: Sitting
    table: str
    closed: bool
    names: Mapping[int, str]
    positions: tuple[Position, ...]
    payments: tuple[Settled, ...]
    awaits_results: bool
    disputed: int
    kitty: int
    keeper: int
    last_count: int


@query(*ANY_STAFF)
def sittings_of(view: View, day: date) -> list[Listed]:
    """A day's tables, open ones first. The open day has every table that is still in play."""
    listed = sa.select(
        _sitting.c.id, tables.room_table.c.name, *_sitting.c["opened_at", "closed_at"]
    ).join(tables.room_table)
    # A table that ran on from an earlier day is found by the players who got up from it.
    left = sa.select(_event.c.sitting).where(
        _event.c.action.in_(actions_on(day)), _event.c.kind == "stood"
    )
    of_day = listed.where(sa.or_(_sitting.c.club_day == day.isoformat(), _sitting.c.id.in_(left)))
    playing = (listed if day == view.day else of_day).where(_sitting.c.status == "open")
    found = view.rows(playing.order_by(_sitting.c.room_table))
    # Filtered here, lest the database choose the index on status: nearly every sitting is closed.
    ended = view.rows(of_day.add_columns(_sitting.c.status).order_by(_sitting.c.closed_at.desc()))
    return [Listed(*row[:4]) for row in found + [row for row in ended if row.status == "closed"]]


@query(*ANY_STAFF)
def day_of(view: View, sitting_id: int) -> date:
    """The day under which `sittings_of` lists this table."""
    sitting = view.row(_sitting, sitting_id)
    return view.day if sitting["status"] == "open" else date.fromisoformat(sitting["club_day"])


@query(*ANY_STAFF)
def table_money(view: View, sitting_id: int) -> TableMoney:
    record = sheets.sitting_sheets(view, sitting_id)
    sitting = record.sitting
    balances = table_ledger.balances(view, sitting)
    names = {**view.names(sitting.columns), **PARTY_NAMES}
    awaits = not record.closed and bool(sitting.terms.own_score or balances[POT])
    if record.closed:
        payments = tuple(Settled(p.payment, p.unpaid) for p in payments_made(view, sitting_id))
    else:
        payments = () if awaits else tuple(map(Settled, fewest_payments(balances)))
    counts = sa.select(sa.func.max(_event.c.action)).where(
        _event.c.sitting == sitting_id, _event.c.kind == "kitty count"
    )
    return TableMoney(
        sitting,
        record.table,
        record.closed,
        names,
        _positions(view, record, names, balances),
        payments,
        awaits,
        sum(DISPUTED.text in line.event.notes for sheet in record.sheets for line in sheet.lines),
        -balances[KITTY],
        table_ledger.kitty_keeper(sitting),
        view.connection.scalar(counts) or 0,
    )


def _positions(
    view: View, record: SittingSheets, names: Mapping[int, str], balances: Mapping[int, int]
) -> tuple[Position, ...]:
    sitting, points = record.sitting, record.points()
    results = nets(flow for sheet in record.sheets if sheet.id for flow in sheet.standing.flows)
    bought: Counter[int] = Counter()
    counters = sa.select(*_transfer.c["person", "kind", "paise"]).where(
        _transfer.c.sitting == sitting.id, _transfer.c.kind.in_(("bought", "returned"))
    )
    for person, kind, paise in view.rows(counters):
        bought[person] += paise if kind == "bought" else -paise
    left = set() if record.closed else set(sitting.columns) - set(sitting.people)
    return tuple(
        Position(p, names[p], p in left, points[p], results[p], bought[p], balances[p])
        for p in sitting.columns
    )
