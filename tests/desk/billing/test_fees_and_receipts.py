"""The club's own money: fees, fines, cases, receipts and the day's close."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import drawer, member_dues, receipts
from rummyclub.desk.core import lookups, people
from rummyclub.desk.days import day_close
from rummyclub.desk.days.clock import accept_clock
from rummyclub.desk.discipline import cases, fines, orders, proceedings
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.play import disputes
from rummyclub.desk.play.disputes import Outcome
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.rules.procedure import Decision
from rummyclub.store import tables
from tests.desk.ledgers import due, held, ledger, overrides, rows

ASHA, BHARAT = 1, 2


def charge(club, **fees):
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), **fees))


def at(club, *moment):
    club.clock.now = int(datetime(2026, *moment).timestamp())
    club.desk.do(accept_clock)


def drop_in(club, person=ASHA, **arrival):
    person = club.desk.do(door.check_in, Arrival(person, **arrival)).id
    club.desk.do(door.check_out, person)
    return person


def today(club):
    return club.desk.read(lambda view: view.day)


def test_g24_a_daily_card_fee_is_once_in_a_club_day_which_ends_at_five(club):
    charge(club, card_fee=50_00)
    owed = []
    for moment in ((3, 14, 19), (3, 15, 4, 59), (3, 15, 5)):
        at(club, *moment)
        drop_in(club)
        owed.append(due(club, "Asha"))
    assert owed == [50_00, 50_00, 100_00]


@pytest.mark.on_both
def test_g24_a_monthly_card_fee_is_once_a_month_but_a_guest_pays_each_day(club):
    charge(club, card_fee=500_00, card_fee_period="monthly", guest_fee=30_00)
    guest = drop_in(club, 0, guest_name="Vimal", host=BHARAT)
    for moment in ((3, 15, 19), (3, 31, 19), (4, 1, 19)):
        at(club, *moment)
        drop_in(club)
        drop_in(club, guest, host=BHARAT)
    assert (due(club, "Asha"), due(club, "Bharat")) == (1000_00, 120_00)
    club.desk.do(people.save_person, people.Person("Vimal", "99", id=guest))
    drop_in(club, guest)
    assert club.balance(accounts.member(guest)) == -500_00


def test_a_fee_is_paid_in_cash_by_upi_with_its_reference_or_on_account(club):
    charge(club, card_fee=50_00)
    with pytest.raises(BadInput, match="UPI reference"):
        drop_in(club, method="upi")
    drop_in(club, method="upi", reference="4411")
    drop_in(club, BHARAT, method="cash")
    drop_in(club, 3, method="account")
    assert ledger(club) == {
        accounts.UPI.key: -50_00,
        accounts.CASH.key: -50_00,
        accounts.member(3).key: -50_00,
        accounts.INCOME["card fee"].key: 150_00,
    }


def test_receipts_are_numbered_afresh_from_the_first_club_day_of_april(club):
    said = []
    for moment in ((3, 31, 20), (4, 1, 1), (4, 1, 5), (4, 2, 9)):
        at(club, *moment)
        said.append(club.desk.do(receipts.take_payment, ASHA, 10_00, "cash").summary[-13:-1])
    assert said == ["2025-26/0001", "2025-26/0002", "2026-27/0001", "2026-27/0002"]


def test_g1_g2_each_offence_is_100_rupees_and_g28_a_guests_goes_to_the_host(club):
    with pytest.raises(BadInput, match="host"):
        drop_in(club, 0, guest_name="Vimal")
    guest = drop_in(club, 0, guest_name="Vimal", host=BHARAT)
    with pytest.raises(Refusal, match="Rule G28"):
        drop_in(club, 0, guest_name="Uma", host=guest)
    for person, clause in ((ASHA, "G1"), (ASHA, "G2"), (ASHA, "G2"), (guest, "G1")):
        club.desk.do(fines.fine, person, clause)
    club.desk.do(cases.complain, guest, "G23", "Stood behind Asha")
    assert (due(club, "Asha"), due(club, "Bharat")) == (300_00, 100_00)
    assert [(case.person, case.guest) for case in rows(club, tables.case_file)] == [(BHARAT, guest)]


def test_a_fine_is_waived_once_with_a_reason_and_if_paid_can_be_refunded(club):
    fine, committee = club.desk.do(fines.fine, ASHA, "G1").id, club.desk.because
    club.desk.do(receipts.take_payment, ASHA, 60_00, "cash")
    assert due(club, "Asha") == 40_00
    with pytest.raises(BadInput, match="Give the reason"):
        club.desk.do(fines.waive_fine, fine)
    committee("A doctor on call").do(fines.waive_fine, fine)
    with pytest.raises(Refusal, match="already been waived"):
        committee("Again").do(fines.waive_fine, fine)
    with pytest.raises(Refusal, match="₹60 in credit"):
        committee("Waived").do(receipts.refund, ASHA, 60_01, "cash")
    committee("Waived").do(receipts.refund, ASHA, 60_00, "cash")
    assert ledger(club) == {accounts.INCOME["fine"].key: 100_00, accounts.WAIVED.key: -100_00}


@pytest.mark.on_both
def test_a_void_receipt_keeps_its_number_and_dues_can_be_written_off(club):
    club.desk.do(fines.fine, ASHA, "G1")
    receipt, committee = club.desk.do(receipts.take_payment, ASHA, 70_00, "cash"), club.desk.because
    voiding = committee("Wrong member").do(receipts.void_receipt, receipt.id)
    for again in (receipt, voiding):
        with pytest.raises(Refusal, match="already void"):
            committee("Again").do(receipts.void_receipt, again.id)
    assert [(r.number, r.paise) for r in rows(club, tables.receipt)] == [(1, 70_00), (2, -70_00)]
    with pytest.raises(Refusal, match="owes the club ₹100"):
        committee("Moved away").do(member_dues.write_off, ASHA, 100_01)
    committee("Moved away").do(member_dues.write_off, ASHA, 100_00)
    assert (due(club, "Asha"), held(club, accounts.CASH)) == (0, 0)


@pytest.mark.on_both
def test_g30_a_case_runs_through_a_reply_to_a_final_decision(club):
    case = club.desk.do(cases.complain, ASHA, "G11", "Seen with a card in her lap").id
    club.desk.because("Admitted").do(proceedings.record_reply, case, "It fell")
    with pytest.raises(Refusal, match="holds no disputed deal"):
        club.desk.because("Heard").do(disputes.decide_dispute, case, Outcome.STANDS)
    club.desk.because("Admitted").do(orders.decide_case, case, Decision("fine", "Proved", 500_00))
    with pytest.raises(Refusal, match="final unless it is reviewed"):
        club.desk.because("Admitted").do(orders.decide_case, case, Decision("dismissal"))
    assert [step.kind for step in rows(club, tables.case_step)] == [
        "no notice",
        "reply",
        "no hearing",
        "fine",
    ]
    assert due(club, "Asha") == 500_00


def test_a_suspension_bars_seating_from_its_first_day_to_its_last(club):
    table, case = club.open(["Om", "Priya", "Ravi"]), club.desk.do(cases.complain, ASHA, "G3", "x")
    first, last = date(2026, 3, 15), date(2026, 3, 16)
    with pytest.raises(BadInput, match="not before it"):
        club.desk.because("Admitted").do(
            orders.decide_case, case.id, Decision("suspension", "Proved", 0, last, first)
        )
    club.desk.because("Admitted").do(
        orders.decide_case, case.id, Decision("suspension", "Proved", 0, first, last)
    )
    barred = []
    for day in (14, 15, 16, 17):
        at(club, 3, day, 20)
        barred.append(bool(club.desk.objection(players.seat, [Arrival(ASHA)], table)))
    assert barred == [False, True, True, False]


def test_a_sitting_from_22_00_to_01_30_is_one_club_day(club):
    at(club, 3, 14, 22)
    table = club.open(3)
    at(club, 3, 15, 1, 30)
    club.deal(table)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    club.desk.do(day_close.close_day, 0)
    assert {action.club_day for action in rows(club, tables.action)} == {"2026-03-14"}
    assert today(club) == date(2026, 3, 15)
    with pytest.raises(Refusal, match="closed already"):
        club.desk.do(day_close.close_day, 0)


def test_day_close_lists_what_is_open_and_says_by_how_much_the_cash_is_out(club):
    club.desk.do(drawer.add_float, 1000_00)
    club.desk.do(receipts.take_payment, ASHA, 250_00, "cash")
    club.desk.do(receipts.take_payment, ASHA, 99_00, "upi", "4411")
    club.desk.because("Tea").do(drawer.pay_out, 40_00)
    with pytest.raises(Refusal, match="holds ₹1,210"):
        club.desk.do(drawer.bank_cash, 1210_01)
    club.desk.do(drawer.bank_cash, 700_00)
    club.open(3)
    club.queue("Om", "club-27")
    state = club.desk.ask(day_close.day_state)
    assert (state.expected, state.open_tables, state.waiting) == (510_00, ("Table 1",), 1)
    with pytest.raises(Refusal, match="1 table still in play"):
        club.desk.do(day_close.close_day, 507_50)
    assert "₹2.50 short" in club.desk.because("Late").do(day_close.close_day, 507_50).summary
    state = club.desk.ask(day_close.day_state)
    assert (state.expected, state.waiting, state.in_room, overrides(club)) == (507_50, 0, 3, [""])
    assert (state.day, club.balance(accounts.OVER_SHORT)) == (date(2026, 3, 15), -2_50)


def test_last_night_can_be_closed_next_morning_without_locking_today(club):
    night = date(2026, 3, 14)
    club.desk.do(drawer.add_float, 500_00)
    club.clock.advance(minutes=15 * 60)
    assert club.desk.ask(day_close.day_state).day == night
    assert club.desk.do(day_close.close_day, 490_00).summary.startswith("14/03/2026 is closed")
    assert club.record(club.open(4)).day == date(2026, 3, 15)
    assert club.desk.ask(day_close.day_state).day == date(2026, 3, 15)


def test_a_late_close_invents_no_leaving_time_for_last_nights_visits(club):
    club.desk.do(door.check_in, Arrival(ASHA))
    at(club, 3, 15, 10)
    club.desk.do(day_close.close_day, 0)
    club.desk.do(door.check_in, Arrival(BHARAT))
    at(club, 3, 15, 23)
    club.desk.do(day_close.close_day, 0)
    left = [(visit.status, visit.left_at) for visit in rows(club, tables.visit)]
    assert left == [("closed", None), ("closed", club.clock())]


def test_the_queue_and_its_split_lapse_when_an_unclosed_day_ends(club):
    table = club.open(7)
    club.queue("Om")
    club.queue("Ravi", "club-27")
    at(club, 3, 15, 4, 59)
    assert club.named(club.room.waiting) == ["Om", "Ravi"]
    at(club, 3, 15, 5)
    assert (club.room.waiting, club.room.sitting(table).wait_from) == ((), None)
    at(club, 3, 15, 19)
    club.desk.do(door.check_in, Arrival(club["Ravi"]))
    evening = club.open(["Jaya", "Kiran", "Lata"], "club-27")
    assert club.named(club.room.sitting(evening).people) == ["Jaya", "Kiran", "Lata"]
    club.queue("Priya", "club-13")
    assert club.named(club.room.waiting) == ["Priya"]
    assert club.room.sitting(table).wait_from is None
