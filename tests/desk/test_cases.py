"""A case from its complaint to its review. The club opens on 14 March 2026."""

from dataclasses import replace
from datetime import date

import pytest

from rummyclub.desk.billing import receipts
from rummyclub.desk.core.callers import ATTENDANT, Caller
from rummyclub.desk.core.seat_guard import suspended_until
from rummyclub.desk.discipline import cases, fines, orders, proceedings, registers
from rummyclub.desk.floor import door, overview, players
from rummyclub.desk.members import member_history
from rummyclub.desk.members.merging import merge_people
from rummyclub.desk.mending import recent
from rummyclub.desk.mending.undo import Blocked, undo
from rummyclub.desk.records import audit
from rummyclub.desk.records.verify import verify
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Method
from rummyclub.rules.procedure import Decision, Stage, StepKind, skipped, waiting_for
from tests.desk.billing.billing import bill_month
from tests.desk.billing.test_bills import APRIL, MARCH, issued, register_for_gst
from tests.desk.reports import printed

ASHA, BHARAT, CHITRA = 1, 2, 3
DUE = date(2026, 3, 21)


def fine_of(rupees):
    return Decision(StepKind.FINE, "Proved", rupees * 100)


def decided(club, person, order):
    case = club.desk.do(cases.complain, person, "G11", "Marked cards").id
    club.desk.because("Admitted").do(orders.decide_case, case, order)
    return case


def test_a_case_waits_for_the_step_after_the_furthest_that_it_has_reached():
    notice, reply = Decision(StepKind.NOTICE, last_day=DUE), Decision(StepKind.REPLY)
    late, longer = date(2026, 3, 23), replace(notice, last_day=date(2026, 3, 30))
    assert waiting_for([], DUE) == ("Notice", False)
    assert waiting_for([notice], DUE) == ("Reply, by 21/03/2026", False)
    assert waiting_for([notice], late) == ("Reply, 2 days overdue", True)
    assert waiting_for([notice, longer], late) == ("Reply, by 30/03/2026", False)
    assert waiting_for([reply], late) == waiting_for([reply, notice], late) == ("Hearing", False)
    assert waiting_for([Decision(StepKind.NO_HEARING)], late) == ("Order", False)
    assert skipped([notice], Stage.ORDER) == [Stage.REPLY, Stage.HEARING]


@pytest.mark.on_both
def test_a_guests_case_is_served_on_the_host_and_kept_from_other_staff(club):
    do, ask = club.desk.do, club.desk.ask
    guest = do(door.check_in, door.Arrival(guest_name="Zubin", host=ASHA)).id
    case = do(cases.complain, guest, "G11", "Marked <b>cards").id
    with pytest.raises(BadInput, match="before today"):
        do(proceedings.give_notice, case, date(2026, 3, 13))
    do(proceedings.give_notice, case, DUE)
    with pytest.raises(BadInput, match="passing over these steps: Reply, Hearing"):
        do(orders.decide_case, case, fine_of(500))
    club.desk.because("Silent").do(proceedings.pass_over, case, Stage.REPLY)
    do(proceedings.record_hearing, case, "Nobody")
    do(orders.decide_case, case, fine_of(500))
    do(proceedings.record_hearing, case, "The secretary", "Denied")
    do(orders.review_order, case, Decision(StepKind.WARNING, "Doubtful"))
    do(undo, club.desk.latest())
    do(orders.review_order, case, fine_of(200))
    notice, order, file = (
        printed.text(club, f"case-{paper}", case=case) for paper in ("notice", "order", "file")
    )
    charge = ("Test Club", "Asha (0001)", "Zubin", "Marked <b>cards", "Anyone caught", "G28")
    assert not printed.missing(notice, *charge, "21 March 2026")
    assert not printed.missing(
        order, *charge, "Silent", "The secretary", "₹500", "is: Fine of ₹200"
    )
    assert not printed.missing(file, *charge, "Nobody", "Fine of ₹500 (since reviewed)")
    assert "Nobody" not in order
    assert ask(registers.other_matters, case) == []

    club.sign_in(Caller("Door", frozenset({ATTENDANT})))
    ask = club.desk.ask
    seen = [ask(audit.trail), ask(recent.recent_actions), ask(registers.recent_fines, 1)]
    seen += [printed.csv_rows(club, name) for name in ("cases-and-overrides", "day-settlement")]
    for secret in ("cheating", "G11", "Marked", "Silent", "Warning", "Proved", "Denied"):
        assert secret not in str(seen)
        assert not ask(audit.trail, secret).entries
    assert ask(registers.decided_cases) == ask(member_history.cases, ASHA) == []
    with pytest.raises(NotAllowed):
        printed.text(club, "case-file", case=case)
    club.desk.do(cases.complain, BHARAT, "G3", "Noise")
    assert "Complaint against Bharat" in ask(recent.recent_actions)[0].summary


def test_a_review_puts_right_a_fine_that_was_waived_or_paid_billed_and_merged(club):
    do = club.desk.do
    register_for_gst(club)
    waived = decided(club, CHITRA, fine_of(500))
    club.desk.because("Hardship").do(fines.waive_fine, club.desk.latest())
    waiver = club.desk.latest()
    for rupees, owed in ((500, 0), (100, 118_00)):
        do(orders.review_order, waived, fine_of(rupees))
        assert club.balance(accounts.member(CHITRA)) == -owed
    with pytest.raises(Blocked):
        do(undo, waiver)
    do(orders.review_order, waived, Decision(StepKind.DISMISSAL, "Not proved"))
    paid = decided(club, BHARAT, fine_of(500))
    do(receipts.take_payment, BHARAT, 590_00, Method.CASH)
    club.days_later(20)
    bill_month(club.desk, MARCH)
    club.desk.because("One person").do(merge_people, BHARAT, ASHA)
    do(orders.review_order, paid, fine_of(200))
    assert club.balance(accounts.member(ASHA)) == 590_00 - 236_00
    club.days_later(30)
    bill_month(club.desk, APRIL)
    credit_note, bill = issued(club, APRIL)
    assert (credit_note[3], bill[-1]) == ([-590], -354)


def test_a_suspension_begins_by_itself_and_the_floor_says_who_must_go(club):
    def notices():
        found = club.desk.ask(overview.floor).notices
        return [one.text for one in found if one.kind == "suspended"]

    table, order = club.open(4), Decision(StepKind.SUSPENSION, "Proved", 0, date(2026, 3, 15), DUE)
    club.deal(table, Asha="W", Bharat=10, Chitra=20, Dinesh=10)
    case = decided(club, ASHA, order)
    assert notices() == []
    club.days_later(1)
    club.queue("Om", stake=100)
    decided(club, club["Om"], order)
    assert sorted(notices()) == [
        "Om is suspended until 21/03/2026, and must leave the queue.",
        "Table 1: Asha is suspended until 21/03/2026, and must leave the table.",
    ]
    club.desk.do(players.leave, ASHA)
    with pytest.raises(Refusal, match="suspended until 21/03/2026"):
        club.seat("Asha", table)
    club.desk.do(orders.review_order, case, replace(order, last_day=order.first_day))
    assert club.desk.read(suspended_until, ASHA) == order.first_day
    club.days_later(1)
    assert club.desk.read(suspended_until, ASHA) is None
    assert verify(club.desk).problems == ()
