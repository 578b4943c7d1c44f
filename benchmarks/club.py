"""The last release and the present code in turn, on a usual club and on one ten times its size.

    uv run python -m benchmarks.club [--usual] [--only MEASURE]... [FOLDER]

The release is taken from git into build/, and runs its own measures in its own locked environment.
It makes the clubs in FOLDER, if they are not there, and the present code gets upgraded copies.
Each measure runs in a new process, on a copy, through the real window drawn offscreen.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import backup_room
from benchmarks.repeating import repeat
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.core.desk import Desk
from rummyclub.store import migrations

RELEASE = "5dec7d6"
ROOT = Path(__file__).resolve().parent.parent
# The members, the days that are really played, and how many times over. An evening follows.
CLUBS = {"usual": (500, 28, 13), "ten-times": (5000, 41, 89)}
# How many times each version runs a measure. The middle figure counts.
RUNS = {
    "launch": 15,
    "browsing": 3,
    "reports": 2,
    "saving": 3,
    "long_day": 1,
    "backing_up": 1,
    "judging": 15,
}
# What is measured, its unit, the figure published with the release, and the target.
USUAL = {
    "save": ("Save a deal and redraw, 99th percentile", "ms", 46, 25),
    "meanwhile": ("The same during a backup, 95th percentile", "ms", 148, 40),
    "launch": ("Launch to the Floor", "ms", 999, 999),
    "first": ("First opening of a screen, slowest", "ms", 111, 60),
    "day": ("The day's PDF", "ms", 807, 600),
    "backup": ("A checked routine backup", "s", 17, 4),
    "memory": ("Memory after a 12-hour day, with phones on", "MB", 197, 220),
    "judge": ("Judge 27 cards, median", "ms", 0.82, 0.5),
    # The release's figure is the one named before the stroke.
    "day/cold": ("The day's PDF, with no process ready", "ms", None, None),
    "backup/slowest": ("The slowest of eight routine backups", "s", None, None),
    "backup/zipped": ("A routine backup, and zipping the one before", "s", None, None),
    "meanwhile/zipped": ("Save a deal during that zipping, 95th percentile", "ms", None, None),
    "backup/whole": ("A folder's first backup, checked in full", "s", None, None),
    "meanwhile/whole": ("Save a deal during that one, 95th percentile", "ms", None, None),
    "search": ("Member search for each key, 95th percentile", "ms", None, None),
    "switch": ("Switch screens, slowest screen's median", "ms", None, None),
    "year": ("Committee summary for a year", "ms", None, None),
    "later": ("Memory after 24 hours of play", "MB", None, None),
    "last": ("Memory after 36 hours of play", "MB", None, None),
}
LARGE = {key: (words, unit, None, None) for key, (words, unit, *_) in USUAL.items()}
LARGE["backup"] = (*USUAL["backup"][:2], 181, 30)


@dataclass(frozen=True)
class Version:
    root: Path
    python: Path

    def run(self, *arguments, **settings):
        command = [self.python, *map(str, arguments)]
        return subprocess.check_output(command, cwd=self.root, env=os.environ | settings, text=True)

    def measure(self, name, club):
        if name == "judging":
            return json.loads(self.run(ROOT / "benchmarks" / "solving.py", "usual_hands"))
        settings = {"QT_QPA_PLATFORM": "offscreen", "RUMMYCLUB_HOME": str(club.parent)}
        settings["QT_LOGGING_RULES"] = "default.warning=false"
        began = time.time()
        figures = json.loads(self.run("-m", "benchmarks.measures", name, club, **settings))
        return {"launch": 1000 * (figures - began)} if name == "launch" else figures


def released():
    root = ROOT / "build" / RELEASE
    root.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=root, check=True)
    own = {"UV_PROJECT_ENVIRONMENT": ".venv", "VIRTUAL_ENV": ".venv"}
    sync = ["uv", "sync", "--quiet", "--locked", "--compile-bytecode", "--python", sys.executable]
    subprocess.run(sync, cwd=root, env=os.environ | own, check=True)
    return Version(root, root / ".venv/bin/python")


def made(folder, name, release):
    """The club as the release keeps it, and as the present code does."""
    old, new = folder / f"{name}.sqlite", folder / f"{name}-{migrations.latest()}.sqlite"
    members, days, times = CLUBS[name]
    with TemporaryDirectory(dir=folder) as scratch:
        played, draft = Path(scratch, "played.sqlite"), Path(scratch, "draft.sqlite")
        if not old.exists():
            size = "--days", days + 1, "--members", members
            release.run("-m", "rummyclub", "--db", played, "demo", *size)
            repeat(played, draft, times)
            new.unlink(missing_ok=True)
            draft.replace(old)
        if not new.exists():
            Desk(shutil.copy(old, draft), NOBODY).close()
            draft.replace(new)
    return old, new


def measured(versions, clubs, names):
    """The figures of each version."""
    runs = [defaultdict(list) for _ in versions]
    with TemporaryDirectory(dir=clubs[0].parent) as scratch:
        copies = []
        for club in clubs:
            (home := Path(scratch, club.stem)).mkdir()
            copies.append(Path(shutil.copy(club, home)))
        os.sync()  # Or the first save would wait for the copies to reach the disk.
        for name in names:
            for _ in range(RUNS[name]):
                for version, copy, figures in zip(versions, copies, runs, strict=True):
                    for key, figure in version.measure(name, copy).items():
                        figures[key].append(figure)
    return [{key: median(some) for key, some in figures.items()} for figures in runs]


def amount(figure, unit):
    return f"{figure:.{2 if figure < 1 else 1 if figure < 10 else 0}f} {unit}"


def report(title, rows, old, new):
    print(f"\n| {title} | {RELEASE} | Now | Ratio | Published | That ratio means | Target |")
    print("|---" * 7 + "|")
    for key, (words, unit, published, target) in rows.items():
        if key in new:
            before = old[key.partition("/")[0]]
            ratio = new[key] / before
            cells = [words, amount(before, unit), amount(new[key], unit), f"{ratio:.2f}"]
            if published:
                verdict = " **missed**" if published * ratio > target else ""
                means = amount(published * ratio, unit)
                cells += [f"{published} {unit}", means, f"{target} {unit}{verdict}"]
            else:
                cells += [""] * 3
            print(f"| {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build/benchmark")
    parser.add_argument("--usual", action="store_true", help="leave out the large club")
    parser.add_argument("--only", action="append", choices=RUNS, help="run this measure")
    asked = parser.parse_args()
    folder, names = asked.folder.resolve(), [name for name in RUNS if name in (asked.only or RUNS)]
    folder.mkdir(parents=True, exist_ok=True)
    versions = released(), Version(ROOT, Path(sys.executable))
    for version in versions:  # The installers ship bytecode too.
        version.run("-m", "compileall", "-q", "rummyclub")
    clubs = made(folder, "usual", versions[0])
    report("Usual club", USUAL, *measured(versions, clubs, names))
    if "backing_up" in names:
        backup_room.report(clubs[1])
    if not asked.usual:
        clubs = made(folder, "ten-times", versions[0])
        names = [name for name in names if name != "judging"]
        report("Ten times the size", LARGE, *measured(versions, clubs, names))
    print(f"\nLoad average: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
