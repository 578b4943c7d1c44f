"""The club opens on 14 March 2026. A fine is ₹100, or ₹118 with GST."""

import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, datetime

import pytest
import sqlalchemy as sa
import zxingcpp

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import bills, receipts
from rummyclub.desk.billing.bill_drafts import preview
from rummyclub.desk.billing.bill_register import bills_for
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.days import day_close
from rummyclub.desk.days.clock import accept_clock
from rummyclub.desk.discipline.fines import fine, waive_fine
from rummyclub.desk.floor import door
from rummyclub.desk.members.merging import merge_people
from rummyclub.desk.mending.admissions import cancel_admission
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.bills import save_each
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Method, Transfer, TransferKind
from rummyclub.money.prices import TaxRule
from rummyclub.printing.preview import page_image
from rummyclub.store import tables
from tests.club import EVERY_ROLE
from tests.desk.billing.billing import bill_month
from tests.desk.reports import printed
from tests.printing.reading import pdf_text

MARCH, APRIL, MAY = (date(2026, month, 1) for month in (3, 4, 5))
ASHA, BHARAT, CHITRA, DINESH, FARIDA = range(1, 6)


def change(club, **settings):
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), **settings))


def register_for_gst(club):
    rule = TaxRule(club.desk.read(lambda view: view.day), TransferKind.FINE, 1800, "999599", False)
    change(club, address="1 Hill Road", gstin="27AAPFU0939F1ZV", tax_rules=(rule,))


def fined(club, person):
    return club.desk.do(fine, person, "G1").id


def carelessly(club, run):
    """An action that the app itself does not offer."""
    club.desk.do(use_case(ActionKind.IMPORT)(run))


def issued(club, month):
    """In rupees: the number, the member, brought forward, each line, and what is due."""
    assert verify(club.desk).problems == ()
    return [
        (
            bill.number,
            bill.person,
            bill.contents.brought_forward / 100,
            [line.paise / 100 for line in bill.contents.lines],
            bill.contents.due / 100,
        )
        for bill in club.desk.ask(bills_for, month, month)
        if not bill.cancelled
    ]


@pytest.mark.on_both
def test_history_is_brought_forward_unless_it_needs_an_invoice(club):
    fined(club, ASHA), fined(club, BHARAT)
    club.desk.do(receipts.take_payment, CHITRA, 500_00, Method.CASH)
    register_for_gst(club)
    fined(club, BHARAT)
    club.desk.do(receipts.take_payment, BHARAT, 10_00, Method.CASH)
    club.days_later(20)
    opening = Transfer(accounts.member(DINESH), accounts.OPENING, 70_00, TransferKind.OPENING)
    carelessly(club, lambda work: work.write.post([opening._replace(person=DINESH)]))
    club.desk.do(receipts.take_payment, DINESH, 100_00, Method.CASH)
    club.desk.do(undo, fined(club, FARIDA))
    club.days_later(30)
    fined(club, ASHA)
    assert bill_month(club.desk, APRIL) == 3
    assert issued(club, APRIL) == [
        ("B/26-27/00001", ASHA, 100, [], 100),
        ("B/26-27/00002", BHARAT, 90, [118], 208),
        ("B/26-27/00003", DINESH, 70, [-100], -30),
    ]
    assert bill_month(club.desk, APRIL) == 0
    with pytest.raises(Refusal, match="April 2026 has been billed"):
        club.desk.do(bills.issue_bills, club.desk.ask(preview, MARCH).run, [ASHA])


@pytest.mark.on_both
def test_what_changes_after_billing_reaches_the_next_bill_once(club):
    plain = fined(club, ASHA)
    register_for_gst(club)
    taxed, slip = fined(club, ASHA), fined(club, BHARAT)
    fined(club, CHITRA), fined(club, DINESH)
    club.desk.because("End of play").do(day_close.close_day, 0)
    bill_month(club.desk, MARCH)
    march = issued(club, MARCH)
    assert march[0] == ("B/25-26/00001", ASHA, 0, [100, 118], 218)
    club.desk.because("Too soon").do(day_close.reopen_day, date(2026, 3, 14))
    club.desk.because("A slip").do(undo, slip)
    club.days_later(20)
    for waived in (plain, taxed, fined(club, FARIDA)):
        club.desk.because("On appeal").do(waive_fine, waived)
    club.desk.do(merge_people, CHITRA, DINESH)
    merge = club.desk.latest()
    bill_month(club.desk, APRIL)
    assert issued(club, MARCH) == march
    assert issued(club, APRIL) == [
        ("C/26-27/00001", ASHA, 0, [-118], -118),
        ("B/26-27/00001", ASHA, 218, [-100, -118], 0),
        ("C/26-27/00002", BHARAT, 0, [-118], -118),
        ("B/26-27/00002", BHARAT, 118, [-118], 0),
        ("B/26-27/00003", DINESH, 236, [], 236),
        ("B/26-27/00004", FARIDA, 0, [118, -118], 0),
    ]
    note = printed.pages(club, "member-bills", APRIL, APRIL, person=ASHA)[0]
    assert not printed.missing(note, "Credit note C/26-27/00001", "B/25-26/00001, 15/03/2026", "₹9")
    club.desk.because("Two people").do(undo, merge)
    club.days_later(30)
    bill_month(club.desk, MAY)
    assert [bill[1:] for bill in issued(club, MAY)] == [
        (CHITRA, 118, [], 118),
        (DINESH, 236, [-118], 118),
    ]


