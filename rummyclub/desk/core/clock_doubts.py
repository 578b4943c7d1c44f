"""Whether this computer's clock can be believed, judging by the club's own records."""

from enum import Enum, auto

from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.errors import MachineFailure
from rummyclub.text.dates import when
from rummyclub.text.messages import Message, joined, msg, plural

# The clocks of two desks may differ by this much.
SLACK_SECONDS = 300


class Doubt(Enum):
    BEHIND = auto()  # The records are ahead of the clock. One of the two is wrong.
    JUMPED = auto()  # Whole days have no entry. The club was shut, or the clock is wrong.


class ClockInDoubt(MachineFailure):
    """Nothing can be saved until the clock is put right, or someone confirms it."""


@query()
def doubt_of(view: View) -> Doubt | None:
    if not view.head.seq:
        return None
    if last_entry_is_ahead(view) or view.day > view.today + ONE_DAY:
        return Doubt.BEHIND
    return Doubt.JUMPED if days_since(view) > 1 else None


def last_entry_is_ahead(view: View) -> bool:
    return view.head.at > view.now + SLACK_SECONDS


def days_since(view: View) -> int:
    """How many club days have begun since the last entry."""
    return (view.today - view.calendar.day_of(view.head.at)).days


def in_words(view: View, doubt: Doubt) -> Message:
    now, last = when(view.now, view.zone), when(view.head.at, view.zone)
    match doubt:
        case Doubt.JUMPED:
            return plural(
                "This computer's clock says {now}, which is {count} day after the last entry.",
                "This computer's clock says {now}, which is {count} days after the last entry.",
                days_since(view),
                now=now,
            )
        case Doubt.BEHIND:
            if last_entry_is_ahead(view):
                return msg(
                    "This computer's clock says {now}, but the last entry was made at {last}.",
                    now=now,
                    last=last,
                )
            return msg(
                "This computer's clock says {now}, but the club's days have run on beyond that.",
                now=now,
            )


def refusal(view: View, doubt: Doubt) -> ClockInDoubt:
    advice = msg(
        "If the clock is wrong, set it right. If it is right, choose “Check the "
        "date” in the app. Nothing was changed."
    )
    return ClockInDoubt(joined([in_words(view, doubt), advice]))
