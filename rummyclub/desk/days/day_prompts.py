"""What staff are told about the club day: whether it needs closing, and what is still open."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.days.day_close import DayClose, DayState, day_state, last_day_close
from rummyclub.text.messages import Message, msg


class DayStatus(Enum):
    USUAL = auto()
    TODAY_CLOSED = auto()
    EARLIER_UNCLOSED = auto()


@dataclass(frozen=True)
class DayNotice:
    status: DayStatus
    # The day that the status is about.
    day: date
    # The day to which new entries belong.
    open_day: date
    today: date
    last_close: DayClose | None


@query(*ANY_STAFF)
def day_notice(view: View, known: DayNotice | None = None) -> DayNotice:
    """Finding an unclosed day is slow, so a `known` notice stands until a day turns or closes."""
    last = last_day_close(view)
    if known and (known.open_day, known.today, known.last_close) == (view.day, view.today, last):
        return known
    status, day = DayStatus.USUAL, view.today
    if last and last.day == view.today and view.day == view.today + ONE_DAY:
        status = DayStatus.TODAY_CLOSED
    elif (to_close := day_state(view).day) < view.today:
        status, day = DayStatus.EARLIER_UNCLOSED, to_close
    return DayNotice(status, day, open_day=view.day, today=view.today, last_close=last)


def includes_later_cash(state: DayState, counted: int) -> bool:
    """Whether a count for an earlier day is exactly what the whole drawer should hold now."""
    return state.since != 0 and counted == state.expected + state.since


def loose_ends(state: DayState) -> list[Message]:
    """What is still open, and what closing the day would do about each."""
    found: list[Message] = []
    if state.unclosed[-1:] != (state.day,):
        found.append(msg("Nobody closed this day. Closing it leaves today open."))
    if state.open_tables:
        tables = ", ".join(state.open_tables)
        found.append(msg("Still in play: {tables}. Settle under Tables.", tables=tables))
    if state.waiting:
        found.append(
            msg(
                "Waiting for a seat: {count}. Closing the day empties the queue.",
                count=state.waiting,
            )
        )
    if state.in_room:
        found.append(
            msg("In the room: {count}. Those not seated will be checked out.", count=state.in_room)
        )
    if state.open_cases:
        found.append(msg("Open cases: {count}. They stay open.", count=state.open_cases))
    if state.disputed:
        found.append(
            msg(
                "Disputed deals: {count}. Each is settled on the day it is decided.",
                count=state.disputed,
            )
        )
    return found
