"""Bringing a list of members into the club, all or nothing, and taking one out."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import chain, count
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from rummyclub import limits
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE, Caller
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.members.chosen_columns import ColumnsChosen, remember
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.exchange.roster import Roster
from rummyclub.exchange.roster_rows import RosterRow
from rummyclub.money import accounts
from rummyclub.money.accounts import Ledger, Transfer, TransferKind
from rummyclub.money.fees import category_key
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg
from rummyclub.text.respelling import is_respelling
from rummyclub.text.spelling import latin_digits, name_key

DETAILS = ("name", "mobile", "email", "joined", "category")
_DISPENSABLE = {"mobile": limits.MOBILE, "email": limits.EMAIL, "category": limits.CATEGORY}
_ROWS_AT_ONCE = 1000

_Item = TypeVar("_Item")
Progress = Callable[[int, int], None]


class MembersChanged(Refusal):
    """The plan that was shown is no longer what the file would do."""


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

    row: RosterRow
    before: Person | None
    after: Person
    opening: int
    # The number is that of a member with quite another name.
    renames: bool = False
    # For a new member, the number of another who has the same name.
    namesake: str = ""

    @property
    def state(self) -> RowState:
        if self.before is None:
            return RowState.NEW
        return RowState.CHANGED if self.opening or self.after != self.before else RowState.UNCHANGED


@dataclass(frozen=True)
class Plan:
    changes: tuple[Change, ...]
    notes: tuple[Message, ...]
    # What it was worked out from: the file, and the club's latest action.
    roster: Roster = field(compare=False)
    seq: int = field(compare=False)

    @cached_property
    def _states(self) -> Counter[RowState]:
        return Counter(change.state for change in self.changes)

    @cached_property
    def renamings(self) -> tuple[Change, ...]:
        return tuple(change for change in self.changes if change.renames)

    @property
    def alters(self) -> bool:
        return self._states[RowState.UNCHANGED] < len(self.changes)

    @property
    def tally(self) -> Message:
        return msg(
            "{new} new, {changed} changed, {unchanged} unchanged",
            new=self._states[RowState.NEW],
            changed=self._states[RowState.CHANGED],
            unchanged=self._states[RowState.UNCHANGED],
        )

    @property
    def totals(self) -> Message:
        """Of the balances as the file gives them, so that they can be checked against it."""
        balances = [change.row.opening_paise or 0 for change in self.changes]
        return msg(
            "Total of debts: {debts}. Total of credits: {credits}.",
            debts=rupees(sum(paise for paise in balances if paise > 0)),
            credits=rupees(-sum(paise for paise in balances if paise < 0)),
        )

    def check_rights(self, caller: Caller) -> None:
        if COMMITTEE not in caller.roles and any(change.opening for change in self.changes):
            raise NotAllowed(msg("This file changes opening balances, which is for the committee."))


def _unwatched(done: int, total: int) -> None:
    """Progress that nobody is shown."""


@query(*ANY_STAFF)
def plan_import(view: View, roster: Roster, progress: Progress = _unwatched) -> Plan:
    """Rows are matched on member number, and a blank cell leaves a detail as it is."""
    members = view.rows(sa.select(tables.person).where(tables.person.c.guest == 0))
    merged = {one.id: view.name(one.merged_into) for one in members if one.merged_into}
    register = _Register(roster, map(people.from_row, members), merged, _openings(view))
    return _plan(roster, register, view.head.seq, progress)


def plan_first_import(roster: Roster) -> Plan:
    """The same, for a club that does not exist yet."""
    return _plan(roster, _Register(roster, (), {}, Counter()), 0, _unwatched)


def _plan(roster: Roster, register: "_Register", seq: int, progress: Progress) -> Plan:
    changes, notes = [], list(roster.notes)
    for row in chain.from_iterable(_batches(roster.members, progress)):
        before = register.find(row)
        if before and (kept := register.merged.get(before.id)):
            notes.append(
                msg(
                    "Row {row} was skipped: member {number} has been merged into {name}.",
                    row=row.line,
                    number=before.member_no,
                    name=kept,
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
        details = _new_details(row, before)
        notes += _leave_out_excess(row, details)
        after = replace(before, **details) if before else Person(**details)
        opening = (
            0 if row.opening_paise is None else row.opening_paise - register.openings[after.id]
        )
        renames = bool(before and "name" in details and not is_respelling(before.name, after.name))
        changes.append(Change(row, before, after, opening, renames))
    changes = list(_with_namesakes(changes, register))
    return Plan(tuple(changes), (*_doubts(changes), *notes), roster, seq)


def _with_namesakes(changes: Sequence[Change], register: "_Register") -> Iterator[Change]:
    members = {one.id: one for one in register.members if one.id not in register.merged}
    members |= {change.after.id: change.after for change in changes if change.before}
    numbers = {name_key(one.name): one.member_no for one in reversed(members.values())}
    for change in changes:
        own = change.after.member_no
        first = own if change.before else numbers.setdefault(name_key(change.after.name), own)
        yield change if first == own else change._replace(namesake=first)


def _doubts(changes: Sequence[Change]) -> Iterator[Message]:
    for change in changes:
        if change.renames and change.before:
            yield msg(
                "Row {row} renames member {number} from {old} to {name}, who may be someone else.",
                row=change.row.line,
                number=change.after.member_no,
                old=change.before.name,
                name=change.after.name,
            )
        elif change.namesake:
            yield msg(
                "Row {row} adds {name} as {number}, but member {other} has that name too. If they "
                "are one person, merge them under Members.",
                row=change.row.line,
                name=change.after.name,
                number=change.after.member_no,
                other=change.namesake,
            )


def without_rows(roster: Roster, lines: Collection[int]) -> Roster:
    """Less the rows that staff have said are about someone other than that number's member."""
    if not lines:
        return roster
    skipped = (
        msg(
            "Row {row} was skipped: {name} is not member {number}.",
            row=row.line,
            name=row.name,
            number=row.member_no,
        )
        for row in roster.members
        if row.line in lines
    )
    kept = tuple(row for row in roster.members if row.line not in lines)
    return replace(roster, members=kept, notes=(*skipped, *roster.notes))


