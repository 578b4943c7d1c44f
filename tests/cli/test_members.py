import shlex
from pathlib import Path

import pytest

from rummyclub.cli import main
from rummyclub.exchange.roster import read_roster

MEMBERS = Path(__file__).parents[1] / "cases" / "members.csv"


def members(location, *arguments):
    return main(["--db", str(location), "members", *map(str, arguments)])


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_app_reads_its_own_export(location, tmp_path, capsys, name):
    assert members(location, "import", MEMBERS) == 0
    assert "6 new, 0 changed, 0 unchanged" in capsys.readouterr().out
    assert members(location, "export", tmp_path / name) == 0
    assert read_roster(tmp_path / name).members == read_roster(MEMBERS).members
    assert members(location, "import", tmp_path / name) == 0
    assert "0 new, 0 changed, 6 unchanged" in capsys.readouterr().out


def test_export_to_standard_output(location, capsys):
    members(location, "import", MEMBERS)
    capsys.readouterr()
    assert members(location, "export", "-") == 0
    assert "A-103,हेमा जोशी," in capsys.readouterr().out


def test_a_club_is_backed_up_before_an_import_that_changes_it(club, tmp_path):
    def backups():
        return list(tmp_path.rglob("*import*.sqlite"))

    assert backups() == []
    assert members(club.location, "import", MEMBERS) == 0
    assert len(backups()) == 1


def test_bad_input_makes_no_club(location, tmp_path, capsys):
    (tmp_path / "bad.csv").write_text("Member No,Name,Dues\n1,Asha,plenty\n")
    assert members(location, "import", tmp_path / "bad.csv") == 2
    assert "Row 2" in capsys.readouterr().err
    assert members(location, "export", "-") == 2
    assert not location.exists()


def test_a_refusal_gives_the_flag_that_answers_it_and_the_club_remembers(
    location, tmp_path, capsys
):
    file, heading = tmp_path / "dues.csv", "Member's Closing Balance"
    file.write_text(f"Member No,Name,Dues,{heading}\n1,Asha,5,1250.50\n2,Om,7,-300\n")

    def run(status, *flags):
        assert members(location, "import", file, *flags) == status
        return capsys.readouterr()

    offered = [shlex.split(line) for line in run(2).err.splitlines() if line.startswith("  --")]
    assert ["--column", f"{heading}=balance"] in offered
    assert "Dues" in run(2, "--column", "Owes=balance").err
    assert "member_no" in run(2, "--column", "Dues=owes").err
    flags = ("--column", f"{heading}=balance", "--column", "c=ignore")
    totals = "Total of debts: ₹1,250.50. Total of credits: ₹300."
    tried = run(0, *flags, "--dry-run").out
    assert f"Column D, {heading}: balance\n{totals}\nMembers to import: 2 new" in tried
    assert not location.exists()

    done = run(0, *flags)
    assert done.out == "Members imported: 2 new, 0 changed, 0 unchanged.\n"
    assert totals in done.err
    stored = location.read_bytes()
    assert "0 changed, 2 unchanged" in run(0).out
    overruled = run(0, "--column", "Dues=balance", "--column", "D=ignore", "--dry-run").out
    assert "Total of debts: ₹12. Total of credits: ₹0." in overruled
    assert location.read_bytes() == stored
    assert not list(tmp_path.rglob("*import*.sqlite"))


def test_another_name_is_imported_as_before_but_told_on_standard_error(club, tmp_path, capsys):
    (tmp_path / "clash.csv").write_text("Member No,Name\n0001,Asha K\n0002,Farida Khan\n")
    assert members(club.location, "import", tmp_path / "clash.csv") == 0
    said = capsys.readouterr()
    assert said.out == "Members imported: 0 new, 2 changed, 0 unchanged.\n"
    assert "Row 3 renames member 0002 from Bharat to Farida Khan" in said.err
    assert "Row 2" not in said.err
