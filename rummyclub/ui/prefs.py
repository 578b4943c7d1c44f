"""What one desk remembers for itself, outside the club's database."""

import json
import logging
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec

from rummyclub.desk.core.places import data_folder
from rummyclub.desk.records.backups import place_name
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.text.messages import Message, msg
from rummyclub.ui.theme import USUAL_SIZE

_Kept = TypeVar("_Kept")
_log = logging.getLogger(__name__)
_FILE, _LAST_GOOD, _SET_ASIDE = "desk.json", "desk-last-good.json", "desk-spoilt.json"


def recall(path: Path, kind: type[_Kept]) -> _Kept:
    """A missing or spoilt file reads as empty: nothing in it is the club's record."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return kind()


def remember(path: Path, value: object, *, durable: bool = False) -> bool:
    """False if the disk would not take it. The old file is then left whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        fresh = path.with_suffix(".new")
        # Preferences may hold a database password.
        fresh.touch(mode=0o600)
        with fresh.open("wb") as file:
            file.write(msgspec.json.encode(value))
            if durable:  # Or a power cut could leave the new name on an empty file.
                file.flush()
                os.fsync(file.fileno())
        fresh.replace(path)
    except OSError:
        _log.warning("Could not write %s", path, exc_info=True)
        return False
    return True


class SpoiltPrefs(MachineFailure):
    """The desk no longer knows where its club is kept."""


PORTS = range(1024, 65536)


@dataclass(frozen=True)
class PhonePrefs:
    on: bool = False
    address: str = ""
    port: Annotated[int, msgspec.Meta(ge=PORTS.start, lt=PORTS.stop)] = 8421


@dataclass
class Prefs:
    """`database` is a URL or path; empty means the file in the data folder."""

    dark: bool = False
    text_size: Annotated[int, msgspec.Meta(ge=8, le=72)] = USUAL_SIZE
    database: str = ""
    second_backup_folder: str = ""
    phones: PhonePrefs = field(default_factory=PhonePrefs)

    @classmethod
    def load(cls) -> "Prefs":
        """Never guesses: the usual values would lead a desk on a server to another club."""
        path = data_folder() / _FILE
        try:
            return _read(path)
        except (FileNotFoundError, NotADirectoryError):
            last = cls.last_good()
            if not (os.path.lexists(path) or (last and last.database)):
                return cls()
            fault: Message = msg("{file}, is missing.", file=_named(path))
        except OSError as error:
            fault = msg(
                "{file}, cannot be read ({cause}).", file=_named(path), cause=error.strerror
            )
        except SpoiltPrefs as error:
            fault = error.message
        raise SpoiltPrefs(
            msg(
                "{fault} The club's records have not been touched. Mend the file, or choose in the "
                "app where the club is.",
                fault=fault,
            )
        )

    @classmethod
    def last_good(cls) -> "Prefs | None":
        return _if_sound(data_folder() / _LAST_GOOD)

    def save(self) -> bool:
        """False if the disk would not take it, or a spoilt file still awaits the user's choice."""
        try:
            self.load()
        except SpoiltPrefs:
            return False
        if saved := self._write(_FILE):
            self._write(_LAST_GOOD)
        return saved

    def confirm(self) -> None:
        """The club has opened by these, so they replace any others. A spoilt file is set aside."""
        path = data_folder() / _FILE
        if _if_sound(path) is None:
            with suppress(OSError):
                path.replace(path.with_name(_SET_ASIDE))
        self._write(_FILE)
        self._write(_LAST_GOOD)

    def _write(self, name: str) -> bool:
        path = data_folder() / name
        return _if_sound(path) == self or remember(path, self, durable=True)


def _named(path: Path) -> Message:
    return msg("The file that says where this desk's club is kept, {path}", path=path)


def _if_sound(path: Path) -> Prefs | None:
    try:
        return _read(path)
    except (OSError, SpoiltPrefs):
        return None


def _read(path: Path) -> Prefs:
    raw = path.read_bytes()
    if not raw.strip(b"\0 \t\r\n"):
        raise SpoiltPrefs(msg("{file}, is empty.", file=_named(path)))
    try:
        # Given bytes, this also reads what Notepad saves with a byte-order mark, or as UTF-16.
        values = json.loads(raw)
        prefs = msgspec.convert(values, Prefs)
        places = (prefs.database + prefs.second_backup_folder).encode()
        place_name(prefs.database)
    except BadInput:
        raise SpoiltPrefs(
            msg("{file}, holds an address that makes no sense.", file=_named(path))
        ) from None
    except UnicodeError:
        raise SpoiltPrefs(msg("{file}, is not UTF-8 text.", file=_named(path))) from None
    except json.JSONDecodeError as error:
        raise SpoiltPrefs(
            msg(
                "{file}, is cut short or garbled in line {line}.",
                file=_named(path),
                line=error.lineno,
            )
        ) from None
    except msgspec.ValidationError as error:
        raise SpoiltPrefs(
            msg(
                "{file}, holds a value of the wrong kind ({error}).", file=_named(path), error=error
            )
        ) from None
    except (ValueError, RecursionError):
        raise SpoiltPrefs(
            msg(
                "{file}, holds a number too long, or brackets too deep, to read.", file=_named(path)
            )
        ) from None
    if "database" not in values:
        raise SpoiltPrefs(msg('{file}, has no "database" in it.', file=_named(path)))
    if b"\0" in places:
        raise SpoiltPrefs(
            msg("{file}, has a character that no address can hold.", file=_named(path))
        )
    return prefs
