"""Kill the real window amid other work, again and again, and check that nothing saved is lost.

    uv run python -m scripts.crash_test --kills 2000

After each kill the club is opened afresh. Every deal and member that was called saved must be
there, whole, whether the window said so or a phone. Each table may have one more deal, which was
saved but not yet shown. `verify` must be clean.
"""

import argparse
import gc
import inspect
import multiprocessing
import os
import pkgutil
import random
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import rummyclub
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.members import roster
from rummyclub.desk.play import sheets
from rummyclub.desk.records.verify import verify
from rummyclub.errors import RummyClubError
from scripts import crash_phones
from scripts.crash_work import PLAYERS, STEPS, beside_the_window, entries, in_the_window
from scripts.forking import Child
from tests.club import EVERY_ROLE, NAMES, Clock, Club
from tests.web.sending import tokens

# A new club after this many kills keeps each check quick.
KILLS_FOR_A_CLUB = 25
MOST_STEPS = 6
LONGEST_DELAY_SECONDS = 0.08


@dataclass
class Table:
    """`entries` gives what the deal of each number holds, and `deals` how many are there."""

    sitting: int
    players: list[int]
    entries: Callable[[int], list[str]]
    deals: int = 0

    def faults(self, desk, shown):
        lines = desk.ask(sheets.sitting_sheets, self.sitting).sheet.lines
        self.deals = len(lines)
        if len(lines) - shown not in (0, 1):
            yield f"Table {self.sitting}: {shown} deals were called saved, and it has {len(lines)}."
        for number, line in enumerate(lines, 1):
            typed = dict(zip(self.players, self.entries(number), strict=True))
            if dict(line.event.entries) != typed:
                yield f"Table {self.sitting}: deal {number} is not as it was typed."


class Trial:
    """One club, and everything in it that was ever called saved."""

    def __init__(self, folder):
        self.path = folder / "club.sqlite"
        club = Club(self.path, Clock(datetime.now()), tables=2)

        def table(names, entries):
            return Table(club.open(names), [club[name] for name in names], entries)

        self.typed = table(NAMES[:PLAYERS], entries)
        self.phoned = table(NAMES[-crash_phones.PLAYERS :], crash_phones.entries)
        self.token = tokens(club.desk)[self.phoned.sitting]
        club.desk.close()
        self.members = set()

    def live_and_die(self, life, chance, tally):
        """Returns what is wrong afterwards."""
        # A home of its own, so that no half-typed deal is left over from the last life.
        os.environ["RUMMYCLUB_HOME"] = str(self.path.parent / f"home-{life}")
        steps = chance.choices(list(STEPS), list(STEPS.values()), k=chance.randint(2, MOST_STEPS))
        window = Child(partial(in_the_window, self.path, life, self.typed.deals, steps, chance))
        (port,) = window.wait_for("port")
        phones = Child(partial(crash_phones.at_the_table, port, self.token))
        second = Child(partial(beside_the_window, self.path, life, chance))
        window.wait_for("step", len(steps) - 1)
        time.sleep(chance.uniform(0, LONGEST_DELAY_SECONDS))
        window.kill()
        if chance.random() < 0.2:  # It outlives the window, and so is the last to close the club.
            second.wait_for("did")
        second.kill()
        phones.wait_for("finished")
        phones.kill()

        shown = [
            (table, max(child.told("deal"), default=table.deals))
            for table, child in ((self.typed, window), (self.phoned, phones))
        ]
        imported = window.told("member") + second.told("member")
        self.members.update(imported)
        tally.update(window.told("did") + second.told("did"))
        tally["deals called saved in the window"] += len(window.told("deal"))
        tally["deals called saved on a phone"] += len(phones.told("deal"))
        tally["members called imported"] += len(imported)
        try:
            found = self._faults(shown)
        except RummyClubError as error:
            found = [str(error)]
        unshown = sum(table.deals > count for table, count in shown)
        tally["saves whose message the kill cut off"] += unshown
        return found + window.told("broke") + second.told("broke") + phones.told("broke")

    def _faults(self, shown):
        with Desk(self.path, EVERY_ROLE, create=False) as desk:
            found = [fault for table, count in shown for fault in table.faults(desk, count)]
            members = {row.member_no for row in desk.ask(roster.roster_rows)}
            found += verify(desk).problems
        lost = self.members - members
        return found + [f"Member {one} was imported, but is gone." for one in lost]


def try_one_club(seed, lives):
    """Returns what was done, and what was wrong after the first kill that left anything wrong."""
    tally = Counter()
    with TemporaryDirectory() as folder:
        trial = Trial(Path(folder))
        for life in lives:
            if found := trial.live_and_die(life, random.Random(f"{seed} {life}"), tally):
                return tally, [f"After kill {life + 1}:", *found]
    return tally, []


def import_everything():
    for module in pkgutil.walk_packages(rummyclub.__path__, "rummyclub."):
        if "__main__" not in module.name and ".migrations." not in module.name:
            import_module(module.name)
    for name in ("QtCore", "QtGui", "QtWidgets"):  # Qt's classes are otherwise made on first use.
        inspect.getmembers(import_module(f"PySide6.{name}"))
    gc.freeze()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-once", type=int, default=os.cpu_count(), help="clubs side by side")
    options = parser.parse_args()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    import_everything()
    tally, lives = Counter(), range(options.kills)
    clubs = [lives[first : first + KILLS_FOR_A_CLUB] for first in lives[::KILLS_FOR_A_CLUB]]
    with ProcessPoolExecutor(options.at_once, multiprocessing.get_context("fork")) as pool:
        for done, found in pool.map(partial(try_one_club, options.seed), clubs):
            tally.update(done)
            if found:
                print(*found, sep="\n")
                pool.shutdown(cancel_futures=True)
                return 1
    print(f"{options.kills} kills: nothing called saved was lost, and verify passed each time.")
    for what, count in sorted(tally.items()):
        print(f"{count:7} {what.replace('_', ' ')}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
