"""Opening a club's database, and its two kinds of transaction."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store import migrations
from rummyclub.store.failures import explained

_LOCK_WAIT_SECONDS = 5


class Database:
    """A SQLite file or a PostgreSQL database, brought up to this release's schema.

    `durable=False` skips waiting for the disk, for invented data that can be made again.
    """

    def __init__(self, location: str | Path, *, create: bool = True, durable: bool = True) -> None:
        url = _url(location)
        self.path = Path(url.database or "") if url.get_backend_name() == "sqlite" else None
        self.name = str(self.path or url.render_as_string(hide_password=True))
        with explained(self.name):
            self._engine = _sqlite(url, create, durable) if self.path else _postgres(url)
        try:
            self._bring_up_to_date(create)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view, which never blocks a writer."""
        with explained(self.name), self._engine.connect() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Rolled back unless the caller commits."""
        with explained(self.name), self._engine.connect() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _bring_up_to_date(self, create: bool) -> None:
        with self.reading() as connection:
            found = migrations.version_of(connection, self.name)
        if found is None and not create:
            raise BadInput(f"{self.name} holds no club yet. Open it in the app first.")
        if found != migrations.LATEST:
            with self.writing() as connection:
                migrations.upgrade(connection)
                connection.commit()
        if self.path:
            # Only now that the file is known to be ours: this rewrites its header.
            with explained(self.name), self._engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _url(location: str | Path) -> sa.URL:
    if isinstance(location, Path) or "://" not in location:
        return sa.URL.create("sqlite", database=str(Path(location).expanduser().absolute()))
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):
        raise BadInput("That is not a database URL. Write postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise BadInput("A club is kept in a SQLite file or a PostgreSQL database, not elsewhere.")
    return _url(Path(url.database))


def _sqlite(url: sa.URL, create: bool, durable: bool) -> sa.Engine:
    path = Path(url.database or "")
    if not create and not path.exists():
        raise BadInput(f"There is no club file at {path}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = sa.create_engine(url, connect_args={"timeout": _LOCK_WAIT_SECONDS})

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: Any) -> None:
        # The driver's own transactions would let CREATE TABLE survive a rollback.
        connection.isolation_level = None
        connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
        connection.execute("PRAGMA foreign_keys=ON")
        # Without this, INSERT OR REPLACE gets past the append-only triggers.
        connection.execute("PRAGMA recursive_triggers=ON")

    return engine


def _postgres(url: sa.URL) -> sa.Engine:
    options = {"connect_timeout": 3, "options": f"-c lock_timeout={_LOCK_WAIT_SECONDS}s"}
    try:
        return sa.create_engine(url, pool_pre_ping=True, connect_args=options)
    except ImportError:
        raise MachineFailure(
            'PostgreSQL needs its driver. In the source folder, run: pip install ".[postgres]"'
        ) from None
