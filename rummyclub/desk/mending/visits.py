"""Finding a visit that was made in the wrong name, and taking it and its fee off the records."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import receipts
from rummyclub.desk.billing.card_fees import (
    PURPOSES,
    charge_visit,
    fee_as_charged,
    fee_due,
    kind_of_fee,
)
from rummyclub.desk.billing.struck_out import Posted, posted_today, strike_out
from rummyclub.desk.billing.waivers import is_waived
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.door import open_visit
from rummyclub.desk.mending.reissues import as_first_issued
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Method, Transfer, TransferKind
from rummyclub.store import tables
from rummyclub.store.days import actions_on, time_of
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg

_action, _receipt, _transfer, _visit = tables.action, tables.receipt, tables.transfer, tables.visit
_FEES = (TransferKind.CARD_FEE, TransferKind.GUEST_FEE)


@dataclass(frozen=True)
class Visit:
    id: int
    person: int
    # None for a member's own visit.
    host: int | None
    came_at: int
    left_at: int | None
    fee: int
    status: str


class Paid(NamedTuple):
    """Money that was really handed over, with the receipt that names the wrong person."""

    receipt: int
    # The payment's first receipt, with its action and time, if an undo has issued it again.
    first_receipt: int
    action: int
    at: int
    paise: int
    method: Method
    reference: str
    purpose: str


def visits_today(view: View, *wanted: sa.ColumnElement[bool]) -> list[Visit]:
    made = sa.select(*_visit.c["id", "person", "host", "came_at", "left_at", "fee", "status"])
    made = made.where(_visit.c.club_day == str(view.day), _visit.c.status != VisitStatus.UNDONE)
    return [Visit(*row) for row in view.rows(made.where(*wanted).order_by(_visit.c.id))]


def visits_to_mend(view: View, person: int) -> list[Visit]:
    """This person's visits in the open day, of which there must be one."""
    if found := visits_today(view, _visit.c.person == person):
        return found
    if earlier := open_visit(view, person):
        raise Refusal(
            msg(
                "{name} came in on {day}, which has ended and cannot be rewritten. The committee "
                "can correct its deals and write off its fee.",
                name=view.name(person),
                day=short_day(earlier.day),
            )
        )
    raise Refusal(msg("{name} has not been admitted today.", name=view.name(person)))


def payments_today(view: View, person: int) -> list[Paid]:
    """Those whose receipts are not void, the earliest first."""
    voiding = _receipt.alias()
    standing = (
        sa.select(_receipt)
        .where(_receipt.c.person == person, _receipt.c.action.in_(actions_on(view.day)))
        .where(_receipt.c.kind == receipts.ReceiptKind.PAYMENT)
        .where(~sa.exists().where(voiding.c.voids == _receipt.c.id))
        .order_by(_receipt.c.id)
    )
    issued = sa.select(_receipt.c.id, _receipt.c.action, time_of()).join(_action)
    found = []
    for row in view.rows(standing):
        (first,) = view.rows(issued.where(_receipt.c.id == as_first_issued(view, row.id)))
        tendered = row.paise, Method(row.method), row.reference, row.purpose
        found.append(Paid(row.id, first.id, first.action, first.at, *tendered))
    return found


@query(*ANY_STAFF)
def paid_at_the_door(view: View, person: int) -> Paid | None:
    """Today's fee for this person, if it is marked as paid. A guest's is in the host's name."""
    made = visits_today(view, _visit.c.person == person, _visit.c.fee > 0)
    paid = (_paid_for(view, fee) for visit in made for fee in _fee_of(view, visit)[:1])
    return next(filter(None, paid), None)


def _fee_of(view: View, visit: Visit) -> list[Posted]:
    """Its transfer, with any others that cannot be told from it."""
    payer = people.surviving(view, visit.host or visit.person)
    kind = kind_of_fee(guest=bool(visit.host))
    as_charged = accounts.member(payer), accounts.income_account(kind), visit.fee
    charged = [
        one
        for one in posted_today(view, _transfer.c.person == payer, _transfer.c.kind == kind)
        if one.transfer[:3] == as_charged and one.at >= visit.came_at
    ]
    # A host may have several guests, and only the note tells their fees apart.
    note = msg("Guest {name}", name=people.person(view, visit.person).name)
    fee = min(charged, key=lambda one: one.transfer.note != note, default=None)
    return [one for one in charged if one == fee]


def _paid_for(view: View, fee: Posted) -> Paid | None:
    """One action may charge a payer several equal fees, so a fee's payment is the next line."""
    posted = view.rows(
        sa.select(_transfer)
        .where(_transfer.c.action == fee.action)
        .where(_transfer.c.kind.in_((*_FEES, TransferKind.PAYMENT)))
        .order_by(_transfer.c.line)
    )
    issued = view.connection.scalars(
        sa.select(_receipt.c.id)
        .where(_receipt.c.action == fee.action, _receipt.c.kind == receipts.ReceiptKind.PAYMENT)
        .order_by(_receipt.c.id)
    ).all()
    payments = (row.line for row in posted if row.kind == TransferKind.PAYMENT)
    receipt_on_line, charge = dict(zip(payments, issued, strict=True)), fee.transfer
    following = {
        receipt_on_line.get(after.line)
        for row, after in pairwise(posted)
        if (row.source, row.kind, row.note) == (charge.source.key, charge.kind, charge.note)
    }
    found = (
        paid
        for paid in payments_today(view, charge.person)
        if paid.first_receipt in following
        and paid.paise == charge.paise
        and paid.purpose in PURPOSES.values()
    )
    return next(found, None)


def strike_visit(work: Work, visit: Visit) -> Paid | None:
    """Returns what was paid at the door, whose receipt is now void."""
    work.write.update(_visit, visit.id, status=VisitStatus.UNDONE)
    return strike_fee(work, visit) if visit.fee else None


def strike_fee(work: Work, visit: Visit) -> Paid | None:
    payer = people.surviving(work, visit.host or visit.person)
    kind = kind_of_fee(guest=bool(visit.host))
    account, income = accounts.member(payer), accounts.income_account(kind)
    if not (alike := _fee_of(work, visit)):
        # It was charged to a record that has since been merged, so there is no mirror image.
        action, (_, tax) = fee_as_charged(work, visit.id)
        if not is_waived(work, payer, action, kind):
            work.write.post([Transfer(income, account, visit.fee, kind, "G24", payer, tax=tax)])
        return None
    fee = alike[0]
    strike_out(work, alike)
    work.write.post(one.transfer for one in alike[1:])
    # Or the payer would be credited twice over.
    waiver = (
        _transfer.c.ref == fee.action,
        _transfer.c.clause == kind,
        _transfer.c.person == payer,
    )
    strike_out(work, posted_today(work, *waiver)[:1])
    if paid := _paid_for(work, fee):
        receipts.cancel(work, paid.receipt)
    return paid


def charge_later_visit(work: Work, person: int) -> None:
    """A visit that was free, because the one struck out had paid for the day, now bears the fee."""
    who, left = people.person(work, person), visits_today(work, _visit.c.person == person)
    seat = work.room.sitting_of(person)
    if left and (fee := fee_due(work, who, seat.terms.game if seat else "")).paise:
        charge_visit(work, left[0].id, fee)


def say_hand_back(work: Work, paise: int, method: Method) -> None:
    match method:
        case Method.CASH:
            work.say(msg("Hand back {amount} in cash.", amount=rupees(paise)))
        case Method.UPI:
            work.say(msg("Send back {amount} by UPI.", amount=rupees(paise)))
