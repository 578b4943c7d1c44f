"""Nothing is paid until someone says so, and what was said can be changed. Points are ₹2."""

from datetime import date

import pytest

from rummyclub.desk.billing import member_dues, receipts
from rummyclub.desk.core.callers import SCOREKEEPER, Caller
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import sittings
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import kitty, marking, settling
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.records.verify import verify
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.settlement import Payment
from rummyclub.scoring.game import CLUB, KITTY
from tests.desk.ledgers import called_away, debts, due, held, ledger, on_sheet
from tests.desk.reports.printed import csv_rows

ASHA, BHARAT, CHITRA, DINESH = EVERYONE = (1, 2, 3, 4)
SATURDAY, SUNDAY = date(2026, 3, 14), date(2026, 3, 15)


@pytest.fixture
def table(club):
    """Bharat has lost ₹20 to Asha, who holds the kitty, and Chitra ₹60."""
    table = club.open(4)
    club.deal(table, Asha="W", Bharat=10, Chitra=30, Dinesh=0)
    return table


@pytest.fixture
def thousand(club):
    """A kitty of ₹1,000, held by Asha."""
    table = club.open(4)
    club.desk.do(kitty.buy_counters, table, EVERYONE, 250_00)
    return table


def mark(club, table, payer, paise, payee=ASHA):
    made = club.desk.ask(settling.table_money, table).made
    (one,) = (one for one in made if one.payment[:2] == (payer, payee))
    return club.desk.do(marking.mark_payments, table, {one: paise}).summary


def test_the_desk_assumes_no_payment(club, table):
    assert "Chitra still owes ₹60" in called_away(club, "Chitra", paid=None)
    club.desk.do(sittings.close_table, table)
    assert debts(club) == {("Bharat", "Asha"): 20_00, ("Chitra", "Asha"): 60_00}


def test_a_winner_cannot_take_what_a_loser_has_not_paid_in(club, table):
    paid = {Payment(CHITRA, KITTY, 60_00): 0, Payment(KITTY, ASHA, 60_00): 60_00}
    with pytest.raises(Refusal, match="The kitty holds only ₹0"):
        club.desk.do(kitty.settle_with_kitty, table, (ASHA, CHITRA), paid)


def test_a_payment_is_marked_on_a_later_day_and_the_sealed_day_stands(club, table):
    club.desk.do(sittings.close_table, table, ALL_PAID)
    club.desk.do(day_close.close_day, 0)
    club.clock.advance(24 * 60)
    sealed = csv_rows(club, "day-settlement", SATURDAY, SATURDAY)
    shown = club.desk.ask(settling.table_money, table).made[0]
    assert mark(club, table, CHITRA, 0) == "Chitra has not paid Asha ₹60, and owes it."
    with pytest.raises(BadInput, match="have changed"):
        club.desk.do(marking.mark_payments, table, {shown: 0})
    assert mark(club, table, CHITRA, 45_00) == "Chitra still owes Asha ₹15 of ₹60."
    assert debts(club) == {("Chitra", "Asha"): 15_00}
    assert csv_rows(club, "day-settlement", SATURDAY, SATURDAY) == sealed
    for report, day in (("day-settlement", SUNDAY), ("table-settlement", SATURDAY)):
        rows = csv_rows(club, report, day, day)
        assert [row for row in rows if {"Chitra", "Asha", "15.00"} <= set(row)], report
    mark(club, table, CHITRA, 60_00)
    assert (ledger(club), verify(club.desk).problems) == ({}, ())


@pytest.mark.on_both
def test_a_debt_that_was_paid_is_not_marked_paid_again(club, table):
    club.desk.do(sittings.close_table, table)
    club.desk.do(member_dues.pay_debt, CHITRA, ASHA, 50_00)
    with pytest.raises(Refusal, match="now owes ₹10, not ₹60"):
        mark(club, table, CHITRA, 60_00)


