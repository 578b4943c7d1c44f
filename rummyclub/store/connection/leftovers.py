"""What a failed commit leaves in SQLite's log.

If only the wait for the disk failed, the whole transaction is in the log but not in the log's
index. No connection sees it, yet it would be recovered after a crash.
"""

import sqlite3
import struct
from pathlib import Path

from rummyclub.club_files import companions

# The layouts are those of sqlite.org/walformat.html and sqlite.org/fileformat2.html.
_INDEX_HEADER = struct.Struct("=14xHI12x8s")  # Page size, frames in use, salt.
_FRAME_HEADER = struct.Struct(">4xI8s8x")  # Pages after the commit (else 0), salt.
_LOG_HEADER_BYTES = 32
_LARGEST_PAGE = 65536  # Written as 1.


def discard(connection: sqlite3.Connection, path: Path) -> None:
    """Returns only when no crash could bring a failed commit back."""
    if connection.execute("PRAGMA journal_mode").fetchall() == [("wal",)] and _hides_a_commit(path):
        # A write that alters nothing takes the first frame's place, which voids all that follow.
        try:
            connection.execute("BEGIN IMMEDIATE")
            (number,) = connection.execute("PRAGMA user_version").fetchone()
            connection.execute(f"PRAGMA user_version={number}")
            connection.commit()
        finally:
            connection.rollback()


def _hides_a_commit(path: Path) -> bool:
    """On a full disk it does not, and that is known without having to write."""
    log, index, _ = companions(path.resolve())
    with index.open("rb", buffering=0) as file:
        page, in_use, salt = _INDEX_HEADER.unpack(file.read(_INDEX_HEADER.size))
    with log.open("rb") as file:
        header = file.read(_LOG_HEADER_BYTES)
        if not in_use:  # The index learns these from the first commit.
            page, salt = int.from_bytes(header[8:12]), header[16:24]
        size = _FRAME_HEADER.size + (_LARGEST_PAGE if page == 1 else page)
        file.seek(_LOG_HEADER_BYTES + in_use * size)
        while len(frame := file.read(size)) == size:
            commits, its_salt = _FRAME_HEADER.unpack_from(frame)
            if its_salt != salt:
                break
            if commits:
                return True
    return False
