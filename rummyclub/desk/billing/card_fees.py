"""The card fee (G24): what a visit costs, and when an earlier fee covers it."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import receipts
from rummyclub.desk.core import people
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod, Method, Transfer, TransferKind
from rummyclub.money.fees import FeePeriod
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_visit = tables.visit


class _PaidVisit(NamedTuple):
    id: int
    # None for a member's own visit.
    host: int | None
    fee: int


def fee_due(view: View, person: people.Person) -> int:
    fee = view.settings.guest_fee if person.guest else view.settings.card_fee
    return 0 if not fee or _paid_visits(view, person.id, view.day, guest=person.guest) else fee


def charge_fee(
    work: Work, person: people.Person, fee: int, *, payer: int, method: FeeMethod, reference: str
) -> None:
    """The `payer` is the member, or a guest's host. A fee that is paid at once has a receipt."""
    if person.guest:
        kind, purpose = TransferKind.GUEST_FEE, msg("Guest fee")
        note: str = msg("Guest {name}", name=person.name)
        what = msg("guest fee {amount}", amount=rupees(fee))
    else:
        kind, purpose, note = TransferKind.CARD_FEE, msg("Card fee"), ""
        what = msg("card fee {amount}", amount=rupees(fee))
    account, income = accounts.member(payer), accounts.income_account(kind)
    work.write.post([Transfer(account, income, fee, kind, clause="G24", person=payer, note=note)])
    if method == FeeMethod.ACCOUNT:
        work.say(msg("{name}: {fee} on account.", name=person.name, fee=what))
        return
    paid_by = receipts.checked_method(method)
    match paid_by:
        case Method.CASH:
            work.say(msg("{name}: {fee} in cash.", name=person.name, fee=what))
        case Method.UPI:
            work.say(msg("{name}: {fee} by UPI.", name=person.name, fee=what))
    receipts.issue(
        work,
        receipts.ReceiptKind.PAYMENT,
        person=payer,
        paise=fee,
        method=paid_by,
        reference=reference,
        purpose=purpose,
    )


def credit_second_fee(work: Work, visit_id: int) -> None:
    """For a visit that has been given another day, which an earlier fee may already cover."""
    visit = work.row(_visit, visit_id)
    person, day = people.surviving(work, visit["person"]), date.fromisoformat(visit["club_day"])
    for again in _paid_visits(work, person, day, guest=bool(visit["host"]))[1:]:
        kind = TransferKind.GUEST_FEE if again.host else TransferKind.CARD_FEE
        payer = people.surviving(work, again.host or person)
        back = Transfer(
            accounts.income_account(kind), accounts.member(payer), again.fee, kind, "G24"
        )
        work.write.post([back._replace(person=payer, note=msg("Charged twice"))])
        work.write.update(_visit, again.id, fee=0)
        work.say(
            msg(
                "{name} is credited with {amount}, a fee charged twice.",
                name=work.name(payer),
                amount=rupees(again.fee),
            )
        )


def _paid_visits(view: View, person: int, day: date, *, guest: bool) -> list[_PaidVisit]:
    """Those whose fee covers `day`. A guest pays each day; a member each day or each month."""
    monthly = view.settings.card_fee_period == FeePeriod.MONTHLY and not guest
    # The days are text, so the 31st bounds any month.
    first, last = (f"{day:%Y-%m}-01", f"{day:%Y-%m}-31") if monthly else (str(day), str(day))
    paid = sa.select(*_visit.c["id", "host", "fee"]).where(
        _visit.c.person.in_(people.aliases(view, person)),
        _visit.c.fee > 0,
        _visit.c.status != VisitStatus.UNDONE,
        _visit.c.club_day.between(first, last),
    )
    if monthly:  # A day's guest fee, paid before joining, is not the month's card fee.
        paid = paid.where(_visit.c.host.is_(None))
    return [_PaidVisit(*row) for row in view.rows(paid.order_by(_visit.c.id))]
