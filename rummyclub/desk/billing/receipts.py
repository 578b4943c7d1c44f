"""Money taken from, or handed back to, a member. Each has a numbered receipt."""

from collections.abc import Sequence
from datetime import date
from enum import StrEnum
from typing import Any, NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import references
from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.billing.drawer import check_drawer
from rummyclub.desk.billing.methods import REFERENCES, checked_method, paid_by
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
from rummyclub.money.fees import financial_year
from rummyclub.money.upi import reference_key
from rummyclub.store import days, tables
from rummyclub.store.days import time_of
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.spelling import latin_digits

_action, _receipt = tables.action, tables.receipt

# The stored purpose of a payment that is for no one charge.
ON_ACCOUNT = msg("On account")
# These two are the ones that get mixed up.
_TAKEN = {Method.CASH: msg("Taken in cash."), Method.UPI: msg("Taken by UPI.")}


class ReceiptKind(StrEnum):
    PAYMENT = "payment"
    REFUND = "refund"
    VOID = "void"  # It takes back the money of an earlier receipt.
    BOUNCE = "bounce"  # The same, for a cheque that the bank returned.

    @property
    def label(self) -> Message:
        match self:
            case ReceiptKind.PAYMENT:
                return msg("Payment")
            case ReceiptKind.REFUND:
                return msg("Refund")
            case ReceiptKind.VOID:
                return msg("Reversal")
            case ReceiptKind.BOUNCE:
                return msg("Returned")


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
    # Empty for cash.
    reference: str
    # A later receipt has taken it back, and whether that was for a bounce.
    void: bool
    bounced: bool = False
    # One payment covered it and another.
    shared: bool = False

    @property
    def stands(self) -> bool:
        return not self.void and self.kind in (ReceiptKind.PAYMENT, ReceiptKind.REFUND)

    @property
    def may_bounce(self) -> bool:
        return self.stands and (self.kind, self.method) == (ReceiptKind.PAYMENT, Method.CHEQUE)


def receipt_number(year: int, number: int) -> str:
    return f"{year}-{(year + 1) % 100:02}/{number:04}"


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
    shared: bool = False,
    restores: int | None = None,
) -> int:
    """A receipt and its transfer. `paise` is negative for money handed back.

    It is `shared` if one payment covers others too, and `restores` a receipt that was made void.
    """
    method, reference = checked_method(method), latin_digits(reference).strip()
    if method in REFERENCES and not reference:
        raise BadInput(REFERENCES[method][1])
    indexed, payment = method == Method.UPI and not voids, None
    if indexed:
        payment, shared = _upi_payment(work, reference, restores, shared=shared)
    year, number = _next_number(work)
    shown = receipt_number(year, number)
    usual = method in (Method.CASH, Method.UPI)
    note = shown if usual else joined((shown, paid_by(method, reference)), ", ")
    till, account = accounts.TILLS[method], accounts.member(person)
    work.write.post([Transfer(till, account, paise, TransferKind(kind), person=person, note=note)])
    if voids:
        work.say(msg("The reversal is numbered {number}.", number=shown))
    else:
        work.say(msg("Receipt {number}.", number=shown))
    issued = work.write.add_one(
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
        shared=1 if indexed and shared else None,
    )
    if indexed:
        references.keep(work, reference, issued, payment or issued)
    return issued


def _next_number(view: View) -> tuple[int, int]:
    year = financial_year(view.day)
    last = sa.select(sa.func.max(_receipt.c.number)).where(_receipt.c.year == year)
    return year, (view.connection.scalar(last) or 0) + 1


def _upi_payment(
    work: Work, reference: str, restores: int | None, *, shared: bool
) -> tuple[int | None, bool]:
    """The earlier payment that a new receipt belongs to, if any, and whether it is shared.

    A reference is refused while a receipt of another payment stands with it. A receipt that is
    made void and issued again in one action, to put a name right, is of the same payment.
    """
    uses = references.uses(work, reference)
    standing = [use for use in uses if not use.voided_by]
    replaced = (u for u in uses if (u.receipt == restores if restores else u.voided_by == work.seq))
    payment = None
    if former := next(replaced, None):
        payment, shared = former.payment, bool(former.shared)
    elif not reference_key(reference):
        raise BadInput(REFERENCES[Method.UPI][1])
    elif shared and standing:
        payment = standing[0].payment
        earlier = _receipt_of(work, standing[0].receipt)
        work.say(msg("The same payment covers receipt {number}.", number=earlier.number))
    if other := next((use for use in standing if use.payment != payment), None):
        advice = (
            msg("Make that receipt void first.")
            if former
            else msg(
                "Check the reference. If one payment really covers both, say that it is shared."
            )
        )
        raise _already_used(work, other.receipt, advice)
    return payment, shared


