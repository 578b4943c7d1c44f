"""Turning a failure of the disk or the database into a sentence with its remedy."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from rummyclub.errors import MachineFailure

_log = logging.getLogger(__name__)

_SQLITE = {
    "FULL": "The disk that holds {name} is full. Free some space and try again.",
    "READONLY": "{name} is read-only. Allow writing to the file and its folder, and try again.",
    "CANTOPEN": "{name} cannot be opened. Check that its folder exists and may be written to.",
    "BUSY": "Another program is holding {name}. Close it and try again.",
    "IOERR": "The disk failed while using {name}. Check that it is connected and not full.",
    "CORRUPT": "{name} is damaged. Restore the latest backup.",
    "NOTADB": "{name} is not a Rummy Club file, or its start is damaged.",
}


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Errors that are our own bugs, such as a broken constraint, pass through unchanged."""
    try:
        yield
    except (sa.exc.DBAPIError, sqlite3.Error, OSError) as error:
        sentence = _sentence(getattr(error, "orig", error), error)
        if sentence is None:
            raise
        _log.info("Storage failed", exc_info=error)
        raise MachineFailure(f"{sentence.replace('{name}', name)} Nothing was changed.") from error


def _sentence(cause: BaseException, error: Exception) -> str | None:
    if isinstance(cause, sqlite3.Error):
        return _SQLITE.get(getattr(cause, "sqlite_errorname", "_").split("_")[1])
    if isinstance(cause, OSError):
        return f"{{name}} cannot be used: {cause.strerror}."
    if isinstance(error, sa.exc.OperationalError | sa.exc.InterfaceError):
        return "The database at {name} cannot be reached. Check the network and the server."
    return None
