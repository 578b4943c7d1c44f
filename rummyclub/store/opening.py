"""Opening a club: refusing what is not one, and bringing an old one up to date."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa

from rummyclub import progress
from rummyclub.club_files import companions, is_zipped
from rummyclub.errors import BadInput
from rummyclub.store import copier, engines, migrations, tables, zipped
from rummyclub.store.backup_folder import BEFORE_UPGRADE, BackupFolder
from rummyclub.store.database import Database
from rummyclub.store.failures import (
    UNCHANGED,
    Cause,
    Damaged,
    explained,
    failure,
    outcome,
)
from rummyclub.text.messages import Message, joined, msg

# A file up to this size is read through when opened. A larger one would hold up the launch, so
# damage deep inside it is left for the next backup to find.
_READ_THROUGH_BYTES = 8 * 1024 * 1024
_SMALLEST_SQLITE_BYTES = 512
_SINGLE_ROWS = (tables.head, tables.setting, tables.queue)


def open_club(
    location: str | Path, home: Path, now: int, *, create: bool = True, durable: bool = True
) -> Database:
    """The club at this release's schema. `home` holds the backups of a PostgreSQL club."""
    found = examine(location) if create else existing(location)
    if not found:
        check_not_lost(location)
    database = Database(location, durable=durable)
    is_new_file = database.path is not None and not os.path.lexists(database.path)
    try:
        make_folder(database)
        if not found:
            database.upgrade()
        elif found != migrations.latest():
            _back_up_and_upgrade(database, BackupFolder.of(location, home), now)
        database.share()
    except BaseException:
        database.close()
        if is_new_file and database.path:
            _remove_if_empty(database.path)
        raise
    return database


def _back_up_and_upgrade(database: Database, folder: BackupFolder, now: int) -> None:
    progress.tell(msg("Upgrading the club's records, step 1 of 2: making and checking a backup."))
    not_upgraded = msg("The club is not upgraded without a backup.")
    with outcome(joined([not_upgraded, UNCHANGED])):
        folder.take(database, BEFORE_UPGRADE, now)
    progress.tell(msg("Upgrading the club's records, step 2 of 2: bringing them up to date."))
    database.upgrade()


def _remove_if_empty(path: Path) -> None:
    """SQLite makes the file before it has anything to put there, even on a full disk."""
    with suppress(OSError):
        # A journal means that another program is making a club here.
        if not path.stat().st_size and not any(part.exists() for part in companions(path)):
            path.unlink()


def check_not_lost(location: str | Path) -> None:
    """A club whose file has gone must not start afresh unnoticed while its backups are there."""
    if (sentence := _where_it_survives(location)) and examine(location, for_damage=False) is None:
        raise Damaged(sentence)


def _where_it_survives(location: str | Path) -> Message | None:
    path = engines.address(location)
    if not isinstance(path, Path):
        return None
    kept = BackupFolder.beside(path)
    if backups := kept.backups():
        found = msg(
            "{path} is missing or empty, but there are backups of it in {folder}. "
            'The newest is "{newest}".',
            path=path,
            folder=kept.folder,
            newest=backups[0].path.name,
        )
    elif damaged := kept.set_aside_before():
        found = msg(
            "{path} is missing or empty, but a damaged copy of it is in {folder}.",
            path=path,
            folder=damaged[-1],
        )
    else:
        return None
    remedy = msg(
        "Restore a backup; or, to start a new club, first move the folder {folder} away.",
        folder=kept.folder.name,
    )
    return joined([found, remedy])


def make_folder(database: Database) -> None:
    if database.path:
        with explained(database.name):
            database.path.parent.mkdir(parents=True, exist_ok=True)


def examine(location: str | Path, *, for_damage: bool = True) -> str | None:
    """The schema's version, or None if nothing is there yet. It alters nothing."""
    with Database(location, read_only=True) as database, explained(database.name):
        size = 0
        if path := database.path:
            if not path.exists():
                return None
            if not path.is_file():
                raise BadInput(
                    msg("{path} is not a file. Give the name of the club's file.", path=path)
                )
            if is_zipped(path):
                raise BadInput(
                    msg(
                        "{path} is a ZIP file. If it is a backup, restore it or unzip it.",
                        path=path,
                    )
                )
            # SQLite takes some tiny files for empty databases, and would write over them.
            if 0 < (size := path.stat().st_size) < _SMALLEST_SQLITE_BYTES:
                raise failure(Cause.UNREADABLE, database.name)
        try:
            version = database.version()
            # A club that is already there stays open, so that it can be backed up and moved.
            if not (version or path) and _encoding(database) != "UTF8":
                raise failure(Cause.NOT_UTF8, database.name)
            if for_damage and version and not _looks_whole(database, version, size):
                raise failure(Cause.DAMAGED, database.name)
        except UnicodeDecodeError:  # SQLite's own complaint quoted the garbled schema.
            raise failure(Cause.DAMAGED, database.name) from None
        return version


def existing(location: str | Path, *, for_damage: bool = True) -> str:
    if version := examine(location, for_damage=for_damage):
        return version
    if sentence := _where_it_survives(location):
        raise BadInput(sentence)
    with Database(location) as database:
        if database.path and not database.path.exists():
            raise BadInput(msg("There is no club file at {path}.", path=database.path))
        raise BadInput(
            msg("{name} holds no club yet. Open it in the app first.", name=database.name)
        )


def _encoding(database: Database) -> str:
    with database.connected() as connection:
        return str(connection.scalar(sa.text("SHOW server_encoding")))


def _looks_whole(database: Database, version: str, size: int) -> bool:
    with database.reading() as connection:
        small = 0 < size <= _READ_THROUGH_BYTES
        if small and connection.scalar(sa.text("PRAGMA quick_check(1)")) != "ok":
            return False
        if version != migrations.latest():
            return True
        return set(tables.metadata.tables) <= set(sa.inspect(connection).get_table_names()) and all(
            connection.scalar(sa.select(sa.func.count()).select_from(table)) == 1
            for table in _SINGLE_ROWS
        )


@contextmanager
def scratch_copy(source: Database) -> Iterator[Path]:
    """A copy at this release's schema, which may be altered and is then thrown away."""
    with zipped.scratch_folder() as folder:
        path = Path(folder, "club.sqlite")
        with Database(path, durable=False) as scratch:
            copier.copy(source, scratch)
            if scratch.version() != migrations.latest():
                scratch.upgrade()
        yield path
