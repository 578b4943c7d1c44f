"""From a file's name or a URL to an engine with the settings that the records rely on."""

import os
import re
import sqlite3
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from rummyclub.errors import BadInput, MachineFailure

_LOCK_WAIT_SECONDS = 5
_BAD_URL = (
    "That is not a database URL. Write postgresql://user:password@host/name, "
    "with %40 for an @ in the password."
)
_POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    "connect_timeout": 3,
    # A pulled cable sends no word. These let the desk notice it in seconds...
    "keepalives_idle": 3,
    "keepalives_interval": 1,
    "tcp_user_timeout": 5000,
    # ...and these the server, which then frees any lock that the lost desk held.
    "options": "-c tcp_keepalives_idle=5 -c tcp_keepalives_interval=2 -c tcp_keepalives_count=3 "
    f"-c lock_timeout={_LOCK_WAIT_SECONDS}s",
}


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
        raise BadInput("A club is kept in a SQLite file or a PostgreSQL database, not elsewhere.")
    return address(Path(url.database))


def name_of(place: Path | sa.URL) -> str:
    """Fit for a message or the log: no password, and no options, where one may also be."""
    if isinstance(place, Path):
        return str(place)
    return str(sa.URL.create("postgresql", place.username, None, *place[3:6]))


def companions(path: Path) -> list[Path]:
    """The files beside a SQLite file that hold its latest changes while it is in use."""
    return [Path(f"{path}-{end}") for end in ("wal", "shm", "journal")]


def sqlite(path: Path, *, durable: bool) -> sa.Engine:
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(
        url, hide_parameters=True, connect_args={"timeout": _LOCK_WAIT_SECONDS}
    )

    @sa.event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: Any) -> None:
        # The driver's own transactions would let CREATE TABLE survive a rollback.
        connection.isolation_level = None
        connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'OFF'}")
        connection.execute("PRAGMA foreign_keys=ON")
        # Without this, INSERT OR REPLACE gets past the append-only triggers.
        connection.execute("PRAGMA recursive_triggers=ON")

    return engine


def sqlite_reader(path: Path) -> sa.Engine:
    """Cannot alter the file. An ordinary connection folds in a leftover log as it closes."""

    def connect() -> sqlite3.Connection:
        # With no log there is nothing to fold in, and `ro` would leave an empty one behind.
        mode = "ro" if companions(path.resolve())[0].exists() else "rw"
        uri = f"file:{quote(os.fsencode(path))}?mode={mode}"
        connection = sqlite3.connect(
            uri, timeout=_LOCK_WAIT_SECONDS, isolation_level=None, uri=True
        )
        connection.execute("PRAGMA query_only=ON")
        return connection

    return sa.create_engine("sqlite://", creator=connect, poolclass=sa.NullPool)


def postgres(url: sa.URL) -> sa.Engine:
    try:
        return sa.create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args=_POSTGRES_OPTIONS
        )
    except ImportError:
        raise MachineFailure(
            'PostgreSQL needs its driver. In the source folder, run: pip install ".[postgres]"'
        ) from None
