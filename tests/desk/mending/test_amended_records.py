"""What reports and undo make of a cancellation, an exchange or new terms."""

from dataclasses import replace

import pytest

from rummyclub.desk.core import lookups
from rummyclub.desk.discipline import registers
from rummyclub.desk.discipline.fines import fine, waive_fine
from rummyclub.desk.floor import sittings
from rummyclub.desk.mending.admissions import cancel_admission
from rummyclub.desk.mending.terms import Since
from rummyclub.desk.mending.undo import Blocked, undo
from rummyclub.desk.play import corrections, kitty
from rummyclub.desk.reports.catalogue import REPORTS
from tests.desk.ledgers import due
from tests.desk.mending.slips import positions, report, state
from tests.desk.mending.test_exchanges import evening, exchange
from tests.desk.mending.test_terms import amend


def as_printed(club, day):
    return replace(report(club, day=day), printed_at=None)


def test_the_wrong_people_are_in_no_report_but_for_their_void_receipts(slipped):
    first, _ = evening(slipped, "Om")
    slipped.seat("Priya", first)
    slipped.desk.do(cancel_admission, slipped["Priya"])
    slipped.desk.do(sittings.close_table, first)
    exchange(slipped, "Om", "Ravi")
    traces = set()
    for name in REPORTS.keys() - {"member-cards"}:
        made = report(slipped, name)
        rows = [row for one in (made, *made.parts) for rows in one.rows.values() for row in rows]
        facts = [(part.heading, part.facts, part.players) for part in made.parts]
        if any(wrong in str([rows, facts]) for wrong in ("Om", "Priya")):
            traces.add(name)
    accounts = {"member-statements", "bills", "journal", "trial-balance"}
    assert traces == {"day-settlement", "receipt", "cash-book", *accounts}
    day = report(slipped)
    assert "Om" not in str([day.parts, {**day.rows, "receipts": ()}])
    for part in report(slipped, "member-statements").parts:
        if part.heading.startswith(("Om", "Priya")):
            assert all(
                row[1].startswith(("Payment", "Receipt void")) for row in part.rows["account"]
            )


def test_fines_that_have_moved_are_listed_once_and_can_be_waived(slipped):
    slipped.deal(slipped.open(["Om", "Asha", "Bharat"]))
    for clause in ("G1", "G2"):
        slipped.desk.do(fine, slipped["Om"], clause)
    exchange(slipped, "Om", "Ravi")
    listed = slipped.desk.ask(registers.recent_fines, 1)
    assert [one.name for one in listed] == ["Ravi", "Ravi"]
    slipped.desk.because("First visit").do(waive_fine, listed[0].action)
    assert (due(slipped, "Om"), due(slipped, "Ravi")) == (0, 0)
    assert all(one.waived for one in slipped.desk.ask(registers.recent_fines, 1))


def test_counters_change_places_with_their_buyers(slipped):
    sitting = slipped.open(["Om", "Ravi", "Asha"])
    slipped.desk.do(kitty.buy_counters, sitting, (slipped["Om"],), 10000)
    exchange(slipped, "Om", "Ravi", also_here=True)
    bought = {one.name: one.bought for one in positions(slipped, sitting)[0]}
    assert bought == {"Ravi": 10000, "Om": 0, "Asha": 0}


@pytest.mark.parametrize("since", [Since.START, Since.NEXT_DEAL])
def test_a_sealed_day_prints_as_it_was_whatever_is_amended_later(slipped, since):
    sitting = slipped.open(["Om", "Asha", "Bharat"], stake=100)
    first = slipped.deal(sitting)
    exchange(slipped, "Om", "Ravi")
    day = slipped.desk.ask(lookups.open_day)
    slipped.days_later(1)
    sealed = as_printed(slipped, day)
    amend(slipped, sitting, "club-27", 200, since)
    (change,) = report(slipped, day=slipped.desk.ask(lookups.open_day)).parts
    assert change.rows["results"][:1] == ([("Ravi", 0, 2000)] if since == Since.START else [])
    line = slipped.line(Ravi="W", Asha="P", Bharat="10")
    slipped.desk.because("Misread").do(corrections.correct_deal, sitting, first, line)
    assert as_printed(slipped, day) == sealed


def test_a_recount_after_an_exchange_still_replaces_the_count(slipped):
    sitting = slipped.open(["Om", "Asha", "Bharat"])
    slipped.desk.do(kitty.buy_counters, sitting, (slipped["Om"],), 100000)
    slipped.desk.do(kitty.count_kitty, sitting, 10000)
    exchange(slipped, "Om", "Ravi")
    slipped.desk.do(kitty.count_kitty, sitting, 100000)
    assert [one.due for one in positions(slipped, sitting)[0]] == [100000, 0, 0]


def test_a_settlement_names_both_terms(slipped):
    slipped.deal(sitting := slipped.open(3, stake=100))
    amend(slipped, sitting, "club-21", 200, Since.NEXT_DEAL)
    facts = dict(report(slipped, "table-settlement").parts[0].facts)
    assert (facts["Stake"], facts["From deal 2"]) == ("₹1 a point", "21 cards, ₹2 a point")


def test_deals_are_numbered_on_across_two_changes_of_stake(slipped):
    slipped.deal(sitting := slipped.open(3, stake=100))
    for stake in (200, 100):
        amend(slipped, sitting, "club-21", stake, Since.NEXT_DEAL)
        slipped.deal(sitting)
    rows = report(slipped, "table-settlement").parts[0].rows["deals"]
    assert [row[0] for row in rows if row[0]] == [1, 2, 3]
    facts = dict(report(slipped).parts[0].facts)
    # Two counts of 10 in each deal.
    assert facts["Points at ₹1"] == "Asha 40, Bharat -20, Chitra -20"
    assert facts["Points at ₹2"] == "Asha 20, Bharat -10, Chitra -10"
    slip = dict(report(slipped, "player-slip").parts[1].facts)
    assert (slip["Points at ₹1"], slip["Points at ₹2"]) == ("Bharat -20", "Bharat -10")
    first = slipped.record(sitting).sheets[0].lines[0]
    slipped.desk.because("Never played").do(corrections.void_deal, sitting, first.id)
    assert [sheet.next_deal for sheet in slipped.record(sitting).sheets] == [1, 2, 3]


@pytest.mark.parametrize(
    "remedy",
    [lambda club: amend(club, 1, "club-21", 200), lambda club: exchange(club, "Asha", "Ravi")],
)
def test_nothing_at_a_table_is_undone_across_an_amendment(slipped, remedy):
    slipped.deal(sitting := slipped.open(3, stake=100))
    deal = slipped.desk.latest()
    remedy(slipped)
    amendment = slipped.desk.latest()
    with pytest.raises(Blocked):
        slipped.desk.do(undo, deal)
    slipped.deal(sitting)
    with pytest.raises(Blocked):
        slipped.desk.do(undo, amendment)
    for seq in (slipped.desk.latest(), amendment, deal):
        slipped.desk.do(undo, seq)
        state(slipped)
