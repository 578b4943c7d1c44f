"""Backing a club up. Everything here is safe off the UI thread."""

from pathlib import Path

from rummyclub.desk.desk import Desk, data_folder
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store import engines, opening
from rummyclub.store.database import Database
from rummyclub.store.failures import explained
from rummyclub.store.shelf import Backup as Backup
from rummyclub.store.shelf import Shelf, write_backup


def shelf_of(location: str | Path) -> Shelf:
    return Shelf.of(location, data_folder())


def place_name(location: str | Path) -> str:
    """A club's file or URL, without any password."""
    return engines.name_of(engines.address(location))


def backups(location: str | Path) -> list[Backup]:
    """The newest first. Each passed its checks when it was made."""
    return shelf_of(location).backups()


def back_up(desk: Desk, occasion: str) -> Path:
    """Add a checked backup to the club's folder, and thin the old ones.

    `occasion` is a few words for the file's name, such as "before import".
    """
    return shelf_of(desk.location).take(desk.database, occasion, desk.clock())


def copy_latest(location: str | Path, second_folder: Path) -> Path:
    """Put the newest backup in a second folder too, such as one on a USB drive."""
    shelf = shelf_of(location)
    # Never created: on an absent drive's mount point, that would only fill the first disk.
    if not second_folder.is_dir():
        raise MachineFailure(f"{second_folder} is not there. Plug its drive in.")
    second = Shelf(second_folder / shelf.folder.name)
    if second.folder.resolve() == shelf.folder.resolve():
        raise BadInput(f"{second_folder} holds the first backups. Choose another drive's folder.")
    return second.take_copy(shelf.backups()[0])


def back_up_to(location: str | Path, path: Path) -> None:
    """Write a checked backup to a file of the user's choosing, without altering the club."""
    opening.existing(location)
    path = path.expanduser().absolute()
    with Database(location, read_only=True) as database, explained(str(path)):
        if not path.parent.is_dir():
            raise BadInput(f"There is no folder called {path.parent}.")
        if path.exists():
            _check_replaceable(database, path)
        write_backup(database, path.resolve())


def _check_replaceable(database: Database, path: Path) -> None:
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Give the backup a file's name.")
    if database.path and path.samefile(database.path):
        raise BadInput(f"{path} is the club's own file. Give the backup another name.")
    try:
        opening.examine(path, for_damage=False)
    except MachineFailure:
        raise BadInput(f"{path} is there already and is not a backup. Give another name.") from None
    with Database(path, read_only=True) as old, old.connected() as connection:
        if connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal":
            raise BadInput(f"{path} is a club that has been in use. Give the backup another name.")
