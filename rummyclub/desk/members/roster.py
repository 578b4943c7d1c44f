"""Bringing a list of members into the club, all or nothing, and taking one out."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE, Caller
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.exchange import Roster, RosterRow
from rummyclub.limits import AMOUNT
from rummyclub.money import accounts
from rummyclub.money.accounts import Ledger, Transfer, TransferKind
from rummyclub.money.fees import category_key
from rummyclub.store import tables
from rummyclub.store.bounds import excesses
from rummyclub.text.messages import Message, msg

DETAILS = ("name", "mobile", "email", "joined", "category")


class RowState(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    UNCHANGED = "unchanged"

    @property
    def label(self) -> Message:
        match self:
            case RowState.NEW:
                return msg("New")
            case RowState.CHANGED:
                return msg("Changed")
            case RowState.UNCHANGED:
                return msg("Unchanged")


class Change(NamedTuple):
    """What one row does. `opening` is what it adds to the member's dues."""

    before: Person | None
    after: Person
    opening: int

    @property
    def state(self) -> RowState:
        if self.before is None:
            return RowState.NEW
        return RowState.CHANGED if self.opening or self.after != self.before else RowState.UNCHANGED


@dataclass(frozen=True)
class Plan:
    changes: tuple[Change, ...]
    notes: tuple[Message, ...]

    @property
    def alters(self) -> bool:
        return any(change.state != RowState.UNCHANGED for change in self.changes)

    @property
    def tally(self) -> Message:
        states = Counter(change.state for change in self.changes)
        return msg(
            "{new} new, {changed} changed, {unchanged} unchanged",
            new=states[RowState.NEW],
            changed=states[RowState.CHANGED],
            unchanged=states[RowState.UNCHANGED],
        )

    def check_rights(self, caller: Caller) -> None:
        if COMMITTEE not in caller.roles and any(change.opening for change in self.changes):
            raise NotAllowed(msg("This file changes opening balances, which is for the committee."))


@query(*ANY_STAFF)
def plan_import(view: View, roster: Roster) -> Plan:
    """Rows are matched on member number, and a blank cell leaves a detail as it is."""
    register, openings = _Register(view, roster), _openings(view)
    changes, notes = [], list(roster.notes)
    for row in roster.members:
        before = register.find(row)
        if before and (kept := register.merged.get(before.id)):
            notes.append(
                msg(
                    "Row {row} was skipped: member {number} has been merged into {name}.",
                    row=row.line,
                    number=before.member_no,
                    name=view.name(kept),
                )
            )
            continue
        if before and before.member_no.casefold() != row.member_no.casefold():
            notes.append(
                msg(
                    "Row {row}: {given} was taken as {number}.",
                    row=row.line,
                    given=row.member_no,
                    number=before.member_no,
                )
            )
        after = _filled(before or Person(row.name, row.member_no), row)
        check_limits(row, before)
        opening = 0 if row.opening_paise is None else row.opening_paise - openings[after.id]
        changes.append(Change(before, after, opening))
    return Plan(tuple(changes), tuple(notes))


def check_limits(row: RosterRow, before: Person | None = None) -> None:
    """Names the row, as the writer cannot. A detail that the member already has is not new."""
    given = {name: getattr(row, name) for name in ("member_no", *DETAILS)}
    if before:
        after = _filled(before, row)
        given = {
            name: given[name] for name in DETAILS if getattr(after, name) != getattr(before, name)
        }
    refusals = [excess.refusal for excess in excesses(tables.person, given)]
    if refusal := next(iter(refusals), AMOUNT.fault(row.opening_paise or 0)):
        raise BadInput(msg("Row {row}: {refusal}", row=row.line, refusal=refusal))


@use_case(ActionKind.IMPORT, ATTENDANT, COMMITTEE)
def import_roster(work: Work, roster: Roster, previewed: Plan | None = None) -> None:
    """An opening balance posts only what differs from earlier imports."""
    plan = plan_import(work, roster)
    if previewed not in (None, plan):
        raise Refusal(msg("The members have changed since the preview. Choose the file again."))
    plan.check_rights(work.caller)
    openings = []
    for before, after, opening in plan.changes:
        person = after.id
        if before is None:
            person = work.write.create(tables.person, **people.to_row(after))
        elif after != before:
            work.write.update(tables.person, person, **people.to_row(after))
        account = accounts.member(person)
        openings.append(
            Transfer(account, accounts.OPENING, opening, TransferKind.OPENING, person=person)
        )
    work.write.post(openings)
    work.say(msg("Members imported: {tally}.", tally=plan.tally))


@query(*ANY_STAFF)
def roster_rows(view: View) -> list[RosterRow]:
    """Every member, inactive ones too, with any opening balance as it was imported."""
    person, openings = tables.person, _openings(view)
    listed = sa.select(person).where(person.c.guest == 0, person.c.merged_into.is_(None))
    return [
        RosterRow(
            line,
            one.member_no,
            **{detail: getattr(one, detail) for detail in DETAILS},
            opening_paise=openings.get(one.id),
        )
        for line, one in enumerate(map(people.from_row, view.rows(listed.order_by(person.c.id))), 2)
    ]


class _Register:
    """The club's members, by the numbers under which a file may list them."""

    def __init__(self, view: View, roster: Roster) -> None:
        rows = view.rows(sa.select(tables.person).where(tables.person.c.guest == 0))
        self.merged = {row.id: row.merged_into for row in rows if row.merged_into}
        self._by_number = {row.member_no.casefold(): people.from_row(row) for row in rows}
        listed = {row.member_no.casefold() for row in roster.members}
        self._unlisted = {
            _likeness(one): one for number, one in self._by_number.items() if number not in listed
        }

    def find(self, row: RosterRow) -> Person | None:
        """Excel turns 0012 into 12, so such a number matches too if the name is the same."""
        exact = self._by_number.get(row.member_no.casefold())
        return exact or self._unlisted.pop(_likeness(row), None)


def _likeness(one: Person | RosterRow) -> tuple[str, str]:
    return people.number_key(one.member_no), " ".join(one.name.casefold().split())


def _filled(person: Person, row: RosterRow) -> Person:
    tidy = replace(row, name=" ".join(row.name.split()), category=row.category.strip())
    return replace(person, **{name: value for name in DETAILS if (value := getattr(tidy, name))})


def _openings(view: View) -> Counter[int]:
    """What each member owed on coming into the ledger, by all the imports so far."""
    transfer = tables.transfer
    posted = sa.select(*transfer.c["person", "target", "paise"]).where(
        transfer.c.book == Ledger.CLUB, transfer.c.kind == TransferKind.OPENING
    )
    owed: Counter[int] = Counter()
    for person, target, paise in view.rows(posted):
        owed[person] += paise if target == accounts.OPENING.key else -paise
    return owed


@query(*ANY_STAFF)
def categories(view: View) -> list[str]:
    """Those that members have, each once however it was typed."""
    typed = view.connection.scalars(sa.select(tables.person.c.category).distinct())
    return sorted({category_key(one): one for one in sorted(typed, reverse=True) if one}.values())
