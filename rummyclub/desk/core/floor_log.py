"""Reading back what was noted on the floor, leaving out whatever was undone."""

import json
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.view import View
from rummyclub.money.settlement import Payment
from rummyclub.store import tables
from rummyclub.store.days import day_of

_action, _sitting, _floor = tables.action, tables.sitting, tables.floor_event
_CLOSINGS = ("close table", "merge")


class FloorEvent(NamedTuple):
    """A floor event. `cause` is the kind of its action, and `reason` the one staff gave."""

    day: date
    at: int
    actor: str
    cause: str
    reason: str
    sitting: int
    table: str
    person: int
    clause: str
    data: dict[str, Any]


class Paid(NamedTuple):
    """A payment that cleared a table. It is `corrective` if a later correction called for it."""

    day: date
    payment: Payment
    unpaid: int
    corrective: bool


def stands(action: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    """The action was not undone."""
    return ~sa.exists().where(_action.alias().c.undoes == action)


def floor_events(view: View, kind: str, *wanted: sa.ColumnElement[bool]) -> list[FloorEvent]:
    noted = (
        sa.select(_floor, day_of(), *_action.c["at", "actor", "reason"], tables.room_table.c.name)
        .add_columns(_action.c.kind.label("cause"))
        .select_from(_floor.join(_action).outerjoin(_sitting).outerjoin(tables.room_table))
        .where(_floor.c.kind == kind, stands(_floor.c.action), *wanted)
        .order_by(*_floor.c["action", "line"])
    )
    return [
        FloorEvent(
            date.fromisoformat(row.club_day),
            row.at,
            row.actor,
            row.cause,
            row.reason,
            row.sitting or 0,
            row.name or "",
            row.person or 0,
            row.clause,
            json.loads(row.data),
        )
        for row in view.rows(noted)
    ]


def payments_made(view: View, sitting_id: int) -> list[Paid]:
    return [
        Paid(
            one.day,
            Payment(one.data["payer"], one.data["payee"], one.data["paise"]),
            one.data["unpaid"],
            one.cause not in _CLOSINGS,
        )
        for one in floor_events(view, "payment", _floor.c.sitting == sitting_id)
    ]
