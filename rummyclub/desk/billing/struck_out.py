"""Striking out a transfer that was made in the wrong person's name.

It is answered, on its own day, by its mirror image. Reports then show neither of the two.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.floor_log import in_force, stands
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.money.accounts import Account, Transfer, TransferKind
from rummyclub.money.gst import Tax
from rummyclub.store import tables
from rummyclub.store.days import actions_on, time_of

_action, _transfer = tables.action, tables.transfer
_mirror, _striker = _transfer.alias(), _action.alias()
_STRIKES = _striker.c.kind.in_((ActionKind.ADMISSION_CANCELLED, ActionKind.PLAYER_EXCHANGED))
_IS_STRUCK = (
    sa.exists()
    .where(_mirror.c.ref == _transfer.c.action, _striker.c.seq == _mirror.c.action, _STRIKES)
    .where(_mirror.c.source == _transfer.c.target, _mirror.c.target == _transfer.c.source)
    .where(*(_mirror.c[name] == _transfer.c[name] for name in ("paise", "kind", "note")))
    .where(stands(_mirror.c.action))
    .correlate(_transfer)
)
_BY_A_STRIKER = (
    sa.exists().where(_striker.c.seq == _transfer.c.action, _STRIKES).correlate(_transfer)
)
# This row of `transfer` is the mirror image of one that is struck out.
IS_MIRROR = _transfer.c.ref.is_not(None) & _BY_A_STRIKER
# This row of `transfer` is neither struck out nor the mirror image of one that is.
NOT_STRUCK = ~_IS_STRUCK & ~IS_MIRROR


class Posted(NamedTuple):
    action: int
    at: int
    sitting: int | None
    transfer: Transfer


def posted_today(view: View, *wanted: sa.ColumnElement[bool]) -> list[Posted]:
    """The open day's transfers that have been neither undone nor struck out, earliest first."""
    found = (
        sa.select(_transfer, time_of())
        .join(_action, _transfer.c.action == _action.c.seq)
        .where(_transfer.c.action.in_(actions_on(view.day)), *wanted)
        .where(in_force(_transfer.c.action), NOT_STRUCK)
        .order_by(*_transfer.c["action", "line"])
    )
    return [Posted(row.action, row.at, row.sitting, transfer_of(row)) for row in view.rows(found)]


def transfer_of(row: sa.Row[Any]) -> Transfer:
    return Transfer(
        source=Account.from_key(row.source),
        target=Account.from_key(row.target),
        paise=row.paise,
        kind=TransferKind(row.kind),
        clause=row.clause,
        person=row.person or 0,
        note=row.note,
        ref=row.ref or 0,
        tax=tax_of(row),
    )


def tax_of(row: sa.Row[Any]) -> Tax | None:
    """Of a stored transfer."""
    return None if row.tax_rate is None else Tax(row.tax_rate, row.sac)


def strike_out(work: Work, wrong: Iterable[Posted]) -> None:
    """Transfers that are alike, and of one action, must be struck out together."""
    for one in wrong:
        work.write.post([one.transfer.reversed()._replace(ref=one.action)], one.sitting)
