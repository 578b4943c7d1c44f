"""Fines (G1, G2), which are owed to the club. A guest's goes to the host (G28)."""

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import answerable, surviving
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

OFFENCES = {"G1": msg("Phone not on vibrate"), "G2": msg("Talking on the phone")}


def charge_fine(work: Work, member: int, paise: int, clause: str, what: str) -> None:
    account, income = accounts.member(member), accounts.INCOME["fine"]
    work.write.post([Transfer(account, income, paise, "fine", clause, member, what)])


@use_case(ActionKind.FINE, *ANY_STAFF)
def fine(work: Work, person: int, clause: str) -> int:
    """Returns the action's number, by which the fine is known."""
    if clause not in OFFENCES:
        raise BadInput(f"Rule {clause} carries no fixed fine. Open a case instead.")
    paise, member, name = work.settings.phone_fine, answerable(work, person), work.name(person)
    if not paise:
        raise Refusal("The club has set this fine to nothing.")
    guest = member != person
    charge_fine(work, member, paise, clause, OFFENCES[clause] + (f" (guest {name})" * guest))
    work.say(f"{name} fined {rupees(paise)}: {OFFENCES[clause].lower()} ({clause}).")
    if guest:
        work.say(f"It goes to the host, {work.name(member)} (G28).")
    return work.seq


@use_case(ActionKind.WAIVER, COMMITTEE)
def waive_fine(work: Work, fine_action: int) -> None:
    """A fine already paid leaves the member in credit."""
    work.need_reason("waiving the fine")
    transfer = tables.transfer
    fines = work.rows(
        sa.select(transfer).where(transfer.c.action == fine_action, transfer.c.kind == "fine")
    )
    if not fines:
        raise Refusal("There is no such fine.")
    if work.rows(sa.select(transfer.c.action).where(transfer.c.ref == fine_action)):
        raise Refusal("That fine has already been waived.")
    old, member = fines[0], surviving(work, fines[0].person)
    waiver = Transfer(accounts.WAIVED, accounts.member(member), old.paise, "waiver", old.clause)
    work.write.post([waiver._replace(person=member, note=work.reason, ref=fine_action)])
    work.say(f"{work.name(member)}'s fine of {rupees(old.paise)} is waived.")
