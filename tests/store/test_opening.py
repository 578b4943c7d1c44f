import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from rummyclub.cli import main
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify, verify_at
from rummyclub.errors import BadInput, MachineFailure
from rummyclub.store import migrations, opening, tables
from tests.databases import contents, postgres_only, run, spoil, sqlite_only

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{}"

def upgrade():
    op.create_table("locker", sa.Column("id", sa.Integer, primary_key=True))
    {}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def install(last_step="pass"):
        folder = shutil.copytree(migrations.FOLDER, tmp_path / "migrations")
        script = NEXT_MIGRATION.format(migrations.latest(), last_step)
        (folder / "versions" / "9999_lockers.py").write_text(script)
        monkeypatch.setattr(migrations, "FOLDER", folder)
        monkeypatch.setattr(migrations, "VERSIONS", (*migrations.VERSIONS, "9999"))
        sa.Table("locker", tables.metadata, sa.Column("id", sa.Integer, primary_key=True))

    yield install
    tables.metadata.remove(tables.metadata.tables["locker"])


def test_a_backup_is_taken_before_a_migration_and_restores_after_it(club, next_release):
    sitting, old = club.open(4), migrations.latest()
    club.deal(sitting)
    before = contents(club.location)
    next_release()
    club.restart()
    (backup,) = backups.backups(club.location)
    assert (backup.occasion, opening.examine(backup.path)) == ("before upgrade", old)
    assert contents(backup.path) == before
    assert contents(club.location) == {**before, "locker": []}
    assert opening.examine(club.location) == "9999"

    club.deal(sitting)
    untouched = backup.path.read_bytes()
    assert verify_at(backup.path).problems == ()
    restoring.restore(club.location, backup.path, COMMAND_LINE, club.clock)
    assert club.points(sitting)["Asha"] == 30
    assert opening.examine(club.location) == "9999"
    assert verify(club.desk).problems == ()
    assert backup.path.read_bytes() == untouched


def test_a_migration_that_fails_leaves_nothing_behind(club, next_release):
    old = migrations.latest()
    next_release("raise RuntimeError('half done')")
    with pytest.raises(RuntimeError, match="half done"):
        Desk(club.location)
    assert opening.examine(club.location) == old
    assert not club.desk.read(lambda view: sa.inspect(view.connection).has_table("locker"))


def test_there_is_no_migration_without_its_backup(club, next_release):
    old, folder = migrations.latest(), backups.backup_folder_of(club.location).folder
    folder.parent.mkdir(exist_ok=True)
    folder.write_text("a file where the folder should be")
    next_release()
    with pytest.raises(MachineFailure, match="cannot be used"):
        Desk(club.location)
    assert opening.examine(club.location) == old


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("UPDATE rummyclub_version SET version_num = '9999'", "newer Rummy Club"),
        ("DROP TABLE rummyclub_version", "not a Rummy Club database"),
        ("DELETE FROM head", "is damaged"),
    ],
)
def test_a_database_that_this_release_cannot_use_is_refused(club, statement, words):
    run(club.location, statement)
    before = contents(club.location)
    with pytest.raises(MachineFailure, match=words):
        Desk(club.location)
    assert contents(club.location) == before


def newer(path):
    run(path, "UPDATE rummyclub_version SET version_num = '9999'")


def foreign_with_its_log(path):
    """As another program leaves its file when it is killed."""
    other = path.with_name("other")
    with closing(sqlite3.connect(other, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE recipes (name)")
        shutil.copy(other, path)
        shutil.copy(f"{other}-wal", f"{path}-wal")


@sqlite_only
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (newer, "newer Rummy Club"),
        (foreign_with_its_log, "not a Rummy Club database"),
        (spoil, "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (lambda path: path.write_text("Name,Mobile\n" * 100), "not a Rummy Club file"),
        (lambda path: path.write_text("x"), "not a Rummy Club file"),
    ],
)
def test_a_refused_file_is_untouched_to_the_byte(club, make, words):
    def files():
        found = club.location.parent.glob("club.sqlite*")
        return {path: path.read_bytes() for path in found if not path.name.endswith("-shm")}

    club.desk.close()
    make(club.location)
    before = files()
    with pytest.raises(MachineFailure, match=words):
        Desk(club.location)
    assert files() == before


@sqlite_only
@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_club_is_begun_afresh_only_once_its_backups_are_moved(club, tmp_path, capsys, lose):
    backup, listed = backups.back_up(club.desk, "test"), tmp_path / "members.csv"
    listed.write_text("Member No,Name\n1,Zoya\n")
    club.desk.close()
    lose(club.location)
    importing = ["members", "import", str(listed)]
    for command in (importing, ["demo"], ["members", "export", "-"]):
        assert main(["--db", str(club.location), *command]) == 2
        assert backup.name in capsys.readouterr().err
    assert opening.examine(club.location) is None
    backup.parent.rename(tmp_path / "old backups")
    assert main(["--db", str(club.location), *importing]) == 0


def test_a_folder_is_not_a_club(tmp_path):
    with pytest.raises(BadInput, match="is not a file"):
        Desk(tmp_path)


def test_a_file_may_have_any_name(tmp_path):
    path = tmp_path / "क्लब 100% #1.sqlite"
    with Desk(path) as desk:
        assert verify_at(backups.back_up(desk, "test")).problems == ()


@postgres_only
def test_a_desk_that_was_open_during_an_upgrade_is_told_and_writes_nothing(club, next_release):
    sitting = club.open(4)
    next_release()
    Desk(club.location).close()
    before = contents(club.location)
    with pytest.raises(MachineFailure, match=r"Install that version at this desk\. Nothing was"):
        club.deal(sitting)
    assert contents(club.location) == before


@postgres_only
def test_a_server_takes_no_entry_from_the_releases_that_name_no_schema(club):
    import psycopg

    with (
        psycopg.connect(club.location) as connection,
        pytest.raises(psycopg.Error, match="This desk must be updated"),
    ):
        connection.execute("INSERT INTO action (seq) VALUES (1000)")