def test_the_clubs_share_moves_between_the_drawer_and_the_members_dues(club):
    table = club.open(3, "rapid-show", 100)
    club.deal(table, Asha="W", Bharat="P LC", Chitra=0)
    club.desk.do(sittings.close_table, table)
    mark(club, table, BHARAT, 5_00, CLUB)
    assert (held(club, accounts.CASH), due(club, "Bharat")) == (5_00, 0)
    mark(club, table, BHARAT, 0, CLUB)
    assert (held(club, accounts.CASH), due(club, "Bharat")) == (0, 5_00)
    assert club.balance(accounts.TABLES) == 0
    club.desk.do(receipts.take_payment, BHARAT, 5_00, "cash")
    with pytest.raises(Refusal, match="must not be recorded twice"):
        mark(club, table, BHARAT, 5_00, CLUB)


def test_a_leaver_who_did_not_pay_owes_it_and_the_master_is_not_short(club, table):
    called_away(club, "Chitra")
    club.desk.do(kitty.count_kitty, table, 0)
    assert on_sheet(club, table, "Asha") == 20_00
    with pytest.raises(Refusal, match="settled ₹60 with the kitty, not ₹61"):
        club.desk.do(marking.unmark_settlement, table, CHITRA, 61_00)
    club.desk.do(marking.unmark_settlement, table, CHITRA, 60_00)
    assert [on_sheet(club, table, name) for name in ("Asha", "Chitra")] == [80_00, -60_00]
    assert held(club, accounts.kitty(table)) == 0


def test_a_settlement_is_not_taken_back_twice_by_unmarking_and_undoing(club, thousand):
    called_away(club, "Chitra")
    left = club.desk.latest()
    club.desk.do(marking.unmark_settlement, thousand, CHITRA, 250_00)
    with pytest.raises(Refusal, match="must be undone first"):
        club.desk.do(undo, left)


def test_a_settlement_unmarked_after_the_close_is_a_debt_to_the_kitty_master(club, table):
    called_away(club, "Chitra")
    club.desk.do(sittings.close_table, table, ALL_PAID)
    club.desk.do(marking.unmark_settlement, table, CHITRA, 60_00)
    assert debts(club) == {("Chitra", "Asha"): 60_00}
    mark(club, table, CHITRA, 60_00, KITTY)
    assert ledger(club) == {}


def test_a_recount_replaces_the_count(club, thousand):
    before = ledger(club)
    for cash in (100_00, 10_000_00, 1000_00):
        club.desk.do(kitty.count_kitty, thousand, cash)
    assert ledger(club) == before
    rows = csv_rows(club, "day-settlement", SATURDAY, SATURDAY)
    assert not [row for row in rows if {"100.00", "10000.00"} & set(row)]


def test_a_count_stands_once_cash_has_moved(club, thousand):
    club.desk.do(kitty.count_kitty, thousand, 990_00)
    club.desk.do(kitty.buy_counters, thousand, (BHARAT,), 100_00)
    club.desk.do(kitty.count_kitty, thousand, 1100_00)
    assert (on_sheet(club, thousand, "Asha"), club.balance(accounts.OVER_SHORT)) == (240_00, 10_00)


def test_the_recount_of_a_handover_is_the_outgoing_masters(club, thousand):
    called_away(club, "Asha")
    club.desk.do(kitty.count_kitty, thousand, 75_00)
    club.desk.do(kitty.count_kitty, thousand, 740_00)
    assert [on_sheet(club, thousand, name) for name in ("Asha", "Bharat")] == [-10_00, 250_00]
    assert club.balance(accounts.OVER_SHORT) == 0


def test_only_the_committee_changes_who_bears_a_shortage(club, thousand):
    club.desk.because("Torn note").do(kitty.count_kitty, thousand, 990_00, club_bears=True)
    scorekeeper = club.desk.for_caller(Caller("Sam", frozenset({SCOREKEEPER})))
    for cash in (1010_00, 980_00):
        scorekeeper.do(kitty.count_kitty, thousand, cash, club_bears=False)
    assert (on_sheet(club, thousand, "Asha"), club.balance(accounts.OVER_SHORT)) == (250_00, -20_00)
    club.desk.do(kitty.count_kitty, thousand, 980_00, club_bears=False)
    assert (on_sheet(club, thousand, "Asha"), club.balance(accounts.OVER_SHORT)) == (230_00, 0)
