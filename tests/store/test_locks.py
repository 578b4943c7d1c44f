"""Something in the app's process opens and closes the club's files, and other programs come by."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import sqlalchemy as sa

from rummyclub.club_files import check_not_records, companions
from rummyclub.desk.billing import drawer
from rummyclub.desk.records import backups
from rummyclub.desk.records.verify import verify_at
from rummyclub.errors import BadInput, MachineFailure
from tests.databases import contents, sqlite_only

pytestmark = sqlite_only
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Other systems keep their locks")

PLAIN_SQLITE = """
import sqlite3, sys
connection = sqlite3.connect(sys.argv[1], timeout=0.05)
connection.executescript(sys.argv[2])
connection.close()
"""
OUR_WRITER = """
import sys
from rummyclub.store import database
from rummyclub.store.connection import locks
locks.WAIT_SECONDS = 0.05
with database.Database(sys.argv[1]).writing():
    pass
"""


def browse(club):
    for path in club.location.parent.glob("club.sqlite*"):
        if path.is_file():
            path.open("rb").close()


def elsewhere(program, *arguments):
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, capture_output=True, text=True).stderr


@linux_only
def test_another_program_never_takes_itself_for_the_only_user(club, tmp_path):
    sitting = club.open(4)
    browse(club)
    assert elsewhere(PLAIN_SQLITE, club.location, "SELECT * FROM head") == ""
    club.deal(sitting)
    as_if_killed = tmp_path / "killed"
    as_if_killed.mkdir()
    for path in tmp_path.glob("club.sqlite*"):
        shutil.copy(path, as_if_killed)
    assert len(contents(as_if_killed / "club.sqlite")["entry"]) == 4


@linux_only
def test_our_writers_still_take_turns(club):
    with club.desk.database.writing():
        browse(club)
        assert "Another program or desk is holding" in elsewhere(OUR_WRITER, club.location)
    assert elsewhere(OUR_WRITER, club.location) == ""


@linux_only
@pytest.mark.parametrize("log_is_empty", [True, False])
def test_a_view_is_not_torn_by_a_checkpoint_elsewhere(club, log_is_empty):
    club.restart()
    if not log_is_empty:
        club.desk.do(drawer.add_float, 100)
    rename = "UPDATE person SET name = 'Zoya'; PRAGMA wal_checkpoint(TRUNCATE)"
    with club.desk.database.reading() as view:
        view.execute(sa.text("SELECT * FROM head")).all()
        browse(club)
        assert elsewhere(PLAIN_SQLITE, club.location, rename) == ""
        assert view.scalar(sa.text("SELECT name FROM person WHERE id = 1")) == "Asha"


def test_the_log_is_folded_in_while_working_and_at_the_last_close(club):
    for _ in range(300):
        club.desk.do(drawer.add_float, 100)
        club.desk.latest()
    # SQLite starts the log again once it has passed 1,000 pages.
    assert companions(club.location)[0].stat().st_size < 1100 * 4096
    club.desk.close()
    assert [path.name for path in club.location.parent.glob("club.sqlite*")] == ["club.sqlite"]
    assert verify_at(club.location).problems == ()


@linux_only
def test_no_handle_is_left_open(club):
    club.restart()
    backups.back_up(club.desk, "test")
    club.desk.close()
    held = [os.path.realpath(handle) for handle in Path("/proc/self/fd").iterdir()]
    assert not [name for name in held if name.startswith(str(club.location))]


@linux_only
@pytest.mark.parametrize("ending", ["", "-wal", "-shm"])
def test_nothing_is_called_saved_once_a_file_has_been_deleted(club, ending):
    Path(f"{club.location}{ending}").unlink()
    with pytest.raises(MachineFailure, match=r"moved or deleted.*Nothing was changed"):
        club.desk.do(drawer.add_float, 100)


@linux_only
def test_nothing_is_saved_over_a_clubs_files(club, tmp_path):
    backup, link = backups.back_up(club.desk, "test"), tmp_path / "report.pdf"
    link.symlink_to(companions(club.location)[0])
    for path in (club.location, *companions(club.location), link):
        with pytest.raises(BadInput, match="another name"):
            check_not_records(path)
        with pytest.raises(BadInput, match="another name"):
            backups.back_up_to(club.location, path)
    with pytest.raises(BadInput, match="another name"):
        check_not_records(backup)
    check_not_records(tmp_path / "cash-journal")
