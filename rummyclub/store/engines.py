"""From a file's name or a URL to an engine with the settings that the records rely on."""

import os
import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import sqlalchemy as sa

from rummyclub.club_files import companions
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store import migrations
from rummyclub.store.connection import heartbeat, locks
from rummyclub.text.messages import msg

_BAD_URL = msg(
    "That is not a database URL. Write postgresql://user:password@host/name, with "
    "%40 for an @ in the password."
)
_CLIENT_SETTINGS = {
    "fallback_application_name": "Rummy Club",
    "connect_timeout": 3,
    # A pulled cable sends no word. These let the desk notice it in seconds.
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "tcp_user_timeout": 5000,
}


class FileConnection(sqlite3.Connection):
    """Holds the file's `locks` for as long as it is open."""

    locks = locks.Locks()

    def close(self) -> None:
        held, self.locks = self.locks, locks.Locks()
        held.leave(super().close)

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # It never opened.
            self.close()


def full_path(name: str | Path) -> Path:
    return Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 - Path's raises on ~nobody


def address(location: str | Path) -> Path | sa.URL:
    """A SQLite file, or a PostgreSQL database."""
    if isinstance(location, Path) or not re.search(r"://|^postgres[\w+]*:", location):
        return full_path(location)
    try:
        url = sa.make_url(location)
    except (sa.exc.ArgumentError, ValueError):
        raise BadInput(_BAD_URL) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        # Part of the password would be taken for the host, and shown in every message.
        if "@" in f"{url.host}{url.database}":
            raise BadInput(_BAD_URL)
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise BadInput(
            msg("A club is kept in a SQLite file or a PostgreSQL database, not elsewhere.")
        )
    return address(Path(url.database))


def name_of(place: Path | sa.URL) -> str:
    """Fit for a message or the log: no password, and no options, where one may also be."""
    if isinstance(place, Path):
        return str(place)
    return str(sa.URL.create("postgresql", place.username, None, *place[3:6]))


def sqlite(path: Path, *, durable: bool) -> sa.Engine:
    settings = (
        f"synchronous={'FULL' if durable else 'OFF'}",
        "foreign_keys=ON",
        # Without this, INSERT OR REPLACE gets past the append-only triggers.
        "recursive_triggers=ON",
    )
    return sa.create_engine(
        "sqlite://",
        creator=lambda: _connect(path, "rwc", *settings),
        poolclass=sa.QueuePool,
        hide_parameters=True,
    )


def sqlite_reader(path: Path) -> sa.Engine:
    """Cannot alter the file. An ordinary connection folds in a leftover log as it closes."""

    def connect() -> FileConnection:
        # With no log there is nothing to fold in, and `ro` would leave an empty one behind.
        mode = "ro" if companions(path.resolve())[0].exists() else "rw"
        return _connect(path, mode, "query_only=ON")

    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool)


def _connect(path: Path, mode: str, *settings: str) -> FileConnection:
    connection = sqlite3.connect(
        f"file:{quote(os.fsencode(path))}?mode={mode}",
        uri=True,
        timeout=locks.WAIT_SECONDS,
        # The driver's own transactions would let CREATE TABLE survive a rollback.
        isolation_level=None,
        check_same_thread=False,
        factory=FileConnection,
    )
    try:
        connection.locks = locks.join(path)
        connection.locks.protect(connection)
        for setting in settings:
            connection.execute(f"PRAGMA {setting}")
    except BaseException:
        connection.close()
        raise
    return connection


def _server_options() -> list[str]:
    silent = round(heartbeat.SILENT_SECONDS * 1000)
    settings = {
        # The server takes no entry from a desk whose schema is older than the club's.
        "rummyclub.schema": migrations.latest(),
        "lock_timeout": f"{locks.WAIT_SECONDS}s",
        # The server frees the locks of a lost desk. The first needs nothing of either system.
        "idle_in_transaction_session_timeout": silent,
        "tcp_user_timeout": silent,
        "tcp_keepalives_idle": 5,
        "tcp_keepalives_interval": 2,
        "tcp_keepalives_count": 3,
    }
    return [f"-c {name}={value}" for name, value in settings.items()]


def postgres(url: sa.URL) -> sa.Engine:
    """Whatever the address sets is kept, and wins over ours, except for the encoding."""
    arguments = {name: value for name, value in _CLIENT_SETTINGS.items() if name not in url.query}
    options = [*_server_options(), *url.normalized_query.get("options", ())]
    arguments |= {"client_encoding": "utf8", "options": " ".join(options)}
    try:
        return sa.create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args=arguments
        )
    except ImportError:
        raise MachineFailure(
            msg('PostgreSQL needs its driver. In the source folder, run: pip install ".[postgres]"')
        ) from None
