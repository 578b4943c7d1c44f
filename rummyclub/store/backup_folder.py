"""A club's folder of backups: adding a checked one, listing them, and shrinking the old."""

import errno
import logging
import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

import msgspec

from rummyclub.club_files import companions
from rummyclub.errors import MachineFailure
from rummyclub.store import copier, engines, migrations, routine_check, zipped
from rummyclub.store.database import Database
from rummyclub.store.failures import Damaged, explained, outcome
from rummyclub.store.routine_check import Passed
from rummyclub.text.messages import msg

_log = logging.getLogger(__name__)

BEFORE_UPGRADE = "before upgrade"
BEFORE_RESTORE = "before restore"
DAY_CLOSE = "day close"

_LATEST_KEPT = 8
# How many of each period keep their last backup. Only periods that have one are counted, so
# neither a long closure nor a wrong clock can empty the folder.
_PERIODS_KEPT: tuple[tuple[int | None, Callable[[datetime], Hashable]], ...] = (
    (7, lambda at: at.date()),
    (5, lambda at: at.isocalendar()[:2]),
    (12, lambda at: (at.year, at.month)),
    (None, lambda at: at.year),
)
_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"(\d+) (\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d) (.*)\.sqlite(\.zip)?")
_NOTE = ".last-check.json"
_INDEXES_EVERY_SECONDS = 24 * 60 * 60
_ABANDONED_AFTER_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class Backup:
    """One checked copy of the club, as its file's name describes it."""

    number: int  # The order in which they were made, whatever the clock said.
    at: int  # When it was made, in seconds since 1970.
    occasion: str  # Why it was made, in the few words that its file's name holds.
    path: Path
    size: int  # In bytes.


class _Note(msgspec.Struct, frozen=True):
    """What spares a folder's next backup the whole check. It can be lost without harm."""

    passed: Passed = Passed()
    # The newest backup whose indexes were checked too.
    surest_number: int = 0
    surest_at: int = 0

    def indexes_are_due(self, number: int, now: int) -> bool:
        """Before that backup could be thinned away, and daily whichever way the clock is set."""
        is_safe = 0 < number - self.surest_number < _LATEST_KEPT
        return not is_safe or abs(now - self.surest_at) >= _INDEXES_EVERY_SECONDS


