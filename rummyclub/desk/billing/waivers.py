"""A member's fees and other charges, which the committee may waive.

Where a fine's waiver has the fine's clause, one of these has the kind of charge that it waives.
"""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import bill_register
from rummyclub.desk.billing.struck_out import NOT_STRUCK, tax_of
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import in_force
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Account, AccountKind, Transfer, TransferKind
from rummyclub.money.gst import Tax
from rummyclub.store import tables
from rummyclub.store.days import time_of
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg
from rummyclub.text.recalling import recalled, recalled_reason

_transfer = tables.transfer
WAIVABLE: dict[str, Message] = {
    TransferKind.CARD_FEE: msg("Card fee"),
    TransferKind.GUEST_FEE: msg("Guest fee"),
    TransferKind.CHARGE: msg("Charge"),
}


class Charge(NamedTuple):
    # Its action, and its line within that.
    id: tuple[int, int]
    at: int
    kind: TransferKind
    what: Message
    paise: int
    tax: Tax | None
    # Why it was waived or credited. Empty while it stands.
    waived: str


@query(*ANY_STAFF)
def charges_of(view: View, person: int) -> list[Charge]:
    """The latest first."""
    posted = (
        sa.select(_transfer, time_of())
        .join(tables.action, _transfer.c.action == tables.action.c.seq)
        .where(_transfer.c.person.in_(people.aliases(view, person)))
        .where(_transfer.c.kind.in_((*WAIVABLE, TransferKind.WAIVER)))
        .where(in_force(_transfer.c.action), NOT_STRUCK)
        .order_by(_transfer.c.action.desc(), _transfer.c.line)
    )
    reasons: defaultdict[tuple[int, str, int], list[str]] = defaultdict(list)
    found = []
    for row in view.rows(posted):
        kind = row.clause if row.kind == TransferKind.WAIVER else row.kind
        if Account.from_key(row.source).kind != AccountKind.MEMBER:
            reasons[row.ref, kind, row.paise].append(row.note or msg("Taken back"))
        elif not row.ref:
            given = reasons[row.action, kind, row.paise]
            found.append(
                Charge(
                    id=(row.action, row.line),
                    at=row.at,
                    kind=TransferKind(kind),
                    what=joined((WAIVABLE[kind], recalled_note(kind, row.note)), ": "),
                    paise=row.paise,
                    tax=tax_of(row),
                    waived=given.pop() if given else "",
                )
            )
    return found


def recalled_note(kind: str, note: str) -> Message:
    """The app words a guest fee's note and a fine's. Any other may be someone's own."""
    ours = kind in (TransferKind.GUEST_FEE, TransferKind.FINE)
    return recalled(note) if ours else recalled_reason(note)


def is_waived(view: View, person: int, action: int, kind: TransferKind) -> bool:
    charges = charges_of(view, person)
    return any(one.waived for one in charges if (one.id[0], one.kind) == (action, kind))


@query(*ANY_STAFF)
def where_credited(view: View, charge_id: tuple[int, int]) -> Message:
    """What waiving a charge does to its bill. It is empty until the charge has been billed."""
    action, line = charge_id
    covering = sa.select(tables.billed.c.bill).filter_by(posted=action, posted_line=line)
    found = bill_register.issued(view, tables.bill.c.id.in_(covering), bill_register.STANDS)
    if not found:
        return Message()
    if view.connection.scalar(sa.select(_transfer.c.tax_rate).filter_by(action=action, line=line)):
        return msg(
            "The charge is on bill {number}, which does not change. A credit note will be issued "
            "with the member's next bill.",
            number=found[0].number,
        )
    return msg(
        "The charge is on bill {number}, which does not change. The credit will be on the "
        "member's next bill.",
        number=found[0].number,
    )


@use_case(ActionKind.WAIVER, COMMITTEE)
def waive_charge(work: Work, person: int, charge_id: tuple[int, int]) -> None:
    """One already paid leaves the member in credit. A waived fee still covers its period."""
    work.need_reason(msg("Give the reason for waiving the charge."))
    member, action = people.surviving(work, person), charge_id[0]
    old = next((one for one in charges_of(work, member) if one.id == charge_id), None)
    if old is None:
        raise Refusal(msg("There is no such charge."))
    if old.waived:
        raise Refusal(
            msg(
                "That charge of {amount} to {name} has already been waived.",
                amount=rupees(old.paise),
                name=work.name(member),
            )
        )
    waiver = Transfer(
        accounts.WAIVED, accounts.member(member), old.paise, TransferKind.WAIVER, old.kind
    )
    work.write.post([waiver._replace(person=member, note=work.reason, ref=action, tax=old.tax)])
    work.say(
        msg(
            "{amount} is waived for {name}: {charge}.",
            amount=rupees(old.paise),
            name=work.name(member),
            charge=old.what,
        )
    )
    if billed := where_credited(work, charge_id):
        work.say(billed)