@pytest.mark.on_both
def test_a_late_bill_asks_only_for_what_is_still_to_pay(club):
    change(club, card_fee=50_00, upi_address="club@bank")
    march = [fined(club, person) for person in (ASHA, BHARAT, CHITRA, DINESH, DINESH)]
    early = club.desk.do(receipts.take_payment, CHITRA, 100_00, Method.CASH).id
    club.days_later(20)
    assert "leaves ₹20 in" in club.desk.do(receipts.take_payment, ASHA, 120_00, Method.CASH).summary
    club.desk.do(receipts.take_payment, BHARAT, 30_00, Method.CASH)
    club.desk.because("Agreed").do(receipts.void_receipt, early)
    club.desk.because("Agreed").do(waive_fine, march[3])
    # April's own charges, and what is paid, made void or waived of them, settle nothing of March's.
    for person in (BHARAT, DINESH):
        club.desk.do(door.check_in, door.Arrival(person, method=accounts.FeeMethod.CASH))
    club.desk.because("Agreed").do(
        receipts.void_receipt, club.desk.ask(receipts.receipts_of_day, date(2026, 4, 3))[0].id
    )
    club.desk.because("Agreed").do(waive_fine, fined(club, BHARAT))
    assert [one.to_pay for one in club.desk.ask(preview, MARCH).drafts] == [
        0,
        70_00,
        100_00,
        100_00,
    ]
    bill_month(club.desk, MARCH)
    assert [bill[-1] for bill in issued(club, MARCH)] == [100, 100, 0, 200]
    paid, part, *_ = printed.pages(club, "member-bills", MARCH, MARCH)
    assert "Paid since the month's end Still to pay ₹120 ₹0" in paid
    assert ("pay by" in paid, "pay by" in part) == (False, True)
    assert (
        "on bill B/26-27/00002, which"
        in club.desk.because("Agreed").do(waive_fine, march[1]).summary
    )
    bill_month(club.desk, APRIL)
    april = printed.text(club, "member-bills", APRIL, APRIL, person=BHARAT)
    assert "Fine waived: Agreed (charged on 14/03/2026)" in april


def test_a_struck_out_fee_is_left_off_or_else_credited(club):
    change(club, card_fee=50_00)
    for person in (ASHA, BHARAT):
        club.desk.do(door.check_in, door.Arrival(person))
    club.desk.because("Never came").do(cancel_admission, ASHA)
    bill_month(club.desk, MARCH)
    club.desk.because("Never came").do(cancel_admission, BHARAT)
    bill_month(club.desk, MARCH)
    assert [bill[1:] for bill in issued(club, MARCH)] == [
        (BHARAT, 0, [50], 50),
        (BHARAT, 50, [-50], 0),
    ]


def test_a_charge_made_by_a_wrong_clock_is_billed_in_its_true_month(club):
    fined(club, ASHA)
    bill_month(club.desk, MARCH)
    club.days_later(60)
    fined(club, ASHA)
    club.clock.advance(minutes=-59 * 24 * 60)
    club.desk.because("Wrong clock").do(accept_clock, date(2026, 3, 15))
    bill_month(club.desk, MARCH)
    assert [bill[2:] for bill in issued(club, MARCH)] == [(0, [100], 100), (100, [100], 200)]


def _die_in_the_second_batch(location, clock):
    desk = Desk(location, EVERY_ROLE, clock, durable=False)
    run = desk.ask(preview, MARCH).run
    desk.do(bills.issue_bills, run, [1, 2])
    desk.database.commit = lambda _: os.kill(os.getpid(), signal.SIGTERM)
    desk.do(bills.issue_bills, run, [3, 4])


