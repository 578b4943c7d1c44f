import pytest

from rummyclub.desk.billing import drawer, member_dues
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import kitty
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.settlement import Payment
from rummyclub.scoring.game import KITTY
from tests.desk.ledgers import called_away, debts, due, held, ledger, on_sheet

ASHA, BHARAT, CHITRA, DINESH = EVERYONE = (1, 2, 3, 4)


@pytest.fixture
def table(club):
    """Each has bought ₹100 of counters. Then Dinesh won ₹500: 20, 60 and 420 from the others."""
    table = club.open(4)
    club.desk.do(kitty.buy_counters, table, EVERYONE, 100_00)
    club.deal(table, Asha=10, Bharat=30, Chitra=210, Dinesh="W")
    return table


def test_counters_are_returned_only_as_far_as_the_player_and_the_kitty_hold_them(club, table):
    with pytest.raises(Refusal, match="Asha holds ₹80"):
        club.desk.do(kitty.return_counters, table, ASHA, 80_01)
    club.desk.do(kitty.return_counters, table, ASHA, 80_00)
    with pytest.raises(Refusal, match="holds only ₹320"):
        club.desk.do(kitty.return_counters, table, DINESH, 320_01)
    for people, paise in (((ASHA,), 0), ((), 100)):
        with pytest.raises(BadInput):
            club.desk.do(kitty.buy_counters, table, people, paise)
    with pytest.raises(Refusal, match="Ravi has not played"):
        club.desk.do(kitty.buy_counters, table, (club["Ravi"],), 100)
    club.desk.do(kitty.buy_counters, table, (ASHA, ASHA), 5_00)
    assert (on_sheet(club, table, "Asha"), held(club, accounts.kitty(table))) == (5_00, 325_00)


def test_a_leaver_is_paid_in_part_when_the_kitty_is_short_and_the_rest_later(club, table):
    said = called_away(club, "Dinesh")
    assert "takes ₹400 from the kitty. Dinesh is still owed ₹200" in said
    chitras = Payment(CHITRA, KITTY, 320_00)
    with pytest.raises(BadInput, match="between nothing and all"):
        called_away(club, "Chitra", paid={chitras: -1})
    assert "Chitra still owes ₹70" in called_away(club, "Chitra", paid={chitras: 250_00})
    club.desk.do(kitty.settle_with_kitty, table, (DINESH,), ALL_PAID)
    assert (on_sheet(club, table, "Dinesh"), held(club, accounts.kitty(table))) == (0, 50_00)


def test_closing_leaves_the_kitty_at_zero_and_carries_what_is_unpaid_by_name(club, table):
    payments = club.desk.rehearse(sittings.closing_payments, table)
    assert len(payments) == 4
    (chitras,) = (p for p in payments if p.payer == CHITRA and p.payee == DINESH)
    with pytest.raises(BadInput, match="has just changed"):
        club.desk.do(sittings.close_table, table, {Payment(KITTY, CHITRA, 1): 1})
    paid = {payment: payment.paise for payment in payments}
    with pytest.raises(BadInput, match="between nothing and all"):
        club.desk.do(sittings.close_table, table, paid | {chitras: chitras.paise + 1})
    club.desk.do(sittings.close_table, table, paid | {chitras: chitras.paise - 150_00})
    assert (debts(club), len(ledger(club))) == ({("Chitra", "Dinesh"): 150_00}, 2)

    with pytest.raises(Refusal, match=r"Chitra owes Dinesh ₹150, not ₹150\.01"):
        club.desk.do(member_dues.pay_debt, CHITRA, DINESH, 150_01)
    assert (
        "₹0.50 is still owed" in club.desk.do(member_dues.pay_debt, CHITRA, DINESH, 149_50).summary
    )
    club.desk.do(member_dues.pay_debt, CHITRA, DINESH, 50)
    assert ledger(club) == {}


@pytest.mark.on_both
def test_x9_the_outgoing_master_settles_first_and_bears_a_shortage(club, table):
    assert "Asha takes ₹80" in called_away(club, "Asha")
    assert "goes to Chitra" in club.desk.do(kitty.decline_kitty, table).summary
    said = club.desk.do(kitty.count_kitty, table, 300_00, 325_00).summary
    assert "₹20 short. That is Asha's. The counters are ₹5 over. Chitra now holds it." in said
    assert (on_sheet(club, table, "Asha"), held(club, accounts.kitty(table))) == (-20_00, 300_00)
    club.deal(table, Bharat="W", Chitra=0, Dinesh=5)
    club.desk.do(kitty.count_kitty, table, 299_00)
    assert on_sheet(club, table, "Chitra") == -321_00


def test_the_committee_may_have_the_club_bear_a_shortage(club, table):
    with pytest.raises(BadInput, match="Give the reason"):
        club.desk.do(kitty.count_kitty, table, 390_00, club_bears=True)
    club.desk.because("Torn note").do(kitty.count_kitty, table, 390_00, club_bears=True)
    assert (on_sheet(club, table, "Asha"), club.balance(accounts.OVER_SHORT)) == (80_00, -10_00)
    club.desk.do(drawer.add_float, 50_00)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    assert (held(club, accounts.CASH), club.balance(accounts.TABLES)) == (40_00, 0)


def test_the_clubs_share_that_is_not_handed_over_goes_on_the_members_account(club):
    table = club.open(3, "rapid-show", 100)
    club.deal(table, Asha="W", Bharat="P LC", Chitra=0)
    payments = club.desk.rehearse(sittings.closing_payments, table)
    club.desk.do(sittings.close_table, table, dict.fromkeys(payments, 0))
    assert (debts(club), due(club, "Bharat")) == ({("Bharat", "Asha"): 50_00}, 5_00)
    assert (held(club, accounts.CASH), club.balance(accounts.TABLES)) == (0, 0)
