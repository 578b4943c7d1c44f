"""Backups that lean on an earlier one's check, and older ones that are zipped."""

import os
import shutil
import signal
import sqlite3
import struct
import sys
from contextlib import closing
from zipfile import ZipFile

import pytest

from rummyclub.club_files import check_not_records
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import sittings
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify_at
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store import checks, zipped
from tests.club import EVERY_ROLE
from tests.databases import contents, files_in, spoil, tamper
from tests.releases.figures import RELEASES

TODAYS_SITTING = 2


@pytest.fixture
def first(club):
    """A backup that has yesterday's four visits and one deal, and today's table with none."""
    club.deal(sitting := club.open(4))
    club.desk.because("Going home").do(sittings.close_table, sitting, ALL_PAID)
    club.desk.do(day_close.close_day, 0)
    club.days_later(1)
    club.open(3)
    path = backups.back_up(club.desk, "automatic")
    club.deal(TODAYS_SITTING)
    return path


def listed(location):
    return [backup.path for backup in backups.backups(location)]


@pytest.mark.on_both
def test_only_new_entries_are_hashed_again(club, first, monkeypatch):
    hashed, link = [], checks.link
    monkeypatch.setattr(checks, "link", lambda *parts: hashed.append(parts[1]) or link(*parts))
    for _ in range(2):
        path = backups.back_up(club.desk, "automatic")
        assert [action["kind"] for action in hashed] == ["deal"]
        assert contents(path) == contents(club.location)
        hashed.clear()
        club.deal(TODAYS_SITTING)


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE entry SET text = '9' WHERE event = 1 AND position = 1",
        "UPDATE action SET summary = 'x' WHERE seq = 3",
        "DELETE FROM floor_event WHERE sitting = 1",
        "INSERT INTO change VALUES (3, 99, 'person', 1, '{}')",
        "UPDATE visit SET fee = 1 WHERE id = 1",
        "UPDATE person SET name = 'X' WHERE id = 16",
        "UPDATE account SET balance = 1 WHERE sitting = 1",
        "UPDATE sitting SET room_table = 99 WHERE id = 1",
        "UPDATE sitting SET state = CAST(x'ff' AS TEXT) WHERE id = 1",
        "UPDATE entry SET text = '9' WHERE event = 2 AND position = 1",
        "UPDATE visit SET fee = 1 WHERE id = 7",
        "UPDATE action SET seq = 1e15 WHERE seq = (SELECT seq FROM head)",
        "UPDATE head SET hash = 'x'",
    ],
)
def test_the_next_backup_finds_damage_in_old_history_and_in_new(club, first, harm):
    tamper(club.location, harm)
    with pytest.raises(MachineFailure, match="failed its check"):
        backups.back_up(club.desk, "automatic")
    assert files_in(first.parent) == [first]


def test_the_next_backup_finds_a_broken_page_of_an_index(club, first):
    club.desk.close()
    spoil(club.location, "ix_entry_person")
    with pytest.raises(MachineFailure, match="failed its check"):
        backups.back_up(club.desk, "automatic")


def mislead_an_index(path):
    """Its page stays well formed, so only comparing it with its table shows the harm."""
    with closing(sqlite3.connect(path)) as connection:
        where = "SELECT rootpage FROM sqlite_master WHERE name = 'ix_person_search_key'"
        (page,) = connection.execute(where).fetchone()
    content = path.read_bytes()
    at = content.index(b"bharat", (page - 1) * 4096, page * 4096)
    path.write_bytes(content[:at] + b"bharaz" + content[at + 6 :])


@pytest.mark.parametrize(
    ("missed", "occasion", "hours"),
    [(1, "day close", 0), (1, "automatic", 24), (7, "automatic", 0)],
)
def test_a_wrong_index_is_found_before_the_last_sound_backup_goes(
    club, first, missed, occasion, hours
):
    club.desk.close()
    mislead_an_index(club.location)
    for _ in range(missed):
        backups.back_up(club.desk, "automatic")
    club.clock.advance(minutes=60 * hours)
    for why in (occasion, "automatic"):
        with pytest.raises(MachineFailure, match="failed its check"):
            backups.back_up(club.desk, why)
    assert verify_at(first).problems == ()


@pytest.mark.parametrize("note", [b"", b"\xff[", b'{"passed": {"history": {"last": 999999}}}'])
def test_a_spoilt_note_hides_nothing(club, first, note):
    (first.parent / ".last-check.json").write_bytes(note)
    backups.back_up(club.desk, "automatic")
    (first.parent / ".last-check.json").write_bytes(note)
    tamper(club.location, "UPDATE action SET summary = 'x' WHERE seq = 3")
    with pytest.raises(MachineFailure, match="Entry 3 "):
        backups.back_up(club.desk, "automatic")


