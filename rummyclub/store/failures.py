"""Turning a failure of the disk or the database into a sentence with its remedy.

The sentence gives the cause. What became of the work is added only by code that knows.
"""

import errno
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import assert_never

import sqlalchemy as sa

from rummyclub.errors import Busy, MachineFailure
from rummyclub.text.messages import Message, joined, msg

_log = logging.getLogger(__name__)

UNCHANGED = msg("Nothing was changed.")
_NOT_KNOWN = Message()


class Cause(Enum):
    """Why storage failed. `_reason` gives each its sentence."""

    BAD_OPTION = auto()
    BAD_OPTION_VALUE = auto()
    BAD_PASSWORD = auto()
    BUSY = auto()
    CANNOT_OPEN = auto()
    COMPUTER_REFUSED = auto()
    DAMAGED = auto()
    DISK_FAILED = auto()
    DISK_FULL = auto()
    MOVED = auto()
    NO_RIGHTS = auto()
    NO_SUCH_DATABASE = auto()
    NOT_UTF8 = auto()
    OLDER_DESK = auto()
    READ_ONLY_FILE = auto()
    READ_ONLY_SERVER = auto()
    UNREACHABLE = auto()
    UNREADABLE = auto()


_SQLITE = {
    "FULL": Cause.DISK_FULL,
    "READONLY": Cause.READ_ONLY_FILE,
    "CANTOPEN": Cause.CANNOT_OPEN,
    "BUSY": Cause.BUSY,
    "IOERR": Cause.DISK_FAILED,
    "CORRUPT": Cause.DAMAGED,
    "NOTADB": Cause.UNREADABLE,
}
_SQLSTATES = {
    "22P05": Cause.NOT_UTF8,
    "25P03": Cause.UNREACHABLE,
    "25006": Cause.READ_ONLY_SERVER,
    "40P01": Cause.BUSY,
    "42501": Cause.NO_RIGHTS,
    "53100": Cause.DISK_FULL,
    "55P03": Cause.BUSY,
    "RC001": Cause.OLDER_DESK,
    "XX001": Cause.DAMAGED,
    "XX002": Cause.DAMAGED,
}
# Some failures come with no code, such as any while connecting to PostgreSQL.
_DRIVER_WORDS = {
    "Could not decode": Cause.DAMAGED,  # not shown
    "unsupported file format": Cause.UNREADABLE,
    "password": Cause.BAD_PASSWORD,
    "pg_hba.conf": Cause.COMPUTER_REFUSED,
    "does not exist": Cause.NO_SUCH_DATABASE,  # not shown
    "invalid connection option": Cause.BAD_OPTION,
    "unrecognized configuration parameter": Cause.BAD_OPTION,  # not shown
    "invalid command-line argument": Cause.BAD_OPTION,
    "invalid value for parameter": Cause.BAD_OPTION_VALUE,  # not shown
}
_SYSTEM = {
    errno.ENOSPC: Cause.DISK_FULL,
    errno.EROFS: Cause.READ_ONLY_FILE,
    errno.EACCES: Cause.READ_ONLY_FILE,
}


class StorageFailure(MachineFailure):
    """Its message is the `reason`, with its remedy, and then what became of the work, if known."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def set_outcome(self, sentence: Message) -> None:
        self.message = joined([self.reason, sentence])


class Damaged(StorageFailure):
    """The records themselves are broken, so trying again will not help."""


class Held(StorageFailure, Busy):
    """A lock was not given up in time."""


class InDoubt(StorageFailure):
    """A commit failed, and whether it took effect could not be found out."""


def failure(cause: Cause, name: str) -> StorageFailure:
    reason = _reason(cause, name)
    if cause in (Cause.DAMAGED, Cause.UNREADABLE):
        return Damaged(reason)
    return Held(reason) if cause is Cause.BUSY else StorageFailure(reason)


@contextmanager
def outcome(sentence: Message, *, in_doubt: Message = _NOT_KNOWN) -> Iterator[None]:
    """Say what a failure in this block leaves behind, in place of what any step of it said.

    `in_doubt` is for a block whose own commit is the work, and not merely that of a draft.
    """
    try:
        yield
    except StorageFailure as error:
        error.set_outcome(in_doubt if in_doubt and isinstance(error, InDoubt) else sentence)
        raise


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Errors that are our own bugs, such as a broken constraint, pass through unchanged."""
    try:
        yield
    except Exception as error:
        original = error.orig if isinstance(error, sa.exc.DBAPIError) else error
        if cause := _cause_of(original):
            explanation = failure(cause, name)
        elif isinstance(original, OSError):
            explanation = StorageFailure(
                msg("{name} cannot be used: {cause}.", name=name, cause=original.strerror)
            )
        else:
            raise
        _log.info("Storage failed", exc_info=error)
        raise explanation from error


