"""Looks at fines and cases, for the committee and for a member's own record."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.struck_out import NOT_STRUCK
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import in_force, stands
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.discipline.cases import IS_OPEN, CaseKind, Decision, StepKind
from rummyclub.money.accounts import Ledger, TransferKind
from rummyclub.store import tables
from rummyclub.store.days import actions_on, time_of

_action, _transfer, _person = tables.action, tables.transfer, tables.person
_case, _step = tables.case_file, tables.case_step

MOST_DECIDED = 300


class Fine(NamedTuple):
    # A fine is known by the action that charged it.
    action: int
    at: int
    name: str
    clause: str
    what: str
    paise: int
    # The committee's reason, if it was waived.
    waived: str


class Step(NamedTuple):
    at: int
    actor: str
    taken: Decision


class Case(NamedTuple):
    id: int
    # When it was opened, and by whom.
    at: int
    actor: str
    kind: CaseKind
    clause: str
    text: str
    # Who answers for it, and their guest if it was the guest's doing. A disputed deal has neither.
    member: str
    guest: str
    # 0 and "" if it did not arise at a table.
    sitting: int
    table: str
    # The disputed deal as it was first written, or 0.
    event: int
    steps: tuple[Step, ...]

    @property
    def disputed_deal(self) -> bool:
        return bool(self.event)

    @property
    def outcome(self) -> StepKind | None:
        """None while the case is open."""
        kinds = (step.taken.outcome for step in self.steps)
        return next((kind for kind in kinds if kind != StepKind.REPLY), None)


@query(*ANY_STAFF)
def recent_fines(view: View, days: int) -> list[Fine]:
    """Those of the last `days` club days, today among them."""
    since = view.day - timedelta(days - 1)
    recent = actions_on(since, view.day)
    return _fines(view, _transfer.c.book == Ledger.CLUB, _transfer.c.action.in_(recent))


def fines_of(view: View, people: Sequence[int]) -> list[Fine]:
    return _fines(view, _transfer.c.person.in_(people))


def _fines(view: View, *wanted: sa.ColumnElement[bool]) -> list[Fine]:
    waiver = _transfer.alias()
    reason = (
        sa.select(waiver.c.note)
        .where(waiver.c.ref == _transfer.c.action, in_force(waiver.c.action))
        .where(waiver.c.clause == _transfer.c.clause)
        .limit(1)
        .scalar_subquery()
    )
    fined = (
        sa.select(_transfer.c.action, time_of(), _person.c.name)
        .add_columns(*_transfer.c["clause", "note", "paise"], sa.func.coalesce(reason, ""))
        .join(_action, _transfer.c.action == _action.c.seq)
        .join(_person, _transfer.c.person == _person.c.id)
        .where(
            _transfer.c.kind == TransferKind.FINE, in_force(_transfer.c.action), NOT_STRUCK, *wanted
        )
        .order_by(_transfer.c.action.desc())
    )
    return [Fine(*row) for row in view.rows(fined)]


@query(*ANY_STAFF)
def open_cases(view: View) -> list[Case]:
    return _cases(view, IS_OPEN)


@query(*ANY_STAFF)
def decided_cases(view: View) -> list[Case]:
    return _cases(view, ~IS_OPEN, MOST_DECIDED)


def cases_of(view: View, people: Sequence[int]) -> list[Case]:
    """Those they answer for, and those in which they were the guest."""
    return _cases(view, sa.or_(_case.c.person.in_(people), _case.c.guest.in_(people)))


def _cases(view: View, wanted: sa.ColumnElement[bool], most: int | None = None) -> list[Case]:
    found = view.rows(
        sa.select(_case, time_of(), _action.c.actor, tables.room_table.c.name)
        .select_from(_case.join(_action).outerjoin(tables.sitting).outerjoin(tables.room_table))
        .where(wanted, stands(_case.c.action))
        .order_by(_case.c.id.desc())
        .limit(most)
    )
    names = view.names(person for row in found for person in (row.person, row.guest))
    steps = _steps(view, [row.id for row in found])
    return [
        Case(
            id=row.id,
            at=row.at,
            actor=row.actor,
            kind=CaseKind(row.kind),
            clause=row.clause,
            text=row.text,
            member=names.get(row.person, ""),
            guest=names.get(row.guest, ""),
            sitting=row.sitting or 0,
            table=row.name or "",
            event=row.event or 0,
            steps=tuple(steps[row.id]),
        )
        for row in found
    ]


def _steps(view: View, case_ids: list[int]) -> dict[int, list[Step]]:
    taken = (
        sa.select(_step, time_of(), _action.c.actor)
        .join(_action, _step.c.action == _action.c.seq)
        .where(_step.c.case_file.in_(case_ids), stands(_step.c.action))
        .order_by(*_step.c["action", "line"])
    )
    steps = defaultdict(list)
    for row in view.rows(taken):
        first, last = (day and date.fromisoformat(day) for day in (row.from_day, row.to_day))
        decision = Decision(StepKind(row.kind), row.text, row.paise, first, last)
        steps[row.case_file].append(Step(row.at, row.actor, decision))
    return steps
