"""What each recent action did to the mutable rows, so that it can be undone."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from rummyclub.store import tables
from rummyclub.store.days import DATED

_undo = tables.undo
_KEEP = _undo.insert()


class Touched(NamedTuple):
    """One row, by the columns that were written. `before` is None if the action made it."""

    table: str
    id: int
    before: dict[str, Any] | None
    after: dict[str, Any]


class Trace(NamedTuple):
    # Any one of these roles may undo the action, as any might have done it.
    roles: tuple[str, ...]
    rows: tuple[Touched, ...]


_decode_rows = msgspec.json.Decoder(tuple[Touched, ...]).decode


def keep(connection: sa.Connection, seq: int, roles: Sequence[str], rows: str) -> None:
    connection.execute(_KEEP, {"id": seq, "roles": " ".join(roles), "rows": rows})


def trace_of(connection: sa.Connection, seq: int) -> Trace | None:
    found = connection.execute(sa.select(_undo).where(_undo.c.id == seq)).first()
    return Trace(tuple(found.roles.split()), _decode_rows(found.rows)) if found else None


def later_than(connection: sa.Connection, seq: int) -> dict[int, tuple[Touched, ...]]:
    """The rows of each later action that has not been undone."""
    later = sa.select(*_undo.c["id", "rows"]).where(_undo.c.id > seq)
    return {number: _decode_rows(rows) for number, rows in connection.execute(later)}


def forget(connection: sa.Connection, seq: int) -> None:
    connection.execute(_undo.delete().where(_undo.c.id == seq))


def forget_before(connection: sa.Connection, day: date) -> None:
    kept = sa.select(sa.func.min(DATED.c.seq)).where(DATED.c.club_day >= day.isoformat())
    first = connection.scalar(kept)
    connection.execute(
        _undo.delete() if first is None else _undo.delete().where(_undo.c.id < first)
    )
