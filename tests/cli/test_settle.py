import json
import subprocess
import sys
from pathlib import Path

import pytest

from rummyclub.cli import main
from tests.printing.reading import pdf_text

EVENING = Path(__file__).parents[1] / "cases" / "evening.csv"
POINTS = {
    "Asha": -80,
    "Bharat": 38,
    "Chitra": 19,
    "Dinesh": 59,
    "Farida": -43,
    "Gopal": 34,
    "Hema": -27,
}


@pytest.fixture
def settle(tmp_path, capsys):
    def run(text, *more, rules="club-21", stake="2"):
        sheet = tmp_path / "sheet.csv"
        sheet.write_text(text, encoding="utf-8")
        status = main(["settle", str(sheet), "--rules", str(rules), "--stake", stake, *more])
        return status, *capsys.readouterr()

    return run


def test_a_doubtful_column_is_answered_by_the_flag_that_the_refusal_gives(settle):
    sheet = "Asha,Hema,Kitty,Tea from\nW,34,10,Canteen\n"
    assert "add --ignore Kitty to" in settle(sheet)[2]
    assert 'add --ignore "Tea from" to' in settle(sheet, "--ignore", "Kitty")[2]
    out = settle(sheet, "--ignore", "Kitty", "--ignore", "Tea from", "--json", rules="club-13")[1]
    assert json.loads(out)["points"] == {"Asha": 34, "Hema": -34}


def test_the_evening_settles_in_six_payments(settle):
    status, out, _ = settle(EVENING.read_text(), "--json")
    answer = json.loads(out)
    assert (status, list(answer)) == (0, ["points", "paise", "payments"])
    assert answer["points"] == POINTS
    assert answer["paise"] == {name: 200 * points for name, points in POINTS.items()}
    assert len(answer["payments"]) == 6
    left = answer["paise"]
    for payment in answer["payments"]:
        left[payment["from"]] += payment["paise"]
        left[payment["to"]] -= payment["paise"]
    assert not any(left.values())


def test_the_text_and_the_pdf_give_the_same_totals(settle, tmp_path):
    _, out, _ = settle(EVENING.read_text(), "--pdf", str(tmp_path / "out.pdf"), stake="Rs. 2/-")
    for text in (" ".join(out.split()), pdf_text((tmp_path / "out.pdf").read_bytes())):
        assert "Asha -80 -₹160 Bharat +38 ₹76" in text
        assert "3 Dinesh Announced 6 for 9 G15 -36" in text
        assert "5 Dinesh Advised the declarer G10 -60" in text


@pytest.mark.parametrize(
    ("rules", "rows", "points", "rupees"),
    [
        ("club-27", "W,P,12", [52, -40, -12], [52, -40, -12]),
        ("club-13", "W,P,MP", [75, -25, -50], [75, -25, -50]),
        ("standard-13", "W,WR,95", [160, -80, -80], [160, -80, -80]),
        ("jackpot", "W,80,80\nW,80,80\nW,42,42", [0, 202, 202], [200, -100, -100]),
        ("pool-101", "W,80,80\nW,21,21", [0, 101, 101], [200, -100, -100]),
        ("pool-201", "W,80,80\nW,80,80\nW,41,41", [0, 201, 201], [200, -100, -100]),
        ("best-of-3", "W,5,9\n3,W,9\n1,4,W", [4, 9, 18], [200, -100, -100]),
        ("rapid-show", "W,30,40", [140, -60, -80], [140, -60, -80]),
        ("basic", "R,KH 2D,5", [34, 0, 0], [34, -24, -10]),
        ("rummikub", "W,R7 J,5", [42, -37, -5], [42, -37, -5]),
    ],
)
def test_every_game_settles(settle, tmp_path, rules, rows, points, rupees):
    pdf = tmp_path / "out.pdf"
    sheet = f"Asha,Hema,Om\n{rows}\n"
    answer = json.loads(settle(sheet, "--json", "--pdf", str(pdf), rules=rules, stake="1")[1])
    assert list(answer["points"].values()) == points
    assert list(answer["paise"].values()) == [100 * amount for amount in rupees]
    assert f"Hema Asha ₹{-rupees[1]}" in pdf_text(pdf.read_bytes())


def test_the_clubs_share_is_named(settle, tmp_path):
    rules = tmp_path / "own.toml"
    rules.write_text('based_on = "rapid-show"\n[prize]\nbrokerage = 10\n')
    answer = json.loads(settle("Asha,Hema,Om\nW,30,40\n", "--json", rules=rules, stake="1")[1])
    assert answer["paise"] == {"Asha": 12600, "Hema": -6000, "Om": -8000, "The club": 1400}
    assert list(answer["points"]) == ["Asha", "Hema", "Om"]
    assert sum(one["paise"] for one in answer["payments"] if one["to"] == "The club") == 1400


def test_a_stake_of_zero_keeps_points_only(settle):
    answer = json.loads(settle(EVENING.read_text(), "--json", stake="0")[1])
    assert (answer["points"], answer["payments"]) == (POINTS, [])


def test_a_disputed_deal_is_held_out_and_said_to_be(settle):
    out = " ".join(settle("Asha,Hema,Note\nW,10,\nW,50,disputed\n")[1].split())
    assert "Disputed deals held out: 1" in out
    assert "Asha +10 ₹20" in out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("Asha,Hema\nW,W\n", {}, "Row 2, column Hema: a second winner"),
        ("Asha,Hema\nW,4\nW,3x\n", {}, "Row 3, column Hema: '3x' is not an entry"),
        ("Deal,Asha,Hema\n1,W,4\n,4,-4\n", {}, "Row 3 holds only figures"),
        ("Asha,Hema\nW,4\n0,4\n", {"rules": "jackpot"}, "Row 3 holds only figures"),
        ("Asha,Hema\nW,4\nChecked by the scorekeeper\n", {}, "Row 3, column Asha"),
        ("Asha,Hema\nW,4\n", {"rules": "jackpot"}, "not over, so its pot of ₹"),
        (
            "Asha,Hema,Om\nW,80,80\nW,3,21\n,,REJOIN\n",
            {"rules": "pool-101"},
            "column Om: cannot rejoin, because the highest total still in is 83 and the "
            "limit for a rejoin is 79",
        ),
        ("Asha,Hema,Om,Jaya,Ravi\nW,4,4,4,4\n", {"rules": "basic"}, "at most 4 players"),
        ("Asha,Hema\nW,4\n", {"stake": "two"}, "'two' is not an amount"),
        ("Asha,Hema\nW,4\n", {"rules": "club-22"}, "no rule set"),
    ],
)
def test_bad_input_names_the_cause_and_saves_nothing(settle, tmp_path, text, options, cause):
    status, out, err = settle(text, "--pdf", str(tmp_path / "out.pdf"), **options)
    assert (status, out) == (2, "")
    assert cause in err
    assert not (tmp_path / "out.pdf").exists()


def test_the_pdf_cannot_take_the_sheets_place(settle, tmp_path):
    assert settle("Asha,Hema\nW,4\n", "--pdf", str(tmp_path / "sheet.csv"))[0] == 2
    assert (tmp_path / "sheet.csv").read_text() == "Asha,Hema\nW,4\n"


def test_settling_loads_neither_the_database_nor_qt():
    script = (
        "import sys; from rummyclub.cli import main; main(sys.argv[1:]);"
        "print({'sqlalchemy', 'PySide6'} & set(sys.modules))"
    )
    command = ["settle", str(EVENING), "--rules", "club-21", "--stake", "2", "--json"]
    done = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, check=True)
    assert done.stdout.splitlines()[-1] == b"set()"
