"""What one desk remembers for itself, outside the club's database."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from rummyclub.desk.desk import data_folder
from rummyclub.ui.theme import USUAL_SIZE

_Kept = TypeVar("_Kept")
_log = logging.getLogger(__name__)


def recall(path: Path, kind: type[_Kept]) -> _Kept:
    """A missing or spoilt file reads as empty: nothing in it is the club's record."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, msgspec.DecodeError):
        return kind()


def remember(path: Path, value: object) -> bool:
    """False if the disk would not take it. The old file is then left whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        fresh = path.with_suffix(".new")
        # Preferences may hold a database password.
        fresh.touch(mode=0o600)
        fresh.write_bytes(msgspec.json.encode(value))
        fresh.replace(path)
    except OSError:
        _log.warning("Could not write %s", path, exc_info=True)
        return False
    return True


@dataclass
class Prefs:
    """`database` is a URL or path; empty means the file in the data folder."""

    dark: bool = False
    text_size: int = USUAL_SIZE
    database: str = ""
    second_backup_folder: str = ""

    @classmethod
    def load(cls) -> "Prefs":
        return recall(data_folder() / "desk.json", cls)

    def save(self) -> bool:
        return remember(data_folder() / "desk.json", self)
