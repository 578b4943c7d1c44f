"""The Floor in a full room, and the door in a hurry."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from rummyclub.desk.core import people
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.money import accounts
from rummyclub.ui.floor.chips import Chip
from tests.club import NAMES, Club
from tests.ui.driving import (
    click,
    close_window,
    control,
    dialog,
    fill,
    keys,
    open_window,
    pick,
    settle,
    text,
)
from tests.ui.playing import seated


def places(window):
    return {
        chip.face.name: QRect(chip.mapTo(window, QPoint()), chip.size())
        for chip in window.findChildren(Chip)
        if chip.isVisible() and chip.visibleRegion().boundingRect() == chip.rect()
    }


def test_six_full_tables_and_the_queue_are_in_view_and_nothing_moves(qtbot, location):
    club = Club(location, tables=8)
    for table in range(1, 7):
        made = [Person(f"Player {table}{seat}", f"{table}{seat}0") for seat in range(7)]
        party = [Arrival(club.desk.do(people.save_person, one).id) for one in made]
        club.desk.do(sittings.open_table, table, sittings.Opening("club-21", 200), party)
    for name in NAMES[:3]:
        club.queue(name)
    window = open_window(club.desk)
    before = places(window)
    assert (window.width(), window.height(), len(before)) == (1366, 700, 6 * 7 + 3)
    club.desk.do(players.set_away, party[0].person, away=True)
    club.clock.advance(minutes=31)
    window.hub.announce()
    settle()
    assert "has been away as long as a seat is kept" in text(window)
    alerts = [card.alert for card in window.showing.room.cards.values()]
    assert alerts == [""] * 5 + ["A player is due to leave"]
    assert places(window) == before
    keys(window, "play")
    assert places(window).items() <= before.items()
    close_window(window)
    club.desk.close()


def test_the_common_acts_take_one_key_from_a_match_a_seat_or_its_menu(window, club):
    first, _ = club.open(4), club.open(NAMES[4:8])
    window.hub.announce()
    keys(window, "bha", "<F6>")
    assert club.room.sitting(first).seat(club["Bharat"]).away
    control(window, "Chitra").setFocus()
    keys(window, "<F10>")
    assert club.balance(accounts.member(club["Chitra"])) == -100_00
    keys(window, "<F7>")
    assert dialog(window).windowTitle() == "Chitra is at the wrong table"
    keys(window, "<Escape>")
    click(window, "Dinesh")
    keys(window, "<F5>")
    assert dialog(window).windowTitle() == "Dinesh leaves"


def test_a_card_scanned_over_an_open_menu_goes_to_the_door(window, club):
    club.open(4)
    window.hub.announce()
    click(window, "Asha")
    keys(window, "0012", "<Return>")
    assert QApplication.activePopupWidget() is None
    assert dialog(window).windowTitle() == "Admit Mohan"


def test_enter_takes_neither_a_namesake_nor_part_of_a_number(window, club):
    for name, number in (("S.V. Joshi", "1010"), ("SV Joshi", "1020")):
        club.desk.do(people.save_person, Person(name, number))
    keys(window, "101", "<Return>", "<Return>")
    assert dialog(window) is None
    keys(window, "sv joshi", "<Return>", "<Return>")
    assert dialog(window) is None
    assert "Which one?" in text(window)
    keys(window, "<Down>", "<Down>", "<Return>")
    assert "Member 1020" in text(dialog(window))
    keys(window, "<Escape>", "<Ctrl+O>", "sv joshi", "<Return>", "<Return>")
    assert "Remove" not in text(dialog(window))
    keys(window, "<Down>", "<Return>", "1020", "<Return>")
    assert "S.V. Joshi (1010)" in text(dialog(window))


@pytest.fixture
def charging(qtbot, location):
    club = Club(location, card_fee=50_00, guest_fee=100_00, fee_method="cash")
    window = open_window(club.desk)
    yield club, window
    close_window(window)
    club.desk.close()


def owed(club, *names):
    return [-club.balance(accounts.member(club[name])) for name in names]


def test_a_new_table_shows_each_fee_and_takes_a_guest(charging):
    club, window = charging
    keys(window, "<Ctrl+O>", "0001", "<Return>", "0002", "<Return>")
    assert control(window, "Fee of Asha").currentText() == "₹50 paid in cash"
    fill(window, "Fee of Bharat", "₹50 on account")
    control(window, "Add a player").setFocus()
    keys(window, "0003", "<Return>", "Zoya", "<Ctrl+G>", "<Return>", "0001", "<Return>", "<Return>")
    click(window, "Open the table")
    assert sorted(seated(window)["Table 1"]) == ["Asha", "Bharat", "Chitra", "Zoya"]
    assert owed(club, "Asha", "Bharat", "Chitra") == [0, 50_00, 0]
    assert club.balance(accounts.CASH) == -(50_00 + 50_00 + 100_00)


def test_a_party_shows_each_fee(charging):
    club, window = charging
    keys(window, "0001", "<Return>", "<End>", "<Return>")
    click(window, "27 cards · ₹1")
    control(window, "Add to the party").setFocus()
    keys(window, "0002", "<Return>")
    fill(window, "Fee of Bharat", "₹50 on account")
    click(window, "Join the queue")
    assert owed(club, "Asha", "Bharat") == [0, 50_00]


def test_a_fee_that_no_form_showed_goes_on_account(charging):
    club, _ = charging
    club.queue("Asha")
    assert owed(club, "Asha") == [50_00]


@pytest.mark.parametrize(("paid", "due"), [("₹100 on account", 100_00), ("₹100 paid in cash", 0)])
def test_a_guest_is_put_right_and_never_made_twice(charging, paid, due):
    club, window = charging
    keys(window, "Zoia", "<Ctrl+G>", "<Return>", "0001", "<Return>")
    fill(window, "Fee paid", paid)
    click(window, "Admit")
    click(window, "Zoia")
    pick(window, "Wrong name or host")
    keys(window, "Zoya K.")
    fill(window, "Host", "0002")
    click(window, "Save")
    assert control(window, "Zoya K.").face.state == "Guest of Bharat"
    assert owed(club, "Asha", "Bharat") == [0, due]
    assert club.balance(accounts.CASH) == due - 100_00
    keys(window, "<Ctrl+G>", "zoya k", "<Return>", "0002", "<Return>", "<Return>")
    club.days_later(1)
    keys(window, "<Ctrl+G>", "zoy", "<Down>", "<Return>", "0003", "<Return>", "<Return>")
    assert control(window, "Zoya K.").face.state == "Guest of Chitra"
    assert [one.name for one in club.desk.ask(people.search, "") if one.guest] == ["Zoya K."]


def test_the_menus_lead_to_the_remedies(charging):
    club, window = charging
    club.open(4)
    keys(window, "Zoya", "<Ctrl+G>", "<Return>", "0005", "<Return>", "<Return>")
    click(window, "Zoya")
    pick(window, "Wrong name or host")
    fill(window, "Host", "0006")
    click(window, "Save")
    click(window, "Zoya")
    pick(window, "Admitted by mistake")
    keys(window, "<Return>")
    assert "Hand back ₹100 in cash." in window.message.text()
    assert (owed(club, "Farida", "Gopal"), club.balance(accounts.CASH)) == ([0, 0], 0)
    click(window, "Bharat")
    pick(window, "Wrong person")
    keys(window, "0012", "<Return>")
    assert seated(window) == {"Table 1": ["Asha", "Mohan", "Chitra", "Dinesh"]}
    click(window, "Menu of Table 1")
    pick(window, "Wrong stake or game")
    assert "Table 1" in dialog(window).windowTitle()
