"""Ways to pay, bounced cheques, UPI references and named accounts."""

import shutil
from datetime import date, datetime
from pathlib import Path

import pytest

from rummyclub.desk.admin import tariff
from rummyclub.desk.billing import banking, charges, drawer, receipts
from rummyclub.desk.billing.named_accounts import save_accounts
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.settings import NamedAccount
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door, players
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import guests
from rummyclub.desk.mending.undo import undo
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.accounts import EXPENSES, Account, AccountKind, TransferKind, member
from rummyclub.money.prices import ChargeItem, TaxRule
from rummyclub.seating.room import Want
from rummyclub.store import tables
from tests.club import EVERY_ROLE, Clock, Club
from tests.desk.ledgers import rows
from tests.desk.reports.printed import csv_rows, missing, text

ASHA, BHARAT, CHITRA = 1, 2, 3
DAY, REFERENCE = date(2026, 3, 14), "412345678901"


def with_reason(club, reason):
    return lambda *sent: club.desk.because(reason).do(*sent)


def latest(club):
    return len(rows(club, tables.action))


@pytest.fixture
def club(location):
    made = Club(location, card_fee=50_00, guest_fee=80_00)
    yield made
    made.desk.close()


@pytest.mark.on_both
def test_a_upi_reference_stands_for_one_payment(club):
    do, because, other = club.desk.do, with_reason(club, "A slip"), club._new_desk()
    first = do(receipts.take_payment, ASHA, 100_00, "upi", "4123 4567 8901")
    for typed in (REFERENCE, "UTR: ४१२३-४५६७-८९०१", "４１２３４５６７８９０１\u200b"):
        with pytest.raises(Refusal, match="receipt 2025-26/0001: Asha, ₹100"):
            other.do(receipts.take_payment, BHARAT, 100_00, "upi", typed)
    other.close()
    with pytest.raises(Refusal, match="0001"):
        do(door.check_in, Arrival(BHARAT, method="upi", reference=REFERENCE))
    with pytest.raises(Refusal, match="0001"):
        because(receipts.refund, ASHA, 1_00, "upi", REFERENCE)
    with pytest.raises(Refusal, match="this member's share"):
        do(receipts.take_payment, ASHA, 100_00, "upi", REFERENCE, shared=True)
    with pytest.raises(BadInput, match="Give the UPI reference"):
        do(receipts.take_payment, ASHA, 100_00, "upi", "--")

    because(receipts.void_receipt, first.id)
    voided = latest(club)
    do(receipts.take_payment, BHARAT, 100_00, "upi", REFERENCE)
    with pytest.raises(Refusal, match="0003: Bharat"):
        do(undo, voided)
    do(undo, latest(club))
    do(undo, voided)
    assert [club.balance(member(one)) for one in (ASHA, BHARAT)] == [100_00, 0]


def test_one_payment_for_a_party_survives_mending(club):
    do, paid = club.desk.do, {"method": "upi", "reference": REFERENCE}
    want = [Want("club-21", 200)]
    with pytest.raises(Refusal, match="say that it is shared"):
        do(players.join_queue, [Arrival(ASHA, **paid), Arrival(BHARAT, **paid)], want)
    do(door.check_in, Arrival(ASHA, **paid))
    guest = do(door.check_in, Arrival(guest_name="Ravi", host=BHARAT, shared=True, **paid))
    assert "same payment covers receipt 2025-26/0001" in guest.summary
    do(guests.correct_guest, guest.id, "Ravi", CHITRA)
    do(undo, latest(club))
    issued = club.desk.ask(receipts.receipts_of_day, DAY)
    assert [(one.name, one.paise, one.shared) for one in issued if one.stands] == [
        ("Bharat", 80_00, True),
        ("Asha", 50_00, False),
    ]


def test_a_released_receipt_holds_its_reference(tmp_path):
    path = shutil.copy(Path(__file__).parents[2] / "releases" / "1.0.0.sqlite", tmp_path)
    with Desk(Path(path), EVERY_ROLE, Clock(datetime(2026, 11, 15, 19, 0))) as desk:
        with pytest.raises(Refusal, match="receipt 2026-27/0002"):
            desk.do(receipts.take_payment, ASHA, 1_00, "upi", "6790 4264 7813")
        # Receipt 81 had this one, and was made void.
        assert desk.do(receipts.take_payment, ASHA, 1_00, "upi", "1234").id == 83


