import pytest

from rummyclub.desk.billing import drawer, receipts
from rummyclub.desk.days import day_close
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.play import kitty
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.money.settlement import Payment
from tests.club import Club


@pytest.fixture
def paying(location):
    """A club whose card fee is ₹50 and guest fee ₹80, both on account."""
    made = Club(location, card_fee=50_00, guest_fee=80_00)
    yield made
    made.desk.close()


@pytest.fixture
def evening(paying):
    """14 March 2026, from 19:00 to 01:00, at ₹2 a point. Each player buys ₹100 of counters.

              Asha  Bharat  Chitra  Dinesh
    deal 1    +100     -30     -10     -60
    deal 2     -20     +45     -15     -10   with Chitra's advice: 10 from her to each
               +10     +10     -30     +10
    points     +90     +25     -55     -60

    Asha leaves with ₹280 of the kitty's ₹400, and hands it to Bharat ₹20 short. At the close
    he is due ₹150: ₹100 from the kitty, and ₹20 each from Asha and Dinesh and ₹10 from Chitra.
    Dinesh pays only ₹5.
    """
    club, do = paying, paying.desk.do
    do(drawer.add_float, 500_00)
    table = club.table = club.open(4)
    do(kitty.buy_counters, table, (1, 2, 3, 4), 100_00)
    guest = do(door.check_in, Arrival(guest_name="Zoya", host=club["Asha"], method="cash")).id
    do(fines.fine, guest, "G2")
    club.first_deal = club.deal(table, Asha="W", Bharat="P", Chitra=10, Dinesh="DP")
    club.deal(table, Asha=20, Bharat="W", Chitra="15 ADV", Dinesh=10)
    club.clock.advance(minutes=60)
    club.desk.because("A train to catch").do(
        players.leave, club["Asha"], players.Departure(paid=ALL_PAID)
    )
    club.count = do(kitty.count_kitty, table, 100_00, 120_00).id
    do(receipts.take_payment, club["Bharat"], 30_00, "upi", "00412")
    club.clock.advance(minutes=300)
    paid = {one: one.paise for one in club.desk.rehearse(sittings.closing_payments, table)}
    do(sittings.close_table, table, paid | {Payment(club["Dinesh"], club["Bharat"], 20_00): 5_00})
    do(drawer.bank_cash, 200_00)
    do(day_close.close_day, 375_00)
    return club
