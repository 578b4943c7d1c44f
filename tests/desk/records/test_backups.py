import pytest

from rummyclub.desk.billing import drawer
from rummyclub.desk.days import day_close
from rummyclub.desk.records import backups
from rummyclub.desk.records.backups import Schedule
from rummyclub.errors import BadInput, MachineFailure
from tests.databases import contents, files_in, sqlite_only, tamper

pytestmark = pytest.mark.on_both


def test_a_backup_of_a_club_in_use_is_one_file_with_every_row(club):
    club.deal(club.open(4))
    path = backups.back_up(club.desk, "before import")
    assert contents(path) == contents(club.location)
    assert files_in(path.parent) == [path]
    (listed,) = backups.backups(club.location)
    assert (listed.path, listed.at, listed.occasion) == (path, club.clock(), "before import")


def test_a_copy_that_fails_its_check_replaces_nothing(club, tmp_path):
    club.deal(club.open(4))
    good = backups.back_up(club.desk, "test")
    backups.back_up_to(club.location, tmp_path / "mine")
    before = (tmp_path / "mine").read_bytes()
    tamper(club.location, "UPDATE transfer SET paise = paise + 1")
    with pytest.raises(MachineFailure, match="failed its check"):
        backups.back_up(club.desk, "test")
    with pytest.raises(MachineFailure, match="failed its check"):
        backups.back_up_to(club.location, tmp_path / "mine")
    assert files_in(good.parent) == [good]
    assert (tmp_path / "mine").read_bytes() == before


@sqlite_only
def test_thinning_removes_only_our_own_old_backups(club):
    stranger = backups.back_up(club.desk, "test").with_name("notes.sqlite")
    stranger.write_text("the treasurer's")
    for _ in range(9):
        backups.back_up(club.desk, "test")
    assert [backup.number for backup in backups.backups(club.location)] == list(range(10, 2, -1))
    assert stranger.exists()


@sqlite_only
def test_the_second_folder_gets_a_copy_and_is_never_created(club, tmp_path):
    drive, first = tmp_path / "usb", backups.back_up(club.desk, "test")
    with pytest.raises(MachineFailure, match="Plug its drive in"):
        backups.copy_latest(club.location, drive)
    with pytest.raises(BadInput, match="holds the first backups"):
        backups.copy_latest(club.location, tmp_path)
    drive.mkdir()
    copy = backups.copy_latest(club.location, drive)
    assert drive in copy.parents
    assert contents(copy) == contents(first)


@sqlite_only
def test_a_backup_is_due_after_thirty_minutes_of_change_and_at_day_close(club):
    def due_after(**time):
        club.clock.advance(**time)
        standing = backups.backup_status(club.desk)
        if occasion := schedule.due(standing):
            backups.back_up(club.desk, occasion)
            schedule.tried(standing, made=True)
        return occasion

    schedule = Schedule(backups.backup_status(club.desk))
    assert [due_after(seconds=299), due_after(seconds=1)] == ["", "automatic"]
    club.desk.do(drawer.add_float, 100)
    assert [due_after(seconds=1799), due_after(seconds=1)] == ["", "automatic"]
    assert due_after(minutes=120) == ""
    club.desk.do(day_close.close_day, 100)
    assert [due_after(seconds=0), due_after(minutes=60)] == ["day close", ""]


@sqlite_only
def test_a_failed_backup_is_tried_again_after_a_rest(club):
    schedule = Schedule(backups.backup_status(club.desk))
    club.clock.advance(minutes=40)
    schedule.tried(backups.backup_status(club.desk), made=False)
    assert schedule.due(backups.backup_status(club.desk)) == ""
    club.clock.advance(minutes=5)
    assert schedule.due(backups.backup_status(club.desk)) == "automatic"
