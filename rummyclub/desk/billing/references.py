"""UPI codes, and references. Each stands for one real payment, which may have several receipts."""

from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money.upi import pay_link, reference_key
from rummyclub.store import tables

_receipt, _reference = tables.receipt, tables.upi_reference
_voiding = _receipt.alias()
_USES = (
    sa.select(_receipt.c.id, _reference.c.payment, _receipt.c.shared, _voiding.c.action)
    .join_from(_reference, _receipt, _receipt.c.id == _reference.c.receipt)
    .outerjoin(_voiding, _voiding.c.voids == _receipt.c.id)
    .where(_reference.c.key == sa.bindparam("key"))
    .order_by(_receipt.c.id)
)


class Use(NamedTuple):
    receipt: int
    # The first receipt of the same real payment.
    payment: int
    shared: int | None
    # The action that made the receipt void, which freed the reference.
    voided_by: int | None


def uses(view: View, reference: str) -> list[Use]:
    """The earliest first."""
    return [Use(*row) for row in view.rows(_USES, key=reference_key(reference))]


def keep(work: Work, reference: str, receipt: int, payment: int) -> None:
    work.write.keep(_reference, receipt=receipt, key=reference_key(reference), payment=payment)


@query(*ANY_STAFF)
def payment_link(view: View, person: int, paise: int) -> str:
    """What a UPI code for a member's dues holds. Empty if there is no address, or nothing due."""
    club, who = view.settings, people.person(view, person)
    if not club.upi_address or paise <= 0:
        return ""
    return pay_link(club.upi_address, club.name, paise, f"{who.member_no} {who.name}".strip())
