"""The machine fails for real: each failure gets a clear message, and nothing is lost."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from rummyclub.desk.core import people
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import clock
from rummyclub.desk.records import backups
from rummyclub.desk.records.verify import verify
from rummyclub.errors import MachineFailure
from tests.club import EVERY_ROLE
from tests.databases import contents, files_in, sqlite_only

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs POSIX limits and permissions")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Needs fork and LD_PRELOAD")
NOBODY_UID = 65534


@contextmanager
def no_file_beyond(size):
    """The kernel refuses the write, as on a full disk. Python ignores the signal that it sends."""
    import resource

    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def ordinary_user():
    """Root may write anywhere, so it gives up its rights for the block."""
    was = os.geteuid()
    os.seteuid(was or NOBODY_UID)
    try:
        yield
    finally:
        os.seteuid(was)


def script(name, *arguments):
    command = [sys.executable, "-m", f"scripts.{name}", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@linux_only
def test_a_window_killed_amid_other_work_loses_nothing():
    assert script("crash_test", "--kills", "4").startswith("4 kills")


@linux_only
@pytest.mark.skipif(not shutil.which("cc"), reason="Needs a C compiler")
def test_every_message_about_a_failing_disk_is_true():
    said = script("fault_test", "--faults", "10", "--only", "save", "phone", "restore")
    assert said.startswith("10 faults")


@sqlite_only
def test_a_full_disk_refuses_the_action_whole(club):
    def allow_pages(count):
        with club.desk.database.connected() as connection:
            connection.exec_driver_sql("VACUUM")  # A migration leaves free pages.
            connection.exec_driver_sql(f"PRAGMA max_page_count={count}")

    before = contents(club.location)
    allow_pages(1)
    with pytest.raises(MachineFailure, match=r"is full\. Free some space.*Nothing was changed"):
        club.desk.because("🂡" * 1000).do(people.save_person, people.Person("Zoya", "0099"))
    assert contents(club.location) == before
    allow_pages(100_000)
    club.desk.do(people.save_person, people.Person("Zoya", "0099"))
    assert verify(club.desk).problems == ()


@posix_only
@sqlite_only
def test_a_write_that_the_disk_cuts_short_loses_nothing(club):
    sitting = club.open(4)
    club.deal(sitting)
    room_left = Path(f"{club.location}-wal").stat().st_size + 10_000
    with pytest.raises(MachineFailure, match="not full"), no_file_beyond(room_left):
        club.deal(sitting)
    assert club.points(sitting)["Asha"] == 30
    club.deal(sitting)
    club.restart()
    assert club.points(sitting)["Asha"] == 60
    assert verify(club.desk).problems == ()


@posix_only
def test_a_backup_that_does_not_fit_leaves_the_earlier_ones(club):
    first = backups.back_up(club.desk, "test")
    with pytest.raises(MachineFailure, match="not full"), no_file_beyond(100_000):
        backups.back_up(club.desk, "test")
    assert files_in(first.parent) == [first]


@posix_only
@sqlite_only
def test_a_read_only_folder_is_named_and_nothing_is_lost(club):
    before, backup = contents(club.location), backups.back_up(club.desk, "test")
    club.desk.close()
    with TemporaryDirectory() as name:
        folder = Path(name)
        used, fresh = shutil.copy(club.location, folder), shutil.copy(backup, folder)
        for path in (folder, *folder.iterdir()):
            path.chmod(0o555)
        for place in (used, fresh, folder / "new.sqlite", folder / "deeper" / "new.sqlite"):
            with pytest.raises(MachineFailure, match=r"read-only|written to"), ordinary_user():
                Desk(place, EVERY_ROLE)
        with pytest.raises(MachineFailure, match=r"read-only|written to"), ordinary_user():
            backups.back_up_to(fresh, folder / "backup.sqlite")
        folder.chmod(0o755)
        assert contents(used) == contents(fresh) == before


def test_a_clock_set_back_stops_entries_until_it_is_put_right_or_accepted(club):
    sitting = club.open(4)
    club.clock.advance(seconds=-300)
    club.deal(sitting)
    club.clock.advance(minutes=-60)
    with pytest.raises(MachineFailure, match=r"says 14/03/2026 17:55.*made at 14/03/2026 19:00"):
        club.deal(sitting)
    club.desk.do(clock.accept_clock)
    club.deal(sitting)
    assert club.points(sitting)["Asha"] == 60
    assert verify(club.desk).problems == ()
