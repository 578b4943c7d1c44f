"""Finding a visit that was made in the wrong name, and taking it and its fee off the records."""

from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import receipts
from rummyclub.desk.billing.card_fees import PURPOSES, charge_visit, fee_as_charged, fee_due
from rummyclub.desk.billing.struck_out import posted_today, strike_out
from rummyclub.desk.billing.waivers import is_waived
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.door import open_visit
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
    found = (
        sa.select(_receipt, time_of())
        .join(_action)
        .where(_receipt.c.person == person, _receipt.c.action.in_(actions_on(view.day)))
        .where(_receipt.c.kind == receipts.ReceiptKind.PAYMENT)
        .where(~sa.exists().where(voiding.c.voids == _receipt.c.id))
        .order_by(_receipt.c.id)
    )
    return [
        Paid(row.id, row.action, row.at, row.paise, Method(row.method), row.reference, row.purpose)
        for row in view.rows(found)
    ]


@query(*ANY_STAFF)
def paid_at_the_door(view: View, person: int) -> Paid | None:
    """Today's fee for this person, if it is marked as paid. A guest's is in the host's name."""
    found = (
        paid
        for visit in visits_today(view, _visit.c.person == person, _visit.c.fee > 0)
        for paid in payments_today(view, visit.host or person)
        if paid.paise == visit.fee
        and paid.purpose in PURPOSES.values()
        and (paid.at == visit.came_at or paid.action == fee_as_charged(view, visit.id)[0])
    )
    return next(found, None)


def strike_visit(work: Work, visit: Visit) -> Paid | None:
    """Returns what was paid at the door, whose receipt is now void."""
    work.write.update(_visit, visit.id, status=VisitStatus.UNDONE)
    return strike_fee(work, visit) if visit.fee else None


def strike_fee(work: Work, visit: Visit) -> Paid | None:
    payer = people.surviving(work, visit.host or visit.person)
    kind = TransferKind.GUEST_FEE if visit.host else TransferKind.CARD_FEE
    account, income = accounts.member(payer), accounts.income_account(kind)
    charged = [
        one
        for one in posted_today(work, _transfer.c.person == payer, _transfer.c.kind == kind)
        if one.transfer[:3] == (account, income, visit.fee) and one.at >= visit.came_at
    ]
    if not charged:
        # It was charged to a record that has since been merged, so there is no mirror image.
        action, (_, tax) = fee_as_charged(work, visit.id)
        if not is_waived(work, payer, action, kind):
            work.write.post([Transfer(income, account, visit.fee, kind, "G24", payer, tax=tax)])
        return None
    # A host may have several guests, and only the note tells their fees apart.
    note = msg("Guest {name}", name=people.person(work, visit.person).name)
    fee = min(charged, key=lambda one: one.transfer.note != note)
    alike = [one for one in charged if one == fee]
    strike_out(work, alike)
    work.write.post(one.transfer for one in alike[1:])
    # Or the payer would be credited twice over.
    waiver = (
        _transfer.c.ref == fee.action,
        _transfer.c.clause == kind,
        _transfer.c.person == payer,
    )
    strike_out(work, posted_today(work, *waiver)[:1])
    at_the_door = (
        paid
        for paid in payments_today(work, payer)
        if paid.at >= fee.at and paid.paise == visit.fee and paid.purpose in PURPOSES.values()
    )
    # Undoing an earlier remedy issues a fee's receipt again, in an action that charges nothing.
    charging = {one.action for one in posted_today(work, _transfer.c.kind.in_(_FEES))}
    for paid in at_the_door:
        if paid.action == fee.action or paid.action not in charging:
            receipts.cancel(work, paid.receipt)
            return paid
    return None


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
