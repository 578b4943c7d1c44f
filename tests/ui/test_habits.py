"""What people do without thinking: Enter for everything, double clicks, typing straight away."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rummyclub.desk.core.callers import ATTENDANT, SCOREKEEPER, Caller
from tests.ui.driving import click, control, dialog, keys, pick, settle, text


def double_click(widget):
    """Through the window, so that Qt makes a double click of the two as it does on a desktop."""
    top = widget.window()
    place = widget.mapTo(top, widget.rect().center())
    QTest.mouseDClick(top.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    settle()


def show(window, screen, role=None):
    if role:
        window.hub.sign_in(Caller("Staff", frozenset({role})))
    window.hub.go(screen)
    settle()


def test_enter_on_cancel_cancels(window, club):
    before = club.desk.latest()
    keys(window, "0001", "<Return>")
    dialog(window).cancel.setFocus()
    keys(window, "<Return>")
    assert (dialog(window), club.desk.latest()) == (None, before)


def test_enter_presses_a_screens_button(window):
    keys(window, "<Tab>", "<Return>")
    assert dialog(window).windowTitle() == "Admit a guest"


def test_enter_leads_from_a_guests_name_to_the_host_without_a_complaint(window):
    keys(window, "<Ctrl+G>", "Zubin", "<Return>")
    assert control(window, "Host").hasFocus()
    assert dialog(window).message.isHidden()


@pytest.mark.on_both
def test_a_member_added_at_the_door_is_then_admitted(window):
    click(window, "New member…")
    keys(window, "Zubin", "<Return>", "0500", "<Return>")
    assert dialog(window).windowTitle() == "Admit Zubin"


def test_enter_leads_through_the_cards_of_a_cut(window, club):
    sitting = club.open(3)
    show(window, "floor")
    click(window, "Menu of Table 1")
    pick(window, "Cut for seats")
    keys(window, "2S", "<Return>", "9S", "<Return>", "KS", "<Return>")
    assert club.named(club.room.sitting(sitting).people) == ["Chitra", "Bharat", "Asha"]


def test_enter_leads_through_a_declaration(window, club):
    club.open(3)
    show(window, "score")
    keys(window, "<Ctrl+D>", "<Return>", "5H", "<Return>", "AS")
    assert [control(window, name).text() for name in ("Cut card", "Cards")] == ["5H", "AS"]


def test_end_and_home_reach_the_ends_of_a_list(window):
    keys(window, "0001", "<Return>", "<End>")
    ways = dialog(window).ways
    assert ways.current.where == "Wait…"
    keys(window, "<Home>")
    assert ways.current is ways.items[0]


def test_a_card_is_scanned_wherever_the_keyboard_is_on_the_floor(window, club):
    club.open(3)
    show(window, "floor")
    control(window, "Asha").setFocus()
    keys(window, "0005", "<Return>")
    assert dialog(window).windowTitle() == "Admit Farida"


def test_the_hand_checker_is_ready_for_typing(window):
    keys(window, "<Alt+3>", "5H")
    assert control(window, "Cut card").text() == "5H"


def test_a_double_click_counts_one_deal(window, club):
    sitting = club.open(3, own_score=True)
    show(window, "floor")
    double_click(control(window, "Count a deal"))
    assert club.room.sitting(sitting).deals == 1


def test_a_double_click_on_a_card_picks_two(window):
    keys(window, "<Alt+3>", "5H", "<Return>")
    double_click(window.showing.checker.hand.picker.keys["AS"])
    assert control(window, "Cards").text().split() == ["AS", "AS"]


def test_a_double_click_leaves_a_menu_open(window, club):
    club.open(3)
    show(window, "floor")
    usual = QApplication.doubleClickInterval()
    QApplication.setDoubleClickInterval(60_000)
    click(window, "Asha")
    menu = QApplication.activePopupWidget()
    QTest.mousePress(menu, Qt.MouseButton.LeftButton, pos=QPoint(20, -20))
    QApplication.setDoubleClickInterval(usual)
    assert menu.isVisible()
    menu.hide()


@pytest.mark.parametrize(
    "presses", [["<Ctrl+O>"], ["<Ctrl+G>"], ["0005", "<Return>"], ["0001", "<Return>", "<Return>"]]
)
def test_the_floor_asks_for_the_role_before_a_form_is_filled_in(window, club, presses):
    club.open(3)
    show(window, "floor", SCOREKEEPER)
    keys(window, *presses)
    assert dialog(window) is None
    assert window.message.text().startswith("This is for the attendant.")


@pytest.mark.parametrize("press", ["<Return>", "<Delete>", "<Insert>"])
def test_the_sheet_asks_for_the_role_before_anything_is_typed(window, club, press):
    club.deal(club.open(3))
    show(window, "score", ATTENDANT)
    assert "Only the scorekeeper can save a deal" in text(window)
    keys(window, "<Up>", press)
    assert window.message.text().startswith("This is for the scorekeeper or the committee.")


def test_arrows_move_along_a_line_that_is_being_corrected(window, club):
    sitting = club.open(3)
    club.deal(sitting)
    show(window, "score")
    keys(window, "<Up>", "<Return>", "<Right>", "<Right>", "<Left>", "2x", "<Return>")
    keys(window, "25", "<Return>")
    assert club.points(sitting) == {"Asha": 35, "Bharat": -25, "Chitra": -10}


def test_no_reason_is_asked_for_once_the_objection_has_gone(window, club):
    club.open(4)
    show(window, "floor")
    keys(window, "0002", "<Return>", "<Return>")
    assert dialog(window).reason.isVisible()
    click(window, "It is an emergency")
    assert not dialog(window).reason.isVisible()


def test_ctrl_tab_goes_through_a_screens_tabs_even_from_a_date(window):
    keys(window, "<Alt+4>", "<Ctrl+Tab>")
    control(window, "Day of the receipts").setFocus()
    keys(window, "<Ctrl+Tab>", "<Ctrl+Tab>")
    assert control(window, "Cash counted").hasFocus()


def test_a_card_scanned_too_soon_does_not_admit_the_person_before(window, club):
    sitting = club.open(3)
    show(window, "floor")
    keys(window, "0005", "<Return>", "0006", "<Return>")
    assert "scan the next card again" in text(dialog(window))
    assert len(club.room.sitting(sitting).people) == 3
    keys(window, "<Return>")
    assert "Farida" in club.named(club.room.sitting(sitting).people)
