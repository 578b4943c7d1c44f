"""The one copier, behind every backup, restore and move between SQLite and PostgreSQL."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from rummyclub.store import migrations, tables
from rummyclub.store.database import Database
from rummyclub.store.failures import BUSY, failure

_ROWS_AT_ONCE = 5000
# Fewer than even an empty club has, so that the first step never finishes the copy.
_PAGES_AT_ONCE = 32


def copy(source: Database, target: Database, guard: Callable[[], None] = lambda: None) -> None:
    """Make `target` what `source` is at one moment, wholly or not at all.

    `guard` runs once no other desk can write to `target`, and may raise to call the copy off.
    """
    with source.reading() as origin:
        version = migrations.version_of(origin, source.name)
        if source.path and target.path:
            _copy_pages(origin, target, guard)
            return
        with target.connected() as destination:
            _hold(destination)
            guard()
            _empty(destination)
            migrations.upgrade(destination, version or migrations.latest())
            _copy_rows(origin, destination)
            destination.commit()
        target.close()  # Those connections checked no foreign keys.


def streamed(connection: sa.Connection, statement: sa.Executable) -> sa.Result[Any]:
    """Rows fetched a batch at a time, so that a table of any size fits in memory."""
    return connection.execute(statement, execution_options={"yield_per": _ROWS_AT_ONCE})


def _driver(connection: sa.Connection) -> Any:
    return connection.connection.driver_connection


def _copy_pages(origin: sa.Connection, target: Database, guard: Callable[[], None]) -> None:
    """By SQLite's backup interface, since a plain copy of a live file misses what is in its log."""
    waiting = [guard]

    def after_step(status: int, *_: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise failure(BUSY, target.name)
        while waiting:
            waiting.pop()()

    with target.connected() as destination:
        _driver(origin).backup(_driver(destination), pages=_PAGES_AT_ONCE, progress=after_step)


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
            _driver(destination).executemany(f"INSERT INTO {into} VALUES ({marks})", batch)
        return
    with _driver(destination).cursor() as cursor, cursor.copy(f"COPY {into} FROM STDIN") as pipe:
        for batch in batches:
            for row in batch:
                pipe.write_row(row)
