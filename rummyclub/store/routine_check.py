"""Checking a copy of the club without working through the history that an earlier copy shared.

Old rows are still read, but only to see that their digest is the one that they had when they
passed. SQLite does that reading by itself, so it is quick and leaves Python free for the window.
"""

import logging
import math
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

import msgspec
import sqlalchemy as sa

from rummyclub.store import checks, migrations, tables
from rummyclub.store.database import Database
from rummyclub.store.failures import explained
from rummyclub.text.messages import Message

_log = logging.getLogger(__name__)

_NUMBERS_AT_ONCE = 2000
_HISTORY = (tables.action.c.seq, *(table.c.action for table in tables.HASHED))
_LAST_ENTRY = sa.text("SELECT coalesce(max(seq), 0) FROM action")
# Today's visits still change, and would spoil the digest of the others.
_LAST_OLD_VISIT = sa.text(
    "SELECT coalesce(max(id), 0) FROM visit WHERE club_day < (SELECT club_day FROM head)"
)


class _Stretch(msgspec.Struct, frozen=True):
    """The rows numbered up to `last`."""

    last: int = 0
    digest: str = ""


class Passed(msgspec.Struct, frozen=True):
    """What passed a check. If it is wrong or of another club, the next check is only slower."""

    version: str = ""
    history: _Stretch = _Stretch()
    visits: _Stretch = _Stretch()


def check(copy: Database, earlier: Passed, *, indexes: bool) -> tuple[list[Message], Passed]:
    """The problems of a SQLite copy, and what has passed if there are none.

    Without `indexes`, it misses an index that is well formed but disagrees with its table.
    """
    passed = Passed()
    try:
        with explained(copy.name), copy.reading() as connection:
            version = migrations.version_of(connection, copy.name)
            if version == migrations.latest():
                entry, history = _compare(connection, _HISTORY, _LAST_ENTRY, earlier.history)
                visit, visits = _compare(
                    connection, [tables.visit.c.id], _LAST_OLD_VISIT, earlier.visits
                )
                passed = Passed(version, history, visits)
                if (
                    entry
                    and version == earlier.version
                    and checks.is_sound_after(connection, entry, visit, indexes=indexes)
                ):
                    return [], passed
    except checks.CUT_SHORT:
        _log.info("A routine check was cut short", exc_info=True)
    return checks.problems(copy), passed


def _compare(
    connection: sa.Connection,
    columns: Sequence[sa.Column[Any]],
    last_number: sa.TextClause,
    earlier: _Stretch,
) -> tuple[int | None, _Stretch]:
    """The number up to which the rows are as they were `earlier`, if any, and the new stretch."""
    last = int(connection.scalar(last_number))
    shared = min(earlier.last, last)
    digests = [sha256() for _ in columns]
    rows_as_bytes = f"SELECT {', '.join(map(_rows_as_bytes, columns))}"

    def read(after: float, upto: int) -> _Stretch:
        # By the rows that are there, since a damaged number can be vast.
        numbers = f"SELECT {columns[0].name} AS number FROM {columns[0].table.name}"
        next_end = (
            f"SELECT coalesce(max(number), ?2) FROM ({numbers} WHERE number > ?1"
            f" AND number <= ?2 ORDER BY number LIMIT {_NUMBERS_AT_ONCE})"
        )
        while after < upto:
            end = connection.exec_driver_sql(next_end, (after, upto)).scalar_one()
            parts = connection.exec_driver_sql(rows_as_bytes, (after, end)).one()
            for digest, part in zip(digests, parts, strict=True):
                digest.update(part or b"")
            after = end
        return _Stretch(upto, sha256(b"".join(one.digest() for one in digests)).hexdigest())

    unchanged = read(-math.inf, shared) == earlier
    return shared if unchanged else None, read(shared, last)


def _rows_as_bytes(number: sa.Column[Any]) -> str:
    names = ", ".join(f'"{column.name}"' for column in number.table.c)
    return (
        f"(SELECT CAST(group_concat(json_array({names}), '') AS BLOB)"
        f' FROM "{number.table.name}" WHERE "{number.name}" > ?1 AND "{number.name}" <= ?2)'
    )
