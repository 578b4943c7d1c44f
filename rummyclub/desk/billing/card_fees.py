"""The card fee (G24): what a visit costs, and when an earlier fee covers it."""

from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.store import tables
from rummyclub.text.amounts import rupees

_visit = tables.visit


def fee_due(view: View, person: people.Person) -> int:
    fee = view.settings.guest_fee if person.guest else view.settings.card_fee
    return 0 if not fee or _paid_visits(view, person.id, view.day, guest=person.guest) else fee


def _paid_visits(view: View, person: int, day: date, *, guest: bool) -> list[Any]:
    """Those whose fee covers `day`. A guest pays each day; a member each day or each month."""
    monthly = view.settings.card_fee_period == "monthly" and not guest
    # The days are text, so the 31st bounds any month.
    first, last = (f"{day:%Y-%m}-01", f"{day:%Y-%m}-31") if monthly else (day.isoformat(),) * 2
    paid = sa.select(_visit).where(
        _visit.c.person.in_(people.aliases(view, person)),
        _visit.c.fee > 0,
        _visit.c.status != "undone",
        _visit.c.club_day.between(first, last),
    )
    if monthly:  # A day's guest fee, paid before joining, is not the month's card fee.
        paid = paid.where(_visit.c.host.is_(None))
    return view.rows(paid.order_by(_visit.c.id))


def credit_second_fee(work: Work, visit_id: int) -> None:
    """For a visit that has been given another day, which an earlier fee may already cover."""
    visit = work.row(_visit, visit_id)
    person, day = people.surviving(work, visit["person"]), date.fromisoformat(visit["club_day"])
    for again in _paid_visits(work, person, day, guest=bool(visit["host"]))[1:]:
        kind = "guest fee" if again.host else "card fee"
        payer = people.surviving(work, again.host or person)
        back = Transfer(accounts.INCOME[kind], accounts.member(payer), again.fee, kind, "G24")
        work.write.post([back._replace(person=payer, note="Charged twice")])
        work.write.update(_visit, again.id, fee=0)
        work.say(f"{work.name(payer)} is credited with {rupees(again.fee)}, a fee charged twice.")
