"""Looking for damage in the stored records. Each check yields a sentence for each problem."""

import json
import logging
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from rummyclub.store import migrations, tables
from rummyclub.store.chain import link
from rummyclub.store.copier import streamed
from rummyclub.store.database import Database
from rummyclub.store.failures import Damaged, explained
from rummyclub.store.writer import StoredRow
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

Check = Callable[[sa.Connection], Iterable[Message]]
_Stream = Callable[[sa.Select[Any]], Iterator[StoredRow]]

# Damaged rows can hold anything.
CUT_SHORT = (Damaged, sa.exc.SQLAlchemyError, ValueError, TypeError, LookupError)

_log = logging.getLogger(__name__)

_SQLITE_GUARDS = sa.text(
    "SELECT name FROM sqlite_master WHERE type = 'trigger' AND sql LIKE '%RAISE(ABORT%'"
)
_POSTGRES_GUARDS = sa.text(
    "SELECT tgname FROM pg_trigger WHERE tgenabled IN ('O', 'A') AND pg_table_is_visible(tgrelid)"
)
_UNBALANCED = sa.text(
    "SELECT key, sum(kept), sum(moved) FROM ("
    " SELECT key, balance AS kept, 0 AS moved FROM account"
    " UNION ALL SELECT target, 0, sum(paise) FROM transfer GROUP BY target"
    " UNION ALL SELECT source, 0, -sum(paise) FROM transfer GROUP BY source"
    ") AS parts GROUP BY key HAVING sum(kept) <> sum(moved) ORDER BY key"
)
_MISFILED = sa.text(
    "SELECT key FROM account WHERE key <> kind || ':' || coalesce(sitting, 0)"
    " || ':' || coalesce(person, 0) || ':' || coalesce(other, 0) ORDER BY key"
)
# The sum keeps SQLite to the index of actions.
_FIRST_VISIT_CHANGED = sa.text(
    "SELECT min(row_id + 0) FROM change WHERE action > :entry AND table_name = 'visit'"
)
# The one audited row that a migration makes, before there is any action.
_FIRST_SETTINGS = {"id": 1, "value": "{}"}


def problems(database: Database, *more: tuple[Message, Check]) -> list[Message]:
    """Everything wrong in one view of the club. `more` are further checks, with what they check.

    An earlier release's database can have only its file checked.
    """
    found: list[Message] = []
    with database.reading() as connection:
        current = migrations.version_of(connection, database.name) == migrations.latest()
        for subject, check in (*_CHECKS, *more) if current else _CHECKS[:1]:
            try:
                with explained(database.name), connection.begin_nested():
                    for problem in check(connection):
                        found.append(problem)
            except CUT_SHORT:  # It must not hide what the other checks find.
                _log.info("A check was cut short", exc_info=True)
                found.append(
                    msg("Damage kept {subject} from being checked to the end.", subject=subject)
                )
    return found


def is_sound_after(
    connection: sa.Connection, entry: int, visit: int | None, *, indexes: bool
) -> bool:
    """Whether a SQLite club passes, given that it does up to this `entry` and this `visit`."""
    file_check = "integrity_check" if indexes else "quick_check"
    if connection.scalar(sa.text(f"PRAGMA {file_check}(1)")) != "ok":
        return False
    if connection.execute(sa.text("PRAGMA foreign_key_check")).first():
        return False
    changed = connection.scalar(_FIRST_VISIT_CHANGED, {"entry": entry})
    if visit is not None and changed is not None:
        visit = min(visit, changed - 1)
    return not [
        *_guards(connection),
        *_unsealed(connection),
        *_balances(connection),
        *_chain(connection, after=entry),
        *_audited(connection, after_visit=visit),
    ]


def _file(connection: sa.Connection) -> Iterator[Message]:
    if connection.dialect.name == "sqlite":
        for report in connection.scalars(sa.text("PRAGMA integrity_check")):
            if report != "ok":
                yield msg("The file is damaged: {report}.", report=" ".join(report.split()))


def _guards(connection: sa.Connection) -> Iterator[Message]:
    on_sqlite = connection.dialect.name == "sqlite"
    found = set(connection.scalars(_SQLITE_GUARDS if on_sqlite else _POSTGRES_GUARDS))
    verbs = ("update", "delete") if on_sqlite else ("change",)
    for table in (tables.action, *tables.HASHED):
        if not found.issuperset(f"{table.name}_no_{verb}" for verb in verbs):
            yield msg(
                "The guard against changing {table} rows is missing or switched off.",
                table=table.name,
            )
    present = sa.inspect(connection).get_table_names()
    for name in sorted(set(tables.metadata.tables).difference(present)):
        yield msg("The {name} table is missing.", name=name)


def _references(connection: sa.Connection) -> Iterator[Message]:
    others = {table: table.alias() for table in tables.metadata.tables.values()}
    for table in tables.metadata.tables.values():
        for key in sorted(table.foreign_keys, key=lambda key: key.parent.name):
            wanted = others[key.column.table].c[key.column.name]
            orphans = sa.select(key.parent).where(
                key.parent.is_not(None), ~sa.exists().where(wanted == key.parent)
            )
            for value in sorted(set(connection.scalars(orphans))):
                yield msg(
                    "A row of {table} refers to {other_table} {row}, which does not exist.",
                    table=table.name,
                    other_table=key.column.table.name,
                    row=value,
                )


def _unsealed(connection: sa.Connection) -> Iterable[Message]:
    """No hash covers these, so all that can be asked is that they can be read."""
    for table in (tables.undo, tables.queue, tables.link_key, tables.sitting, tables.account):
        with streamed(connection, table.select()) as rows:
            deque(rows, maxlen=0)
    return ()


