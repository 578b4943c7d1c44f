"""The process that makes a report for the app, so that the screen never shares its time with one.

It reads a pickled `Task` on standard input. It answers on standard output with one JSON value to
a line, and then the file itself after a `Made`.
"""

import os
import pickle
import sys
import time
from pathlib import Path
from typing import BinaryIO, NamedTuple

import msgspec

from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.output import rendered
from rummyclub.desk.reports.scope import Order, Progress
from rummyclub.errors import RummyClubError
from rummyclub.text.messages import speaking

_SECONDS_BETWEEN_STEPS = 0.1


class Task(NamedTuple):
    """A report to make, with all that the other process needs to know."""

    location: str | Path  # The club's file or URL.
    caller: Caller  # Who asked, and so who is said to have printed it.
    now: int  # By the clock of the desk that asked.
    order: Order
    suffix: str  # The kind of file wanted, such as ".pdf".
    language: str = "en"  # Of the report, and of any refusal.


class Progressed(msgspec.Struct, frozen=True, tag=True):
    """How far it has got with reading the records, or else with `drawing` the pages."""

    drawing: bool
    done: int
    total: int


class Refused(msgspec.Struct, frozen=True, tag=True):
    sentence: str  # Already in the task's language, since JSON cannot carry a message.


class Made(msgspec.Struct, frozen=True, tag=True):
    size: int  # That of the file which follows, in bytes.


Answer = Progressed | Refused | Made


def command() -> list[str]:
    """The program and its arguments. The working folder is kept off the module path."""
    # Starting up is most of a day's report, and collecting garbage would be a sixth of that.
    # not shown
    start = f"import gc; gc.set_threshold(100_000); from {__name__} import main; main()"
    return [sys.executable, "-I" if sys.flags.isolated else "-P", "-c", start]


def main() -> None:
    work(pickle.load(sys.stdin.buffer), sys.stdout.buffer)
    os._exit(0)  # Everything is sent, and the user need not wait while Python tidies up.


def work(task: Task, out: BinaryIO) -> None:
    with speaking(catalogue_of(task.language)):
        _make(task, out)


def _make(task: Task, out: BinaryIO) -> None:
    try:
        with Desk(task.location, task.caller, lambda: task.now, create=False) as desk:
            document = desk.ask(build_report, task.order, _telling(out, drawing=False))
        content = rendered(document, task.suffix, _telling(out, drawing=True))
    except RummyClubError as error:
        _send(out, Refused(str(error)))
    else:
        _send(out, Made(len(content)), content)


def _telling(out: BinaryIO, *, drawing: bool) -> Progress:
    due = 0.0

    def tell(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_STEPS
            _send(out, Progressed(drawing, done, total))

    return tell


def _send(out: BinaryIO, answer: Answer, content: bytes = b"") -> None:
    out.write(msgspec.json.encode(answer) + b"\n" + content)
    out.flush()