def _already_used(view: View, receipt_id: int, advice: Message) -> Refusal:
    earlier = _receipt_of(view, receipt_id)
    return Refusal(
        msg(
            "UPI reference {reference} is already on receipt {number}: {name}, {amount}. {advice}",
            reference=earlier.reference,
            number=earlier.number,
            name=earlier.name,
            amount=rupees(abs(earlier.paise)),
            advice=advice,
        )
    )


@use_case(ActionKind.PAYMENT, ATTENDANT, COMMITTEE)
def take_payment(
    work: Work,
    person: int,
    paise: int,
    method: Method,
    reference: str = "",
    *,
    shared: bool = False,
) -> int:
    """Part of what is due, all of it, or more as an advance.

    If one UPI payment is `shared` by several members, `paise` is this member's part of it.
    """
    need_positive(paise)
    person = surviving(work, person)
    if shared and method == Method.UPI:
        _check_first_share(work, person, reference)
    name, amount = work.name(person), rupees(paise)
    if (credit := work.balance(accounts.member(person)) + paise) > 0:
        work.say(
            msg(
                "{name} paid {amount}, which leaves {credit} in credit.",
                name=name,
                amount=amount,
                credit=rupees(credit),
            )
        )
    else:
        work.say(msg("{name} paid {amount}.", name=name, amount=amount))
    if method in _TAKEN:
        work.say(_TAKEN[method])
    return issue(
        work,
        ReceiptKind.PAYMENT,
        person=person,
        paise=paise,
        method=method,
        reference=reference,
        purpose=ON_ACCOUNT,
        shared=shared,
    )


def _check_first_share(view: View, person: int, reference: str) -> None:
    for use in (use for use in references.uses(view, reference) if not use.voided_by):
        old = view.row(_receipt, use.receipt)
        if old["purpose"] == ON_ACCOUNT and surviving(view, old["person"]) == person:
            raise _already_used(view, use.receipt, msg("That is this member's share of it."))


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


def cancel(work: Work, receipt_id: int, *, bounced: bool = False) -> int:
    """The number stays used; a second receipt takes the money back out."""
    old = work.row(_receipt, receipt_id)
    shown = receipt_number(old["year"], old["number"])
    if old["voids"] or work.rows(sa.select(_receipt.c.id).where(_receipt.c.voids == receipt_id)):
        raise Refusal(
            msg("Receipt {number} is already void, or itself voids another.", number=shown)
        )
    person = surviving(work, old["person"])
    work.say(
        msg(
            "The cheque of receipt {number} bounced, so {name} owes {amount} again.",
            number=shown,
            name=work.name(person),
            amount=rupees(old["paise"]),
        )
        if bounced
        else msg("Receipt {number} is void.", number=shown)
    )
    return issue(
        work,
        ReceiptKind.BOUNCE if bounced else ReceiptKind.VOID,
        person=person,
        paise=-old["paise"],
        method=Method(old["method"]),
        reference=old["reference"],
        purpose=msg("{number} bounced: {reason}", number=shown, reason=work.reason)
        if bounced
        else msg("Voids {number}", number=shown),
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


def _receipt_of(view: View, receipt_id: int) -> Receipt:
    # The action that is under way has no row yet, and may itself have issued the receipt.
    row = view.rows(sa.select(_receipt).where(_receipt.c.id == receipt_id))[0]
    return _from_row(row, view.now, names_in_club(view, [row.person])[row.person], None)


def _receipts(view: View, wanted: sa.ColumnElement[bool], most: int | None = None) -> list[Receipt]:
    voiding = _receipt.alias()
    void = sa.select(voiding.c.kind).where(voiding.c.voids == _receipt.c.id).label("void")
    found = view.rows(
        sa.select(_receipt, time_of(), void)
        .select_from(_receipt.join(_action))
        .where(wanted)
        .order_by(_action.c.seq.desc(), _receipt.c.id.desc())
        .limit(most)
    )
    names = names_in_club(view, (row.person for row in found))
    return [_from_row(row, row.at, names[row.person], row.void) for row in found]


def _from_row(row: sa.Row[Any], at: int, name: str, taken_back_by: str | None) -> Receipt:
    return Receipt(
        id=row.id,
        action=row.action,
        at=at,
        number=receipt_number(row.year, row.number),
        kind=ReceiptKind(row.kind),
        name=name,
        paise=row.paise,
        method=Method(row.method),
        reference=row.reference,
        void=taken_back_by is not None,
        bounced=taken_back_by == ReceiptKind.BOUNCE,
        shared=bool(row.shared),
    )
