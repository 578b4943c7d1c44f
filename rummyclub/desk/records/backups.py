"""Backing a club up. Everything here is safe off the UI thread."""

from dataclasses import dataclass
from pathlib import Path

from rummyclub.club_files import check_not_a_log
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import data_folder
from rummyclub.desk.core.view import Head
from rummyclub.desk.days.day_close import day_closed_at
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store import engines, opening
from rummyclub.store.backup_folder import DAY_CLOSE, BackupFolder, write_backup
from rummyclub.store.backup_folder import Backup as Backup
from rummyclub.store.database import Database
from rummyclub.store.engines import full_path as full_path
from rummyclub.store.failures import explained
from rummyclub.store.opening import check_not_lost as check_not_lost
from rummyclub.text.messages import msg

EVERY_SECONDS = 30 * 60
# The quiet time after a launch, and before another try at a backup that failed.
REST_SECONDS = 5 * 60


def backup_folder_of(location: str | Path) -> BackupFolder:
    return BackupFolder.of(location, data_folder())


def place_name(location: str | Path) -> str:
    """A club's file or URL, without any password."""
    return engines.name_of(engines.address(location))


def is_server(location: str | Path) -> bool:
    return not isinstance(engines.address(location), Path)


def backups(location: str | Path) -> list[Backup]:
    """The newest first. Each passed its checks when it was made."""
    return backup_folder_of(location).backups()


def back_up(desk: Desk, occasion: str) -> Path:
    """Add a checked backup to the club's folder, and thin the old ones.

    `occasion` is a few words for the file's name, such as "before import".
    """
    return backup_folder_of(desk.location).take(desk.database, occasion, desk.clock())


def second_backup_folder(location: str | Path, folder: Path) -> BackupFolder:
    first = backup_folder_of(location).folder
    # Never created: on an absent drive's mount point, that would only fill the first disk.
    with explained(str(folder)):
        if not folder.is_dir():
            raise MachineFailure(msg("{folder} is not there. Plug its drive in.", folder=folder))
    if folder.resolve() in (first.resolve(), first.parent.resolve()):
        raise BadInput(
            msg(
                "{folder} holds the first backups. Choose a folder on another drive.", folder=folder
            )
        )
    return BackupFolder(folder / first.name)


def copy_latest(location: str | Path, second_folder: Path) -> Path:
    """Put the newest backup in a second folder too, such as one on a USB drive."""
    return second_backup_folder(location, second_folder).take_copy(backups(location)[0])


def zip_older(location: str | Path, second_folder: Path | None = None) -> None:
    """Shrink all but the newest backup. It is a step of its own, since nobody need wait for it."""
    first = backup_folder_of(location)
    first.zip_older()
    if second_folder:
        BackupFolder(second_folder / first.folder.name).zip_older()


def back_up_to(location: str | Path, path: Path) -> None:
    """Write a checked backup to a file of the user's choosing, without altering the club."""
    opening.existing(location)
    path = full_path(path)
    with Database(location, read_only=True) as database, explained(str(path)):
        if not path.parent.is_dir():
            raise BadInput(msg("There is no folder called {folder}.", folder=path.parent))
        check_not_a_log(path)
        if path.exists():
            _check_replaceable(database, path)
        write_backup(database, path.resolve())


def _check_replaceable(database: Database, path: Path) -> None:
    if path.is_dir():
        raise BadInput(msg("{path} is a folder. Give the backup a file's name.", path=path))
    if database.path and path.samefile(database.path):
        raise BadInput(
            msg("{path} is the club's own file. Give the backup another name.", path=path)
        )
    try:
        opening.examine(path, for_damage=False)
    except MachineFailure:
        raise BadInput(
            msg("{path} is there already and is not a backup. Give another name.", path=path)
        ) from None
    with Database(path, read_only=True) as old, old.connected() as connection:
        if connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal":
            raise BadInput(
                msg(
                    "{path} is a club that has been in use. Give the backup another name.",
                    path=path,
                )
            )


@dataclass(frozen=True)
class BackupStatus:
    """What decides whether a backup is due. A time is 0 for what has never happened."""

    now: int
    head: Head
    day_closed_at: int
    backed_up_at: int


def backup_status(desk: Desk) -> BackupStatus:
    made = next((backup.at for backup in backups(desk.location)), 0)
    return desk.read(lambda view: BackupStatus(view.now, view.head, day_closed_at(view), made))


class Schedule:
    """When a desk takes its automatic backups, from the moment it is launched."""

    def __init__(self, at_launch: BackupStatus) -> None:
        unchanged = at_launch.head.at < at_launch.backed_up_at or not at_launch.head.seq
        self._saved = at_launch.head.hash if unchanged else None
        self._day_closed_at = at_launch.day_closed_at
        self._resting_from = at_launch.now

    def due(self, club: BackupStatus) -> str:
        """The occasion of the backup to take now, if any."""
        if club.day_closed_at != self._day_closed_at:
            return DAY_CLOSE
        # Either way round, so that a clock set back does not stop the backups.
        rested = abs(club.now - self._resting_from) >= REST_SECONDS
        aged = abs(club.now - club.backed_up_at) >= EVERY_SECONDS
        return "automatic" if rested and aged and club.head.hash != self._saved else ""

    def tried(self, club: BackupStatus, *, made: bool) -> None:
        self._day_closed_at, self._resting_from = club.day_closed_at, club.now
        if made:
            self._saved = club.head.hash
