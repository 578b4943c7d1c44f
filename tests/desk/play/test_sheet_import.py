from pathlib import Path

import pytest

from rummyclub.desk.core import people
from rummyclub.desk.days.day_close import day_state
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.play import corrections
from rummyclub.desk.play.sheet_import import import_sheet, preview_sheet
from rummyclub.errors import BadInput, Refusal
from rummyclub.exchange.sheet import SheetFile, SheetRow, read_sheet
from rummyclub.money import accounts
from rummyclub.seating.rotation import sitting_out
from tests.club import NAMES

EVENING = Path(__file__).parents[2] / "cases" / "evening.csv"
TOTALS = dict(zip(NAMES, (-80, 38, 19, 59, -43, 34, -27), strict=False))


def paper(*rows, names="Asha,Bharat,Chitra"):
    """Each row is its cells, then perhaps `|` and a note."""
    parts = (row.partition("|") for row in rows)
    read = (SheetRow(n, "", tuple(p[0].split(",")), p[2]) for n, p in enumerate(parts, 2))
    return SheetFile(tuple(names.split(",")), tuple(read))


def test_the_evening_comes_in_with_its_points_money_rotation_and_minimums(club):
    table, sheet = club.open(7), read_sheet(EVENING)
    preview = club.desk.ask(preview_sheet, table, sheet)
    assert (preview.deals, preview.known) == (7, 0)
    assert {preview.names[p]: points for p, points in preview.points.items()} == TOTALS
    assert not club.record(table).sheet.lines

    assert club.desk.do(import_sheet, table, sheet).id == 7
    assert club.points(table) == TOTALS
    assert club.balance(accounts.play(table, club["Asha"])) == -160_00
    sitting = club.room.sitting(table)
    # Gopal's cell in the last deal is blank: he was not at the table, and has still to sit out.
    assert [seat.stint.deals for seat in sitting.seats] == [7, 7, 7, 7, 7, 6, 7]
    assert (sitting.deals, sitting_out(sitting)) == (7, club["Gopal"])


def test_a_second_import_changes_nothing_whatever_has_happened_since(club):
    table, sheet = club.open(3), paper("W,5,6", "7,W,8", "9,P,W", ",,|RD")
    club.desk.do(import_sheet, table, sheet)
    first, second = club.record(table).sheet.lines[:2]
    later = club.desk.because("Misread")
    later.do(corrections.correct_deal, table, first.id, club.line(Asha="W", Bharat=50, Chitra=6))
    missed = club.line(Asha="W", Bharat=1, Chitra=2)
    club.desk.because("Missed").do(corrections.insert_deal, table, second.id, missed)
    club.deal(table)
    latest = club.desk.latest()
    assert "Nothing was changed" in club.desk.do(import_sheet, table, sheet).summary
    assert club.desk.latest() == latest


@pytest.mark.parametrize("rows", [("won,5,nil", ",,|RD", "7,W,pack"), ("7,W,P",), ()])
def test_only_the_deals_after_those_on_the_sheet_are_added(club, rows):
    table = club.open(3)
    club.deal(table, Asha="W", Bharat=5, Chitra=0)
    club.deal(table, Asha=7, Bharat="W", Chitra="P")
    assert club.desk.do(import_sheet, table, paper(*rows, "1,2,W")).id == 1
    assert club.points(table) == {"Asha": -3, "Bharat": 30, "Chitra": -27}


def test_a_deal_numbered_as_the_next_is_new_though_it_repeats_the_last(club):
    table = club.open(3)
    club.deal(table, Asha="W", Bharat="P", Chitra="P")
    sheet = SheetFile(("Asha", "Bharat", "Chitra"), (SheetRow(2, "2", ("W", "P", "P"), ""),))
    assert [club.desk.do(import_sheet, table, sheet).id for _ in range(2)] == [1, 0]


def test_a_file_that_differs_in_one_saved_deal_is_refused_not_added_again(club):
    table = club.open(3)
    club.desk.do(import_sheet, table, paper("W,5,6", "7,W,8", "9,P,W"))
    with pytest.raises(BadInput, match="Row 3 differs from the sheet"):
        club.desk.do(import_sheet, table, paper("W,5,6", "70,W,8", "9,P,W", "W,1,1"))


def test_one_bad_cell_keeps_the_whole_file_out(club):
    table = club.open(3)
    with pytest.raises(BadInput, match="Row 3, column Chitra: 'X' is not an entry"):
        club.desk.do(import_sheet, table, paper("W,5,6", "7,W,X"))
    assert not club.record(table).sheet.lines


@pytest.fixture
def namesakes(club):
    for name, number in (("Asha Rao", "A-7"), ("Asha Shah", "0042"), ("Vimal Jain", "77")):
        club.ids[name] = club.desk.do(people.save_person, people.Person(name, number)).id
    return club.open(["Asha Rao", "Asha Shah", "Vimal Jain"])


@pytest.mark.parametrize("names", ["vimal,ASHA  RAO,42", "77,a-7,Asha Shah (0042)"])
def test_columns_match_by_name_first_name_or_member_number(club, namesakes, names):
    club.desk.do(import_sheet, namesakes, paper("W,5,6", names=names))
    assert club.points(namesakes) == {"Vimal Jain": 11, "Asha Rao": -5, "Asha Shah": -6}


@pytest.mark.parametrize(
    ("names", "sentence"),
    [
        ("Vimal,Asha,42", "Column Asha names more than one player"),
        ("Vimal,Bharat,42", "Column Bharat names nobody who has sat at Table 1"),
        ("Vimal,77,42", "Columns Vimal and 77 are both Vimal Jain"),
    ],
)
def test_a_column_that_is_not_one_player_is_named(club, namesakes, names, sentence):
    with pytest.raises(BadInput, match=sentence):
        club.desk.ask(preview_sheet, namesakes, paper("W,5,6", names=names))


def test_a_player_who_has_left_keeps_a_column(club):
    table = club.open(3)
    club.desk.do(players.leave, club["Chitra"], players.Departure(emergency=True))
    club.desk.do(import_sheet, table, paper("W,5,6", "W,4,"))
    assert club.points(table) == {"Asha": 15, "Bharat": -9, "Chitra": -6}


def test_a_disputed_deal_on_paper_opens_its_case(club):
    table = club.open(3)
    club.desk.do(import_sheet, table, paper("W,5,6|disputed", "W,1,1"))
    assert (club.points(table)["Asha"], club.desk.ask(day_state).disputed) == (2, 1)


def test_a_pool_comes_in_with_its_rejoin(club):
    table = club.open(3, "pool-101", 100)
    club.desk.do(import_sheet, table, paper("W,10,80", "W,10,21", ",,REJOIN"))
    assert club.points(table) == {"Asha": 0, "Bharat": 20, "Chitra": 21}
    assert club.balance(accounts.pot(table)) == 400_00
    assert club.room.sitting(table).in_game


def test_a_closed_table_takes_no_sheet(club):
    table = club.open(3)
    club.desk.do(sittings.close_table, table)
    with pytest.raises(Refusal, match="has closed"):
        club.desk.ask(preview_sheet, table, paper("W,5,6"))
