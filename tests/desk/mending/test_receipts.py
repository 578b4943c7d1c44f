"""A remedy takes the receipt that belongs to the slip, and not another of the same amount."""

import pytest

from rummyclub.desk.admin import tariff
from rummyclub.desk.billing import charges, receipts
from rummyclub.desk.floor import door, players
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending.admissions import cancel_admission
from rummyclub.desk.mending.exchanges import exchange_player
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.mending.visits import paid_at_the_door
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod, Method
from rummyclub.money.prices import ChargeItem
from tests.desk.ledgers import due, held
from tests.desk.mending.slips import guest, take_back


def exchange(club, wrong, right):
    club.desk.do(exchange_player, club[wrong], Arrival(club[right]))


def test_undoing_a_payment_takes_back_its_own_receipt_after_both_were_issued_again(slipped):
    club = slipped
    club.desk.do(door.check_in, club.paying("Om"))
    club.desk.do(receipts.take_payment, club["Om"], 50_00, Method.UPI, "412345678901")
    by_upi = club.desk.latest()
    exchange(club, "Om", "Ravi")
    take_back(club)
    club.desk.do(undo, by_upi)
    assert (held(club, accounts.CASH), held(club, accounts.TILLS[Method.UPI])) == (50_00, 0)


def test_a_paid_charge_moves_with_its_receipt_after_an_exchange_was_undone(slipped):
    club = slipped
    club.desk.do(tariff.save_item, ChargeItem(0, "Cards", 90_00))
    club.desk.do(door.check_in, club.paying("Om"))
    club.desk.do(charges.post_charge, club["Om"], 1, 1, FeeMethod.CASH)
    exchange(club, "Om", "Priya")
    take_back(club)
    exchange(club, "Om", "Ravi")
    assert (due(club, "Om"), due(club, "Ravi"), held(club, accounts.CASH)) == (0, 0, 140_00)


def test_a_payment_stays_with_its_own_visit_when_its_voiding_is_undone(slipped):
    club = slipped
    paid = club.desk.do(receipts.take_payment, club["Om"], 700_00, Method.CASH).id
    club.clock.advance(minutes=60)
    club.desk.do(door.check_in, club.paying("Om"))
    club.desk.because("A slip").do(receipts.void_receipt, paid)
    take_back(club)
    exchange(club, "Om", "Ravi")
    assert (due(club, "Om"), due(club, "Ravi")) == (-700_00, 0)


def test_nothing_is_handed_back_for_a_fee_on_account_when_another_was_issued_again(slipped):
    club = slipped
    owing = club.desk.do(door.check_in, Arrival(guest_name="Yash", host=club["Om"])).id
    guest(club, "Zoe", "Om")
    club.desk.do(cancel_admission, club["Zoe"])
    take_back(club)
    assert "Hand back" not in club.desk.do(cancel_admission, owing).summary
    assert (due(club, "Om"), held(club, accounts.CASH)) == (0, 80_00)


@pytest.mark.parametrize(
    ("method", "shown"), [(FeeMethod.ACCOUNT, None), (FeeMethod.UPI, Method.UPI)]
)
def test_of_two_guests_seated_together_each_has_their_own_receipt(slipped, method, shown):
    club, host = slipped, slipped["Asha"]
    party = [
        Arrival(guest_name="Zoe", host=host, method=FeeMethod.CASH),
        Arrival(guest_name="Yash", host=host, method=method, reference="412345678901"),
    ]
    table = club.open(3)
    club.desk.do(players.seat, party, table)
    yash = max(club.room.sitting(table).people)
    paid = club.desk.ask(paid_at_the_door, yash)
    club.desk.do(cancel_admission, yash)
    assert (held(club, accounts.CASH), held(club, accounts.TILLS[Method.UPI])) == (230_00, 0)
    assert (due(club, "Asha"), paid and paid.method) == (0, shown)
