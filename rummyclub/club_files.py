"""Telling a club's files from others, so that nothing is ever saved over one."""

import os
from pathlib import Path

from rummyclub.errors import BadInput
from rummyclub.text.messages import msg

_SQLITE_HEADER = b"SQLite format 3\0"
_ZIP_HEADER = b"PK\3\4"
_ENDINGS = ("-wal", "-shm", "-journal")


def companions(path: Path) -> list[Path]:
    """The files beside a SQLite file that hold its latest changes while it is in use."""
    return [Path(f"{path}{ending}") for ending in _ENDINGS]


def check_not_a_log(path: Path) -> None:
    """Also when the log is not there now: SQLite would later take the file for it."""
    target = os.path.realpath(path)
    for ending in _ENDINGS:
        if target.lower().endswith(ending) and _is_database(owner := Path(target[: -len(ending)])):
            raise BadInput(
                msg(
                    "{path} is where {club} keeps its log. Give another name.",
                    path=path,
                    club=owner.name,
                )
            )


def check_not_records(path: Path) -> None:
    """Refuse the name of any club's file, backup or log, whether or not that club is open."""
    check_not_a_log(path)
    if _is_database(path) or (path.name.endswith(".sqlite.zip") and is_zipped(path)):
        raise BadInput(
            msg("{path} is a database, such as a club or its backup. Give another name.", path=path)
        )


def is_zipped(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and _begins_with(path, _ZIP_HEADER)


def _is_database(path: Path) -> bool:
    return _begins_with(path, _SQLITE_HEADER)


def _begins_with(path: Path, header: bytes) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(header)) == header
    except OSError:
        return False
