import openpyxl
import pytest

from rummyclub.cli import main
from rummyclub.desk.discipline import fines
from tests.printing.reading import page_texts, pdf_text


@pytest.fixture
def report(club, location):
    club.deal(club.open(3))
    club.desk.do(fines.fine, club["Bharat"], "G1")
    return lambda *words: main(["--db", str(location), "report", *map(str, words)])


def test_the_list_needs_no_database(tmp_path, capsys):
    assert main(["report", "--list"]) == 0
    names = capsys.readouterr().out.splitlines()
    assert len(names) == 27
    assert "day-settlement" in names
    assert not (tmp_path / "home").exists()


def test_the_name_of_the_file_chooses_its_kind(report, tmp_path):
    for name in ("day.PDF", "day.csv", "day.xlsx"):
        assert report("day-settlement", "--out", tmp_path / name) == 0
    printed = pdf_text((tmp_path / "day.PDF").read_bytes())
    assert "Asha +20 ₹40" in printed
    assert "Printed by command line" in printed
    assert "Asha,20,40.00" in (tmp_path / "day.csv").read_text("utf-8-sig")
    rows = openpyxl.load_workbook(tmp_path / "day.xlsx").active.values
    assert ("Asha", 20, 40) in [row[:3] for row in rows]


@pytest.mark.parametrize("first", ["2026-03-02", "02/03/2026", "2 Mar 2026"])
def test_dates_are_iso_or_day_first(report, tmp_path, first):
    out = tmp_path / "out.csv"
    assert report("fines-and-penalties", "--from", first, "--to", "31/3/26", "--out", out) == 0
    assert "02/03/2026 to 31/03/2026" in out.read_text("utf-8-sig")


def test_one_members_slip_on_a_roll(report, tmp_path):
    assert report("player-slip", "--member", "2", "--roll", "--out", tmp_path / "slip.pdf") == 0
    (slip,) = page_texts((tmp_path / "slip.pdf").read_bytes())
    assert "Points -10 Won or lost -₹20 Still to pay ₹20" in slip


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["profits", "--out", "out.pdf"], "no report called 'profits'"),
        (["standings", "--out", "out.doc"], "must end in .pdf, .csv or .xlsx"),
        (["standings", "--out", "out/here.pdf"], "no folder"),
        (["standings", "--from", "31/02/2026", "--out", "out.pdf"], "not a date"),
        (["receipt", "--member", "77", "--out", "out.pdf"], "no member numbered '77'"),
        (["standings"], "--out"),
    ],
)
def test_bad_input_names_the_cause(report, tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    assert report(*words) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("out*"))


def test_a_missing_club_is_not_created(tmp_path, capsys):
    db = tmp_path / "none.sqlite"
    assert main(["--db", str(db), "report", "standings", "--out", str(tmp_path / "o.pdf")]) == 2
    assert "no club file" in capsys.readouterr().err
    assert not db.exists()
