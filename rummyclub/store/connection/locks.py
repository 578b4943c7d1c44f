"""Locks on a SQLite file that last whatever else in this process opens and closes it.

SQLite's own locks belong to the process, and POSIX drops them all when any handle on the file is
closed, as a file dialog does. Another process then takes itself for the only user, and deletes the
live log. These locks belong to a handle (Linux's "open file description" locks), and lie on the
bytes that SQLite itself looks at, so every program that uses SQLite heeds them. On Windows,
SQLite's locks already belong to a handle, and nothing is done here.
"""

import errno
import os
import sqlite3
import struct
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock, RLock
from typing import NamedTuple

from rummyclub.club_files import companions
from rummyclub.store.failures import Cause, failure

WAIT_SECONDS = 5
_PAUSE_SECONDS = 0.002


class _Bytes(NamedTuple):
    start: int
    length: int = 1


# In the file itself. Whoever can lock all of SQLite's "shared" range may delete the log.
_IN_USE = _Bytes(0x4000_0002, 510)
# Ours alone, just past SQLite's bytes.
_TURN_TO_WRITE = _Bytes(0x4000_0200)
# In the log's index (the -shm file). Whoever can lock this byte may empty the index.
_INDEX_IN_USE = _Bytes(128)
# Folding the log into the file needs the first read mark, and starting it again needs the others.
_READING = (_Bytes(123), _Bytes(127))

if sys.platform == "linux":
    import fcntl

    _SHARED, _ALONE, _FREE = fcntl.F_RDLCK, fcntl.F_WRLCK, fcntl.F_UNLCK

    def _try_lock(handle: int, kind: int, where: _Bytes) -> bool:
        try:
            request = struct.pack("hhqqi4x", kind, os.SEEK_SET, *where, 0)
            fcntl.fcntl(handle, fcntl.F_OFD_SETLK, request)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EACCES):
                return False
            raise
        return True

else:
    _SHARED, _ALONE, _FREE = range(3)

    def _try_lock(handle: int, kind: int, where: _Bytes) -> bool:
        raise NotImplementedError


class Locks:
    """What one connection asks of the locks. This plain kind leaves everything to SQLite."""

    def protect(self, connection: sqlite3.Connection) -> None:
        """Keep the log, if the file has one, from being deleted. Call before the first read."""

    @contextmanager
    def reading(self) -> Iterator[None]:
        """No process overwrites the pages that a view begun in this block relies on."""
        yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """No other connection of ours, in any process, writes during this block."""
        yield

    def leave(self, close: Callable[[], None]) -> None:
        """`close` closes the connection."""
        close()


class _HandleLocks(Locks):
    """Shared by every connection of this process to one file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writable = True
        try:
            self._file = os.open(path, os.O_RDWR)
        except OSError:
            self._writable = False
            self._file = os.open(path, os.O_RDONLY)
        self.identity = _identity(self._file)
        self.connections = 0
        self._parts = {path: self.identity}
        self._index: int | None = None
        self._readers = 0
        self._changing, self._turn = RLock(), Lock()

    def protect(self, connection: sqlite3.Connection) -> None:
        log, index, journal = companions(self._path)
        with self._changing:
            if self._index is not None:
                return
            # SQLite needs the file to itself to roll a journal back.
            if not journal.exists():
                self._wait_for(self._file, _SHARED, _IN_USE)
            try:
                # It is SQLite's first read that rebuilds an index left by a crash, and only if
                # nobody has the index locked. The second opens a log that was just switched on.
                mode = connection.execute("PRAGMA journal_mode").fetchall()
                connection.execute("PRAGMA schema_version").fetchall()
                if mode == [("wal",)] and index.exists():
                    self._wait_for(self._file, _SHARED, _IN_USE)
                    self._parts |= {part: _identity(part) for part in (log, index)}
                    self._index = os.open(index, os.O_RDONLY)
                    self._wait_for(self._index, _SHARED, _INDEX_IN_USE)
            finally:
                if self._index is None:
                    _try_lock(self._file, _FREE, _IN_USE)

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            with self._changing:
                self._readers += 1
                if self._index is not None:
                    for mark in _READING:
                        self._wait_for(self._index, _SHARED, mark)
            yield
        finally:
            with self._changing:
                self._readers -= 1
                if self._index is not None and not self._readers:
                    for mark in _READING:
                        _try_lock(self._index, _FREE, mark)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise failure(Cause.BUSY, str(self._path))
        try:
            if self._writable:  # Otherwise SQLite refuses the write, and says why.
                self._wait_for(self._file, _ALONE, _TURN_TO_WRITE)
            self._check_in_place()
            yield
        finally:
            _try_lock(self._file, _FREE, _TURN_TO_WRITE)
            self._turn.release()

    def leave(self, close: Callable[[], None]) -> None:
        with _listing:
            self.connections -= 1
            if self.connections or _open.get(self.identity) is not self:
                close()
                return
            del _open[self.identity]
        try:
            # Unlocked, so that SQLite can fold the log in; but only while nobody can add to it.
            if not self._writable or _try_lock(self._file, _ALONE, _TURN_TO_WRITE):
                _try_lock(self._file, _FREE, _IN_USE)
            close()
        finally:
            self.close_handles()

    def close_handles(self) -> None:
        """Only once no connection is left, since it drops SQLite's own locks as any close does."""
        for handle in (self._index, self._file):
            if handle is not None:
                os.close(handle)

    def _check_in_place(self) -> None:
        """What is written to a file that has lost its name is gone when the process ends."""
        with suppress(FileNotFoundError):
            if all(_identity(part) == known for part, known in self._parts.items()):
                return
        raise failure(Cause.MOVED, str(self._path))

    def _wait_for(self, handle: int, kind: int, where: _Bytes) -> None:
        deadline = time.monotonic() + WAIT_SECONDS
        while not _try_lock(handle, kind, where):
            if time.monotonic() > deadline:
                raise failure(Cause.BUSY, str(self._path))
            time.sleep(_PAUSE_SECONDS)


_open: dict[tuple[int, int], _HandleLocks] = {}
# Reentrant, since the garbage collector may close a forgotten connection at any moment.
_listing = RLock()


def join(path: Path) -> Locks:
    """The locks for one more connection to `path`, which must `leave` them."""
    if sys.platform != "linux":
        return Locks()
    with _listing:
        locks = _open.get(_identity(path)) or _HandleLocks(path.resolve())
        _open[locks.identity] = locks
        locks.connections += 1
        return locks


def _identity(file: Path | int) -> tuple[int, int]:
    found = os.stat(file)  # noqa: PTH116 - it may be a handle
    return found.st_dev, found.st_ino


def _forget_in_child() -> None:
    """A forked child shares the handles, and would keep their locks after the parent had died."""
    global _listing
    _listing = RLock()
    while _open:
        _open.popitem()[1].close_handles()


if sys.platform == "linux":
    os.register_at_fork(after_in_child=_forget_in_child)