def _new_details(row: RosterRow, before: Person | None) -> dict[str, Any]:
    given = {name: getattr(row, name) for name in DETAILS}
    given.update(name=" ".join(row.name.split()), category=row.category.strip())
    if before is None:
        return {"member_no": row.member_no, **given}
    return {name: new for name, new in given.items() if new and new != getattr(before, name)}


def _leave_out_excess(row: RosterRow, details: dict[str, Any]) -> list[Message]:
    """Who someone is and what they owe must fit. Any other detail that does not is dropped."""
    if refusal := (
        limits.MEMBER_NUMBER.fault(details.get("member_no", ""))
        or limits.NAME.fault(details.get("name", ""))
        or limits.AMOUNT.fault(row.opening_paise or 0)
    ):
        raise BadInput(msg("Row {row}: {refusal}", row=row.line, refusal=refusal))
    notes: list[Message] = []
    for name, limit in _DISPENSABLE.items():
        if limit.fault(details.get(name, "")):
            del details[name]
            notes.append(
                msg(
                    "Row {row}: {detail} has over {most} characters, and was left out.",
                    row=row.line,
                    detail=limit.field,
                    most=limit.most,
                )
            )
    return notes


def _batches(items: Sequence[_Item], progress: Progress) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), _ROWS_AT_ONCE):
        progress(start, len(items))
        yield items[start : start + _ROWS_AT_ONCE]
    progress(len(items), len(items))


# Neither of the last two tells one request from another, so they stay out of its fingerprint.
@use_case(ActionKind.IMPORT, ATTENDANT, COMMITTEE, secrets=("previewed", "progress"))
def import_roster(
    work: Work,
    roster: Roster,
    previewed: Plan | None = None,
    chosen: ColumnsChosen | None = None,
    progress: Progress = _unwatched,
) -> None:
    """An opening balance posts only what differs from earlier imports, on whatever day.

    `progress` may raise to cancel, and then nothing is saved.
    """
    if previewed and previewed.roster is roster and previewed.seq == work.head.seq:
        plan = previewed
    else:
        plan = plan_import(work, roster, progress)
    if previewed not in (None, plan):
        raise MembersChanged(
            msg("The members have changed since the preview. Choose the file again.")
        )
    plan.check_rights(work.caller)
    for changes in _batches(plan.changes, progress):
        _save(work, changes)
    if chosen:
        remember(work, chosen)
    if name := roster.file_name:
        work.say(msg("Members imported from {file}: {tally}.", file=name, tally=plan.tally))
    else:
        work.say(msg("Members imported: {tally}.", tally=plan.tally))


def _save(work: Work, changes: Sequence[Change]) -> None:
    new_ids = count(work.write.next_id(tables.person))
    new, changed, openings = {}, {}, []
    for _, before, after, opening, *_ in changes:
        person = after.id or next(new_ids)
        if before is None:
            new[person] = people.to_row(after)
        elif after != before:
            changed[person] = people.to_row(after)
        if opening:
            account = accounts.member(person)
            openings.append(
                Transfer(account, accounts.OPENING, opening, TransferKind.OPENING, person=person)
            )
    work.write.create_all(tables.person, new)
    work.write.update_all(tables.person, changed)
    work.write.post(openings)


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

    def __init__(
        self,
        roster: Roster,
        members: Iterable[Person],
        merged: dict[int, str],
        openings: Counter[int],
    ) -> None:
        # By each member's id: whom they were merged into, and their opening balance so far.
        self.merged, self.openings = merged, openings
        # An earlier release kept digits in the script in which they were typed.
        self._by_number = {_number(one): one for one in members}
        self.members = self._by_number.values()
        listed = {_number(row) for row in roster.members}
        self._unlisted = {
            _likeness(one): one for number, one in self._by_number.items() if number not in listed
        }

    def find(self, row: RosterRow) -> Person | None:
        """Excel turns 0012 into 12, so such a number matches too if the name is the same."""
        exact = self._by_number.get(_number(row))
        return exact or (self._unlisted.pop(_likeness(row), None) if self._unlisted else None)


def _number(one: Person | RosterRow) -> str:
    return latin_digits(one.member_no).casefold()


def _likeness(one: Person | RosterRow) -> tuple[str, str]:
    return people.number_key(one.member_no), " ".join(one.name.casefold().split())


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
