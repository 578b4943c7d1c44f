"""What can fail around any command: its arguments, its folders and the place its answer goes."""

import io
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import IO, Any, cast

from rummyclub.errors import BadInput, MachineFailure
from rummyclub.text.messages import msg

# Python puts one of these for each byte that it could not decode.
_UNDECODED = re.compile("[\ud800-\udfff]")
_FOLDER_VARIABLES = ("RUMMYCLUB_HOME", "XDG_DATA_HOME", "HOME", "TMPDIR")


def check_utf8(arguments: Sequence[str]) -> None:
    for number, argument in enumerate(arguments, 1):
        # By its number, since it may be an address with a password in it.
        if _UNDECODED.search(argument):
            raise BadInput(
                msg(
                    "Argument {number} is not UTF-8 text; type it again, "
                    "or rename the file it names.",
                    number=number,
                )
            )
    for name in _FOLDER_VARIABLES:
        if _UNDECODED.search(os.environ.get(name, "")):
            raise BadInput(
                msg("The name of the folder in {name} is not UTF-8 text; rename it.", name=name)
            )
    with suppress(FileNotFoundError):
        if _UNDECODED.search(str(Path.cwd())):
            raise BadInput(msg("The name of the current folder is not UTF-8 text; rename it."))


@contextmanager
def explained() -> Iterator[None]:
    """For a failure of the machine that nothing nearer to it has put into words."""
    try:
        yield
    except UnicodeEncodeError as error:
        # Such as where a link leads.
        if not _UNDECODED.search(error.object):
            raise
        raise BadInput(msg("The name of a folder in use is not UTF-8 text; rename it.")) from error
    except OSError as error:
        cause = error.strerror or str(error)
        if error.filename:
            path = error.filename
            raise MachineFailure(
                msg(
                    "The command could not finish at {path} ({cause}); check that the disk and the "
                    "folder for temporary files have room and may be used.",
                    path=path,
                    cause=cause,
                )
            ) from error
        raise MachineFailure(
            msg(
                "The command could not finish ({cause}); check that the disk and the folder "
                "for temporary files have room and may be used.",
                cause=cause,
            )
        ) from error


class _Watched:
    """Standard output, whose failure is a sentence. Left to click, a closed pipe exits with 1."""

    def __init__(self, stream: IO[Any]) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._stream, name)
        return _Watched(found) if name == "buffer" else found

    def write(self, content: Any) -> int:
        with _delivering():
            return self._stream.write(content)

    def flush(self) -> None:
        with _delivering():
            self._stream.flush()


@contextmanager
def _delivering() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MachineFailure(
            msg(
                "The answer could not be written to standard output ({cause}), though anything "
                "that the command had saved is kept.",
                cause=error.strerror,
            )
        ) from error


@contextmanager
def watched_output() -> Iterator[None]:
    # Under pythonw there are none.
    streams = [one for one in (sys.stdout, sys.stderr) if isinstance(one, io.TextIOWrapper)]
    for stream in streams:
        # A Windows pipe would otherwise choke on ₹ and on Indian scripts.
        stream.reconfigure(encoding="utf-8", errors="replace")
    with redirect_stdout(sys.stdout and cast(IO[str], _Watched(sys.stdout))):
        yield
    for stream in streams:
        try:
            stream.flush()
        except OSError:
            # Python would try again as it exits, complain, and change the status to 120.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
