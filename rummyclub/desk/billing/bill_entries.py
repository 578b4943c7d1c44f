"""The transfers on members' accounts that no bill covers."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.bill_contents import Line
from rummyclub.desk.billing.bill_register import uncancelled
from rummyclub.desk.billing.struck_out import tax_of
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.view import View
from rummyclub.money.accounts import AccountKind, TransferKind
from rummyclub.money.gst import Tax
from rummyclub.store import tables
from rummyclub.store.days import day_of

_action, _transfer, _billed = tables.action, tables.transfer, tables.billed
_MEMBER = f"{AccountKind.MEMBER}:"
_ERASING = (ActionKind.UNDO, ActionKind.ADMISSION_CANCELLED, ActionKind.PLAYER_EXCHANGED)
# A merge moves money between two records that are billed as one, so it is never billed.
ON_AN_ACCOUNT = (_transfer.c.kind != TransferKind.MERGE) & (
    _transfer.c.source.startswith(_MEMBER) | _transfer.c.target.startswith(_MEMBER)
)
COVERS = (_billed.c.posted == _transfer.c.action) & (_billed.c.posted_line == _transfer.c.line)
_UNBILLED = (
    sa.select(_transfer, day_of(), _action.c.kind.label("cause"))
    .add_columns(sa.select(sa.func.count()).where(COVERS).scalar_subquery().label("attempts"))
    .join(_action, _transfer.c.action == _action.c.seq)
    .where(_transfer.c.person.in_(sa.bindparam("people", expanding=True)), ON_AN_ACCOUNT)
    # Adding nought keeps SQLite on the index of people.
    .where(_transfer.c.action + 0 > sa.bindparam("after"))
    .where(~sa.exists().where(COVERS, uncancelled(_billed.c.bill)))
)


class Entry(NamedTuple):
    action: int
    line: int
    attempts: int  # How many cancelled bills have covered it.
    person: int
    day: date
    kind: TransferKind
    note: str
    paise: int  # What it adds to the dues.
    tax: Tax | None
    ref: int  # The action that it answers, or 0.
    erases: bool  # It is the mirror image of a transfer that was undone or struck out.

    def as_line(self) -> Line:
        if not self.tax:
            return Line(self.day, self.kind, self.note, self.paise)
        _, cgst, sgst = self.tax.within(self.paise)
        rate, sac = self.tax
        return Line(self.day, self.kind, self.note, self.paise, rate, sac, cgst, sgst)


def unbilled(view: View, people: Collection[int], after: int) -> list[Entry]:
    """Those of any day, from actions later than `after`, earliest first."""
    entries = []
    for row in view.rows(_UNBILLED, people=list(people), after=after):
        erases = bool(row.ref) and row.cause in _ERASING
        entries.append(
            Entry(
                action=row.action,
                line=row.line,
                attempts=row.attempts,
                person=row.person,
                day=date.fromisoformat(row.club_day),
                kind=TransferKind(row.kind),
                note=row.note,
                paise=row.paise if row.source.startswith(_MEMBER) else -row.paise,
                tax=tax_of(row) or (_tax_erased(view, row) if erases else None),
                ref=row.ref or 0,
                erases=erases,
            )
        )
    return sorted(entries, key=lambda entry: (entry.action, entry.line))


def _tax_erased(view: View, mirror: sa.Row[tuple[object, ...]]) -> Tax | None:
    """An undo may reverse a charge and its tax as separate transfers."""
    original = sa.select(_transfer).filter_by(
        action=mirror.ref, source=mirror.target, target=mirror.source, paise=mirror.paise
    )
    return next(map(tax_of, view.rows(original)), None)


def worth_listing(entries: Sequence[Entry]) -> list[Entry]:
    """A slip and its mirror image are both left out, unless the member has seen the slip."""
    left, listed = list(entries), []
    while left:
        entry = left.pop()
        mirrored = (entry.ref, entry.kind, -entry.paise)
        slips = (one for one in left if (one.action, one.kind, one.paise) == mirrored)
        if entry.erases and (slip := next(slips, None)):
            left.remove(slip)
        else:
            listed.append(entry)
    return listed[::-1]
