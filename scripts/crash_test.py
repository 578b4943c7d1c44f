"""Kill the real window amid other work, again and again, and check that nothing saved is lost.

    uv run python -m scripts.crash_test --kills 2000

After each kill the club is opened afresh. Every deal and member that was called saved must be
there, whole, with at most one more deal that was saved but not yet shown. `verify` must be clean.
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
from concurrent.futures import ProcessPoolExecutor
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
from scripts.crash_work import PLAYERS, STEPS, beside_the_window, entries, in_the_window
from scripts.forking import Child
from tests.club import EVERY_ROLE, Clock, Club

SITTING = 1
# A new club after this many kills keeps each check quick.
KILLS_FOR_A_CLUB = 25
MOST_STEPS = 6
LONGEST_DELAY_SECONDS = 0.08


class Trial:
    """One club, and everything in it that was ever called saved."""

    def __init__(self, folder):
        self.path = folder / "club.sqlite"
        club = Club(self.path, Clock(datetime.now()), tables=1)
        club.open(PLAYERS)
        club.desk.close()
        self.deals, self.members = 0, set()

    def live_and_die(self, life, chance, tally):
        """Returns what is wrong afterwards."""
        # A home of its own, so that no half-typed deal is left over from the last life.
        os.environ["RUMMYCLUB_HOME"] = str(self.path.parent / f"home-{life}")
        steps = chance.choices(list(STEPS), list(STEPS.values()), k=chance.randint(2, MOST_STEPS))
        window = Child(partial(in_the_window, self.path, life, self.deals, steps, chance))
        window.wait_for("step", 0)
        second = Child(partial(beside_the_window, self.path, life, chance))
        window.wait_for("step", len(steps) - 1)
        time.sleep(chance.uniform(0, LONGEST_DELAY_SECONDS))
        window.kill()
        if chance.random() < 0.2:  # It outlives the window, and so is the last to close the club.
            second.wait_for("did")
        second.kill()

        shown = max(window.told("deal"), default=self.deals)
        imported = window.told("member") + second.told("member")
        self.members.update(imported)
        tally.update(window.told("did") + second.told("did"))
        tally.update(
            {"deals called saved": shown - self.deals, "members called imported": len(imported)}
        )
        try:
            found = self._faults(shown)
        except RummyClubError as error:
            found = [str(error)]
        tally["kills between a save and its message"] += self.deals > shown
        return found + window.told("broke") + second.told("broke")

    def _faults(self, shown):
        with Desk(self.path, EVERY_ROLE, create=False) as desk:
            lines = desk.ask(sheets.sitting_sheets, SITTING).sheet.lines
            members = {row.member_no for row in desk.ask(roster.roster_rows)}
            found = list(verify(desk).problems)
        self.deals = len(lines)
        if len(lines) - shown not in (0, 1):
            found.append(f"{shown} deals were called saved, but {len(lines)} are there.")
        found += [f"Member {lost} was imported, but is gone." for lost in self.members - members]
        return found + [
            f"Deal {number} is not as it was typed."
            for number, line in enumerate(lines, 1)
            if dict(line.event.entries) != dict(enumerate(entries(number), 1))
        ]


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
