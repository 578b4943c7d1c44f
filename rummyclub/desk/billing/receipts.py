"""Money taken from, or handed back to, a member. Each has a numbered receipt."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.billing.drawer import check_drawer
from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import surviving
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Method, Transfer, TransferKind
from rummyclub.store import days, tables
from rummyclub.store.days import time_of
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

_action, _receipt = tables.action, tables.receipt

# The stored purpose of a payment that is for no one charge.
ON_ACCOUNT = "On account"  # not shown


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


class Receipt(NamedTuple):
    id: int
    # The action that issued it, and when.
    action: int
    at: int
    # As it is printed: 2025-26/0001.
    number: str
    kind: ReceiptKind
    name: str
    # Below zero for money handed back.
    paise: int
    method: Method
    # The UPI reference, if it was paid that way.
    reference: str
    # A later receipt has voided it.
    void: bool


def financial_year(day: date) -> int:
    """The year in which this April-to-March year began."""
    return day.year if day.month >= 4 else day.year - 1


def receipt_number(year: int, number: int) -> str:
    return f"{year}-{(year + 1) % 100:02}/{number:04}"


def checked_method(given: str) -> Method:
    if given not in accounts.TILLS:
        raise BadInput(msg("Money is taken in cash or by UPI."))
    return Method(given)


def issue(
    work: Work,
    kind: ReceiptKind,
    *,
    person: int,
    paise: int,
    method: Method,
    reference: str,
    purpose: str,
    voids: int | None = None,
) -> int:
    """A receipt and its transfer. `paise` is negative for money handed back."""
    method, reference = checked_method(method), reference.strip()
    if method == Method.UPI and not reference:
        raise BadInput(msg("Give the UPI reference."))
    year = financial_year(work.day)
    last = sa.select(sa.func.max(_receipt.c.number)).where(_receipt.c.year == year)
    number = (work.connection.scalar(last) or 0) + 1
    shown = receipt_number(year, number)
    till, account = accounts.TILLS[method], accounts.member(person)
    work.write.post([Transfer(till, account, paise, TransferKind(kind), person=person, note=shown)])
    work.say(msg("Receipt {number}.", number=shown))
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
def take_payment(work: Work, person: int, paise: int, method: Method, reference: str = "") -> int:
    """Part of what is due, all of it, or more as an advance."""
    need_positive(paise)
    person = surviving(work, person)
    work.say(msg("{name} paid {amount}.", name=work.name(person), amount=rupees(paise)))
    return issue(
        work,
        ReceiptKind.PAYMENT,
        person=person,
        paise=paise,
        method=method,
        reference=reference,
        purpose=ON_ACCOUNT,
    )


@use_case(ActionKind.REFUND, COMMITTEE)
def refund(work: Work, person: int, paise: int, method: Method, reference: str = "") -> int:
    need_positive(paise)
    work.need_reason(msg("Give the reason for the refund."))
    credit = max(work.balance(accounts.member(person)), 0)
    if paise > credit:
        raise Refusal(
            msg(
                "{name} is {credit} in credit, so {amount} cannot be refunded. Waive or "
                "write off the charge first.",
                name=work.name(person),
                credit=rupees(credit),
                amount=rupees(paise),
            )
        )
    if method == Method.CASH:
        check_drawer(work, paise)
    work.say(msg("{amount} refunded to {name}.", amount=rupees(paise), name=work.name(person)))
    return issue(
        work,
        ReceiptKind.REFUND,
        person=person,
        paise=-paise,
        method=method,
        reference=reference,
        purpose=work.reason,
    )


@use_case(ActionKind.VOID_RECEIPT, COMMITTEE)
def void_receipt(work: Work, receipt_id: int) -> int:
    work.need_reason(msg("Give the reason for voiding the receipt."))
    return cancel(work, receipt_id)


def cancel(work: Work, receipt_id: int) -> int:
    """The number stays used; a second receipt takes the money back out."""
    old = work.row(_receipt, receipt_id)
    shown = receipt_number(old["year"], old["number"])
    if old["voids"] or work.rows(sa.select(_receipt.c.id).where(_receipt.c.voids == receipt_id)):
        raise Refusal(
            msg("Receipt {number} is already void, or itself voids another.", number=shown)
        )
    work.say(msg("Receipt {number} is void.", number=shown))
    return issue(
        work,
        ReceiptKind.VOID,
        person=surviving(work, old["person"]),
        paise=-old["paise"],
        method=Method(old["method"]),
        reference=old["reference"],
        purpose=(msg("Voids {number}", number=shown)),
        voids=receipt_id,
    )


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
        sa.select(_receipt, time_of(), void)
        .select_from(_receipt.join(_action))
        .where(wanted)
        .order_by(_action.c.seq.desc(), _receipt.c.id.desc())
        .limit(most)
    )
    names = names_in_club(view, (row.person for row in found))
    return [
        Receipt(
            id=row.id,
            action=row.action,
            at=row.at,
            number=receipt_number(row.year, row.number),
            kind=ReceiptKind(row.kind),
            name=names[row.person],
            paise=row.paise,
            method=Method(row.method),
            reference=row.reference,
            void=bool(row.void),
        )
        for row in found
    ]


def reverse_receipts(work: Work, seq: int) -> None:
    """Take back those of one action. Numbers stay used, so each is answered by another."""
    for old in work.rows(
        sa.select(_receipt).where(_receipt.c.action == seq).order_by(_receipt.c.id)
    ):
        if not old.voids:
            cancel(work, _in_its_place(work, old))
            continue
        voided = work.row(_receipt, old.voids)
        issue(
            work,
            ReceiptKind(voided["kind"]),
            person=surviving(work, old.person),
            paise=voided["paise"],
            method=Method(old.method),
            reference=old.reference,
            purpose=voided["purpose"],
        )


def _in_its_place(view: View, receipt: sa.Row[Any]) -> int:
    """The receipt itself, or the one that took its place when its voiding was undone."""
    voiding = sa.select(_receipt.c.action).where(_receipt.c.voids == receipt.id).correlate(None)
    undoing = sa.select(_action.c.seq).where(_action.c.undoes.in_(voiding))
    again = sa.select(_receipt).where(
        _receipt.c.action.in_(undoing),
        _receipt.c.voids.is_(None),
        _receipt.c.paise == receipt.paise,
    )
    found = view.rows(again)
    return _in_its_place(view, found[0]) if found else int(receipt.id)
