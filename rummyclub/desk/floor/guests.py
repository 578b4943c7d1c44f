"""Putting right a guest's name, or who their host is (G28)."""

from dataclasses import replace

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.door import checked_host, open_visit
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer, TransferKind
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg


@use_case(ActionKind.PERSON, ATTENDANT, COMMITTEE)
def correct_guest(work: Work, guest_id: int, name: str, host: int) -> None:
    """A fee on the old host's account goes to the new one's. One paid at the door stays paid."""
    guest, found = people.person(work, guest_id), open_visit(work, guest_id)
    if not (guest.guest and found):
        raise Refusal(msg("{name} is not a guest in the room.", name=guest.name))
    row, visit = people.to_row(replace(guest, name=name)), work.row(tables.visit, found.id)
    if row["name"] != guest.name:
        work.write.update(tables.person, guest_id, name=row["name"], search_key=row["search_key"])
    work.say(msg("{name} is the guest of {host}.", name=row["name"], host=work.name(host)))
    old_host = people.surviving(work, visit["host"])
    if host == old_host:
        return
    work.write.update(tables.visit, found.id, host=checked_host(work, guest, host))
    if visit["fee"] and not _paid_at_the_door(work, found.id):
        kind, note = TransferKind.GUEST_FEE, msg("Guest {name}", name=row["name"])
        income = accounts.income_account(kind)
        work.write.post(
            Transfer(accounts.member(payer), income, paise, kind, "G24", person=payer, note=note)
            for payer, paise in ((old_host, -visit["fee"]), (host, visit["fee"]))
        )
        work.say(
            msg(
                "The guest fee of {amount} is taken off the account of {name}.",
                amount=rupees(visit["fee"]),
                name=work.name(old_host),
            )
        )


def _paid_at_the_door(work: Work, visit_id: int) -> bool:
    change, receipt = tables.change, tables.receipt
    admission = sa.select(sa.func.min(change.c.action)).where(
        change.c.table_name == tables.visit.name, change.c.row_id == visit_id
    )
    voided = sa.select(receipt.c.voids).where(receipt.c.voids.is_not(None)).correlate(None)
    issued = sa.select(receipt.c.id).where(
        receipt.c.action == admission.scalar_subquery(),
        receipt.c.purpose == "Guest fee",  # not shown
        receipt.c.id.not_in(voided),
    )
    return bool(work.rows(issued))
