"""The order of a case's steps, and what it is waiting for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, StrEnum
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, msg, plural


class Stage(IntEnum):
    """What follows a complaint, in its order."""

    NOTICE = 0
    REPLY = 1
    HEARING = 2
    ORDER = 3

    @property
    def label(self) -> Message:
        return (msg("Notice"), msg("Reply"), msg("Hearing"), msg("Order"))[self]


class StepKind(StrEnum):
    """What was done in a case."""

    NOTICE = "notice"
    REPLY = "reply"
    HEARING = "hearing"  # Its text names those present.
    MINUTES = "minutes"  # What was said at the hearing.
    NO_NOTICE = "no notice"  # not shown
    NO_REPLY = "no reply"  # not shown
    NO_HEARING = "no hearing"  # not shown
    DISMISSAL = "dismissal"
    WARNING = "warning"
    FINE = "fine"
    SUSPENSION = "suspension"
    FINE_AND_SUSPENSION = "fine and suspension"  # not shown
    SCORED = "scored"  # The disputed deal counts, as written or as corrected.
    VOID = "void"  # The disputed deal does not count.
    WITHDRAWN = "withdrawn"  # The action that opened the case was undone.

    @property
    def label(self) -> Message:
        return _STEPS[self][1]

    @property
    def stage(self) -> Stage:
        return _STEPS[self][0]


_STEPS = {
    StepKind.NOTICE: (Stage.NOTICE, msg("Notice")),
    StepKind.NO_NOTICE: (Stage.NOTICE, msg("Notice passed over")),
    StepKind.REPLY: (Stage.REPLY, msg("Reply")),
    StepKind.NO_REPLY: (Stage.REPLY, msg("Reply passed over")),
    StepKind.HEARING: (Stage.HEARING, msg("Present at the hearing")),
    StepKind.MINUTES: (Stage.HEARING, msg("Said at the hearing")),
    StepKind.NO_HEARING: (Stage.HEARING, msg("Hearing passed over")),
    StepKind.DISMISSAL: (Stage.ORDER, msg("No case")),
    StepKind.WARNING: (Stage.ORDER, msg("Warning")),
    StepKind.FINE: (Stage.ORDER, msg("Fine")),
    StepKind.SUSPENSION: (Stage.ORDER, msg("Suspension")),
    StepKind.FINE_AND_SUSPENSION: (Stage.ORDER, msg("Fine and suspension")),
    StepKind.SCORED: (Stage.ORDER, msg("Deal scored")),
    StepKind.VOID: (Stage.ORDER, msg("Deal void")),
    StepKind.WITHDRAWN: (Stage.ORDER, msg("Withdrawn")),
}
# Any of these ends a case. A second is a review, and takes the place of the first.
ENDINGS = tuple(kind for kind in StepKind if kind.stage is Stage.ORDER)
FINING = (StepKind.FINE, StepKind.FINE_AND_SUSPENSION)
SUSPENDING = (StepKind.SUSPENSION, StepKind.FINE_AND_SUSPENSION)
# What the committee may order about a member.
OUTCOMES = (StepKind.DISMISSAL, StepKind.WARNING, StepKind.FINE, *SUSPENDING)
PASSED_OVER = {
    Stage.NOTICE: StepKind.NO_NOTICE,
    Stage.REPLY: StepKind.NO_REPLY,
    Stage.HEARING: StepKind.NO_HEARING,
}


@dataclass(frozen=True)
class Decision:
    """One step in a case."""

    outcome: StepKind
    # The committee's words, or the member's reply.
    text: str = ""
    # For a fine.
    paise: int = 0
    # A suspension includes both days. A notice has only the last, by which the reply is due.
    first_day: date | None = None
    last_day: date | None = None

    @property
    def title(self) -> Message:
        """What it is, with its amount and its days."""
        amount = rupees(self.paise)
        first, last = (short_day(day) if day else "" for day in (self.first_day, self.last_day))
        match self.outcome:
            case StepKind.NOTICE:
                return msg("Notice, for a reply by {day}", day=last)
            case StepKind.FINE:
                return msg("Fine of {amount}", amount=amount)
            case StepKind.SUSPENSION:
                return msg("Suspension from {first} to {last}", first=first, last=last)
            case StepKind.FINE_AND_SUSPENSION:
                return msg(
                    "Fine of {amount} and suspension from {first} to {last}",
                    amount=amount,
                    first=first,
                    last=last,
                )
            case _:
                return self.outcome.label


class Wait(NamedTuple):
    words: Message
    overdue: bool = False


def next_stage(steps: Sequence[Decision]) -> Stage | None:
    """The one after the furthest reached, or None once the case has ended."""
    reached = max((step.outcome.stage for step in steps), default=-1)
    return None if reached == Stage.ORDER else Stage(reached + 1)


def skipped(steps: Sequence[Decision], stage: Stage) -> list[Stage]:
    """Those that are passed over by going straight to `stage`."""
    due = next_stage(steps)
    return [] if due is None else [one for one in Stage if due <= one < stage]


def latest(steps: Sequence[Decision], stage: Stage) -> Decision | None:
    """A step that is recorded again takes the place of the earlier, which stays on the record."""
    return next((step for step in reversed(steps) if step.outcome.stage is stage), None)


def waiting_for(steps: Sequence[Decision], today: date, *, deal: bool = False) -> Wait:
    """A case that has ended waits for nothing, and gives its outcome."""
    stage, notice = next_stage(steps), latest(steps, Stage.NOTICE)
    if stage is None:
        *earlier, last = (step.outcome for step in steps if step.outcome in ENDINGS)
        return Wait(msg("{order}, on review", order=last.label) if earlier else last.label)
    if deal:
        return Wait(msg("Decision"))
    if stage is not Stage.REPLY or not (notice and notice.last_day):
        return Wait(stage.label)
    if (late := (today - notice.last_day).days) > 0:
        return Wait(plural("Reply, {count} day overdue", "Reply, {count} days overdue", late), True)
    return Wait(msg("Reply, by {day}", day=short_day(notice.last_day)))


def checked_order(order: Decision) -> Decision:
    """With only the amount and the days that its outcome uses."""
    if order.outcome not in OUTCOMES:
        raise BadInput(msg("An order is no case, a warning, a fine, a suspension, or both."))
    fines, suspends = order.outcome in FINING, order.outcome in SUSPENDING
    first, last = (order.first_day, order.last_day) if suspends else (None, None)
    if fines and order.paise <= 0:
        raise BadInput(
            msg("A fine must be more than nothing, not {amount}.", amount=rupees(order.paise))
        )
    if suspends and not (first and last and first <= last):
        raise BadInput(msg("A suspension needs a first day, and a last day that is not before it."))
    if not order.text.strip():
        raise BadInput(msg("Write down the reasons for the order."))
    return Decision(StepKind(order.outcome), order.text, order.paise if fines else 0, first, last)
