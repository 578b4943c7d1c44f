"""Importing 10,000 and 100,000 invented members, on the command line and in the window.

uv run python -m benchmarks.importing
"""

import os
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

SIZES = (10_000, 100_000)


def invent(path, count):
    from rummyclub.exchange.roster import write_roster
    from rummyclub.exchange.roster_rows import RosterRow

    chance = random.Random(1)
    rows = (
        RosterRow(
            line=number,
            member_no=f"M{number:06}",
            name=f"Invented Member {number}",
            mobile=f"90000{number % 100_000:05}",
            email=f"member{number}@example.org",
            joined=date(2000, 1, 1) + timedelta(days=chance.randrange(9000)),
            category=chance.choice(("Life", "Ordinary", "Senior")),
            opening_paise=chance.randrange(-500_00, 2000_00),
        )
        for number in range(int(count))
    )
    Path(path).write_bytes(write_roster(rows, Path(path).suffix))


def apart(*arguments):
    """Each measure has its own process, so that its peak of memory is its own."""
    subprocess.run([sys.executable, "-m", __spec__.name, *map(str, arguments)], check=True)


@contextmanager
def measured(work):
    seen, began, used = Counter(), time.perf_counter(), time.process_time()
    yield seen
    wall, cpu = time.perf_counter() - began, time.process_time() - used
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    stall = f"{seen['stall'] * 1000:.0f} ms" if seen else ""
    print(f"| {work} | {wall:.1f} s | {cpu:.1f} s | {peak} MB | {stall} |", flush=True)


def command(path):
    with measured(f"Command line, {Path(path).name}"), Path(os.devnull).open("w") as nowhere:
        from rummyclub.cli import main

        sys.stdout = sys.stderr = nowhere
        status = main(["--db", f"{path}.sqlite", "members", "import", path])
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    assert status == 0


def window(path):
    from PySide6.QtCore import QEventLoop, QTimer

    from benchmarks.measures import app_on
    from rummyclub.desk.mending.undo import undo
    from rummyclub.desk.records.verify import verify
    from rummyclub.ui.members.importing import ImportForm
    from tests.club import Club

    def wait(work, until):
        """Runs the event loop, noting the longest gap in a timer that ticks every 5 ms."""
        with measured(work) as seen:
            loop, timer, last = QEventLoop(), QTimer(interval=5), time.perf_counter()

            def tick():
                nonlocal last
                now = time.perf_counter()
                seen["stall"], last = max(seen["stall"], now - last), now
                if until():
                    loop.exit()

            timer.timeout.connect(tick)
            timer.start()
            loop.exec()
            timer.stop()

    club = Club(Path(path).with_name("window.sqlite"))
    club.desk.close()
    with app_on(club.location) as (shown, _):
        desk, said = shown.hub.desk, shown.message.text
        before, form = desk.latest(), ImportForm(shown.hub, path)
        wait("Window: reading and previewing", lambda: not form.busy)
        form.ok.click()
        started = time.perf_counter()
        wait("Window: two seconds of importing", lambda: time.perf_counter() > started + 2)
        form.cancel.click()
        wait("Window: cancelling", lambda: "cancelled" in said())
        assert desk.latest() == before
        form = ImportForm(shown.hub, path)
        wait("Window: previewing again", lambda: not form.busy)
        form.ok.click()
        wait("Window: importing", lambda: "imported" in said())
        with measured("Undoing it"):
            desk.do(undo, desk.latest())
        assert verify(desk).problems == ()


def main():
    print("| Work | Wall | CPU | Peak memory | Longest stall |\n" + "|---" * 5 + "|", flush=True)
    with TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=scratch)
        for suffix in (".csv", ".xlsx"):
            for count in SIZES:
                path = Path(scratch) / f"{count}{suffix}"
                apart("invent", path, count)
                apart("command", path)
        apart("window", Path(scratch) / f"{SIZES[-1]}.csv")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (invent, command, window, main)}
    name, *given = sys.argv[1:] or ["main"]
    steps[name](*given)