def _balances(connection: sa.Connection) -> Iterator[Message]:
    for key, kept, moved in connection.execute(_UNBALANCED).all():
        yield (
            msg(
                "Account {key} shows {kept}, but its transfers come to {moved}.",
                key=key,
                kept=rupees(int(kept)),
                moved=rupees(int(moved)),
            )
        )
    for key in connection.scalars(_MISFILED).all():
        yield msg("Account {key} is filed under the wrong kind, sitting or person.", key=key)
    account, sitting = tables.account, tables.sitting
    unsettled = (
        sa.select(sitting.c.id, account.c.key, account.c.balance)
        .join(account, account.c.sitting == sitting.c.id)
        .where(sitting.c.status != "open", account.c.balance != 0)
    )
    for number, key, balance in connection.execute(unsettled).all():
        yield msg(
            "Sitting {number} is closed, but its account {key} holds {balance}.",
            number=number,
            key=key,
            balance=rupees(balance),
        )


class _InOrder:
    """A table's rows, handed out in groups as the numbers in one column go up."""

    def __init__(self, rows: Iterable[StoredRow], column: str) -> None:
        self._groups = groupby(rows, itemgetter(column))
        self._next = next(self._groups, None)
        self.passed_over: list[int] = []

    def take(self, number: float) -> list[StoredRow]:
        taken: list[StoredRow] = []
        while self._next and self._next[0] <= number:
            if self._next[0] == number:
                taken = list(self._next[1])
            else:
                self.passed_over.append(self._next[0])
            self._next = next(self._groups, None)
        return taken


@contextmanager
def _streams(connection: sa.Connection) -> Iterator[_Stream]:
    """Several tables are read side by side, and all are let go however the check ends."""

    def stream(query: sa.Select[Any]) -> Iterator[StoredRow]:
        result = stack.enter_context(streamed(connection, query))
        names = [str(column.key) for column in query.selected_columns]
        return (dict(zip(names, row, strict=True)) for rows in result.partitions() for row in rows)

    with ExitStack() as stack:
        yield stream


def _chain(connection: sa.Connection, after: int | None = None) -> Iterator[Message]:
    with _streams(connection) as stream:
        last = yield from _links(stream, after)
    heads = connection.execute(sa.select(*tables.head.c["seq", "hash"])).all()
    if [tuple(head) for head in heads] != [(last["seq"], last["hash"])]:
        yield msg(
            "The audit trail ends at entry {last}, which is not the last one made.",
            last=last["seq"],
        )


def _rows_after(number: sa.Column[Any], after: int | None) -> sa.Select[Any]:
    every = number.table.select().order_by(number)
    return every if after is None else every.where(number > after)


def _links(stream: _Stream, after: int | None) -> Generator[Message, None, StoredRow]:
    """Each is checked against the stored one before it, so one edit is one problem.

    Returns the last action.
    """
    added = {
        table.name: _InOrder(stream(_rows_after(table.c.action, after)), "action")
        for table in tables.HASHED
    }
    actions = stream(_rows_after(tables.action.c.seq, after - 1 if after else None))
    last: StoredRow = next(actions) if after else {"seq": 0, "hash": ""}
    for action in actions:
        seq = action["seq"]
        rows = {name: ordered.take(seq) for name, ordered in added.items()}
        if seq - 1 != last["seq"]:
            yield msg(
                "The audit trail jumps from entry {last} to entry {seq}.", last=last["seq"], seq=seq
            )
        elif link(last["hash"], action, rows) != action["hash"]:
            yield (
                msg(
                    "Entry {seq} of {day} was altered after it was made, in its words or its rows: "
                    "{summary}",
                    seq=seq,
                    day=action["club_day"],
                    summary=action["summary"],
                )
            )
        last = action
    return last


def _audited(connection: sa.Connection, after_visit: int | None = None) -> Iterator[Message]:
    for table in tables.AUDITED:
        with _streams(connection) as stream:
            after = after_visit if table is tables.visit else None
            yield from _against_changes(stream, table, after)


def _against_changes(stream: _Stream, table: sa.Table, after: int | None) -> Iterator[Message]:
    own = _rows_after(tables.change.c.row_id, after).where(tables.change.c.table_name == table.name)
    changes = _InOrder(stream(own.order_by(*tables.change.c["action", "line"])), "row_id")
    for row in stream(_rows_after(table.c.id, after)):
        expected: StoredRow = dict(_FIRST_SETTINGS) if table is tables.setting else {}
        for one in changes.take(row["id"]):
            expected.update(json.loads(one["after"]), id=row["id"])
        if not expected:
            yield msg(
                "Row {row} of {table} was added outside the app.", row=row["id"], table=table.name
            )
        elif differing := ", ".join(name for name in row if row[name] != expected.get(name)):
            yield msg(
                "Row {row} of {table} was altered outside the app: {differing}.",
                row=row["id"],
                table=table.name,
                differing=differing,
            )
    changes.take(float("inf"))
    for number in changes.passed_over:
        yield msg(
            "Row {number} of {table} was deleted outside the app.", number=number, table=table.name
        )


_CHECKS: tuple[tuple[Message, Check], ...] = (
    (msg("the file"), _file),
    (msg("the guards"), _guards),
    (msg("the references between rows"), _references),
    (msg("the tables in play and the recent actions"), _unsealed),
    (msg("the balances"), _balances),
    (msg("the audit trail"), _chain),
    (msg("the members, visits, staff and settings"), _audited),
)
