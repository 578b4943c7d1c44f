"""A backup inside an ordinary ZIP file, which any computer can open without the app."""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from rummyclub.club_files import is_zipped
from rummyclub.store import engines
from rummyclub.store.failures import Cause, explained, failure
from rummyclub.text.messages import msg

_BYTES_AT_ONCE = 4 * 1024 * 1024
# One changed byte can claim that there is a password, which is a RuntimeError.
_BROKEN = (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error)


def write(backup: Path, path: Path) -> None:
    """Returns once the file is on the disk and has been read back."""
    with path.open("wb") as file:
        # Higher levels take three times as long, and save a tenth.
        with (
            ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive,
            archive.open(backup.name, "w", force_zip64=True) as inside,
            backup.open("rb") as source,
        ):
            shutil.copyfileobj(source, inside, _BYTES_AT_ONCE)
        file.flush()
        os.fsync(file.fileno())
    _extract(path, Path(os.devnull))


@contextmanager
def unzipped(location: str | Path) -> Iterator[str | Path]:
    """A temporary copy of what a zipped backup holds. Any other club is given back as it is."""
    path = engines.address(location)
    if not (isinstance(path, Path) and is_zipped(path)):
        yield location
        return
    with scratch_folder() as folder:
        _extract(path, Path(folder, path.stem))
        yield Path(folder, path.stem)


def scratch_folder() -> TemporaryDirectory[str]:
    with explained(msg("The folder for temporary files")):
        return TemporaryDirectory(prefix="rummyclub-", ignore_cleanup_errors=True)


def _extract(path: Path, target: Path) -> None:
    try:
        with explained(str(target)), target.open("wb") as file:
            for part in _contents(path):
                file.write(part)
    except _BROKEN:
        raise failure(Cause.DAMAGED, str(path)) from None


def _contents(path: Path) -> Iterator[bytes]:
    with explained(str(path)), ZipFile(path) as archive:
        if len(members := archive.infolist()) != 1 or not _could_be_ours(members[0]):
            raise failure(Cause.UNREADABLE, str(path))
        with archive.open(members[0]) as inside:
            while part := inside.read(_BYTES_AT_ONCE):
                yield part


def _could_be_ours(member: ZipInfo) -> bool:
    is_first = member.header_offset == 0
    return is_first and member.compress_type == ZIP_DEFLATED and member.file_size > 0
