"""Fines (G1, G2), which are owed to the club. A guest's goes to the host (G28)."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.billing.charges import price_today
from rummyclub.desk.billing.struck_out import NOT_STRUCK, tax_of
from rummyclub.desk.billing.waivers import where_credited
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import in_force, stands
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import answerable, surviving
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.money.prices import Price
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

_transfer = tables.transfer

OFFENCES = {"G1": msg("Phone not on vibrate"), "G2": msg("Talking on the phone")}
_WITHIN_SENTENCE = {"G1": msg("phone not on vibrate"), "G2": msg("talking on the phone")}


def fine_note(clause: str, name: str, *, guest: bool) -> Message:
    offence = OFFENCES[clause]
    return msg("{offence} (guest {name})", offence=offence, name=name) if guest else offence


def charge_fine(work: Work, member: int, price: Price, clause: str, what: Message) -> None:
    account, income = accounts.member(member), accounts.income_account(TransferKind.FINE)
    fined = Transfer(account, income, price.paise, TransferKind.FINE, clause, member, what)
    work.write.post([fined._replace(tax=price.tax)])


@query(*ANY_STAFF)
def phone_fine(view: View) -> Price:
    return price_today(view, view.settings.phone_fine, TransferKind.FINE)


@use_case(ActionKind.FINE, *ANY_STAFF)
def fine(work: Work, person: int, clause: str) -> int:
    """Returns the action's number, by which the fine is known."""
    if clause not in OFFENCES:
        raise BadInput(
            msg("Rule {clause} carries no fixed fine. Open a case instead.", clause=clause)
        )
    price, member, name = phone_fine(work), answerable(work, person), work.name(person)
    if not price.paise:
        raise Refusal(msg("The club has set this fine to nothing."))
    guest = member != person
    charge_fine(work, member, price, clause, fine_note(clause, name, guest=guest))
    work.say(
        msg(
            "{name} fined {amount}: {offence} ({clause}).",
            name=name,
            amount=rupees(price.paise),
            offence=_WITHIN_SENTENCE[clause],
            clause=clause,
        )
    )
    if guest:
        work.say(msg("It goes to the host, {name} (G28).", name=work.name(member)))
    return work.seq


@use_case(ActionKind.WAIVER, COMMITTEE)
def waive_fine(work: Work, fine_action: int) -> None:
    """A fine already paid leaves the member in credit.

    Fines that moved together in an exchange of players share an action, and are waived together.
    """
    work.need_reason(msg("Give the reason for waiving the fine."))
    fines = charged_by(work, fine_action)
    if not fines:
        raise Refusal(msg("There is no such fine."))
    if is_waived(work, fines):
        raise Refusal(msg("That fine has already been waived."))
    waive(work, fines, work.reason)


def charged_by(view: View, action: int) -> list[sa.Row[Any]]:
    """The transfers of the fines that one action charged."""
    return view.rows(
        sa.select(_transfer).where(
            _transfer.c.action == action,
            _transfer.c.kind == TransferKind.FINE,
            in_force(_transfer.c.action),
            NOT_STRUCK,
        )
    )


def is_waived(view: View, fines: Sequence[sa.Row[Any]]) -> bool:
    waivers = sa.select(_transfer.c.action).where(
        _transfer.c.ref.in_({old.action for old in fines}),
        _transfer.c.clause.in_({old.clause for old in fines}),
        stands(_transfer.c.action),
    )
    return bool(view.rows(waivers))


def waive(work: Work, fines: Sequence[sa.Row[Any]], why: str) -> None:
    """Each goes back with the GST that it bore."""
    for old in fines:
        member = surviving(work, old.person)
        waiver = Transfer(
            accounts.WAIVED, accounts.member(member), old.paise, TransferKind.WAIVER, old.clause
        )
        work.write.post([waiver._replace(person=member, note=why, ref=old.action, tax=tax_of(old))])
        work.say(
            msg(
                "{name}'s fine of {amount} is waived.",
                name=work.name(member),
                amount=rupees(old.paise),
            )
        )
        if billed := where_credited(work, (old.action, old.line)):
            work.say(billed)
