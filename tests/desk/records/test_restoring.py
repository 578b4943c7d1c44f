import shutil

import pytest
import sqlalchemy as sa

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.callers import ATTENDANT, NOBODY, SCOREKEEPER, Caller
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.records import audit, backups, restoring
from rummyclub.desk.records.verify import verify
from rummyclub.errors import BadInput, MachineFailure, NotAllowed, Refusal
from rummyclub.store import opening
from rummyclub.store.backup_folder import BackupFolder
from tests.club import EVERY_ROLE
from tests.databases import (
    contents,
    needs_postgres,
    new_database,
    postgres_only,
    run,
    spoil,
    sqlite_only,
    tamper,
)

pytestmark = pytest.mark.on_both
SITTING = 1


@pytest.fixture
def backup(club):
    """Taken when Asha had 30 points. She now has 60."""
    club.deal(club.open(4))
    path = backups.back_up(club.desk, "test")
    club.deal(SITTING)
    return path


def restore(club, path, caller=EVERY_ROLE):
    return restoring.restore(club.location, path, caller, club.clock, club.desk.close)


def test_a_restore_is_noted_reaches_open_desks_and_can_be_taken_back(club, backup):
    before = contents(club.location)
    restored = restoring.restore(club.location, backup, EVERY_ROLE, club.clock)
    assert club.points(SITTING)["Asha"] == 30
    noted = club.desk.ask(audit.trail).entries[0]
    assert (noted.kind, noted.actor) == ("restore", "Test desk")
    assert backup.name in noted.summary
    assert contents(restored.kept) == before
    club.deal(SITTING, Asha=5, Bharat="W", Chitra=5, Dinesh=5)
    assert verify(club.desk).problems == ()
    restore(club, restored.kept)
    assert club.points(SITTING)["Asha"] == 60


def test_a_restore_is_the_committees(club, backup):
    with pytest.raises(NotAllowed):
        restore(club, backup, Caller("Floor", frozenset({ATTENDANT, SCOREKEEPER})))
    run(club.location, "INSERT INTO staff VALUES (1, 'Hema', 'committee', '', '', 1, 0, 0, NULL)")
    with pytest.raises(NotAllowed):
        restore(club, backup, NOBODY)
    assert club.points(SITTING)["Asha"] == 60


@sqlite_only
@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (spoil, "failed its check"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "failed its check"),
        (lambda path: path.write_text("Name\n"), "failed its check"),
        (lambda path: tamper(path, "UPDATE entry SET text = '9'"), "was altered"),
        (lambda path: run(path, "UPDATE rummyclub_version SET version_num = '9999'"), "newer"),
        (lambda path: path.write_bytes(b""), "holds no club"),
        (lambda path: path.unlink(), "There is no backup"),
    ],
)
def test_an_unsound_backup_is_refused(club, backup, harm, words):
    before = contents(club.location)
    harm(backup)
    with pytest.raises((MachineFailure, BadInput), match=words):
        restore(club, backup)
    assert contents(club.location) == before


@sqlite_only
@pytest.mark.parametrize("read_through", [True, False], ids=["small", "large"])
@pytest.mark.parametrize("table", ["transfer", "head", "staff"])
def test_a_damaged_file_is_replaced_and_kept(club, backup, monkeypatch, read_through, table):
    if not read_through:
        monkeypatch.setattr(opening, "_READ_THROUGH_BYTES", 0)
    club.desk.close()
    spoil(club.location, table)
    damaged = club.location.read_bytes()
    kept = restore(club, backup, NOBODY).kept
    assert kept.read_bytes()[100:] == damaged[100:]
    assert [one.path for one in backups.backups(club.location)] == [backup]
    assert club.points(SITTING)["Asha"] == 30
    assert verify(club.desk).problems == ()


def test_an_edited_club_is_replaced_and_kept_as_evidence(club, backup):
    tamper(club.location, "DELETE FROM person WHERE id = 1")
    edited = contents(club.location)
    assert contents(restore(club, backup).kept) == edited
    assert verify(club.desk).problems == ()


@sqlite_only
def test_a_missing_file_is_restored_without_its_old_log(club, backup, tmp_path):
    log = shutil.copy(f"{club.location}-wal", tmp_path / "log")
    club.desk.close()
    club.location.unlink()
    shutil.copy(log, f"{club.location}-wal")
    with pytest.raises(MachineFailure, match="missing or empty, but there are backups"):
        backups.check_not_lost(club.location)
    restore(club, backup, NOBODY)
    assert club.points(SITTING)["Asha"] == 30
    assert verify(club.desk).problems == ()


def test_another_programs_database_is_never_restored_over(club, backup):
    run(club.location, "DROP TABLE rummyclub_version")
    before = contents(club.location)
    with pytest.raises(MachineFailure, match="not a Rummy Club database"):
        restore(club, backup)
    assert contents(club.location) == before


@postgres_only
def test_a_restore_leaves_a_table_that_is_not_ours(club, backup):
    run(club.location, "CREATE TABLE minutes AS SELECT 'agreed' AS words")
    restore(club, backup)
    assert club.desk.read(lambda view: view.rows(sa.text("TABLE minutes"))) == [("agreed",)]


def test_what_another_desk_saves_during_a_restore_is_not_lost(club, backup, monkeypatch):
    def take_then_deal(*arguments):
        kept = take(*arguments)
        club.deal(SITTING)
        return kept

    take = BackupFolder.take
    monkeypatch.setattr(BackupFolder, "take", take_then_deal)
    with pytest.raises(Refusal, match="saved at another desk just now"):
        restore(club, backup)
    assert club.points(SITTING)["Asha"] == 90
    assert verify(club.desk).problems == ()


@needs_postgres
@sqlite_only
def test_a_club_moves_to_a_server_and_back_with_equal_balances(club, backup):
    club.desk.because("हिशोब\t\\N 'quoted'\n").do(drawer.add_float, 2**36)
    before = contents(club.location)
    with new_database() as url:
        with pytest.raises(Refusal, match="holds no club yet"):
            restoring.connect(club.desk, url, move=False)
        with restoring.connect(club.desk, url, move=True) as served:
            moved = contents(url)
            assert all(moved[name] == before[name] for name in ("account", "transfer", "entry"))
            with pytest.raises(Refusal, match="holds a club already"):
                restoring.connect(club.desk, url, move=True)
            with restoring.connect(club.desk, url, move=False) as joined:
                assert joined.caller == NOBODY
            served.do(drawer.add_float, 100)
            restoring.connect(served, club.location, move=True).close()
            assert contents(club.location)["account"] == contents(url)["account"]
    assert verify(club.desk).problems == ()


@sqlite_only
def test_choosing_the_database_is_the_committees(club, tmp_path):
    with Desk(club.location, Caller("Door", frozenset({ATTENDANT}))) as door:
        with pytest.raises(NotAllowed):
            restoring.connect(door, tmp_path / "other.sqlite", move=True)
        assert not (tmp_path / "other.sqlite").exists()
