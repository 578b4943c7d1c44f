"""Speed and memory on a usual club and on one ten times its size.

    uv run python -m benchmarks.club [FOLDER]

The two clubs are made in FOLDER (build/benchmark) if they are not there, which is slow. Each
measure runs in a new process, on a copy, through the real window drawn offscreen.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from compileall import compile_dir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import rummyclub

CLUBS = {"usual": (365, 500), "ten-times": (3650, 5000)}
# What is measured, its unit, its target on the usual club, and how much worse the large may be.
TARGETS = {
    "launch": ("Launch to the Floor, median of 7", "ms", 1500, 1.3),
    "save": ("Save a deal and redraw, 99th percentile of 600, middle of 3 runs", "ms", 50, 1.5),
    "worst": ("The same, slowest of the 3 runs", "ms", None, None),
    "search": ("Member search for each key, 95th percentile", "ms", 30, 2),
    "switch": ("Switch screens, slowest screen's median", "ms", 100, 2),
    "first": ("First opening of a screen, slowest", "ms", None, None),
    "day": ("Day settlement PDF, median of 5", "ms", 1000, 1.5),
    "year": ("Committee summary for a year, median of 5", "ms", 3000, 2),
    "memory": ("Memory after a 12-hour day", "MB", 250, 1.3),
    "later": ("Memory after 24 hours of play", "MB", None, None),
    "last": ("Memory after 36 hours of play", "MB", None, None),
    "backup": ("A checked backup, while deals are saved without pause", "s", None, None),
    "meanwhile": ("Save a deal during that backup, 95th percentile", "ms", None, None),
}


def made(folder, name):
    path = folder / f"{name}.sqlite"
    if not path.exists():
        days, members = map(str, CLUBS[name])
        demo = ["--db", str(path), "demo", "--days", days, "--members", members]
        subprocess.run([sys.executable, "-m", "rummyclub", *demo], check=True, stdout=sys.stderr)
    return path


def measured(original):
    with TemporaryDirectory(dir=original.parent) as scratch:
        copy = shutil.copy(original, scratch)
        os.sync()  # Or the first save would wait for the copy to reach the disk.
        settings = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "RUMMYCLUB_HOME": scratch}

        def run(measure):
            command = [sys.executable, "-m", "benchmarks.measures", measure, copy]
            return json.loads(subprocess.check_output(command, env=settings))

        def launch():
            began = time.time()
            return 1000 * (run("launch") - began)

        figures = {"launch": median(launch() for _ in range(7))}
        figures |= run("browsing") | run("reports")
        # The slowest saves meet a busy moment of the machine, and so differ from run to run.
        saves = [run("saving")["save"] for _ in range(3)]
        figures |= {"save": median(saves), "worst": max(saves)}
        return figures | run("long_day") | run("backing_up")


def main():
    compile_dir(Path(rummyclub.__file__).parent, quiet=1)  # The installers ship bytecode too.
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "build/benchmark")
    usual, large = (measured(made(folder, name)) for name in CLUBS)
    print("| Measure | Usual club | Target | Ten times | Ratio | Target |\n" + "|---" * 6 + "|")
    for key, (words, unit, target, ratio) in TARGETS.items():
        cells = [words, f"{usual[key]:.0f} {unit}", "", f"{large[key]:.0f} {unit}", "", ""]
        if target:
            times = large[key] / usual[key]
            cells[2] = f"{target} {unit}" + " **missed**" * (usual[key] > target)
            cells[4:] = f"{times:.2f}×", f"{ratio}×" + " **missed**" * (times > ratio)
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
