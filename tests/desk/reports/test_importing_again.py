"""What is saved in one language is read by a desk that speaks another."""

import csv
from datetime import date
from io import BytesIO

import openpyxl
import pytest

from rummyclub.desk.core.languages import catalogue_of
from rummyclub.errors import BadInput
from rummyclub.exchange.roster import read_roster, write_roster
from rummyclub.exchange.roster_layout import Choices, NeedsChoice
from rummyclub.exchange.roster_rows import RosterRow
from rummyclub.exchange.sheet import read_sheet
from rummyclub.text.messages import speaking
from tests.desk.reports.printed import csv_rows, made
from tests.printing.languages import Shouting

DAY = date(2026, 3, 14)
SUFFIXES = (".csv", ".xlsx")
LANGUAGES = ("en", "hi", "mr", "gu")
DEALS = (["1", "W", "३४", "P"], ["2", "9 said 6", "W", "MP"])


@pytest.fixture(autouse=True)
def importing_in_another_language():
    with speaking(Shouting()):
        yield


def saved(tmp_path, suffix, content):
    (file := tmp_path / f"saved{suffix}").write_bytes(content)
    return file


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_the_members_export(tmp_path, suffix):
    members = (
        RosterRow(2, "0012", "हेमा जोशी", "9876543210", "h@example.org", DAY, "आजीवन", -50_00),
        RosterRow(3, "L-7", "Asha", opening_paise=1_25_000_50),
    )
    for catalogue in (*map(catalogue_of, LANGUAGES), Shouting()):
        with speaking(catalogue):
            content = write_roster(members, suffix)
        assert read_roster(saved(tmp_path, suffix, content)).members == members


def test_the_members_in_a_report(evening, tmp_path):
    def read(name, language, suffix, **columns):
        with speaking(catalogue_of(language)):
            content = made(evening, name, suffix, DAY, DAY)
        members = read_roster(saved(tmp_path, suffix, content), Choices(columns=columns)).members
        return [(one.member_no, one.name, one.opening_paise) for one in members]

    # Each owes a card fee of ₹50, of which Bharat paid ₹30. Asha answers for a ₹100 fine.
    owing = [("0001", "Asha", 150_00), ("0002", "Bharat", 20_00)]
    owing += [("0003", "Chitra", 50_00), ("0004", "Dinesh", 50_00)]
    for language in LANGUAGES:
        for suffix in SUFFIXES:
            # In Hindi and Marathi, Brought forward is called a balance, and so is asked about.
            assert read("bills", language, suffix, C="ignore") == owing
            assert read("member-charges", language, suffix, H="balance") == owing
            # Dinesh's debt to Bharat stands below, in a table of its own.
            assert read("dues-by-age", language, suffix, G="balance") == owing
        assert read("attendance", language, ".csv") == [(*one[:2], None) for one in owing]


def test_the_blank_score_sheet_filled_in(club, tmp_path):
    sitting = club.open(3)
    for language in LANGUAGES:
        with speaking(catalogue_of(language)):
            rows = csv_rows(club, "blank-score-sheet", sitting=sitting)
            content = made(club, "blank-score-sheet", ".xlsx", sitting=sitting)
        below = next(at for at, row in enumerate(rows, 1) if "Bharat" in row)
        deals = [
            [*deal, "", "", "", "", note] for deal, note in zip(DEALS, ("", "ED"), strict=True)
        ]
        with (tmp_path / "filled.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([*rows[:below], *deals, *rows[below:]])
        workbook = openpyxl.load_workbook(BytesIO(content))
        workbook.active.insert_rows(below + 1, len(deals))
        for row, deal in enumerate(deals, below + 1):
            for column, entry in enumerate(deal, 1):
                workbook.active.cell(row, column, entry)
        workbook.save(tmp_path / "filled.xlsx")
        for suffix in SUFFIXES:
            sheet = read_sheet(tmp_path / f"filled{suffix}")
            assert (sheet.players, sheet.doubtful) == (("Asha", "Bharat", "Chitra"), ())
            assert [(row.deal, *row.cells, row.note) for row in sheet.rows] == [
                ("1", "W", "34", "P", ""),
                ("2", "9 said 6", "W", "MP", "ED"),
            ]


def test_an_entry_under_a_spare_name_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"(?i)Row 2, column D"):
        read_sheet(saved(tmp_path, ".csv", b"Deal,Asha,Bharat,_____\n1,W,34,20"))


def test_a_bare_number_is_doubted_as_in_english(tmp_path):
    with pytest.raises(NeedsChoice, match=r"(?i)could each be: Member number"):
        read_roster(saved(tmp_path, ".csv", "नं.,सदस्य,नाम\n1,L-12,आशा\n2,L-14,हेमा".encode()))
    with pytest.raises(NeedsChoice, match=r"(?i)No column is known to hold the member number"):
        read_roster(saved(tmp_path, ".csv", "નામ,નંબર\nઆશા,9876543210".encode()))
