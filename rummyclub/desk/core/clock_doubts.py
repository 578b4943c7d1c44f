"""Whether this computer's clock can be believed, judging by the club's own records."""

from enum import Enum, auto

from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.errors import MachineFailure
from rummyclub.text.dates import when
from rummyclub.text.words import counted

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
    if view.now < view.head.at - SLACK_SECONDS or view.day > view.today + ONE_DAY:
        return Doubt.BEHIND
    return Doubt.JUMPED if days_since(view) > 1 else None


def days_since(view: View) -> int:
    """How many club days have begun since the last entry."""
    return (view.today - view.calendar.day_of(view.head.at)).days


def in_words(view: View, doubt: Doubt) -> str:
    now, last = when(view.now, view.zone), when(view.head.at, view.zone)
    if doubt is Doubt.JUMPED:
        days = counted(days_since(view), "day")
        return f"This computer's clock says {now}, which is {days} after the last entry."
    if view.now >= view.head.at - SLACK_SECONDS:
        return f"This computer's clock says {now}, but the club's days have run on beyond that."
    return f"This computer's clock says {now}, but the last entry was made at {last}."


def refusal(view: View, doubt: Doubt) -> ClockInDoubt:
    return ClockInDoubt(
        f"{in_words(view, doubt)} If the clock is wrong, set it right. If it is right, choose "
        "“Check the date” in the app. Nothing was changed."
    )
