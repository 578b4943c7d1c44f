"""A SQLite file or a PostgreSQL database, and its two kinds of transaction."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Thread
from typing import Any, Self

import sqlalchemy as sa

from rummyclub.store import engines, migrations, tables
from rummyclub.store.connection import heartbeat, leftovers
from rummyclub.store.connection.locks import Locks
from rummyclub.store.failures import (
    UNCHANGED,
    Cause,
    InDoubt,
    StorageFailure,
    explained,
    failure,
    outcome,
)
from rummyclub.text.messages import joined, msg

# Looks at the database after a commit has failed, and says whether the work is there.
Arrived = Callable[[sa.Connection], bool]

_log = logging.getLogger(__name__)

_RETRY_WAIT_SECONDS = 0.2
# How long the server is given to finish with a commit whose answer was lost.
_ENDING_SECONDS = 2
_SNAPSHOT = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
_LAST_ACTION = sa.select(*tables.head.c["seq", "hash"])
_SAFE_AGAIN = msg(
    "Saving the same form or typed deal again is safe. For anything else, look first."
)
_IN_DOUBT = joined([msg("This may or may not have been saved."), _SAFE_AGAIN])
_STILL_IN_DOUBT = joined(
    [msg("The earlier entry still may or may not have been saved."), _SAFE_AGAIN]
)


def driver_of(connection: sa.Connection) -> Any:
    return connection.connection.driver_connection


def last_action_arrived(connection: sa.Connection) -> Arrived:
    """A test for the last action that `connection` sees, which its hash tells from any other."""
    seq, digest = connection.execute(_LAST_ACTION).one()

    def arrived(later: sa.Connection) -> bool:
        action = tables.action
        found = sa.select(action.c.seq).where(action.c.seq == seq, action.c.hash == digest)
        return sa.inspect(later).has_table(action.name) and later.scalar(found) is not None

    return arrived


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
        self._lost = self._in_doubt = False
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
        with (
            explained(self.name),
            self._connect() as connection,
            nullcontext() if self.path else heartbeat.beating(connection),
        ):
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent view, which never blocks a writer."""
        with self.connected() as connection, self._locks(connection).reading():
            connection.exec_driver_sql(self._begin_reading)
            yield connection

    @contextmanager
    def turn_to_write(self) -> Iterator[sa.Connection]:
        """For a writer that begins its own transaction. What it leaves open is rolled back."""
        with self.connected() as connection, self._locks(connection).writing():
            try:
                yield connection
            finally:
                if self.path:  # Before the turn passes on.
                    connection.rollback()

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Rolled back unless the caller ends with `commit`."""
        otherwise = _STILL_IN_DOUBT if self._in_doubt else UNCHANGED
        with outcome(otherwise, in_doubt=_IN_DOUBT), self.turn_to_write() as connection:
            if self.path:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            if not self.path:  # It held the lock, so the server is done with any earlier commit.
                self._in_doubt = False

    def commit(self, connection: sa.Connection, arrived: Arrived | None = None) -> None:
        """Returns if the work is saved. Any failure but `InDoubt` means that it never will be.

        Work that adds no action must say how to tell that it has `arrived`.
        """
        with self.committing(connection, arrived or last_action_arrived(connection)):
            connection.commit()

    @contextmanager
    def committing(self, connection: sa.Connection, arrived: Arrived) -> Iterator[None]:
        """Around a step that commits. If it fails, what it left is found out and made final."""
        transaction = None if self.path else connection.scalar(sa.text("SELECT txid_current()"))
        try:
            with explained(self.name):
                yield
        except StorageFailure as error:
            try:
                with explained(self.name):
                    if self.path:
                        saved = _outcome_in_file(connection, self.path, arrived)
                    else:
                        saved = self._outcome_on_server(transaction, arrived)
            except (StorageFailure, sa.exc.DBAPIError):
                _log.info("The outcome of a commit is not known", exc_info=True)
                self._in_doubt = True
                raise InDoubt(error.reason) from error
            if not saved:
                raise
        self._in_doubt = False

    def version(self) -> str | None:
        """None when empty. A database that is not ours, or is too new, is refused."""
        with self.reading() as connection:
            return migrations.version_of(connection, self.name)

    def upgrade(self) -> None:
        """Bring the schema up to this release, wholly or not at all."""
        latest = migrations.latest()
        in_doubt = msg("The upgrade may or may not have been made. Opening the club again is safe.")
        with outcome(UNCHANGED, in_doubt=in_doubt), self.writing() as connection:
            migrations.upgrade(connection, latest)
            self.commit(connection, lambda later: migrations.version_of(later, self.name) == latest)

    def share(self) -> None:
        """Make ready for readers beside a writer. It rewrites a file's header."""
        if self.path:
            with self.connected() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
                self._locks(connection).protect(driver_of(connection))
        else:
            # A view taken before a restore had finished would find every table empty.
            self._begin_reading = f"{_SNAPSHOT}; LOCK TABLE head IN ACCESS SHARE MODE"

    def _locks(self, connection: sa.Connection) -> Locks:
        return driver_of(connection).locks if self.path else Locks()

    def _outcome_on_server(self, transaction: int | None, arrived: Arrived) -> bool:
        """While the transaction lasts, a commit that was held up on the way could still arrive."""
        status = sa.select(sa.func.txid_status(sa.cast(transaction, sa.BigInteger)))
        deadline = time.monotonic() + _ENDING_SECONDS
        with self.connected() as connection:
            while connection.scalar(status) == "in progress":
                if time.monotonic() > deadline:
                    raise failure(Cause.UNREACHABLE, self.name)
                time.sleep(0.05)
            return arrived(connection)

    def _connect(self) -> sa.Connection:
        """While the server is lost, a thread does the waiting and callers are told at once."""
        if self._lost:
            if not self._retry.is_alive():
                retry = Thread(target=self._try_again, daemon=True)
                retry.start()
                self._retry = retry
                retry.join(_RETRY_WAIT_SECONDS)
            if self._lost:
                raise failure(Cause.UNREACHABLE, self.name)
        try:
            return self._engine.connect()
        except sa.exc.OperationalError:
            self._lost = not self.path
            raise

    def _try_again(self) -> None:
        with suppress(sa.exc.DBAPIError), self._engine.connect():
            self._lost = False


def _outcome_in_file(connection: sa.Connection, path: Path, arrived: Arrived) -> bool:
    connection.rollback()
    driver_of(connection).rollback()  # SQLAlchemy takes a failed commit to have ended it.
    if arrived(connection):
        return True
    leftovers.discard(driver_of(connection), path)
    return False
