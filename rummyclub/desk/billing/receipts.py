"""Money taken from, or handed back to, a member. Each has a numbered receipt."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import surviving
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import AMOUNT
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.store import days, tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

_action = tables.action
_person = tables.person

_receipt = tables.receipt
ON_ACCOUNT = "On account"


class ReceiptKind(StrEnum):
    PAYMENT = "payment"
    REFUND = "refund"
    VOID = "void"  # It takes back the money of an earlier receipt.

    @property
    def label(self) -> Message:
        match self:
            case ReceiptKind.PAYMENT:
                return msg("Payment")
            case ReceiptKind.REFUND:
                return msg("Refund")
            case ReceiptKind.VOID:
                return msg("Reversal")


def financial_year(day: date) -> int:
    """The year in which this April-to-March year began."""
    return day.year - (day.month < 4)


def receipt_number(year: int, number: int) -> str:
    return f"{year}-{(year + 1) % 100:02}/{number:04}"


def need_positive(paise: int) -> None:
    if paise <= 0:
        raise BadInput("The amount must be more than zero.")
    AMOUNT.check(paise)


def check_drawer(work: Work, paise: int) -> None:
    if paise > (held := -work.balance(accounts.CASH)):
        raise Refusal(f"By the book the drawer holds {rupees(held)}, not {rupees(paise)}.")


def issue(
    work: Work,
    kind: str,
    person: int,
    paise: int,
    method: str,
    reference: str,
    purpose: str,
    voids: int | None = None,
) -> int:
    """A receipt and its transfer. `paise` is negative for money handed back."""
    if method not in accounts.TILLS:
        raise BadInput("Money is taken in cash or by UPI.")
    reference = reference.strip()
    if method == "upi" and not reference:
        raise BadInput("Give the UPI reference.")
    year = financial_year(work.day)
    last = sa.select(sa.func.max(_receipt.c.number)).where(_receipt.c.year == year)
    number = (work.connection.scalar(last) or 0) + 1
    shown = receipt_number(year, number)
    till, account = accounts.TILLS[method], accounts.member(person)
    work.write.post([Transfer(till, account, paise, kind, person=person, note=shown)])
    work.say(f"Receipt {shown}.")
    return work.write.add_one(
        _receipt,
        year=year,
        number=number,
        kind=kind,
        person=person,
        paise=paise,
        method=method,
        reference=reference,
        purpose=purpose,
        voids=voids,
    )


@use_case(ActionKind.PAYMENT, ATTENDANT, COMMITTEE)
def take_payment(work: Work, person: int, paise: int, method: str, reference: str = "") -> int:
    """Part of what is due, all of it, or more as an advance."""
    need_positive(paise)
    person = surviving(work, person)
    work.say(f"{work.name(person)} paid {rupees(paise)}.")
    return issue(work, "payment", person, paise, method, reference, ON_ACCOUNT)


@use_case(ActionKind.REFUND, COMMITTEE)
def refund(work: Work, person: int, paise: int, method: str, reference: str = "") -> int:
    need_positive(paise)
    work.need_reason("the refund")
    credit = max(work.balance(accounts.member(person)), 0)
    if paise > credit:
        raise Refusal(
            f"{work.name(person)} is {rupees(credit)} in credit, so {rupees(paise)} cannot be "
            "refunded. Waive or write off the charge first."
        )
    if method == "cash":
        check_drawer(work, paise)
    work.say(f"{rupees(paise)} refunded to {work.name(person)}.")
    return issue(work, "refund", person, -paise, method, reference, work.reason)


@use_case(ActionKind.VOID_RECEIPT, COMMITTEE)
def void_receipt(work: Work, receipt_id: int) -> int:
    work.need_reason("voiding the receipt")
    return cancel(work, receipt_id)


def cancel(work: Work, receipt_id: int) -> int:
    """The number stays used; a second receipt takes the money back out."""
    old = work.row(_receipt, receipt_id)
    shown = receipt_number(old["year"], old["number"])
    if old["voids"] or work.rows(sa.select(_receipt.c.id).where(_receipt.c.voids == receipt_id)):
        raise Refusal(f"Receipt {shown} is already void, or itself voids another.")
    work.say(f"Receipt {shown} is void.")
    person, how = surviving(work, old["person"]), (old["method"], old["reference"])
    return issue(work, "void", person, -old["paise"], *how, f"Voids {shown}", voids=receipt_id)


class Receipt(NamedTuple):
    """`action` is the one that issued it."""

    id: int
    action: int
    at: int
    number: str
    kind: ReceiptKind
    name: str
    paise: int
    method: str
    reference: str
    void: bool


@query(*ANY_STAFF)
def receipts_of_day(view: View, day: date) -> list[Receipt]:
    return _receipts(view, _receipt.c.action.in_(days.actions_on(day)))


def receipts_of_people(view: View, people: Sequence[int], most: int) -> list[Receipt]:
    return _receipts(view, _receipt.c.person.in_(people), most)


@query(*ANY_STAFF)
def issued_by(view: View, receipt_id: int) -> int:
    """The action under which a receipt is printed."""
    action: int = view.row(_receipt, receipt_id)["action"]
    return action


def _receipts(view: View, wanted: sa.ColumnElement[bool], most: int | None = None) -> list[Receipt]:
    voiding = _receipt.alias()
    void = sa.exists().where(voiding.c.voids == _receipt.c.id).label("void")
    found = view.rows(
        sa.select(_receipt, _action.c.at, _person.c.name, void)
        .select_from(_receipt.join(_action).join(_person))
        .where(wanted)
        .order_by(_action.c.seq.desc(), _receipt.c.id.desc())
        .limit(most)
    )
    return [
        Receipt(
            row.id,
            row.action,
            row.at,
            receipt_number(row.year, row.number),
            ReceiptKind(row.kind),
            row.name,
            row.paise,
            row.method,
            row.reference,
            bool(row.void),
        )
        for row in found
    ]
