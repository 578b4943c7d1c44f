"""The room that a year's backups take, against the club's file.

    uv run python -m benchmarks.backup_room CLUB

The app's own thinning is run over a club that grows evenly, and is backed up every half hour of a
12-hour day. How far a backup shrinks is measured by zipping CLUB, which nothing may have open.
"""

import sys
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from rummyclub.store import zipped
from rummyclub.store.backup_folder import Backup, surplus

OPENS, EACH_DAY = datetime(2026, 4, 1, 11), 24


def room(club, days):
    """The most that the folder holds in the last month: with plain files, and with zipped ones."""
    with TemporaryDirectory() as scratch:
        zipped.write(club, smaller := Path(scratch, "backup.zip"))
        share = smaller.stat().st_size / club.stat().st_size
    folder, most = [], 0
    for number in range(1, days * EACH_DAY + 1):
        day, half_hours = divmod(number - 1, EACH_DAY)
        at = int((OPENS + timedelta(day, minutes=30 * half_hours)).timestamp())
        folder.insert(0, Backup(number, at, "automatic", Path(), size=number))
        going = {backup.number for backup in surplus(folder)}
        folder = [backup for backup in folder if backup.number not in going]
        if day >= days - 31:
            most = max(most, sum(backup.size for backup in folder) / number)
    return most, 1 + (most - 1) * share


def report(club):
    print("\n| The backup folder, against the club's file | Not zipped | Now | Target |")
    print("|---" * 4 + "|")
    for words, days, target in (("After a year", 365, 10), ("After three years", 1095, None)):
        plain, now = room(club, days)
        verdict = f"{target}×" + " **missed**" * (now > target) if target else ""
        print(f"| {words} | {plain:.1f}× | {now:.1f}× | {verdict} |", flush=True)


if __name__ == "__main__":
    report(Path(sys.argv[1]))
