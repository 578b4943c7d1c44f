"""A month of invented play is billed and exported, and the bills, journal and XML must agree."""

import re
from collections import Counter
from datetime import date, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from rummyclub.desk import demo
from rummyclub.desk.admin import tariff
from rummyclub.desk.billing import banking, bill_drafts, bills, charges, drawer, receipts
from rummyclub.desk.core.calendar import Calendar
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import day_close
from rummyclub.desk.days.clock import accept_clock
from rummyclub.desk.demo.day import whole_day
from rummyclub.desk.demo.stage import Stage
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door
from rummyclub.desk.members import merging, roster
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.books_export import export_to_tally
from rummyclub.exchange.roster import read_roster
from rummyclub.money.accounts import Method, TransferKind
from rummyclub.money.prices import TaxRule
from tests.club import EVERY_ROLE
from tests.desk.reports.accountant import Tally, debits, paise, table
from tests.desk.reports.printed import csv_rows

MARCH, APRIL = (date(2026, 3, 1), date(2026, 3, 31)), (date(2026, 4, 1), date(2026, 4, 30))
TAXES = [
    TaxRule(MARCH[0], TransferKind.CARD_FEE, 1800, "999599", inclusive=False),
    TaxRule(MARCH[0], TransferKind.GUEST_FEE, 1800, "999599"),
    TaxRule(MARCH[0], TransferKind.FINE, 1800, "999794"),
    TaxRule(MARCH[0], TransferKind.CHARGE, 500, "996331", inclusive=False, item=2),
    TaxRule(MARCH[0], TransferKind.BROKERAGE, 1800, "999599"),
]
# The invented roll has thirty, so these are the ids of the three who are imported.
FINED, BOUNCED, TWICE = 31, 32, 33
IMPORTED = "Member No,Name,Opening balance\nX1,Tara,250.55\nX2,Uday,-40\nX3,Uday K,10\n"


def play_march(stage, folder, gst):
    do = stage.desk.do
    demo.found(stage, MARCH[0], 30)
    (folder / "members.csv").write_text(IMPORTED)
    do(roster.import_roster, read_roster(folder / "members.csv"))
    for rule in TAXES if gst else ():
        do(tariff.set_tax, rule, "27AAPFU0939F1ZV")
    for day in (MARCH[0] + timedelta(number) for number in range(0, 31, 3)):
        stage.now = stage.calendar.moment(day, 15)
        do(accept_clock)
        if day.day == 28:
            whole_day(stage, day, day.day)
        else:
            stage.begin(day)
            for _ in range(3):
                do(door.check_out, do(door.check_in, stage.arrival()).id)
            if day != MARCH[1]:
                do(day_close.close_day, stage.desk.ask(drawer.cash_held))
    do(charges.post_charge, TWICE, 2, 3)
    do(receipts.take_payment, FINED, 900_00, Method.BANK_TRANSFER, "N0001")
    stage.desk.because("Paid too much").do(receipts.refund, FINED, 300_00, Method.CASH)
    cheque = do(receipts.take_payment, BOUNCED, 500_00, Method.CHEQUE, "004512").id
    return do(fines.fine, FINED, "G1").id, cheque


def bill(desk, month):
    run, drafts, *_ = desk.ask(bill_drafts.preview, month[0])
    desk.do(bills.issue_bills, run, [draft.person for draft in drafts])


def by_number(balances):
    """The members' ledgers alone."""
    numbers = {name: re.search(r"\((\w+)\)$", name) for name in balances}
    return {number[1]: balances[name] for name, number in numbers.items() if number}


def total(rows, heading):
    return sum(paise(row.get(heading)) for row in rows)


@pytest.mark.parametrize("gst", [False, True], ids=["without GST", "with GST"])
def test_the_bills_the_journal_and_tally_agree_to_the_paisa(tmp_path, gst):
    with Desk(tmp_path / "club.sqlite", EVERY_ROLE, durable=False) as desk:
        calendar = Calendar(desk.read(lambda view: view.zone), 5)
        stage = Stage(desk, Random(1), calendar, calendar.start_of(MARCH[0]))
        desk.clock = lambda: stage.now
        fine, cheque = play_march(stage, tmp_path, gst)
        stage.now = calendar.moment(APRIL[0], 11)
        bill(desk, MARCH)
        desk.because("A doctor rang").do(fines.waive_fine, fine)
        desk.because("No funds").do(banking.bounce_cheque, cheque)
        desk.because("One person").do(merging.merge_people, TWICE, BOUNCED)
        bill(desk, APRIL)

        tally, journal, dues = Tally(), [], {}
        for month in (MARCH, APRIL):
            export_to_tally(desk, *month, str(folder := tmp_path / str(month[0])))
            tally.take(folder)
            billed, entries = check_month(SimpleNamespace(desk=desk), month, Tally(folder), gst)
            journal += entries
            dues |= {row["Number"]: paise(row["Due"]) for row in billed}
            if month == APRIL:
                del dues["X3"]
            assert debits(journal) == tally.debits()
            assert {who: due for who, due in dues.items() if due} == by_number(tally.debits())
        assert verify(desk).problems == ()
    # Tara's fine was waived. Uday's cheque bounced, and he owes for his other record's three teas.
    assert dues["X1"] == 250_55 - 900_00 + 300_00
    assert dues["X2"] == -40_00 + 10_00 + (110_26 if gst else 105_00)


def check_month(club, month, tally, gst):
    """What the month's bills say was charged, paid and taxed is what its vouchers say."""
    register = csv_rows(club, "bills", *month)
    billed = table(register, "Bill", "Dated")
    credited = table(register, "Credit note", "Dated") if gst and month == APRIL else []
    journal = table(csv_rows(club, "journal", *month), "Day", "Voucher")
    assert debits(journal) == tally.debits()
    of_members, taxes = Counter(), Counter()
    for _, kind, lines in tally.vouchers.values():
        owed = -sum(by_number(lines).values())
        if "Opening balances" not in lines:
            of_members["Charges" if kind == "Journal" else "Paid"] += owed
        taxes[bool(owed)] += lines.get("CGST", 0) + lines.get("SGST", 0)
    assert total(billed, "Charges") == of_members["Charges"] != 0
    assert total(billed, "Paid") == -of_members["Paid"] != 0
    # The tax on brokerage is on nobody's bill.
    assert total(billed, "GST") - total(credited, "GST") == taxes[True]
    assert bool(taxes[True]) == gst
    if gst:
        summary = table(csv_rows(club, "gst-summary", *month), "SAC", "Rate")
        assert total(summary, "CGST") == total(summary, "SGST") == taxes.total() / 2
        assert tally.ledgers["SGST"].findtext("GSTDUTYHEAD") == "SGST/UTGST"
    cash = dict(row[:2] for row in csv_rows(club, "cash-book", *month) if len(row) > 1)
    moved = paise(cash["Cash at the end"]) - paise(cash["Cash at the start"])
    assert tally.debits().get("Cash", 0) == moved
    return billed, journal
