"""Opening a case, and adding to its file."""

from enum import StrEnum

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.people import answerable
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput
from rummyclub.rules.procedure import ENDINGS, Decision, StepKind
from rummyclub.store import tables
from rummyclub.text.messages import Message, msg
from rummyclub.text.recalling import recalled, recalled_reason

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
    def alleged(self) -> Message:
        """For a complaint that the committee has not upheld."""
        return _ALLEGED.get(self, self.label)

    def worded(self, outcome: StepKind | None) -> Message:
        """As a fact only once an order has found it to be one."""
        return self.alleged if outcome in (None, StepKind.DISMISSAL) else self.label

    @property
    def within_sentence(self) -> Message:
        """For the opening of a case, when nothing has been decided."""
        return _MATTERS[self][1]


_MATTERS = {
    CaseKind.NOISE: (msg("Bad language or noise"), msg("alleged bad language or noise")),
    CaseKind.STANDING_BEHIND: (
        msg("Standing behind a player"),
        msg("alleged standing behind a player"),
    ),
    CaseKind.ABUSE: (msg("Abuse at the table"), msg("alleged abuse at the table")),
    CaseKind.CHEATING: (msg("Caught cheating"), msg("alleged cheating")),
    CaseKind.LEFT_AHEAD: (msg("Left early while ahead"), msg("left early while ahead")),
    CaseKind.DISPUTE: (msg("Disputed deal"), msg("disputed deal")),
}
_ALLEGED = {
    CaseKind.NOISE: msg("Alleged bad language or noise"),
    CaseKind.STANDING_BEHIND: msg("Alleged standing behind a player"),
    CaseKind.ABUSE: msg("Alleged abuse at the table"),
    CaseKind.CHEATING: msg("Alleged cheating"),
}


# By the clause under which each is made.
COMPLAINTS = {
    "G3": CaseKind.NOISE,
    "G23": CaseKind.STANDING_BEHIND,
    "G27": CaseKind.ABUSE,
    "G11": CaseKind.CHEATING,
}
IS_OPEN = ~sa.exists().where(
    _step.c.case_file == _case.c.id, _step.c.kind.in_(ENDINGS), stands(_step.c.action)
)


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


def held_out(table: str) -> Message:
    """What the case of a disputed deal says, if nobody gave a reason."""
    return msg("A deal at {table} is held out of settlement.", table=table)


def recalled_text(kind: CaseKind, text: str) -> Message:
    """A case's opening words, which are nearly always someone's own."""
    if kind is CaseKind.LEFT_AHEAD:
        return recalled(text)
    before, after = held_out("\0").split("\0")
    plain = held_out(text.removeprefix(before).removesuffix(after))
    return plain if plain == text else recalled_reason(text)
