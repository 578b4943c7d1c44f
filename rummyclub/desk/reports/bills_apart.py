"""Billing and saving bills in another process. In a thread, either would slow the keys at Score.

The child takes one step each time that it is sent the time, and ends when its input does. So work
stops between steps, never within one, and the child cannot outlive the app.
"""

import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from datetime import tzinfo
from pathlib import Path
from typing import Any

from rummyclub.desk.billing.bill_register import Bill
from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.desk import Desk, Done, Request
from rummyclub.desk.reports.bills import save_each
from rummyclub.errors import Refusal, RummyClubError
from rummyclub.text.dates import local
from rummyclub.text.messages import Message

Clock = Callable[[], int]
Steps = Generator[int, None, None]
Send = Callable[[Request, Sequence[int]], Done]
# Whoever is waiting for the club's lock takes it in this gap.
_SECONDS_BETWEEN_BATCHES = 0.01


def sending(desk: Desk, reason: str, send: Send, batches: Sequence[Sequence[int]]) -> Steps:
    """Each batch is an action of its own, and gives how many bills it dealt with."""
    return _apart(desk.clock, _send, desk.location, desk.caller, reason, send, batches)


def saving(desk: Desk, bills: Sequence[Bill], folder: str, zone: tzinfo) -> Steps:
    return _apart(desk.clock, _save, bills, folder, zone)


def _send(
    clock: Clock,
    location: str | Path,
    caller: Caller,
    reason: str,
    send: Send,
    batches: Sequence[Sequence[int]],
) -> Iterator[int]:
    with Desk(location, caller, clock, create=False) as desk:
        for batch in batches:
            yield send(desk.because(reason), batch).id
            time.sleep(_SECONDS_BETWEEN_BATCHES)


def _save(clock: Clock, bills: Sequence[Bill], folder: str, zone: tzinfo) -> Iterator[int]:
    return save_each(bills, folder, local(clock(), zone))


def _apart(clock: Clock, work: Callable[..., Iterator[int]], *args: Any) -> Steps:
    start = f"from {__name__} import main; main()"  # not shown
    command = [sys.executable, "-I" if sys.flags.isolated else "-P", "-c", start]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin
        assert child.stdout
        pickle.dump((work, args), child.stdin)
        while True:
            pickle.dump(clock(), child.stdin)
            child.stdin.flush()
            match pickle.load(child.stdout):
                case int(made):
                    yield made
                case Message() as refusal:
                    raise Refusal(refusal)
                case _:
                    return


def main() -> None:
    source, out = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError):
        (work, args), now = pickle.load(source), pickle.load(source)
        steps = work(lambda: now, *args)
        while True:
            try:
                pickle.dump(next(steps, None), out)
            except RummyClubError as error:
                pickle.dump(error.message, out)
            out.flush()
            now = pickle.load(source)
