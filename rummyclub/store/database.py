"""A SQLite file or a PostgreSQL database, and its two kinds of transaction."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Self

import sqlalchemy as sa

from rummyclub.errors import MachineFailure
from rummyclub.store import engines, migrations
from rummyclub.store.failures import UNREACHABLE, explained, failure

_RETRY_WAIT_SECONDS = 0.2
_SNAPSHOT = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"


class Database:
    """Takes the place as it finds it; `opening.open_club` makes sure that it holds a club.

    `durable=False` skips waiting for the disk, for data that can be made again. `name` is what
    messages call it, if not by its place.
    """

    def __init__(
        self, location: str | Path, *, durable: bool = True, read_only: bool = False, name: str = ""
    ) -> None:
        place = engines.address(location)
        self.name = name or engines.name_of(place)
        self.path = place if isinstance(place, Path) else None
        if isinstance(place, sa.URL):
            self._engine = engines.postgres(place)
        elif read_only:
            self._engine = engines.sqlite_reader(place)
        else:
            self._engine = engines.sqlite(place, durable=durable)
        self._begin_reading = "BEGIN" if self.path else _SNAPSHOT
        self._lost = False
        self._retry = Thread()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the idle connections. A later use makes new ones."""
        self._engine.dispose()

    @contextmanager
    def connected(self) -> Iterator[sa.Connection]:
        """On SQLite, outside any transaction."""
        with explained(self.name), self._connect() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view, which never blocks a writer."""
        with self.connected() as connection:
            connection.exec_driver_sql(self._begin_reading)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Rolled back unless the caller commits."""
        with self.connected() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            try:
                yield connection
            except sa.exc.DBAPIError as error:
                # Only a commit fails with no statement, and the server may have had it.
                if error.connection_invalidated and error.statement is None:
                    raise MachineFailure(
                        f"The connection to {self.name} was lost while saving, so this may or may "
                        "not have been saved. When it is back, saving the same form or typed deal "
                        "again is safe. For anything else, look first."
                    ) from error
                raise

    def commit(self, connection: sa.Connection) -> None:
        """End a transaction begun by `writing`."""
        connection.commit()

    def version(self) -> str | None:
        """None when empty. A database that is not ours, or is too new, is refused."""
        with self.reading() as connection:
            return migrations.version_of(connection, self.name)

    def upgrade(self) -> None:
        """Bring the schema up to this release, wholly or not at all."""
        with self.writing() as connection:
            migrations.upgrade(connection, migrations.latest())
            connection.commit()

    def share(self) -> None:
        """Make ready for readers beside a writer. It rewrites a file's header."""
        if self.path:
            with self.connected() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        else:
            # A view taken before a restore had finished would find every table empty.
            self._begin_reading = f"{_SNAPSHOT}; LOCK TABLE head IN ACCESS SHARE MODE"

    def _connect(self) -> sa.Connection:
        """While the server is lost, a thread does the waiting and callers are told at once."""
        if self._lost:
            if not self._retry.is_alive():
                retry = Thread(target=self._try_again, daemon=True)
                retry.start()
                self._retry = retry
                retry.join(_RETRY_WAIT_SECONDS)
            if self._lost:
                raise failure(UNREACHABLE, self.name)
        try:
            return self._engine.connect()
        except sa.exc.OperationalError:
            self._lost = not self.path
            raise

    def _try_again(self) -> None:
        with suppress(sa.exc.DBAPIError), self._engine.connect():
            self._lost = False
