"""The three amending forms, through real keys."""

import pytest

from rummyclub.desk.core import people
from rummyclub.ui.mending import forms
from tests.desk.ledgers import on_sheet
from tests.ui.driving import cells, control, dialog, keys, settle, text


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


def test_a_new_stake_shows_each_players_change_before_it_is_saved(window, club):
    club.deal(sitting := club.open(7, stake=100))
    form = opened(window, forms.open_terms, sitting)
    assert form.focusWidget().accessibleName() == "Stake"
    keys(window, "<Down>")
    assert cells(control(window, "What changes"))[0] == ["Asha", "50", "+₹50", "+₹100", "+₹50"]
    assert on_sheet(club, sitting, "Asha") == 5000
    keys(window, "<Return>")
    assert on_sheet(club, sitting, "Asha") == 10000
