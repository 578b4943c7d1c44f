"""Kill a process that is saving deals, again and again, and check that nothing is lost.

The writer reports each deal once it is saved, as the screen would. It is killed at a random moment,
with no chance to tidy up. The club is then opened afresh: every reported deal must be there, whole,
with at most one more that was saved but not yet reported, and `verify` must find nothing.
"""

import argparse
import multiprocessing
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory

from rummyclub.desk import deals, people, setup, sheets, sittings
from rummyclub.desk.desk import Desk
from rummyclub.desk.door import Arrival
from rummyclub.desk.roles import COMMAND_LINE
from rummyclub.desk.settings import Settings
from rummyclub.desk.sheets import Line
from rummyclub.desk.verify import verify
from rummyclub.scoring.game import Event

PLAYERS = (1, 2, 3, 4, 5)
SITTING = 1
# A new club after this many kills keeps each check quick.
KILLS_FOR_A_CLUB = 25
LONGEST_LIFE_SECONDS = 0.25


def entries(number: int) -> dict[int, str]:
    """What the deal of this number holds, so that the checker knows it without being told."""
    winner = PLAYERS[number % len(PLAYERS)]
    return {p: "W" if p == winner else str(10 + (number * p) % 50) for p in PLAYERS}


def start_club(path: Path) -> None:
    with Desk(path, COMMAND_LINE) as desk:
        desk.do(setup.save_settings, Settings(name="Crash test", games=("club-21",), stakes=(200,)))
        desk.do(setup.set_tables, ["Table 1"])
        for number in PLAYERS:
            desk.do(people.save_person, people.Person(f"Player {number}", str(number)))
        party = [Arrival(person) for person in PLAYERS]
        desk.do(sittings.open_table, 1, sittings.Opening("club-21", 200), party, None)


def write_for_ever(path: Path, report: Connection) -> None:
    """Reports how many deals are saved: at the start, and after each."""
    desk = Desk(path, COMMAND_LINE)
    saved = len(desk.ask(sheets.record, SITTING).sheet.lines)
    while True:
        report.send(saved)
        desk.do(deals.record_deal, SITTING, Line(Event("deal", entries(saved))))
        saved += 1


def kill_a_writer(path: Path, after_seconds: float) -> int:
    """Returns how many deals the writer had reported as saved."""
    method = "fork" if sys.platform == "linux" else "spawn"
    context = multiprocessing.get_context(method)
    reports, report = context.Pipe(duplex=False)
    writer = context.Process(target=write_for_ever, args=(path, report))
    writer.start()
    report.close()
    reported: int = reports.recv()
    time.sleep(after_seconds)
    if not writer.is_alive():
        sys.exit("The writer stopped by itself.")
    writer.kill()
    writer.join()
    with reports, suppress(EOFError):
        while True:
            reported = reports.recv()
    return reported


def faults(path: Path, reported: int) -> tuple[list[str], int]:
    """What is wrong with the club, and how many deals it holds."""
    with Desk(path, COMMAND_LINE, create=False) as desk:
        lines = desk.ask(sheets.record, SITTING).sheet.lines
        found = list(verify(desk).problems)
    if len(lines) - reported not in (0, 1):
        found.append(f"{reported} deals were reported as saved, but {len(lines)} are there.")
    found += [
        f"Deal {number + 1} is not as it was written."
        for number, line in enumerate(lines)
        if dict(line.event.entries) != entries(number)
    ]
    return found, len(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    held: Counter[Path] = Counter()
    unreported = 0
    with TemporaryDirectory() as folder:
        for kill in range(options.kills):
            path = Path(folder) / f"club-{kill // KILLS_FOR_A_CLUB}.sqlite"
            if not path.exists():
                start_club(path)
            reported = kill_a_writer(path, chance.uniform(0, LONGEST_LIFE_SECONDS))
            found, held[path] = faults(path, reported)
            if found:
                print(f"After kill {kill + 1}:", *found, sep="\n")
                return 1
            unreported += held[path] - reported
    print(
        f"{options.kills} kills, {held.total()} deals saved: none lost, none in part, and verify "
        f"passed each time. {unreported} kills fell between a save and its report."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