@pytest.fixture
def older(club, first):
    """The first backup, zipped, and what it held."""
    held = contents(first)
    backups.back_up(club.desk, "automatic")
    backups.zip_older(club.location)
    return first.with_name(f"{first.name}.zip"), held


def test_a_zipped_backup_is_enough_on_a_new_computer(club, older, tmp_path):
    path, held = older
    assert [one.suffix for one in listed(club.location)] == [".sqlite", ".zip"]
    assert files_in(path.parent) == sorted(listed(club.location))
    carried = shutil.move(path, tmp_path / "from the drive.ZIP")
    assert verify_at(carried).problems == ()
    restoring.restore(tmp_path / "new.sqlite", carried, NOBODY, club.clock)
    assert contents(tmp_path / "new.sqlite")["entry"] == held["entry"]
    with ZipFile(carried) as archive:
        archive.extractall(tmp_path / "by hand")
    assert contents(tmp_path / "by hand" / path.stem) == held


@pytest.mark.on_both
def test_a_backup_that_was_zipped_after_it_was_chosen_restores(club, first, older):
    restored = restoring.restore(club.location, first, EVERY_ROLE, club.clock)
    assert contents(club.location)["entry"] == older[1]["entry"]
    backups.back_up(club.desk, "automatic")
    backups.zip_older(club.location)
    assert restored.kept.exists()


def test_a_damaged_zip_is_refused(club, older):
    path, before = older[0], contents(club.location)
    whole = path.read_bytes()
    directory = whole.rindex(b"PK\1\2")
    packed = 30 + sum(struct.unpack_from("<HH", whole, 26))  # After the name and the extra field.
    places = (packed, directory + 10, directory + 16, len(whole) - 4)
    flipped = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in places]
    # One byte of the packed data may only say which of two equal stretches is to be copied.
    blotted = whole[:1000] + bytes(512) + whole[1512:]
    for content in (whole[:-100], blotted, *flipped):
        path.write_bytes(content)
        with pytest.raises(MachineFailure, match="failed its check, so it was not used"):
            restoring.restore(club.location, path, EVERY_ROLE, club.clock)
        assert str(path) in str(verify_at(path).problems[0])
    assert contents(club.location) == before


def test_a_zipped_backup_is_neither_opened_as_a_club_nor_saved_over(club, older):
    with pytest.raises(BadInput, match="restore it or unzip it"):
        Desk(older[0], EVERY_ROLE)
    with pytest.raises(BadInput, match="a club or its backup"):
        check_not_records(older[0])
    with pytest.raises(BadInput, match="ZIP file"):
        backups.back_up_to(club.location, older[0])


def test_an_earlier_releases_backups_stay_as_they_were(tmp_path):
    path, released = tmp_path / "club.sqlite", RELEASES / "1.0.0.sqlite"
    shutil.copy(released, path)
    (folder := tmp_path / "club.sqlite-backups").mkdir()
    old = shutil.copy(released, folder / "000001 2026-01-05 21.00.00 day close.sqlite")
    with Desk(path, EVERY_ROLE) as desk:
        for _ in range(2):
            backups.back_up(desk, "automatic")
    backups.zip_older(path)
    assert [one.suffix for one in listed(path)] == [".sqlite", ".zip", ".sqlite", ".sqlite"]
    assert old.read_bytes() == released.read_bytes()
    assert "Restored from 000001" in str(restoring.restore(path, old, EVERY_ROLE).summary)


@pytest.mark.skipif(sys.platform != "linux", reason="It forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    "step",
    [
        "rummyclub.store.checks.is_sound_after",
        "rummyclub.store.backup_folder.BackupFolder._write_note",
        "rummyclub.store.zipped._extract",
        "pathlib.Path.unlink",
    ],
)
def test_a_kill_half_way_leaves_only_whole_backups(club, first, monkeypatch, step):
    def kill(*_, **__):
        os.kill(os.getpid(), signal.SIGKILL)

    held = contents(first)
    backups.back_up(club.desk, "automatic")
    club.desk.close()
    if not (child := os.fork()):
        try:
            monkeypatch.setattr(step, kill)
            backups.zip_older(club.location)
            backups.back_up(club.desk, "automatic")
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    *later, oldest = backups.backups(club.location)
    assert [one.number for one in later] in ([2], [3, 2])
    assert all(contents(one.path) == contents(club.location) for one in later)
    with zipped.unzipped(oldest.path) as plain:
        assert contents(plain) == held
    backups.back_up(club.desk, "automatic")
    backups.zip_older(club.location)
    assert list(first.parent.glob("*.sqlite")) == listed(club.location)[:1]
