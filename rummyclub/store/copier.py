"""The one copier, behind every backup, restore and move between SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any

import sqlalchemy as sa

from rummyclub.store import migrations, tables
from rummyclub.store.database import Arrived, Database, driver_of, last_action_arrived
from rummyclub.store.failures import Cause, failure

_ROWS_AT_ONCE = 5000
# Fewer than even an empty club has, so that the first step never finishes the copy.
_PAGES_AT_ONCE = 32


def copy(source: Database, draft: Database) -> None:
    """Make `draft` what `source` is at one moment. After a failure it is fit for nothing."""
    with source.reading() as origin:
        _copy(source, origin, draft, guard=None, arrived=None)


def replace(source: Database, target: Database, guard: Callable[[], None]) -> None:
    """Make `target` what `source` is. Any failure but `InDoubt` leaves it as it was.

    The last action of `source` must be new to `target`. `guard` runs once no other desk can write
    to `target`, and may raise to call the copy off.
    """
    with source.reading() as origin:
        _copy(source, origin, target, guard=guard, arrived=last_action_arrived(origin))


def _copy(
    source: Database,
    origin: sa.Connection,
    target: Database,
    *,
    guard: Callable[[], None] | None,
    arrived: Arrived | None,
) -> None:
    version = migrations.version_of(origin, source.name)
    with target.turn_to_write() as destination:
        committing = target.committing(destination, arrived) if arrived else nullcontext()
        if source.path and target.path:
            with committing:
                _copy_pages(origin, destination, target.name, guard)
            return
        _hold(destination)
        if guard:
            guard()
        _empty(destination)
        migrations.upgrade(destination, version or migrations.latest())
        _copy_rows(origin, destination)
        with committing:
            destination.commit()
    target.close()  # Those connections checked no foreign keys.


def streamed(connection: sa.Connection, statement: sa.Executable) -> sa.Result[Any]:
    """Rows fetched a batch at a time, so that a table of any size fits in memory."""
    return connection.execute(statement, execution_options={"yield_per": _ROWS_AT_ONCE})


def _copy_pages(
    origin: sa.Connection, destination: sa.Connection, name: str, guard: Callable[[], None] | None
) -> None:
    """By SQLite's backup interface, since a plain copy of a live file misses what is in its log."""
    guarded = False

    def after_step(status: int, *_: int) -> None:
        nonlocal guarded
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise failure(Cause.BUSY, name)
        if guard and not guarded:  # The first step takes the lock.
            guarded = True
            guard()

    # Between steps it waits for its turn in Python, which a busy window is slow to give.
    pages = _PAGES_AT_ONCE if guard else -1
    driver_of(origin).backup(driver_of(destination), pages=pages, progress=after_step)


def _hold(destination: sa.Connection) -> None:
    if destination.dialect.name == "sqlite":
        # A damaged club must be copied as it is, for the checks to name the damage.
        destination.exec_driver_sql("PRAGMA foreign_keys=OFF")
        destination.exec_driver_sql("BEGIN IMMEDIATE")
    elif sa.inspect(destination).has_table("head"):
        destination.exec_driver_sql("LOCK TABLE head IN EXCLUSIVE MODE")


def _empty(destination: sa.Connection) -> None:
    """Only our own tables. `head` goes first, as every desk takes it first: none can deadlock."""
    ours = {*tables.metadata.tables, migrations.VERSION_TABLE}
    present = ours.intersection(sa.inspect(destination).get_table_names())
    cascade = " CASCADE" if destination.dialect.name == "postgresql" else ""
    quoted = destination.dialect.identifier_preparer.quote_identifier
    for name in sorted(present, key=lambda name: name != "head"):
        destination.exec_driver_sql(f"DROP TABLE {quoted(name)}{cascade}")


def _copy_rows(origin: sa.Connection, destination: sa.Connection) -> None:
    """The tables are those of the schema just made, which may be an earlier release's."""
    schema = sa.inspect(destination)
    present = set(sa.inspect(origin).get_table_names()) - {migrations.VERSION_TABLE}
    for name in sorted(present.intersection(schema.get_table_names())):
        table = sa.table(name, *(sa.column(column["name"]) for column in schema.get_columns(name)))
        if destination.execute(sa.select(table).limit(1)).first():
            destination.execute(table.delete())  # The rows that a migration starts a club with.
        with streamed(origin, sa.select(table)) as rows:
            _insert(destination, table, rows.partitions())


def _insert(
    destination: sa.Connection, table: sa.TableClause, batches: Iterator[Sequence[Any]]
) -> None:
    quoted = destination.dialect.identifier_preparer.quote_identifier
    into = f"{quoted(table.name)} ({', '.join(quoted(column.name) for column in table.c)})"
    if destination.dialect.name == "sqlite":
        marks = ", ".join("?" * len(table.c))
        for batch in batches:
            driver_of(destination).executemany(f"INSERT INTO {into} VALUES ({marks})", batch)
        return
    with driver_of(destination).cursor() as cursor:
        # A statement for each batch, since a long one would look like a desk gone silent.
        for batch in batches:
            with cursor.copy(f"COPY {into} FROM STDIN") as pipe:
                for row in batch:
                    pipe.write_row(row)