@pytest.mark.on_both
def test_each_way_reaches_the_bank_and_a_cheque_bounces(club):
    do, because = club.desk.do, with_reason(club, "Not enough funds")
    canara = do(save_accounts, AccountKind.BANK, [], " Canara  Bank ").id
    bank = Account(AccountKind.BANK, other=canara)
    do(fines.fine, ASHA, "G1")
    cheque = do(receipts.take_payment, ASHA, 100_00, "cheque", "000123").id
    for method in ("card", "bank transfer", "main account"):
        with pytest.raises(BadInput, match="Give the"):
            do(receipts.take_payment, BHARAT, 200_00, method)
        other = do(receipts.take_payment, BHARAT, 200_00, method, "77").id
    with pytest.raises(Refusal, match="Only a payment by cheque"):
        because(banking.bounce_cheque, other)
    because(receipts.refund, BHARAT, 50_00, "bank transfer", "78")
    with pytest.raises(Refusal, match="₹200 is waiting"):
        do(banking.reach_bank, "card", 200_00, canara, 4_00)
    do(banking.reach_bank, "card", 196_00, canara, 4_00)
    do(banking.reach_bank, "cheque", 100_00, canara)
    with pytest.raises(Refusal, match="Say in which account"):
        because(banking.bounce_cheque, cheque)
    because(banking.bounce_cheque, cheque, canara)
    assert [club.balance(one) for one in (member(ASHA), bank, EXPENSES)] == [
        -100_00,
        -196_00,
        -4_00,
    ]
    waiting = {"upi": 0, "cheque": 0, "card": 0, "bank transfer": 150_00, "main account": 200_00}
    assert club.desk.ask(banking.waiting) == waiting

    assert not missing(text(club, "receipt", DAY), "0001 - BOUNCED", "0006: cheque bounced")
    assert "Cheque bounced: 2025-26/0006" in text(club, "member-statements", DAY, person=ASHA)
    assert not missing(text(club, "day-settlement", DAY), "(bounced)", "Main club account ₹200")
    book = [[cell for cell in row if cell] for row in csv_rows(club, "cash-book", DAY)]
    assert ["Bank transfer", "0.00", "150.00", "0.00", "150.00"] in book
    assert ["Canara Bank", "196.00"] in book
    do(undo, latest(club))
    assert [club.balance(one) for one in (member(ASHA), bank)] == [0, -296_00]
    assert club.desk.ask(banking.waiting) == waiting


def test_other_charges_are_income_without_their_tax(club):
    club.desk.do(tariff.save_item, ChargeItem(0, "Cards", 100_00))
    club.desk.do(tariff.save_item, ChargeItem(0, "Tea", 30_00))
    rule = TaxRule(DAY, TransferKind.CHARGE, 1800, "999599", False, 1)
    club.desk.do(tariff.set_tax, rule, "27AAPFU0939F1ZV")
    club.desk.do(charges.post_charge, ASHA, 1)
    club.desk.do(charges.post_charge, ASHA, 2)
    day = text(club, "day-settlement", DAY)
    assert not missing(day, "Other charges ₹130", "CGST ₹9", "SGST ₹9")
    assert "Asha ₹148 ₹148" in text(club, "member-charges", DAY)


def test_cash_names_its_account(club):
    do, kind = club.desk.do, AccountKind.EXPENSES
    tea = do(save_accounts, kind, [], "Tea").id
    for name, fault in (("TEA", "already an account"), ("x" * 61, "limit is 60")):
        with pytest.raises(BadInput, match=fault):
            do(save_accounts, kind, [], name)
    do(drawer.add_float, 500_00)
    club.desk.because("Milk").do(drawer.pay_out, 30_00, tea)
    do(save_accounts, kind, [NamedAccount(tea, "Pantry", retired=True)])
    with pytest.raises(BadInput, match="not on the committee's list"):
        club.desk.because("Milk").do(drawer.pay_out, 30_00, tea)
    assert club.balance(Account(kind, other=tea)) == -30_00
    assert club.desk.ask(drawer.cash_movements, DAY)[0].note == "Tea: Milk"
