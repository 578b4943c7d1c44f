"""The amending forms, through real keys."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar, QTableView

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups, people
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door as entrance
from rummyclub.money import accounts
from rummyclub.ui.mending import forms
from tests.club import NAMES
from tests.desk.ledgers import on_sheet
from tests.ui.driving import cells, click, control, dialog, fill, keys, pick, settle, text
from tests.ui.playing import totals, type_deal


def opened(window, form, *args):
    window.hub.announce()
    form(window.hub, *args)
    settle()
    shown = dialog(window)
    assert shown.width() <= 1366
    assert shown.height() <= 700
    return shown


def test_an_admission_is_cancelled_by_one_enter_after_its_effect_is_shown(window, club):
    sitting = club.open(4)
    form = opened(window, forms.open_cancel_admission, club["Dinesh"])
    assert "Their seat at Table 1 is given up." in text(form)
    assert len(club.room.sitting(sitting).seats) == 4
    keys(window, "<Return>")
    assert club.named(club.room.sitting(sitting).columns) == ["Asha", "Bharat", "Chitra"]


@pytest.mark.parametrize("door", [forms.open_exchange, forms.open_cancel_admission])
def test_the_namesake_is_offered_and_one_enter_exchanges_them(window, club, door):
    club.ids["Other"] = club.desk.do(people.save_person, people.Person("Asha", "0200")).id
    club.deal(sitting := club.open(3))
    form = opened(window, door, club["Asha"])
    assert form.focusWidget().accessibleName() == "Right person"
    assert "Table 1: 20 points and +₹40 go to Asha (0200)." in text(form)
    keys(window, "<Return>")
    assert club.points(sitting) == {"Other": 20, "Bharat": -10, "Chitra": -10}


def test_a_name_that_nobody_has_is_a_new_guest_who_needs_a_host(window, club):
    club.deal(sitting := club.open(3))
    opened(window, forms.open_exchange, club["Asha"])
    keys(window, "Zubin", "<Return>", "2", "<Return>")
    assert dialog(window) is None
    guest = club.desk.ask(people.person, club.room.sitting(sitting).people[0])
    assert (guest.name, guest.guest) == ("Zubin", True)


@pytest.mark.on_both
def test_a_new_stake_shows_each_players_change_before_it_is_saved(window, club):
    club.deal(sitting := club.open(7, stake=100))
    form = opened(window, forms.open_terms, sitting)
    assert form.focusWidget().accessibleName() == "Stake"
    keys(window, "<Down>")
    assert cells(control(window, "What changes"))[0] == ["Asha", "50", "+₹50", "+₹100", "+₹50"]
    assert on_sheet(club, sitting, "Asha") == 5000
    keys(window, "<Return>")
    assert on_sheet(club, sitting, "Asha") == 10000


@pytest.mark.parametrize(("screen", "menu"), [("<Alt+1>", "Menu of Table 1"), ("<Alt+2>", "More")])
def test_an_agreed_stake_leaves_the_money_already_won_alone_and_in_sight(
    window, club, screen, menu
):
    club.deal(sitting := club.open(3, stake=100))
    keys(window, screen)
    click(window, menu)
    pick(window, "New stake or game")
    keys(window, "<Down>", "<Return>")
    club.deal(sitting)
    keys(window, "<Alt+2>")
    # Two counts of 10 at ₹1, and then two at ₹2.
    assert totals(window) == {"Asha": 40, "Bharat": -20, "Chitra": -20}
    assert {"+₹60", "-₹30"} <= set(text(window).splitlines())
    assert control(window, "Game").currentText() == "From deal 2"
    assert "Table 1, deal 3: " in text(window)
    type_deal(window, "w", "5", "7")
    assert "deal 3 saved" in window.message.text()
    keys(window, "<Alt+4>")
    assert "Points at ₹1: Asha 20, Bharat -10, Chitra -10" in text(window)
    assert "Points at ₹2: Asha 32, Bharat -15, Chitra -17" in text(window)


@pytest.fixture
def on_old_sheet(window, club):
    """Deal 1 was two counts of 10 at ₹1. The stake is now ₹2, and Score has been turned back."""
    sitting = club.open(3, stake=100)
    keys(window, "<Alt+2>")
    type_deal(window, "w", "10", "10")
    QTest.mouseClick(control(window, "More"), Qt.MouseButton.LeftButton)
    pick(window, "New stake or game")
    keys(window, "<Down>", "<Return>")
    assert window.focusWidget().accessibleName() == "Entry of Asha"
    fill(window, "Game", "From deal 1")
    assert "This is an earlier sheet" in text(window)
    return sitting


def entries(club, sitting):
    sheets = club.record(sitting).sheets
    return [[list(line.event.entries.values()) for line in sheet.lines] for sheet in sheets]


def test_a_deal_typed_while_an_old_sheet_shows_is_the_next_deal(window, club, on_old_sheet):
    keys(window, "12", "<Return>", "w", "<Return>", "30", "<Return>")
    assert entries(club, on_old_sheet) == [[["w", "10", "10"]], [["12", "w", "30"]]]


def test_a_deal_typed_while_a_line_is_chosen_is_the_next_deal(window, club):
    club.deal(sitting := club.open(3))
    keys(window, "<Alt+2>", "<Up>", "12", "<Return>", "w", "<Return>", "30", "<Return>")
    assert entries(club, sitting) == [[["W", "10", "10"], ["12", "w", "30"]]]


@pytest.mark.parametrize("presses", [["<Escape>"], ["<Alt+1>", "<Alt+2>"]])
def test_an_old_sheet_does_not_stay_showing(window, on_old_sheet, presses):
    keys(window, *presses)
    assert control(window, "Game").currentText() == "From deal 2"
    assert "Table 1, deal 2: Asha" in text(window)


def test_a_correction_gives_its_figures_and_returns_to_the_sheet_in_play(
    window, club, on_old_sheet
):
    before = club.desk.latest()
    keys(window, "<Return>")
    click(window, "Save the correction")
    assert (club.desk.latest(), "Nothing was changed" in text(window)) == (before, True)
    fill(window, "Game", "From deal 1")
    keys(window, "<Return>", ".2", "34")
    click(window, "Save the correction")
    assert window.message.text() == "Table 1: deal 1 corrected. 10 is now 34."
    assert "Table 1, deal 2: Asha" in text(window)
    assert totals(window) == {"Asha": 44, "Bharat": -34, "Chitra": -10}


def test_the_wrong_persons_account_says_what_was_taken_back(window, club):
    club.ids["Other"] = club.desk.do(people.save_person, people.Person("Asha", "0200")).id
    club.deal(club.open(3))
    club.desk.do(fines.fine, club["Asha"], "G1")
    opened(window, forms.open_exchange, club["Asha"])
    keys(window, "<Return>")
    window.hub.go("members", person=club["Asha"])
    settle()
    lines = cells(control(window, "Account", QTableView))
    assert [(line[1].endswith("(taken back)"), *line[2:4]) for line in lines] == [
        (True, "", "₹100"),
        (False, "₹100", ""),
    ]


def test_a_double_click_on_an_entry_corrects_that_entry(window, club):
    club.deal(sitting := club.open(3))
    keys(window, "<Alt+2>")
    sheet = control(window, "Deals so far")
    place = sheet.visualRect(sheet.model().index(0, 3)).center()
    QTest.mouseClick(sheet.viewport(), Qt.MouseButton.LeftButton, pos=place)
    QTest.mouseDClick(sheet.viewport(), Qt.MouseButton.LeftButton, pos=place)
    keys(window, "27", "<Return>")
    assert club.points(sitting) == {"Asha": 37, "Bharat": -10, "Chitra": -27}


def test_a_table_takes_a_free_number_or_exchanges_with_another_and_undo_goes_back(window, club):
    def numbers():
        return [club.record(one).table for one in (first, second)]

    first, second = club.open(3), club.open(NAMES[3:6])
    club.deal(first)
    window.hub.announce()
    for table, presses, after in (
        ("Table 1", [], ["Table 3", "Table 2"]),
        ("Table 3", ["<End>"], ["Table 2", "Table 3"]),
    ):
        click(window, f"Menu of {table}")
        pick(window, "Wrong table number…")
        keys(window, *presses, "<Return>")
        assert numbers() == after
    assert club.points(first) == {"Asha": 20, "Bharat": -10, "Chitra": -10}
    keys(window, "<Alt+2>")
    tabs = control(window, "Tables", QTabBar)
    assert ["Table 2" in tabs.tabText(0), "Table 3" in tabs.tabText(1)] == [True, True]
    keys(window, "<Alt+1>", "<Ctrl+Z>", "<Return>")
    assert numbers() == ["Table 3", "Table 2"]


def test_menu_items_keep_their_places_and_those_that_come_and_go_are_last(window, club):
    def items():
        menu = QApplication.activePopupWidget()
        found = [action.text() for action in menu.actions() if action.text()]
        keys(window, "<Escape>")
        return found

    def menus(table, name):
        window.hub.announce()
        settle()
        click(window, f"Menu of {table}")
        of_table = items()
        keys(window, "<Alt+1>", name, "<Return>")
        return of_table, items()

    club.open(3)
    table, seat = menus("Table 1", "Asha")
    club.open(NAMES[3:6])
    club.open(NAMES[6:9], "pool-101")
    assert menus("Table 1", "Asha") == ([*table, "Merge into Table 2…"], seat)
    assert menus("Table 3", "Hema") == (table, [*seat[:-1], "Table 3"])


def test_a_fuller_table_is_offered_lower_down_and_a_wrong_seat_needs_no_reason(window, club):
    fuller, thinner = club.open(4), club.open(NAMES[4:7])
    window.hub.announce()
    keys(window, "Jaya", "<Return>")
    ways = cells(control(window, "Where to"))
    assert [way[0] for way in ways[:3]] == ["Table 2", "Table 1", "Not playing"]
    assert ways[1][2] == "4 seated; Table 2 has fewer (21.3): needs a reason"
    keys(window, "<Return>", "Jaya", "<F7>", "<Return>")
    assert club.room.seated(club["Jaya"]).id == fuller
    assert club.named(club.room.sitting(thinner).columns) == NAMES[4:7]


def test_a_namesake_who_is_not_in_the_room_still_brings_out_the_number(window, club):
    club.desk.do(people.save_person, people.Person("Asha", "0200"))
    keys(window, "<Ctrl+O>", "0001", "<Return>")
    assert "Asha (0001)" in text(dialog(window))
    keys(window, "2", "<Return>", "3", "<Return>", "<Return>")
    assert control(window, "Asha (0001)").face.person == club["Asha"]


def test_a_guests_fee_names_the_host_and_can_be_marked_unpaid_from_the_floor(window, club):
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), guest_fee=80_00))
    guest = entrance.Arrival(guest_name="Zubin", host=club["Asha"], method="cash")
    assert "The host, Asha, is charged" in club.desk.do(entrance.check_in, guest).summary
    window.hub.announce()
    keys(window, "Zubin", "<Return>")
    pick(window, "Fee was not paid…")
    keys(window, "Never came", "<Return>")
    assert club.balance(accounts.member(club["Asha"])) == -80_00


def test_a_half_typed_deal_keeps_the_column_of_someone_who_is_moved(window, club):
    first, _ = club.open(3), club.open(NAMES[3:6])
    window.hub.announce()
    keys(window, "<Alt+2>", "w", "<Return>", "<Alt+1>", "Chitra", "<F7>", "<Return>")
    keys(window, "<Alt+2>")
    fill(window, "Entry of Bharat", "10")
    fill(window, "Entry of Chitra", "20")
    keys(window, "<Return>")
    assert club.points(first) == {"Asha": 30, "Bharat": -10, "Chitra": -20}
