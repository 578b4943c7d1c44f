from datetime import date

import pytest

from rummyclub.desk.billing import drawer, receipts
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.members import merging
from tests.desk.reports.printed import csv_rows, excel_rows, missing, pages, text

DAY = date(2026, 3, 14)
MARCH, APRIL = (date(2026, 3, 1), date(2026, 3, 31)), (date(2026, 4, 1), date(2026, 4, 30))


def days_pass(club, days):
    club.days_later(days)


@pytest.mark.on_both
def test_receipts_print_one_to_a_page_and_a_void_one_says_so(evening):
    guest_fee, by_upi = pages(evening, "receipt", roll=True)
    assert not missing(guest_fee, "2025-26/0001", "For Guest fee", "Amount received ₹80")
    assert not missing(by_upi, "Received from Bharat (0002)", "Reference 00412", "received ₹30")
    evening.desk.because("Wrong member").do(receipts.void_receipt, 2)
    assert "0002 - VOID" in text(evening, "receipt", DAY, DAY, person=evening["Bharat"])
    cancelled = text(evening, "receipt", action=evening.desk.latest(), roll=True)
    assert not missing(cancelled, "Voids 2025-26/0002", "Amount handed back ₹30")


def test_the_cash_book_carries_its_balance_from_month_to_month(evening):
    days_pass(evening, 20)
    evening.desk.because("New cards").do(drawer.pay_out, 120_50)
    assert not missing(
        excel_rows(evening, "cash-book", *MARCH),
        ["Cash at the start", 0],
        ["Cash in", 580],
        ["Cash out", 205],
        ["Cash at the end", 375],
    )
    upi = ["14/03/2026", "2025-26/0002", "Bharat (0002)", "00412", "On account", "30.00"]
    assert upi in csv_rows(evening, "cash-book", *MARCH)
    april = excel_rows(evening, "cash-book", *APRIL)
    assert not missing(april, ["Cash at the start", 375], ["Cash at the end", 254.5])


@pytest.mark.on_both
def test_a_statement_runs_from_what_was_owed_to_what_is(evening):
    assert not missing(
        text(evening, "member-statements", person=evening["Asha"]),
        "Card fee G24 ₹50 ₹50",
        "Guest fee: Guest Zoya G24 ₹80 ₹130",
        "Payment: 2025-26/0001 ₹80 ₹50",
        "G2 ₹100 ₹150 Total ₹230 ₹80",
    )
    days_pass(evening, 20)
    evening.desk.do(receipts.take_payment, evening["Dinesh"], 70_00, "cash")
    rows = excel_rows(evening, "member-statements", *APRIL, person=evening["Dinesh"])
    assert not missing(
        rows, ["Owed at the start", 50], ["In credit at the end", 20], ["Bharat (0002)", 15]
    )
    assert len(pages(evening, "member-statements", *MARCH)) == 4


@pytest.mark.parametrize(("days", "band"), [(30, 0), (31, 1), (60, 1), (61, 2), (90, 2), (91, 3)])
def test_a_payment_clears_the_oldest_charge_first(paying, days, band):
    paying.desk.do(door.check_in, Arrival(1))
    days_pass(paying, days)
    paying.desk.do(fines.fine, 1, "G1")
    paying.desk.do(receipts.take_payment, 1, 20_00, "cash")
    bands = [100, 0, 0, 0]
    bands[band] += 30
    assert ["Total", *bands, 130] in excel_rows(paying, "dues-by-age")
    assert ["Total", 50, 0, 0, 0, 50] in excel_rows(paying, "dues-by-age", DAY, DAY)


def test_a_waived_fine_does_not_make_an_old_debt_look_new(paying):
    paying.desk.do(door.check_in, Arrival(1))
    days_pass(paying, 100)
    fine = paying.desk.do(fines.fine, 1, "G1").id
    paying.desk.because("A doctor on call").do(fines.waive_fine, fine)
    assert ["Total", 0, 0, 0, 50, 50] in excel_rows(paying, "dues-by-age")
    assert "Fine waived: A doctor on call G1 -₹100 Total ₹0" in text(paying, "fines-and-penalties")
    assert "There is nothing to bill." in text(paying, "member-charges")


def test_a_merged_duplicate_counts_with_the_record_that_was_kept(evening):
    days_pass(evening, 40)
    evening.desk.do(merging.merge_people, evening["Dinesh"], evening["Chitra"])
    # March was sealed before the merge.
    for days, debtor in ((MARCH, "Dinesh (0004)"), (APRIL, "Chitra (0003)")):
        assert [debtor, "Bharat (0002)", 15] in excel_rows(evening, "dues-by-age", *days)
        statement = excel_rows(evening, "member-statements", *days, person=evening["Dinesh"])
        assert not missing(statement, ["Chitra (0003)"], ["Owed at the end", 100])
    assert ["0003", "Chitra", "", "100.00", "", "", "100.00"] in csv_rows(
        evening, "dues-by-age", *APRIL
    )
    assert [3, "Chitra (0003)", 4, 0, 4, -115, -230] in excel_rows(evening, "standings", *MARCH)


def test_each_month_bills_only_its_own_unpaid_charges(evening):
    days_pass(evening, 20)
    evening.desk.do(receipts.take_payment, evening["Asha"], 150_00, "cash")
    evening.desk.do(fines.fine, evening["Asha"], "G1")
    evening.desk.do(door.check_in, Arrival(evening["Chitra"], method="cash"))
    assert not missing(
        excel_rows(evening, "member-charges", *MARCH),
        ["0001", "Asha", 50, 80, 100, 80, 150],
        ["0002", "Bharat", 50, 30, 20],
        ["Total", 200, 80, 100, 0, 110, 270, 0],
    )
    assert ["Total", 0, 0, 100, 0, 0, 100, 0] in excel_rows(evening, "member-charges", *APRIL)
