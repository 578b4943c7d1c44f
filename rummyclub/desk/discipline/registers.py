"""Looks at fines and cases, for the committee and for a member's own record."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.struck_out import NOT_STRUCK
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import in_force, stands
from rummyclub.desk.core.people import aliases, surviving
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.discipline.cases import IS_OPEN, CaseKind, recalled_text
from rummyclub.errors import Refusal
from rummyclub.money.accounts import Ledger, TransferKind
from rummyclub.rules import procedure
from rummyclub.rules.procedure import Decision, Stage, StepKind, Wait
from rummyclub.store import tables
from rummyclub.store.days import actions_on, time_of
from rummyclub.text.messages import Message, msg
from rummyclub.text.recalling import recalled, recalled_reason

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
    # Its line within that action, by which a bill knows it.
    line: int


class Step(NamedTuple):
    at: int
    actor: str
    taken: Decision
    action: int

    @property
    def details(self) -> Message:
        return recalled_reason(self.taken.text)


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
    # The number of whoever answers for it, as it was when the case was opened.
    person: int
    wait: Wait

    @property
    def matter(self) -> Message:
        return self.kind.worded(self.outcome)

    @property
    def details(self) -> Message:
        return recalled_text(self.kind, self.text)

    @property
    def last_actor(self) -> str:
        return self.steps[-1].actor if self.steps else self.actor

    @property
    def taken(self) -> list[Decision]:
        return [step.taken for step in self.steps]

    @property
    def orders(self) -> list[Step]:
        """About a member. The last is in force, and any before it have been reviewed."""
        return [step for step in self.steps if step.taken.outcome in procedure.OUTCOMES]

    @property
    def stages_recorded(self) -> list[Stage]:
        return sorted({step.outcome.stage for step in self.taken})

    @property
    def next_stage(self) -> Stage | None:
        stage = procedure.next_stage(self.taken)
        return Stage.ORDER if self.disputed_deal and stage is not None else stage

    def admits(self, stage: Stage) -> bool:
        """Once a case has ended, a step can only be put right, not added."""
        if self.disputed_deal:
            return stage is Stage.REPLY and not self.outcome
        return not self.outcome or stage in self.stages_recorded

    def skipped_by(self, stage: Stage) -> list[Stage]:
        """A disputed deal needs no notice or hearing, so it passes over nothing."""
        return [] if self.disputed_deal else procedure.skipped(self.taken, stage)

    def title_of(self, step: Step) -> Message:
        """It says so if a later step has taken this one's place."""
        stage, title = step.taken.outcome.stage, step.taken.title
        if not any(s.action > step.action and s.taken.outcome.stage is stage for s in self.steps):
            return msg("On review: {order}", order=title) if step in self.orders[1:] else title
        if stage is Stage.ORDER:
            return msg("{order} (since reviewed)", order=title)
        return msg("{step} (recorded again below)", step=title)

    @property
    def disputed_deal(self) -> bool:
        return bool(self.event)

    @property
    def outcome(self) -> StepKind | None:
        """None while the case is open."""
        last = procedure.latest(self.taken, Stage.ORDER)
        return last.outcome if last else None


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
        .add_columns(_transfer.c.line)
        .join(_action, _transfer.c.action == _action.c.seq)
        .join(_person, _transfer.c.person == _person.c.id)
        .where(
            _transfer.c.kind == TransferKind.FINE, in_force(_transfer.c.action), NOT_STRUCK, *wanted
        )
        .order_by(_transfer.c.action.desc())
    )
    found = (Fine(*row) for row in view.rows(fined))
    return [one._replace(what=recalled(one.what)) for one in found]


@query(*ANY_STAFF)
def open_cases(view: View) -> list[Case]:
    """What is overdue comes first."""
    return sorted(cases_where(view, IS_OPEN), key=lambda case: not case.wait.overdue)


@query(*ANY_STAFF)
def decided_cases(view: View) -> list[Case]:
    return cases_where(view, ~IS_OPEN, MOST_DECIDED)


def cases_of(view: View, people: Sequence[int]) -> list[Case]:
    """Those they answer for, and those in which they were the guest."""
    return cases_where(view, sa.or_(_case.c.person.in_(people), _case.c.guest.in_(people)))


@query(COMMITTEE)
def other_matters(view: View, case_id: int) -> list[Fine | Case]:
    """The member's other fines and cases, the latest first."""
    case = case_numbered(view, case_id)
    people = aliases(view, surviving(view, case.person)) if case.person else []
    own = {step.action for step in case.steps}
    found: list[Fine | Case] = [fine for fine in fines_of(view, people) if fine.action not in own]
    found += (other for other in cases_of(view, people) if other.id != case_id)
    return sorted(found, key=lambda one: one.at, reverse=True)


def case_numbered(view: View, case_id: int) -> Case:
    found = cases_where(view, _case.c.id == case_id)
    if not found:
        raise Refusal(msg("There is no case numbered {number}.", number=case_id))
    return found[0]


def cases_where(view: View, wanted: sa.ColumnElement[bool], most: int | None = None) -> list[Case]:
    """Staff outside the committee are given only disputed deals, which they have to score."""
    if COMMITTEE not in view.caller.roles:
        wanted &= _case.c.event.is_not(None)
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
            person=row.person or 0,
            wait=procedure.waiting_for(
                [step.taken for step in steps[row.id]], view.day, deal=bool(row.event)
            ),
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
        steps[row.case_file].append(Step(row.at, row.actor, decision, row.action))
    return steps