@pytest.mark.on_both
def test_each_charge_is_billed_once_though_a_run_is_killed_doubled_and_repeated(club):
    for person in range(1, 13):
        fined(club, person)
    killed = multiprocessing.get_context("spawn").Process(
        target=_die_in_the_second_batch, args=(club.location, club.clock)
    )
    killed.start()
    killed.join()
    assert (killed.exitcode, len(issued(club, MARCH))) == (-signal.SIGTERM, 2)
    run = club.desk.ask(preview, MARCH).run

    def at_a_desk(members):
        with Desk(club.location, EVERY_ROLE, club.clock, durable=False) as desk:
            return sum(desk.do(bills.issue_bills, run, [one]).id for one in members)

    with ThreadPoolExecutor(2) as desks:
        assert sum(desks.map(at_a_desk, (range(1, 13), range(12, 0, -1)))) == 10
    assert bill_month(club.desk, MARCH) == 0
    found = issued(club, MARCH)
    assert [bill[0] for bill in found] == [f"B/25-26/{number:05}" for number in range(1, 13)]
    assert sorted(bill[1:] for bill in found) == [(one, 0, [100], 100) for one in range(1, 13)]


@pytest.mark.on_both
def test_a_cancelled_bill_keeps_its_number_and_frees_its_charges(club):
    fined(club, ASHA)
    assert ["0001", "Asha", 0, 100, 0, 100] in printed.excel_rows(club, "bills")
    bill_month(club.desk, MARCH)
    club.days_later(20)
    bill_month(club.desk, APRIL)
    mistaken = club.desk.because("Wrong address")
    with pytest.raises(Refusal, match="B/26-27/00001 has brought B/25-26/00001 forward"):
        mistaken.do(bills.cancel_bills, [1])
    assert mistaken.do(bills.cancel_bills, [1, 2]).id == 2
    bill_month(club.desk, MARCH)
    assert issued(club, MARCH) == [("B/26-27/00002", ASHA, 0, [100], 100)]
    register = printed.text(club, "bills", MARCH, APRIL)
    assert not printed.missing(register, "B/26-27/00002", "Cancelled", "B/25-26/00001")

    def forge(work):
        row = work.row(tables.bill, 3)
        work.write.add(tables.bill, {**row, "id": 4, "number": 9})
        covered = work.rows(sa.select(tables.billed))[0]._asdict()
        work.write.add(tables.billed, {**{str(k): v for k, v in covered.items()}, **again})

    again = {"attempt": 7, "bill": 4}
    carelessly(club, forge)
    problems = " ".join(verify(club.desk).problems)
    assert not printed.missing(problems, "is missing", "more than one bill", "ledger gives it ₹200")


def test_a_bill_prints_as_it_was_issued_with_a_code_for_what_is_due(club, tmp_path):
    register_for_gst(club)
    change(club, upi_address="club@bank")
    club.desk.do(people.save_person, people.Person("../A<b>&: Rao", "0001", id=ASHA))
    fined(club, ASHA)
    club.desk.do(receipts.take_payment, ASHA, 7_50, Method.CASH)
    club.days_later(20)
    club.desk.do(receipts.take_payment, ASHA, 10_00, Method.CASH)
    bill_month(club.desk, MARCH)
    before = printed.made(club, "member-bills", ".pdf", MARCH)
    change(club, name="Another", address="Elsewhere", upi_address="other@bank")
    club.desk.do(people.save_person, people.Person("Renamed", "77", id=ASHA))
    assert printed.made(club, "member-bills", ".pdf", MARCH) == before
    list(save_each(club.desk.ask(bills_for, MARCH, MARCH), tmp_path, datetime(2026, 3, 14)))
    pdf = (tmp_path / "B-26-27-00001-0001-A-b-Rao.pdf").read_bytes()
    assert not printed.missing(
        " ".join(pdf_text(pdf).split()),
        *("Tax invoice B/26-27/00001", "03/04/2026", "18/04/2026", "1 Hill Road", "../A<b>&: Rao"),
        *("27AAPFU0939F1ZV", "999599 ₹100 9% ₹9 ₹9 ₹118", "reverse charge", "For the club"),
    )
    page = page_image(pdf, 0, 1.5)
    picture = zxingcpp.ImageView(
        memoryview(page.pixels), page.width, page.height, zxingcpp.ImageFormat.RGB, page.stride
    )
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == [
        "upi://pay?pa=club@bank&pn=Test%20Club&am=100.50&cu=INR&tn=B%2F26-27%2F00001%200001"
    ]
