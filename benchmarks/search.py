"""Each key of a search among 5,000 members: `uv run python -m benchmarks.search`."""

import os
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measures import app_on, timed
from rummyclub.desk.core import people
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.demo.names import any_name
from rummyclub.store import tables
from tests.club import Club
from tests.ui.driving import keys

MEMBERS, LIMIT_MILLISECONDS = 5000, 30
SEARCHES = ("ramesh sh", "s v joshi", "1234", "रमेश", "११४", "muhammad", "zzq", "a")


@use_case(ActionKind.IMPORT)
def enrol(work):
    chance = Random(1)
    for number in range(100, 100 + MEMBERS):
        one = people.Person(any_name(chance), str(number), mobile=f"90000{number:05}")
        work.write.create(tables.person, **people.to_row(one))


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=folder)
        club = Club(Path(folder) / "club.db")
        club.desk.do(enrol)
        began = time.perf_counter()
        club.desk.ask(people.prepare_search)
        print(f"Reading the names ahead: {1000 * (time.perf_counter() - began):.0f} ms")
        club.desk.close()
        with app_on(club.location) as (window, _):
            times = []
            for search in SEARCHES * 3:
                times += [timed(window, letter) for letter in search]
                keys(window, "<Escape>")
    print(f"First key {times[0]:.0f}, median {median(times):.0f}, slowest {max(times):.0f} ms")
    raise SystemExit(max(times) > LIMIT_MILLISECONDS)


if __name__ == "__main__":
    main()
