"""The score sheet when a deal is in the wrong place, or the table changes under the typing."""

import pytest

from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import admissions, exchanges, terms
from tests.club import NAMES
from tests.ui.driving import cells, close_window, dialog, keys, open_window, text
from tests.ui.playing import totals, type_deal


def row(window):
    return [cell.text() for cell in window.showing.page.grid.cells.values()]


@pytest.mark.parametrize("choosing", [(), ("<Up>",)])
def test_f7_takes_back_the_latest_deal_and_moves_it(window, club, choosing):
    wrong, right = club.open(3), club.open(NAMES[3:6])
    keys(window, "<Alt+2>", "<F7>")
    assert window.message.text() == "There is no deal here to move."
    type_deal(window, "w", 5, 8)
    keys(window, *choosing, "<F7>", "2", "<Return>")
    assert club.points(right) == {"Dinesh": 13, "Farida": -5, "Gopal": -8}
    assert club.record(wrong).sheet.lines == ()


def test_f7_makes_an_earlier_line_void_once_a_reason_is_given(window, club):
    _, right = club.open(3), club.open(NAMES[3:6])
    keys(window, "<Alt+2>")
    type_deal(window, "w", 5, 8, 2, "w", 3)
    club.clock.advance(minutes=31)
    keys(window, "7", "<Up>", "<Up>", "<F7>", "2", "Wrong table", "<Return>", "<Return>")
    assert club.points(right) == {"Dinesh": 13, "Farida": -5, "Gopal": -8}
    keys(window, "<Ctrl+1>")
    assert totals(window) == {"Asha": -2, "Bharat": 5, "Chitra": -3}
    assert row(window) == ["7", "", ""]
    history = window.showing.page.grid.history
    assert cells(history)[0][:4] == ["Void", "W", "5", "8"]
    assert [history.model().cell(line, 1).struck for line in (0, 1)] == [True, False]


def test_a_saved_deal_that_does_not_fit_the_other_table_stays(window, club):
    sitting, _ = club.open(4), club.open(NAMES[4:7])
    club.deal(sitting)
    keys(window, "<Alt+2>", "<F7>", "2")
    assert window.message.text().startswith("Table 2 has 3 dealt in")
    assert club.points(sitting)["Asha"] == 30


def test_the_full_stop_jumps_from_a_filled_cell(window, club):
    club.open(4)
    keys(window, "<Alt+2>", "27.4*.2/")
    assert row(window) == ["27", "P", "", "W"]


@pytest.mark.on_both
def test_the_same_deal_is_queried_once_and_only_moments_later(window, club):
    club.open(3)
    keys(window, "<Alt+2>")
    type_deal(window, "w", 5, 8)
    keys(window, "*.22+3.38", "<Return>")
    assert "the same as the deal just saved" in text(window)
    assert (dialog(window), totals(window)["Asha"]) == (None, 13)
    keys(window, "<Return>")
    club.clock.advance(minutes=3)
    keys(window, "w.25.38", "<Return>")
    assert totals(window)["Asha"] == 39


def test_the_cursor_goes_to_the_first_entry_when_the_table_in_view_is_undone(window, club):
    club.open(3), club.open(NAMES[3:6])
    window.hub.announce()
    keys(window, "<Alt+2>", "<Ctrl+2>", "<Ctrl+Z>")
    assert window.focusWidget().accessibleName() == "Entry of Asha"


def test_a_half_typed_entry_follows_an_exchange_and_its_undoing(window, club):
    sitting = club.open(3)
    keys(window, "<Alt+2>", "w.25")
    club.desk.do(exchanges.exchange_player, club["Bharat"], Arrival(club["Ravi"]))
    window.hub.announce()
    assert (list(totals(window)), row(window)) == (["Asha", "Ravi", "Chitra"], ["w", "5", ""])
    keys(window, "<Ctrl+Z>", "8", "<Return>")
    assert club.points(sitting) == {"Asha": 13, "Bharat": -5, "Chitra": -8}


def test_entries_stay_with_their_seats_when_two_change_places_while_the_app_is_closed(club):
    sitting = club.open(3)
    window = open_window(club.desk)
    keys(window, "<Alt+2>", "w.25")
    close_window(window)
    club.desk.do(exchanges.exchange_player, club["Asha"], Arrival(club["Bharat"]), also_here=True)
    window = open_window(club.desk)
    keys(window, "<Alt+2>", "8", "<Return>")
    close_window(window)
    assert club.points(sitting) == {"Bharat": 13, "Asha": -5, "Chitra": -8}


def test_a_half_typed_correction_follows_an_exchange(window, club):
    club.deal(sitting := club.open(3))
    keys(window, "<Alt+2>", "<Up>", "<Return>", ".27")
    club.desk.do(exchanges.exchange_player, club["Bharat"], Arrival(club["Ravi"]))
    window.hub.announce()
    keys(window, "<Return>")
    assert club.points(sitting) == {"Asha": 17, "Ravi": -7, "Chitra": -10}


@pytest.mark.parametrize("since", [terms.Since.START, terms.Since.NEXT_DEAL])
def test_a_half_typed_deal_is_saved_under_amended_terms(window, club, since):
    club.deal(sitting := club.open(3))
    keys(window, "<Alt+2>", "w.25.3")
    club.desk.do(terms.amend_terms, sitting, terms.Amendment("club-21", 100, since))
    window.hub.announce()
    keys(window, "8", "<Return>")
    sheet = club.record(sitting).sheet
    assert (sheet.game.stake, sheet.standing.rows[-1].points[club["Asha"]]) == (100, 13)


def test_a_half_typed_deal_is_saved_without_someone_whose_admission_is_cancelled(window, club):
    sitting = club.open(4)
    keys(window, "<Alt+2>", "w.25.3")
    club.desk.do(admissions.cancel_admission, club["Dinesh"])
    window.hub.announce()
    keys(window, "8", "<Return>")
    assert club.points(sitting) == {"Asha": 13, "Bharat": -5, "Chitra": -8}


def test_a_missed_deal_is_typed_like_any_other_and_lets_no_loser_off(window, club):
    club.deal(sitting := club.open(4))
    keys(window, "<Alt+2>", "<Up>", "<Ins>", "8", "<Return>", "6", "<Return>", "w", "<Return>")
    keys(window, "<Return>")
    assert "Dinesh: needs an entry, or else OUT." in text(window)
    assert len(club.record(sitting).sheet.lines) == 1
    keys(window, "4", "<Return>")
    assert club.points(sitting) == {"Asha": 22, "Bharat": -16, "Chitra": 8, "Dinesh": -14}
