import pytest

from rummyclub.desk.floor import door
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending.admissions import HasPlayed, cancel_admission
from rummyclub.desk.play import deals, kitty
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod
from tests.desk.ledgers import due, held
from tests.desk.mending.slips import guest, state, take_back


def cancel(club, name):
    return club.desk.do(cancel_admission, club[name])


def test_a_cancelled_admission_leaves_the_evening_as_if_it_had_never_been(slipped, clean):
    for club in (slipped, clean):
        first = club.open(["Asha", "Bharat", "Chitra", *(["Ravi"] if club is slipped else [])])
        if club is slipped:
            club.queue("Om", "club-27")
        club.deal(club.open(["Dinesh", "Farida", "Gopal"], stake=100))
    said = cancel(slipped, "Ravi").summary
    assert "is void" in said
    assert "Hand back ₹50 in cash." in said
    cancel(slipped, "Om")
    for club in (slipped, clean):
        club.deal(first)
    assert state(slipped) == state(clean)


def test_one_who_only_sat_out_loses_their_column(slipped):
    sitting = slipped.open(6)
    slipped.seat("Ravi", sitting)
    slipped.deal(sitting)
    cancel(slipped, "Ravi")
    record = slipped.record(sitting)
    assert slipped["Ravi"] not in {*record.sitting.columns, *record.sheet.lines[0].event.entries}
    assert state(slipped)[2][0] == [(6, 0, 30000, 0)]


def test_a_guests_fee_comes_off_the_host_and_the_other_guests_stays(slipped):
    on_account = Arrival(guest_name="Zoe", host=slipped["Asha"], method=FeeMethod.ACCOUNT)
    slipped.ids["Zoe"] = slipped.desk.do(door.check_in, on_account).id
    guest(slipped, "Yusuf", "Asha")
    assert "back" not in cancel(slipped, "Zoe").summary
    assert (due(slipped, "Asha"), held(slipped, accounts.CASH)) == (0, 8000)


def test_an_entry_comes_back_out_of_a_pot_not_yet_played_for(slipped):
    sitting = slipped.open(3, "best-of-3", 100, prize={"entry": 10})
    for _ in range(3):
        slipped.deal(sitting)
    slipped.seat("Ravi", sitting)
    slipped.desk.do(deals.next_game, sitting)
    cancel(slipped, "Ravi")
    state(slipped)
    assert slipped.balance(accounts.pot(sitting)) == 3000


def test_cancelling_all_who_opened_a_table_frees_it(slipped):
    before = state(slipped)
    slipped.open(3)
    for name in ("Asha", "Bharat", "Chitra"):
        cancel(slipped, name)
    assert state(slipped)[:2] == before[:2]


def test_one_who_has_played_or_bought_counters_is_to_be_exchanged(slipped):
    sitting = slipped.open(3)
    slipped.deal(sitting)
    slipped.seat("Ravi", sitting)
    slipped.desk.do(kitty.buy_counters, sitting, (slipped["Ravi"],), 10000)
    for name, why in (("Bharat", "has played at Table 1"), ("Ravi", "has bought counters")):
        with pytest.raises(HasPlayed, match=f"{why}.*Put the right person in their place"):
            cancel(slipped, name)


def test_an_admission_of_a_day_that_has_ended_stands(slipped):
    slipped.open(3)
    slipped.days_later(1)
    with pytest.raises(Refusal, match="which has ended"):
        cancel(slipped, "Asha")


def test_a_cancellation_is_undone_and_can_be_made_again(slipped):
    sitting = slipped.open(6)
    slipped.seat("Ravi", sitting)
    slipped.deal(sitting)
    before = state(slipped)
    cancel(slipped, "Ravi")
    take_back(slipped)
    assert state(slipped) == before
    assert "Hand back ₹50 in cash." in cancel(slipped, "Ravi").summary
    assert held(slipped, accounts.CASH) == 6 * 5000