@dataclass(frozen=True)
class BackupFolder:
    folder: Path

    @classmethod
    def of(cls, location: str | Path, home: Path) -> Self:
        """Beside a club's file, or under `home` for PostgreSQL."""
        place = engines.address(location)
        if isinstance(place, Path):
            return cls.beside(place)
        words = _plain(" ".join(str(part) for part in place[3:6] if part))
        return cls(home / f"{words.replace(' ', '-')}-backups")

    @classmethod
    def beside(cls, path: Path) -> Self:
        return cls(Path(f"{path}-backups"))

    def backups(self) -> list[Backup]:
        """The newest first. Other files in the folder are never listed, and so never thinned."""
        found = []
        with suppress(OSError):
            paths = set(self.folder.iterdir())
            # A backup has both files for a moment while it is zipped.
            for path in paths - set(map(zipped_name, paths)):
                if parts := _NAME.fullmatch(path.name):
                    with suppress(ValueError, OSError):
                        at = int(datetime.strptime(parts[2], _STAMP).timestamp())
                        found.append(Backup(int(parts[1]), at, parts[3], path, path.stat().st_size))
        return sorted(found, key=lambda backup: (backup.number, backup.at), reverse=True)

    def set_aside_before(self) -> list[Path]:
        """The folders that hold what was left of a damaged club."""
        with suppress(OSError):
            return sorted(one for one in self.folder.glob("damaged *") if any(one.iterdir()))
        return []

    def take(self, database: Database, occasion: str, now: int) -> Path:
        """Add a checked backup, and only then thin the old ones."""
        number, path = self._next(occasion, now)
        note = self._read_note()
        indexes = note.indexes_are_due(number, now) or occasion in (DAY_CLOSE, BEFORE_RESTORE)
        try:
            passed = write_backup(database, path, note.passed, indexes=indexes)
        except Damaged:
            self._write_note(_Note())  # So that no lighter check passes the same damage.
            raise
        surest = (number, now) if indexes else (note.surest_number, note.surest_at)
        self._write_note(_Note(passed, *surest))
        if occasion != BEFORE_RESTORE:  # It might thin away the very backup being restored.
            self._thin()
        return path

    def take_copy(self, backup: Backup) -> Path:
        """Put another folder's backup in this one too, and check it where it lands."""
        with Database(backup.path, read_only=True) as source:
            return self.take(source, backup.occasion, backup.at)

    def zip_older(self) -> None:
        """All but the newest. One that cannot be zipped stays as it is, until the next time."""
        for backup in self.backups()[1:]:
            # The audit trail names the file that was kept before a restore.
            if backup.path.suffix == ".sqlite" and backup.occasion != BEFORE_RESTORE:
                try:
                    if not _zip_if_current(backup.path):
                        return  # The rest are an earlier release's, which reads no ZIP file.
                except MachineFailure:
                    _log.info("A backup could not be zipped", exc_info=True)

    def keep_damaged(self, database: Database, now: int) -> Path:
        """Copy, unchecked, a club that can be read but fails its checks."""
        path = self._place_for_damaged("club.sqlite", now)
        with explained(str(path)), Database(path) as target:
            copier.copy(database, target)
        return path

    def set_aside(self, path: Path, now: int) -> Path:
        """Move a file that will not open out of the way, with its log."""
        kept = self._place_for_damaged(path.name, now)
        partly = msg("Some of its files may have been moved to {folder}.", folder=kept.parent)
        with outcome(partly), explained(str(path)):
            for part in (path, *companions(path)):
                if part.exists():
                    shutil.move(part, kept.with_name(part.name))
        return kept

    def _place_for_damaged(self, name: str, now: int) -> Path:
        stamp = f"{datetime.fromtimestamp(now):{_STAMP}}"
        folder = self.folder / f"damaged {stamp} {secrets.token_hex(2)}"
        with explained(str(self.folder)):
            folder.mkdir(parents=True)
        return folder / name

    def _next(self, occasion: str, now: int) -> tuple[int, Path]:
        with explained(str(self.folder)):
            self.folder.mkdir(parents=True, exist_ok=True)
        number = max((backup.number for backup in self.backups()), default=0) + 1
        stamp = f"{datetime.fromtimestamp(now):{_STAMP}}"
        return number, self.folder / f"{number:06} {stamp} {_plain(occasion)[:60]}.sqlite"

    def _read_note(self) -> _Note:
        try:
            return msgspec.json.decode((self.folder / _NOTE).read_bytes(), type=_Note)
        except (OSError, ValueError, msgspec.DecodeError):
            return _Note()

    def _write_note(self, note: _Note) -> None:
        with suppress(OSError):
            (self.folder / _NOTE).write_bytes(msgspec.json.encode(note))

    def _thin(self) -> None:
        for backup in surplus(self.backups()):
            with suppress(OSError):  # One that is open elsewhere goes the next time.
                backup.path.unlink()
        for draft in self.folder.glob(".*.part*"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                    draft.unlink()


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    """Those that may go. One taken before a restore or an upgrade never does."""
    ordinary = [one for one in newest_first if one.occasion not in (BEFORE_RESTORE, BEFORE_UPGRADE)]
    kept = set(ordinary[:_LATEST_KEPT])
    for count, period in _PERIODS_KEPT:
        last: dict[Hashable, Backup] = {}
        for backup in ordinary:
            last.setdefault(period(datetime.fromtimestamp(backup.at)), backup)
        kept.update(list(last.values())[:count])
    return [backup for backup in ordinary if backup not in kept]


def zipped_name(path: Path) -> Path:
    return Path(f"{path}.zip")


def _zip_if_current(path: Path) -> bool:
    with explained(str(path)), _draft_beside(path) as draft:
        with Database(path, read_only=True) as backup:
            if backup.version() != migrations.latest():
                return False
        zipped.write(path, draft)
        draft.replace(zipped_name(path))
        _sync_folder(path.parent)
        path.unlink()
    return True


def write_backup(
    database: Database, path: Path, earlier: Passed | None = None, *, indexes: bool = True
) -> Passed:
    """The copy takes the name `path` only when it is on the disk and has passed its checks."""
    untouched = msg("No backup was made, and earlier backups are untouched.")
    with outcome(untouched), explained(str(path)), _draft_beside(path) as draft:
        with Database(draft, name=str(path)) as target:
            copier.copy(database, target)
            with target.connected() as connection:
                # One file that needs no log beside it, and so opens from a read-only drive.
                connection.exec_driver_sql("PRAGMA journal_mode=DELETE").all()
            found, passed = routine_check.check(target, earlier or Passed(), indexes=indexes)
            if found:
                raise Damaged(
                    msg(
                        "The copy failed its check. {problem} "
                        "Check the records to see every problem.",
                        problem=found[0],
                    )
                )
        draft.replace(path)
    unconfirmed = msg("The backup was written, but may not outlast a power cut. Make another.")
    with outcome(unconfirmed), explained(str(path)):
        _sync_folder(path.parent)
    return passed


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        yield draft
    finally:
        for leftover in (draft, *companions(draft)):
            with suppress(OSError):
                leftover.unlink()


def _sync_folder(folder: Path) -> None:
    """So that the new name is on the disk before older backups go."""
    try:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    except OSError as error:
        # Any other error means that there is no such call, as on Windows and some drives.
        if error.errno in (errno.EIO, errno.ENOSPC):
            raise


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[A-Za-z0-9]+", text))
