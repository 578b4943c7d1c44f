from rummyclub.cli import main
from rummyclub.desk.core import people
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import default_location


def test_it_fills_a_new_file_once(location, capsys):
    command = ["--db", str(location), "demo", "--days", "1", "--members", "40", "--seed", "7"]
    assert main(command) == 0
    assert "40 members and 1 day of play" in capsys.readouterr().out
    with Desk(location, create=False) as desk:
        assert sum(not one.guest for one in desk.read(people.search, "")) == 40
        before = desk.latest()
        assert main(command) == 2
        assert "already holds a club" in capsys.readouterr().err
        assert desk.latest() == before


def test_it_never_touches_the_usual_file(capsys):
    assert main(["demo"]) == 2
    assert "--db" in capsys.readouterr().err
    assert not default_location().exists()


def test_a_bad_size_makes_no_file(location, capsys):
    assert main(["--db", str(location), "demo", "--days", "0"]) == 2
    assert "from 1 to 7300 days, not 0" in capsys.readouterr().err
    assert not location.exists()