def _cause_of(error: BaseException | None) -> Cause | None:
    if isinstance(error, OSError):
        return _SYSTEM.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        code = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        return _SQLITE.get(code) or _by_driver_words(error)
    # By module, since the driver is an extra and may not be there to import.
    if not type(error).__module__.startswith("psycopg"):
        return None
    state = getattr(error, "sqlstate", None)
    if known := _SQLSTATES.get(state) if state else _by_driver_words(error):
        return known
    kinds = {kind.__name__ for kind in type(error).__mro__}
    return Cause.UNREACHABLE if kinds & {"OperationalError", "InterfaceError"} else None


def _by_driver_words(error: object) -> Cause | None:
    return next((cause for text, cause in _DRIVER_WORDS.items() if text in str(error)), None)


def _reason(cause: Cause, name: str) -> Message:
    match cause:
        case Cause.BAD_OPTION:
            return msg("The address of {name} has an option that is not known.", name=name)
        case Cause.BAD_OPTION_VALUE:
            return msg("The address of {name} gives an option a value it cannot have.", name=name)
        case Cause.BAD_PASSWORD:
            return msg(
                "The server at {name} did not accept the user's name or password.", name=name
            )
        case Cause.BUSY:
            return msg(
                "Another program or desk is holding {name}. Let it finish, or close it, and "
                "try again.",
                name=name,
            )
        case Cause.CANNOT_OPEN:
            return msg(
                "{name} cannot be opened. Check that its folder exists and may be written to.",
                name=name,
            )
        case Cause.COMPUTER_REFUSED:
            return msg(
                "The server at {name} does not let this computer in. See its pg_hba.conf.",
                name=name,
            )
        case Cause.DAMAGED:
            return msg("{name} is damaged. Restore the latest backup.", name=name)
        case Cause.DISK_FAILED:
            return msg(
                "The disk failed while using {name}. Check that it is connected and not full.",
                name=name,
            )
        case Cause.DISK_FULL:
            return msg(
                "The disk that holds {name} is full. Free some space and try again.", name=name
            )
        case Cause.MOVED:
            return msg(
                "{name} or its log was moved or deleted while it was open. Close Rummy Club "
                "and start it again.",
                name=name,
            )
        case Cause.NO_RIGHTS:
            return msg(
                "This user lacks rights in {name}. Make the user the database's owner.", name=name
            )
        case Cause.NO_SUCH_DATABASE:
            return msg(
                "The server at {name} has no such database or user. Create it there first.",
                name=name,
            )
        case Cause.NOT_UTF8:
            return msg(
                "The database at {name} is not in UTF-8, so it cannot hold every name. Use one "
                "made with: createdb --encoding UTF8 --template template0",
                name=name,
            )
        case Cause.OLDER_DESK:
            return msg(
                "A newer Rummy Club has upgraded {name}. Install that version at this desk.",
                name=name,
            )
        case Cause.READ_ONLY_FILE:
            return msg(
                "{name} is read-only. Allow writing to the file and its folder, and try again.",
                name=name,
            )
        case Cause.READ_ONLY_SERVER:
            return msg(
                "The database at {name} is read-only. Allow writing on the server.", name=name
            )
        case Cause.UNREACHABLE:
            return msg(
                "The database at {name} cannot be reached. Check the network and the server.",
                name=name,
            )
        case Cause.UNREADABLE:
            return msg("{name} is not a Rummy Club file, or its start is damaged.", name=name)
    assert_never(cause)
