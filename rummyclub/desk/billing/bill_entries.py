"""The transfers on members' accounts that no bill covers."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from rummyclub.desk.billing.bill_contents import BillLine
from rummyclub.desk.billing.bill_register import uncancelled
from rummyclub.desk.billing.struck_out import tax_of
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.view import View
from rummyclub.money.accounts import RECEIPTED, AccountKind, TransferKind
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
_receipt, _voided = tables.receipt, tables.receipt.alias()
_VOIDED_ACTION = (
    sa.select(sa.func.max(_voided.c.action))
    .join_from(_receipt, _voided, _receipt.c.voids == _voided.c.id)
    .where(_receipt.c.action == _transfer.c.action)
    .scalar_subquery()
)
_FOLLOWS = sa.func.coalesce(
    _transfer.c.ref,
    _action.c.undoes,
    sa.case((_transfer.c.kind.in_((TransferKind.VOID, TransferKind.BOUNCE)), _VOIDED_ACTION)),
)
_UNBILLED = (
    sa.select(_transfer, day_of(), _action.c.kind.label("cause"), _FOLLOWS.label("follows"))
    .add_columns(sa.select(sa.func.count()).where(COVERS).scalar_subquery().label("attempts"))
    .join(_action, _transfer.c.action == _action.c.seq)
    .where(_transfer.c.person.in_(sa.bindparam("people", expanding=True)), ON_AN_ACCOUNT)
    # Adding nought keeps SQLite on the index of people.
    .where(_transfer.c.action + 0 > sa.bindparam("after"))
    .where(~sa.exists().where(COVERS, uncancelled(_billed.c.bill)))
)


class BillEntry(NamedTuple):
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
    follows: int  # As `ref`, or else the action whose receipt it takes back or restores.
    clause: str
    charged_on: date | None  # The day of the charge that it waives.

    def as_line(self) -> BillLine:
        line = BillLine(self.day, self.kind, self.note, self.paise)
        if self.charged_on:
            line = replace(line, clause=self.clause, charged_on=self.charged_on)
        if not self.tax:
            return line
        _, cgst, sgst = self.tax.within(self.paise)
        return replace(line, rate=self.tax.rate, sac=self.tax.sac, cgst=cgst, sgst=sgst)


def unbilled(view: View, people: Collection[int], after: int) -> list[BillEntry]:
    """Those of any day, from actions later than `after`, earliest first."""
    entries = []
    for row in view.rows(_UNBILLED, people=list(people), after=after):
        erases = bool(row.ref) and row.cause in _ERASING
        waives = row.kind == TransferKind.WAIVER and row.ref and not erases
        entries.append(
            BillEntry(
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
                follows=row.follows or 0,
                clause=row.clause,
                charged_on=_day_of_action(view, row.ref) if waives else None,
            )
        )
    return sorted(entries, key=lambda entry: (entry.action, entry.line))


def _day_of_action(view: View, seq: int) -> date:
    found = view.rows(sa.select(day_of()).select_from(_action).where(_action.c.seq == seq))
    return date.fromisoformat(found[0].club_day)


def _tax_erased(view: View, mirror: sa.Row[tuple[object, ...]]) -> Tax | None:
    """An undo may reverse a charge and its tax as separate transfers."""
    original = sa.select(_transfer).filter_by(
        action=mirror.ref, source=mirror.target, target=mirror.source, paise=mirror.paise
    )
    return next(map(tax_of, view.rows(original)), None)


def worth_listing(entries: Sequence[BillEntry]) -> list[BillEntry]:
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


def settled_by(later: Sequence[BillEntry]) -> tuple[int, int]:
    """What entries after a month's end have paid, and otherwise credited, of that month's dues.

    A newer charge waits for its own bill. So do a payment that was taken with it, as at the door,
    and whatever waives or takes back either, unless together they leave the member in credit.
    """
    newer: set[int] = set()
    for entry in later:
        charges = entry.paise > 0 and entry.kind not in RECEIPTED and not entry.follows
        if charges or entry.follows in newer:
            newer.add(entry.action)
    counted = [entry for entry in later if entry.action not in newer]
    paid = -sum(entry.paise for entry in counted if entry.kind in RECEIPTED)
    credited = -sum(entry.paise for entry in counted if entry.kind not in RECEIPTED)
    left_over = -sum(entry.paise for entry in later if entry.action in newer)
    return paid, credited + max(left_over, 0)
