"""Undoing receipts. A number stays used, so a receipt whose voiding is undone is issued again."""

import sqlalchemy as sa

from rummyclub.desk.billing import receipts
from rummyclub.desk.core.people import surviving
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money.accounts import Method
from rummyclub.store import tables

_action, _receipt = tables.action, tables.receipt
_OF_ACTION = (
    sa.select(_receipt).where(_receipt.c.action == sa.bindparam("seq")).order_by(_receipt.c.id)
)
_UNDOS = sa.select(*_action.c["seq", "undoes"]).where(_action.c.undoes.is_not(None))


def reverse_receipts(work: Work, seq: int) -> None:
    """Answer each of one action's receipts with another, in their order."""
    for old in work.rows(_OF_ACTION, seq=seq):
        if not old.voids:
            receipts.cancel(work, _as_last_issued(work, old.id))
            continue
        voided = work.row(_receipt, old.voids)
        receipts.issue(
            work,
            receipts.ReceiptKind(voided["kind"]),
            person=surviving(work, old.person),
            paise=voided["paise"],
            method=Method(old.method),
            reference=old.reference,
            purpose=voided["purpose"],
            restores=old.voids,
        )


def as_first_issued(view: View, receipt_id: int) -> int:
    """The receipt itself, or the one whose place it has taken."""
    issuing = sa.select(_receipt.c.action).where(_receipt.c.id == receipt_id)
    for old, new in _reissued(view, _action.c.seq.in_(issuing)):
        if new == receipt_id:
            return as_first_issued(view, old)
    return receipt_id


def _as_last_issued(view: View, receipt_id: int) -> int:
    voiding = sa.select(_receipt.c.action).where(_receipt.c.voids == receipt_id)
    for old, new in _reissued(view, _action.c.undoes.in_(voiding)):
        if old == receipt_id:
            return _as_last_issued(view, new)
    return receipt_id


def _reissued(view: View, which_undo: sa.ColumnElement[bool]) -> list[tuple[int, int]]:
    """Each void receipt with its successor. Only their order pairs them: amounts may be equal."""
    pairs: list[tuple[int, int]] = []
    for undo, undone in view.rows(_UNDOS.where(which_undo)):
        voided = [row.voids for row in view.rows(_OF_ACTION, seq=undone) if row.voids]
        again = [row.id for row in view.rows(_OF_ACTION, seq=undo) if not row.voids]
        pairs += zip(voided, again, strict=False)
    return pairs
