"""Cases: opened, answered, and decided by the committee, whose word is final (G30)."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum

import sqlalchemy as sa

from rummyclub.desk.billing.amounts import need_positive
from rummyclub.desk.billing.charges import price_today
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import answerable, surviving
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline.fines import charge_fine
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.accounts import TransferKind
from rummyclub.store import tables
from rummyclub.text.messages import Message, joined, msg

_case, _step = tables.case_file, tables.case_step


class CaseKind(StrEnum):
    """What a case is about."""

    NOISE = "Bad language or noise"  # not shown
    STANDING_BEHIND = "Standing behind a player"  # not shown
    ABUSE = "Abuse at the table"  # not shown
    CHEATING = "Caught cheating"  # not shown
    LEFT_AHEAD = "Left early while ahead"  # not shown
    DISPUTE = "Disputed deal"  # not shown

    @property
    def label(self) -> Message:
        return _MATTERS[self][0]

    @property
    def within_sentence(self) -> Message:
        return _MATTERS[self][1]


_MATTERS = {
    CaseKind.NOISE: (msg("Bad language or noise"), msg("bad language or noise")),
    CaseKind.STANDING_BEHIND: (msg("Standing behind a player"), msg("standing behind a player")),
    CaseKind.ABUSE: (msg("Abuse at the table"), msg("abuse at the table")),
    CaseKind.CHEATING: (msg("Caught cheating"), msg("caught cheating")),
    CaseKind.LEFT_AHEAD: (msg("Left early while ahead"), msg("left early while ahead")),
    CaseKind.DISPUTE: (msg("Disputed deal"), msg("disputed deal")),
}


class StepKind(StrEnum):
    """What was done in a case. Any step but a reply ends it."""

    REPLY = "reply"
    DISMISSAL = "dismissal"
    WARNING = "warning"
    FINE = "fine"
    SUSPENSION = "suspension"
    SCORED = "scored"  # The disputed deal counts, as written or as corrected.
    VOID = "void"  # The disputed deal does not count.
    WITHDRAWN = "withdrawn"  # The action that opened the case was undone.

    @property
    def label(self) -> Message:
        return _STEP_LABELS[self]


_STEP_LABELS = {
    StepKind.REPLY: msg("Reply"),
    StepKind.DISMISSAL: msg("Dismissal"),
    StepKind.WARNING: msg("Warning"),
    StepKind.FINE: msg("Fine"),
    StepKind.SUSPENSION: msg("Suspension"),
    StepKind.SCORED: msg("Deal scored"),
    StepKind.VOID: msg("Deal void"),
    StepKind.WITHDRAWN: msg("Withdrawn"),
}

# By the clause under which each is made.
COMPLAINTS = {
    "G3": CaseKind.NOISE,
    "G23": CaseKind.STANDING_BEHIND,
    "G27": CaseKind.ABUSE,
    "G11": CaseKind.CHEATING,
}
# What the committee may decide about a member.
_OUTCOME_WORDS = {
    StepKind.DISMISSAL: msg("dismissal"),
    StepKind.WARNING: msg("warning"),
    StepKind.FINE: msg("fine"),
    StepKind.SUSPENSION: msg("suspension"),
}
OUTCOMES = tuple(_OUTCOME_WORDS)
IS_OPEN = ~sa.exists().where(
    _step.c.case_file == _case.c.id, _step.c.kind != StepKind.REPLY, stands(_step.c.action)
)


@dataclass(frozen=True)
class Decision:
    """One step in a case."""

    outcome: StepKind
    # The committee's words, or the member's reply.
    text: str = ""
    # For a fine.
    paise: int = 0
    # For a suspension, which includes both days.
    first_day: date | None = None
    last_day: date | None = None


def open_case(
    work: Work,
    kind: CaseKind,
    clause: str,
    text: str,
    *,
    person: int | None = None,
    sitting: int | None = None,
    event: int | None = None,
) -> int:
    """A guest's case goes on the host's record (G28)."""
    member = answerable(work, person) if person else None
    case_id = work.write.add_one(
        _case,
        kind=kind,
        clause=clause,
        person=member,
        guest=person if member != person else None,
        sitting=sitting,
        event=event,
        text=text,
    )
    matter = kind.within_sentence
    if clause:
        work.say(
            msg(
                "Case {case} opened: {matter} ({clause}).",
                case=case_id,
                matter=matter,
                clause=clause,
            )
        )
    else:
        work.say(msg("Case {case} opened: {matter}.", case=case_id, matter=matter))
    return case_id


def add_step(work: Work, case_id: int, step: Decision) -> None:
    row = {"case_file": case_id, "kind": step.outcome, "text": step.text.strip()}
    days = {"from_day": step.first_day, "to_day": step.last_day}
    dated = {name: day and day.isoformat() for name, day in days.items()}
    work.write.add(_step, {**row, "paise": step.paise, **dated})


@use_case(ActionKind.COMPLAINT, *ANY_STAFF)
def complain(work: Work, person: int, clause: str, text: str) -> int:
    if clause not in COMPLAINTS:
        raise BadInput(
            msg("A complaint is made under one of {clauses}.", clauses=", ".join(COMPLAINTS))
        )
    if not text.strip():
        raise BadInput(msg("Write down what happened, and who complains."))
    sitting = work.room.sitting_of(person)
    work.say(msg("Complaint against {name}.", name=work.name(person)))
    at = sitting.id if sitting else None
    return open_case(work, COMPLAINTS[clause], clause, text.strip(), person=person, sitting=at)


@use_case(ActionKind.REPLY, COMMITTEE)
def record_reply(work: Work, case_id: int, text: str) -> None:
    check_open(work, case_id)
    if not text.strip():
        raise BadInput(msg("Write down the member's reply."))
    add_step(work, case_id, Decision(StepKind.REPLY, text))
    work.say(msg("Reply recorded in case {case}.", case=case_id))


@use_case(ActionKind.DECISION, COMMITTEE)
def decide_case(work: Work, case_id: int, decision: Decision) -> None:
    check_open(work, case_id)
    case = work.row(_case, case_id)
    if case["event"]:
        raise Refusal(msg("a disputed deal stands, is corrected or is made void."), "G30")
    if decision.outcome not in OUTCOMES:
        raise BadInput(
            msg("A decision is one of: {outcomes}.", outcomes=joined(_OUTCOME_WORDS.values(), ", "))
        )
    member, step = surviving(work, case["person"]), Decision(decision.outcome, decision.text)
    work.say(
        msg(
            "Case {case} decided: {outcome} for {name}.",
            case=case_id,
            outcome=_OUTCOME_WORDS[decision.outcome],
            name=work.name(member),
        )
    )
    if decision.outcome == StepKind.FINE:
        need_positive(decision.paise)
        what = msg("Case {case}: {matter}", case=case_id, matter=CaseKind(case["kind"]).label)
        price = price_today(work, decision.paise, TransferKind.FINE)
        charge_fine(work, member, price, case["clause"], what)
        step = replace(step, paise=decision.paise)
    elif decision.outcome == StepKind.SUSPENSION:
        first, last = decision.first_day, decision.last_day
        if not first or not last or last < first:
            raise BadInput(
                msg("A suspension needs a first day, and a last day that is not before it.")
            )
        step = replace(step, first_day=first, last_day=last)
        if first <= work.day <= last:
            work.save_room(work.room.without_waiting((member,)))
    add_step(work, case_id, step)


def check_open(view: View, case_id: int) -> None:
    if not view.rows(sa.select(_case.c.id).where(_case.c.id == case_id, IS_OPEN)):
        raise Refusal(msg("case {case} is not open, and a decision is final.", case=case_id), "G30")
