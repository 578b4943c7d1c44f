import pytest

from rummyclub.cli import main
from rummyclub.desk.records import audit
from tests.databases import contents, needs_postgres, new_database, tamper


@pytest.fixture
def command(capsys):
    def run(db, *arguments):
        status = main(["--db", str(db), *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run


def test_verify_exits_with_one_and_lists_the_damage(club, command):
    club.deal(club.open(3))
    status, said = command(club.location, "verify")
    assert (status, said[:25]) == (0, "The records are in order.")
    tamper(club.location, "UPDATE account SET balance = 0 WHERE key = 'play:1:1:0'")
    assert command(club.location, "verify") == (
        1,
        "Account play:1:1:0 shows ₹0, but its transfers come to ₹40.\n1 problem found.\n",
    )


def test_verify_exits_with_one_for_a_file_too_damaged_to_open(club, command):
    club.desk.close()
    club.location.write_bytes(bytes(100) + club.location.read_bytes()[100:])
    status, said = command(club.location, "verify")
    assert status == 1
    assert "its start is damaged" in said


def test_a_missing_club_is_refused_and_not_made(tmp_path, command):
    for arguments in (["verify"], ["backup", tmp_path / "b"], ["restore", tmp_path / "b"]):
        status, said = command(tmp_path / "none.sqlite", *arguments)
        assert (status, said[:11]) == (2, "There is no")
    assert list(tmp_path.iterdir()) == []


def test_backup_then_restore_is_named_in_the_trail(club, command, tmp_path):
    sitting, file = club.open(3), tmp_path / "friday.sqlite"
    for _ in range(2):  # The second takes the place of the first.
        club.deal(sitting)
        assert command(club.location, "backup", file)[0] == 0
    club.deal(sitting)
    assert command(club.location, "restore", file)[0] == 0
    assert club.points(sitting)["Asha"] == 40
    assert club.desk.ask(audit.trail).entries[0].actor == "command line"


def test_backup_writes_over_nothing_but_a_backup(club, command, tmp_path):
    backup, letter = tmp_path / "backup", tmp_path / "letter.txt"
    letter.write_text("Dear members")
    command(club.location, "backup", backup)
    for db, target, words in (
        (club.location, club.location, "the club's own file"),
        (backup, club.location, "a club that has been in use"),
        (club.location, letter, "is not a backup"),
        (club.location, tmp_path, "is a folder"),
        (club.location, tmp_path / "no" / "backup", "no folder"),
    ):
        status, said = command(db, "backup", target)
        assert status == 2
        assert words in said
    assert letter.read_text() == "Dear members"


@pytest.mark.parametrize("name", ["x" * 300, "~no-such-user/backup"], ids=["long", "tilde"])
def test_an_impossible_file_name_gets_a_sentence(club, command, name):
    for db, *arguments in (
        (club.location, "backup", name),
        (club.location, "restore", name),
        (name, "verify"),
    ):
        status, said = command(db, *arguments)
        assert (status, said.count("\n")) == (2, 1)


@needs_postgres
def test_backup_and_restore_move_a_club_to_postgresql(club, command, tmp_path):
    club.deal(club.open(3))
    with new_database() as url:
        assert command(club.location, "backup", tmp_path / "club")[0] == 0
        assert command(url, "restore", tmp_path / "club")[0] == 0
        assert command(url, "verify")[0] == 0
        assert contents(url)["account"] == contents(club.location)["account"]
