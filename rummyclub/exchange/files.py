"""Bytes from and to the disk, with a sentence for each way that can fail."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from rummyclub.club_files import check_not_a_log, check_not_records
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.text.messages import Message, msg, verbatim

FilePath = str | os.PathLike[str]
MOST_MEGABYTES = 30
MEGABYTE = 1024 * 1024


def load(path: FilePath) -> bytes:
    """The whole file, unless it is over the limit."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise BadInput(msg("{path} is a folder, not a file.", path=path))
    try:
        with Path(path).open("rb") as file:
            raw = file.read(MOST_MEGABYTES * MEGABYTE + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BadInput(msg("There is no file called {path}.", path=path)) from None
    except OSError as error:
        raise MachineFailure(
            msg("{path} could not be read: {cause}.", path=path, cause=_cause(error))
        ) from error
    if len(raw) > MOST_MEGABYTES * MEGABYTE:
        raise BadInput(
            msg("{path} is larger than the limit of {limit} MB.", path=path, limit=MOST_MEGABYTES)
        )
    return raw


def save(path: FilePath, content: bytes) -> None:
    """Write the whole file, or leave what was there."""
    _save_together({path: content})


def save_in(folder: FilePath, files: Mapping[str, bytes]) -> None:
    """Write files that belong together, by their names. The folder is made if need be."""
    with _explained(folder):
        if not os.fspath(folder):
            raise BadInput(msg("Give the folder's name."))
        check_not_a_log(Path(folder))
        if Path(folder).exists() and not Path(folder).is_dir():
            raise BadInput(msg("{path} is a file, not a folder. Choose a folder.", path=folder))
        Path(folder).mkdir(parents=True, exist_ok=True)
    _save_together({Path(folder, name): content for name, content in files.items()})


def _save_together(files: Mapping[FilePath, bytes]) -> None:
    """None takes its place until all are on the disk."""
    with ExitStack() as tidying:
        ready = []
        for path, content in files.items():
            with _explained(path):
                target = _checked_target(path)
                ready.append((path, tidying.enter_context(_draft(target, content)), target))
        for path, draft, target in ready:
            with _explained(path):
                draft.replace(target)


def _checked_target(path: FilePath) -> Path:
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise BadInput(msg("{path} is a folder. Give the file a name.", path=path))
    if target.exists() and not target.is_file():
        raise BadInput(msg("{path} is not an ordinary file. Choose another name.", path=path))
    if not target.parent.is_dir():
        raise BadInput(msg("There is no folder called {folder}.", folder=target.parent))
    check_not_records(target)
    return target


@contextmanager
def _explained(path: FilePath) -> Iterator[None]:
    try:
        yield
    except BadInput:
        raise
    except ValueError:
        raise BadInput(msg("{path} cannot be a file's name.", path=repr(os.fspath(path)))) from None
    except OSError as error:
        raise MachineFailure(
            msg("{path} was not saved: {cause}.", path=path, cause=_cause(error))
        ) from error


@contextmanager
def _draft(target: Path, content: bytes) -> Iterator[Path]:
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # A new file has no mode to keep, and a USB drive may have none.
            shutil.copymode(target, draft)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _cause(error: OSError) -> Message:
    if error.errno == errno.ENOSPC:
        return msg("the disk is full")
    if isinstance(error, PermissionError):
        return msg("it is open in another program, or you lack permission")
    return verbatim((error.strerror or str(error)).lower())
