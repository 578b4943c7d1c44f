"""A hurried scorekeeper: short ways to type a deal, and the way back from each slip."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.players import Departure
from rummyclub.desk.play import deals
from rummyclub.desk.play.sheets import Evidence
from rummyclub.ui.draft_file import half_typed
from tests.club import NAMES
from tests.ui.driving import click, close_window, control, dialog, fill, keys, open_window, text
from tests.ui.playing import admit, totals, type_deal

THROWN_JOKER = ("<Ctrl+G>", "<Down>", "<Down>", "<Return>")


@pytest.fixture
def sitting(window, club):
    opened = club.open(4)
    keys(window, "<Alt+2>")
    return opened


def row(window):
    return [cell.text().strip() for cell in window.showing.page.grid.cells.values()]


def saved(club, sitting, position=-1):
    return list(club.record(sitting).sheet.lines[position].event.entries.values())


def test_a_deal_is_typed_from_the_number_pad_in_any_order(window, club):
    sitting = club.open(5)
    keys(window, "<Alt+2>", ".4", "*", "<Enter>", ".2", "//", "<Enter>", "/", "<Enter>")
    assert row(window) == ["", "MP", "P", "W", ""]
    assert "Table 1, deal 1: Farida" in text(window)
    keys(window, "10+10+7")
    assert "= 27, pays 27" in text(window)
    keys(window, "<Enter>", "5", "<Enter>")
    assert saved(club, sitting) == ["5", "MP", "P", "W", "27"]


def test_a_click_on_a_total_goes_to_that_column(window, sitting):
    QTest.mouseClick(control(window, "Total of Chitra"), Qt.MouseButton.LeftButton)
    keys(window, "k q 7 4")
    assert row(window) == ["", "", "k q 7 4", ""]
    assert "That counts 31. Leave the jokers out." in text(window)


def test_an_unlikely_count_is_queried_once_without_a_box(window, club, sitting):
    type_deal(window, "w", 188, 5, 5)
    assert "Bharat: 188 is a very high count" in text(window)
    assert (dialog(window), club.record(sitting).sheet.lines) == (None, ())
    keys(window, "<Return>")
    assert totals(window)["Asha"] == 198


def test_a_tables_key_is_its_own_number(window, club):
    first, _ = club.open(3), club.open(NAMES[3:6])
    club.desk.do(sittings.close_table, first)
    keys(window, "<Alt+2>", "<Ctrl+1>")
    assert window.message.text() == "No table in play has the key Ctrl+1."
    assert window.showing.tabs.tabText(0) == "Table 2 · Ctrl+2"


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("5", ["9", "<Return>"]),
        ("9", ["5", "<Return>", "<Return>"]),
        ("", ["5", "<Return>", "9", "<Return>"]),
    ],
)
def test_g15_miscounted_takes_either_figure_first(window, sitting, first, then):
    keys(window, first)
    click(window, "Miscounted")
    keys(window, *then)
    assert row(window)[0] == "9 said 5"
    type_deal(window, "w", 0, 0)
    assert totals(window)["Asha"] == -18


def test_a_button_changes_only_its_own_part(window, sitting):
    click(window, "Advised")
    keys(window, "34")
    assert row(window)[0] == "34 ADV"
    click(window, "Wrong rummy")
    keys(window, "75")
    assert row(window)[0] == "WR 75 ADV"
    click(window, "Pack")
    assert row(window)[0] == "P ADV"
    keys(window, ".1")
    click(window, "Advised")
    assert row(window)[0] == "P"


@pytest.mark.parametrize(("retyped", "kept"), [("12", False), ("dp adv", True)])
def test_a_ruling_goes_with_the_entry_that_it_wrote(window, club, sitting, retyped, kept):
    keys(window, *THROWN_JOKER, ".1")
    type_deal(window, retyped, "w", 5, 5)
    assert bool(club.record(sitting).sheet.lines[0].evidence) == kept


def test_a_ruling_goes_with_the_note_that_it_wrote(window, club, sitting):
    keys(window, "<Ctrl+G>", *["<Down>"] * 5, "<Return>", "y", "<Return>", "<Ctrl+R>")
    type_deal(window, "w", 5, 5, 5)
    assert club.record(sitting).sheet.lines[0].evidence == {}


def test_someone_seated_after_typing_began_is_out(window, club, sitting):
    type_deal(window, "w", 5)
    admit(window, "Mohan")
    keys(window, "<Alt+2>")
    assert "plays next deal" in text(window)
    type_deal(window, 5, 5)
    assert saved(club, sitting) == ["w", "5", "5", "5", "OUT"]
    assert club.room.sitting(sitting).seat(club["Mohan"]).stint.deals == 0


def test_enter_passes_over_a_newcomer_until_they_have_played(window, club, sitting):
    admit(window, "Mohan")
    keys(window, "<Alt+2>", ".5", "<Return>")
    assert row(window)[4] == "OUT"
    type_deal(window, "w", 5, 5, 5)
    assert (dialog(window), saved(club, sitting)[4]) == (None, "OUT")
    type_deal(window, "w", 5, 5, 5, 5)
    type_deal(window, "w", 5, 5, 5, "")
    assert "Mohan: was dealt in, so needs an entry." in text(window)


def test_a_deal_stays_with_a_player_who_has_left(window, club, sitting):
    type_deal(window, "w", 5)
    club.desk.do(players.leave, club["Dinesh"], Departure(emergency=True))
    window.hub.announce()
    type_deal(window, 5, 20)
    assert club.points(sitting) == {"Asha": 30, "Bharat": -5, "Chitra": -5, "Dinesh": -20}


def test_one_key_clears_a_deal_and_another_brings_it_back(window, club, sitting):
    keys(window, "w", "<Return>", "5", "<Ctrl+E>")
    assert half_typed(window.hub, club.room.sitting(sitting))
    keys(window, "<F5>")
    assert row(window) == [""] * 4
    assert not half_typed(window.hub, club.room.sitting(sitting))
    keys(window, "<Shift+F5>")
    type_deal(window, 5, 5)
    assert totals(window)["Asha"] == 30


def test_deals_taken_back_return_in_turn_even_through_a_restart(qtbot, club):
    sitting = club.open(4)
    window = open_window(club.desk)
    keys(window, "<Alt+2>", *THROWN_JOKER, "<Ctrl+E>")
    type_deal(window, "w", 5, 5)
    type_deal(window, "w", 7, 7, 7)
    keys(window, "9", "<F6>", "<F6>")
    assert (row(window), club.record(sitting).sheet.lines) == (["DP", "W", "5", "5"], ())
    close_window(window)
    window = open_window(club.desk)
    keys(window, "<Alt+2>", ".3", "6", "<Return>")
    assert (row(window), totals(window)["Bharat"]) == (["W", "7", "7", "7"], 142)
    assert club.record(sitting).sheet.lines[0].evidence[club["Asha"]].clause == "G12"
    keys(window, "<Return>")
    assert (row(window), len(club.record(sitting).sheet.lines)) == (["9", "", "", ""], 2)
    close_window(window)


@pytest.mark.on_both
def test_a_deal_saved_at_the_wrong_table_is_carried_to_the_right_one(window, club):
    wrong, right = club.open(3), club.open(NAMES[3:6])
    keys(window, "<Alt+2>", *THROWN_JOKER)
    type_deal(window, "w", 8)
    keys(window, "<F6>", "<F7>", "2", "<Return>")
    assert club.points(right) == {"Dinesh": -60, "Farida": 68, "Gopal": -8}
    assert list(club.record(right).sheet.lines[0].evidence) == [club["Dinesh"]]
    assert club.record(wrong).sheet.lines == ()
    assert not half_typed(window.hub, club.room.sitting(wrong))


def test_no_entry_is_lost_by_a_move_to_a_smaller_table(window, club):
    club.open(4), club.open(NAMES[4:7])
    keys(window, "<Alt+2>", ".4", "9", "<F7>", "2")
    assert window.message.text().startswith("Table 2 has 3 dealt in")
    assert row(window) == ["", "", "", "9"]


def test_an_old_deal_is_made_void_only_with_a_reason(window, club, sitting):
    type_deal(window, "w", 5, 5, 5)
    club.clock.advance(minutes=31)
    keys(window, "<Up>", "<Del>")
    assert club.points(sitting)["Asha"] == 15
    keys(window, "Saved twice", "<Return>")
    assert club.points(sitting)["Asha"] == 0


@pytest.fixture
def second_game(window, club):
    """A slip of 80 for 8 has put Bharat out of a pool, and the next game has begun."""
    opened = club.open(2, game="pool-101", stake=100)
    keys(window, "<Alt+2>")
    type_deal(window, "w", 30)
    type_deal(window, "w", 80)
    click(window, "Start the next game")
    return opened


def test_a_pool_ended_by_a_slip_is_played_on(window, club, second_game):
    keys(window, "<F6>", "<F6>", ".2")
    type_deal(window, 8)
    assert totals(window) == {"Asha": 0, "Bharat": 38}
    assert len(club.record(second_game).sheets) == 1


def test_a_correction_ends_a_past_game_early_only_when_confirmed(window, club, second_game):
    fill(window, "Game", "Game 1")
    keys(window, "<Return>", ".2", "8", "<Return>", "Misheard", "<Return>")
    assert "Is the game to be ended early?" in text(dialog(window))
    assert club.record(second_game).sheets[0].standing.totals[club["Bharat"]] == 110
    click(window, "Yes, that is right")
    assert club.record(second_game).sheets[0].standing.totals[club["Bharat"]] == 38


def test_a_ruling_goes_when_its_saved_entry_is_corrected(window, club, sitting):
    line = replace(
        club.line(Asha="W", Bharat="DP", Chitra=5, Dinesh=5),
        evidence={club["Bharat"]: Evidence("Drew out of turn.", "G21")},
    )
    club.desk.do(deals.record_deal, sitting, line)
    window.hub.announce()
    keys(window, "<Return>", "<Up>", "<Return>", "<Tab>", "15", "<Return>")
    (saved,) = club.record(sitting).sheet.lines
    assert (saved.event.entries[club["Bharat"]], saved.evidence) == ("15", {})
