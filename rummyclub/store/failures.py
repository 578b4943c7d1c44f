"""Turning a failure of the disk or the database into a sentence with its remedy.

The sentence gives the cause. What became of the work is added only by code that knows.
"""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from rummyclub.errors import Busy, MachineFailure

_log = logging.getLogger(__name__)

DAMAGED = "{name} is damaged. Restore the latest backup."
UNREADABLE = "{name} is not a Rummy Club file, or its start is damaged."
UNREACHABLE = "The database at {name} cannot be reached. Check the network and the server."
_FULL = "The disk that holds {name} is full. Free some space and try again."
_READ_ONLY = "{name} is read-only. Allow writing to the file and its folder, and try again."
BUSY = "Another program or desk is holding {name}. Let it finish, or close it, and try again."
_BAD_OPTION = "The address of {name} has an option that is not known."
MOVED = (
    "{name} or its log was moved or deleted while it was open. Close Rummy Club and start it again."
)
NOT_UTF8 = (
    "The database at {name} is not in UTF-8, so it cannot hold every name. Use one made with: "
    "createdb --encoding UTF8 --template template0"
)

UNCHANGED = "Nothing was changed."

_SQLITE = {
    "FULL": _FULL,
    "READONLY": _READ_ONLY,
    "CANTOPEN": "{name} cannot be opened. Check that its folder exists and may be written to.",
    "BUSY": BUSY,
    "IOERR": "The disk failed while using {name}. Check that it is connected and not full.",
    "CORRUPT": DAMAGED,
    "NOTADB": UNREADABLE,
}
_SQLSTATES = {
    "22P05": NOT_UTF8,
    "25P03": UNREACHABLE,
    "25006": "The database at {name} is read-only. Allow writing on the server.",
    "40P01": BUSY,
    "42501": "This user lacks rights in {name}. Make the user the database's owner.",
    "53100": _FULL,
    "55P03": BUSY,
    "XX001": DAMAGED,
    "XX002": DAMAGED,
}
# Some failures come with no code, such as any while connecting to PostgreSQL.
_WORDS = {
    "Could not decode": DAMAGED,
    "unsupported file format": UNREADABLE,
    "password": "The server at {name} did not accept the user's name or password.",
    "pg_hba.conf": "The server at {name} does not let this computer in. See its pg_hba.conf.",
    "does not exist": "The server at {name} has no such database or user. Create it there first.",
    "invalid connection option": _BAD_OPTION,
    "unrecognized configuration parameter": _BAD_OPTION,
    "invalid command-line argument": _BAD_OPTION,
    "invalid value for parameter": "The address of {name} gives an option a value it cannot have.",
}
_SYSTEM = {errno.ENOSPC: _FULL, errno.EROFS: _READ_ONLY, errno.EACCES: _READ_ONLY}


class StorageFailure(MachineFailure):
    """`reason` is the cause and its remedy, and `outcome` what became of the work, if known."""

    def __init__(self, reason: str, outcome: str = "") -> None:
        super().__init__(reason)
        self.reason, self.outcome = reason, outcome

    def __str__(self) -> str:
        return f"{self.reason} {self.outcome}".rstrip()


class Damaged(StorageFailure):
    """The records themselves are broken, so trying again will not help."""


class Held(StorageFailure, Busy):
    """A lock was not given up in time."""


class InDoubt(StorageFailure):
    """A commit failed, and whether it took effect could not be found out."""


def failure(sentence: str, name: str) -> StorageFailure:
    kind = {DAMAGED: Damaged, UNREADABLE: Damaged, BUSY: Held}.get(sentence, StorageFailure)
    return kind(sentence.replace("{name}", name))


@contextmanager
def outcome(sentence: str, *, in_doubt: str = "") -> Iterator[None]:
    """Say what a failure in this block leaves behind, in place of what any step of it said.

    `in_doubt` is for a block whose own commit is the work, and not merely that of a draft.
    """
    try:
        yield
    except StorageFailure as error:
        error.outcome = in_doubt if in_doubt and isinstance(error, InDoubt) else sentence
        raise


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Errors that are our own bugs, such as a broken constraint, pass through unchanged."""
    try:
        yield
    except Exception as error:
        sentence = _sentence(error)
        if sentence is None:
            raise
        _log.info("Storage failed", exc_info=error)
        raise failure(sentence, name) from error


def _sentence(error: Exception) -> str | None:
    cause = error.orig if isinstance(error, sa.exc.DBAPIError) else error
    if isinstance(cause, OSError):
        return _SYSTEM.get(cause.errno or 0, f"{{name}} cannot be used: {cause.strerror}.")
    if isinstance(cause, sqlite3.Error):
        code = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        return _SQLITE.get(code) or _by_words(cause)
    # By module, since the driver is an extra and may not be there to import.
    if not type(cause).__module__.startswith("psycopg"):
        return None
    state = getattr(cause, "sqlstate", None)
    if known := _SQLSTATES.get(state) if state else _by_words(cause):
        return known
    kinds = {kind.__name__ for kind in type(cause).__mro__}
    return UNREACHABLE if kinds & {"OperationalError", "InterfaceError"} else None


def _by_words(cause: object) -> str | None:
    return next((sentence for words, sentence in _WORDS.items() if words in str(cause)), None)
