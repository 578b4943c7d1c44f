"""Ctrl+Z and the list of recent actions, through the window."""

import pytest

from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import kitty
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.money import accounts
from rummyclub.ui.widgets.listing import Listing
from rummyclub.ui.window import SCREENS
from tests.desk.ledgers import due
from tests.ui.driving import cells, click, dialog, keys, text


def fine(club, window, name):
    window.hub.do(fines.fine, club[name], "G1")


@pytest.mark.parametrize("press", ["<Ctrl+Z>", "<Ctrl+U>"])
def test_it_works_on_every_screen_names_its_action_and_goes_on_back(club, window, press):
    club.open(3)
    names = list(club.ids)[: len(SCREENS)]
    for name in names:
        fine(club, window, name)
    for screen, name in zip(SCREENS, reversed(names), strict=True):
        window.hub.go(screen)
        assert f"Undo (Ctrl+Z): {name} fined" in window.undo_bar.undo.text()
        keys(window, press)
        assert window.message.text().startswith(f"Undone: {name} fined ₹100"), screen
    assert [due(club, name) for name in names] == [0] * len(names)


def test_while_a_name_is_being_typed_it_undoes_only_the_typing(club, window):
    fine(club, window, "Asha")
    keys(window, "Hem", "<Ctrl+Z>")
    assert (window.showing.search.text(), due(club, "Asha")) == ("", 100_00)
    keys(window, "<Ctrl+Z>")
    assert due(club, "Asha") == 0


def test_a_slip_that_is_no_longer_fresh_needs_a_reason(club, window):
    fine(club, window, "Asha")
    club.clock.advance(minutes=31)
    keys(window, "<Ctrl+Z>")
    assert "19:00, Test desk: Asha fined" in text(dialog(window))
    keys(window, "It was Bharat", "<Return>")
    assert due(club, "Asha") == 0


def test_an_older_action_is_found_by_a_name_and_undone_alone(club, window):
    for name in ("Asha", "Bharat", "Chitra"):
        fine(club, window, name)
    keys(window, "<F8>", "bharat fined", "<Return>")
    assert [due(club, name) for name in ("Asha", "Bharat", "Chitra")] == [100_00, 0, 100_00]
    keys(window, "<F8>", "undone")
    assert cells(dialog(window).listing)[0][2].startswith("UNDONE: Bharat fined")


@pytest.mark.on_both
def test_the_list_names_what_stands_in_the_way(club, window):
    table = club.open(3)
    club.deal(table)
    club.deal(table)
    club.desk.do(sittings.close_table, table)
    keys(window, "<F8>", "deal 1", "<Return>")
    listed = cells(dialog(window).findChild(Listing))
    assert [line[2][:15] for line in listed] == [
        "Table 1 is clos",
        "Table 1: deal 2",
        "Table 1: deal 1",
    ]
    keys(window, "<Return>")
    assert not club.room.sittings


def test_a_split_is_undone_with_the_payments_of_those_who_moved(club, window):
    table = club.open(7)
    club.queue("Imran")
    club.deal(table)
    club.deal(table)
    room, movers = club.room, tuple(club[name] for name in ("Farida", "Gopal", "Hema"))
    club.desk.do(sittings.split_table, table, 2, (*movers, club["Imran"]))
    club.desk.do(kitty.settle_with_kitty, table, movers, ALL_PAID)
    club.deal(club.open(["Om", "Priya", "Ravi"], game="club-13"))
    assert club.balance(accounts.kitty(table))
    keys(window, "<F8>", "has split", "<Return>")
    click(dialog(window), "Undo these 2")
    assert window.message.text().startswith("Undone, with the actions that depended on it: Table 1")
    assert club.room.queue == room.queue
    assert club.room.sitting(table) == room.sitting(table)
    assert club.balance(accounts.kitty(table)) == 0
    assert [sitting.deals for sitting in club.room.sittings] == [2, 1]


def test_straight_after_clearing_a_typed_deal_it_brings_that_back(club, window):
    table = club.open(3)
    club.deal(table)
    window.hub.go("score")
    keys(window, "W", "<Return>", "40", "<Return>", "<F5>", "<Ctrl+Z>", "7", "<Return>")
    assert club.points(table) == {"Asha": 20 + 47, "Bharat": -50, "Chitra": -17}


@pytest.mark.on_both
def test_a_second_press_of_the_fine_key_is_queried(club, window):
    club.open(3)
    window.hub.announce()
    keys(window, "asha", "<F11>", "<Escape>", "asha", "<F11>", "<Return>")
    assert "Is this a second offence?" in text(dialog(window))
    assert due(club, "Asha") == 100_00
    keys(window, "<Alt+Y>")
    assert due(club, "Asha") == 200_00
