"""The card fee (G24): what a visit costs, and when an earlier fee covers it."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import receipts, waivers
from rummyclub.desk.billing.charges import price_today
from rummyclub.desk.billing.methods import checked_method
from rummyclub.desk.billing.struck_out import NOT_STRUCK, tax_of
from rummyclub.desk.core import people
from rummyclub.desk.core.floor_log import in_force
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod, Method, Transfer, TransferKind
from rummyclub.money.fees import Charged, FeePeriod, Payer, left_to_pay, rate_for
from rummyclub.money.gst import Tax
from rummyclub.money.prices import Price
from rummyclub.store import tables
from rummyclub.store.days import actions_on, time_of
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_transfer, _visit = tables.transfer, tables.visit
# What a fee's receipt says that it is for.
PURPOSES = {TransferKind.CARD_FEE: msg("Card fee"), TransferKind.GUEST_FEE: msg("Guest fee")}


class Fee(NamedTuple):
    """What is left to pay, with any tax in it."""

    paise: int
    tax: Tax | None
    period: FeePeriod
    # The rate is that of one game.
    by_game: bool


def kind_of_fee(*, guest: bool) -> TransferKind:
    return TransferKind.GUEST_FEE if guest else TransferKind.CARD_FEE


def fee_due(view: View, person: people.Person, game: str = "") -> Fee:
    who = Payer(person.guest, person.id, person.category, game)
    rate = rate_for(view.settings.fee_schedule, view.day, who, *people.aliases(view, person.id))
    paise, tax = price_today(view, rate.paise or 0, kind_of_fee(guest=person.guest))
    if paise:
        earlier = _charged_in_the_year(view, person.id, view.day).values()
        paise = left_to_pay(paise, rate.period, view.day, earlier)
    return Fee(paise, tax, rate.period, bool(rate.game))


def charge_visit(
    work: Work,
    visit_id: int,
    fee: Fee,
    method: FeeMethod = FeeMethod.ACCOUNT,
    reference: str = "",
    *,
    shared: bool = False,
) -> None:
    """For a visit that has been free until now."""
    visit = work.row(_visit, visit_id)
    work.write.update(_visit, visit_id, fee=fee.paise, fee_period=fee.period)
    who, payer = people.person(work, visit["person"]), visit["host"] or visit["person"]
    price = Price(fee.paise, fee.tax)
    charge_fee(work, who, price, payer=payer, method=method, reference=reference, shared=shared)


def charge_fee(
    work: Work,
    person: people.Person,
    price: Price,
    *,
    payer: int,
    method: FeeMethod,
    reference: str,
    shared: bool = False,
) -> None:
    """The `payer` is the member, or a guest's host. A fee that is paid at once has a receipt."""
    (fee, tax), kind = price, kind_of_fee(guest=person.guest)
    if person.guest:
        note: str = msg("Guest {name}", name=person.name)
        what = msg("guest fee {amount}", amount=rupees(fee))
    else:
        note, what = "", msg("card fee {amount}", amount=rupees(fee))
    account, income = accounts.member(payer), accounts.income_account(kind)
    work.write.post([Transfer(account, income, fee, kind, "G24", payer, note, tax=tax)])
    if method == FeeMethod.ACCOUNT:
        work.say(msg("{name}: {fee} on account.", name=person.name, fee=what))
        return
    paid_by = checked_method(method)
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
        purpose=PURPOSES[kind],
        shared=shared,
    )


def fee_as_charged(view: View, visit_id: int) -> tuple[int, Price]:
    """The action that charged a visit's fee, and the fee with the tax that it had then."""
    visit = view.row(_visit, visit_id)
    payer = people.surviving(view, visit["host"] or visit["person"])
    posted = (
        sa.select(_transfer)
        .join(tables.action, _transfer.c.action == tables.action.c.seq)
        .where(_transfer.c.action.in_(actions_on(date.fromisoformat(visit["club_day"]))))
        .where(_transfer.c.person.in_(people.aliases(view, payer)), _transfer.c.ref.is_(None))
        .where(_transfer.c.kind == kind_of_fee(guest=bool(visit["host"])))
        .where(_transfer.c.paise == visit["fee"], in_force(_transfer.c.action), NOT_STRUCK)
        .order_by(sa.func.abs(time_of() - visit["came_at"]), _transfer.c.action.desc())
    )
    for row in view.rows(posted):
        return row.action, Price(row.paise, tax_of(row))
    return 0, Price(visit["fee"])


def credit_second_fee(work: Work, visit_id: int) -> None:
    """For a visit that has been given another day, which an earlier fee may already cover."""
    visit = work.row(_visit, visit_id)
    person, day = people.surviving(work, visit["person"]), date.fromisoformat(visit["club_day"])
    today, kept = FeePeriod.DAILY.around(day), list[Charged]()
    for other_id, fee in _charged_in_the_year(work, person, day).items():
        if fee.span.holds(today) and any(one.span.holds(fee.span) for one in kept):
            _credit(work, other_id)
        else:
            kept.append(fee)


def _credit(work: Work, visit_id: int) -> None:
    visit, (action, (paise, tax)) = work.row(_visit, visit_id), fee_as_charged(work, visit_id)
    kind = kind_of_fee(guest=bool(visit["host"]))
    payer = people.surviving(work, visit["host"] or visit["person"])
    work.write.update(_visit, visit_id, fee=0)
    if waivers.is_waived(work, payer, action, kind):
        return
    back = Transfer(accounts.income_account(kind), accounts.member(payer), paise, kind, "G24")
    work.write.post([back._replace(person=payer, note=msg("Charged twice"), ref=action, tax=tax)])
    work.say(
        msg(
            "{name} is credited with {amount}, a fee charged twice.",
            name=work.name(payer),
            amount=rupees(paise),
        )
    )


def _charged_in_the_year(view: View, person: int, day: date) -> dict[int, Charged]:
    """By visit, the earliest first. No period reaches beyond its financial year."""
    year, settings = FeePeriod.YEARLY.around(day), view.settings
    unrecorded = settings.former_fee_period or settings.card_fee_period
    paid = sa.select(*_visit.c["id", "host", "fee", "fee_period", "club_day"]).where(
        _visit.c.person.in_(people.aliases(view, person)),
        _visit.c.fee > 0,
        _visit.c.status != VisitStatus.UNDONE,
        _visit.c.club_day >= str(year.start),
        _visit.c.club_day < str(year.end),
    )
    found = {}
    for row in view.rows(paid.order_by(_visit.c.id)):
        period = FeePeriod.DAILY if row.host else FeePeriod(row.fee_period or unrecorded)
        span = period.around(date.fromisoformat(row.club_day))
        found[row.id] = Charged(span, row.fee, as_guest=bool(row.host))
    return found
