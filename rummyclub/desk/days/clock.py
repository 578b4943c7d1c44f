"""Confirming a clock that is in doubt, and giving back their days to entries that ran ahead."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa

from rummyclub.desk.core import clock_doubts
from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.clock_doubts import Doubt
from rummyclub.desk.core.floor_log import ClockConfirmed, floor_events
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.days import day_close, redating, wrong_days
from rummyclub.errors import BadInput, Refusal
from rummyclub.seating.clocks import turned_back
from rummyclub.store import tables
from rummyclub.text.dates import short_day, when
from rummyclub.text.messages import Message, msg, plural


@dataclass(frozen=True)
class Question:
    """What staff are asked about the clock."""

    words: Message
    now: int
    # Where the records ran ahead: the days on which the last entry may really have been made,
    # the latest first, and the likeliest of them.
    choices: tuple[date, ...] = ()
    likely: date = date.min


@query()
def question(view: View) -> Question | None:
    doubt = clock_doubts.doubt_of(view)
    if doubt is None:
        return None
    words = clock_doubts.in_words(view, doubt)
    if not clock_doubts.last_entry_is_ahead(view):
        return Question(words, view.now)
    choices = tuple(view.today - timedelta(back) for back in range(wrong_days.DAYS_BACK))
    likely = max(wrong_days.likely_day(view), choices[-1])
    return Question(words, view.now, choices, likely)


@use_case(ActionKind.CLOCK, *ANY_STAFF, any_clock=True)
def accept_clock(work: Work, made_on: date | None = None) -> None:
    """Go on from this computer's time. `made_on` is the true day of the last entry."""
    doubt = clock_doubts.doubt_of(work)
    if doubt is None:
        work.say(msg("The clock is in step with the club's records."))
        return
    work.say(msg("The club goes on from {time}.", time=when(work.now, work.zone)))
    match doubt:
        case Doubt.BEHIND:
            _go_back(work, made_on or wrong_days.likely_day(work))
        case Doubt.JUMPED:
            _go_forward(work)
    work.trusts_clock = True


def _go_back(work: Work, made_on: date) -> None:
    """The records ran ahead of this clock, and the last entry was really made on `made_on`."""
    if made_on > work.today:
        raise BadInput(
            msg("The last entry cannot have been made on {day}.", day=short_day(made_on))
        )
    if not clock_doubts.last_entry_is_ahead(work):
        _date_by_time(work)
        return
    plan = wrong_days.plan(work, made_on)
    if plan.explained:
        work.note(ClockConfirmed(was=work.head.at))
    else:
        _need_committees_word(work, plan.moves)
        back = {new: old for old, new in plan.moves.items()}
        work.note(ClockConfirmed(was=work.head.at, back=back))
    _redate(work, plan.moves)
    if work.day > work.today + ONE_DAY:  # Days that were closed ahead of their time.
        _date_by_time(work)
    work.save_room(turned_back(work.room, work.now, max(work.head.at - work.now, 0)))


def _need_committees_word(work: Work, moves: Mapping[date, date]) -> None:
    work.caller.require(COMMITTEE)
    with work.overridable(None):
        raise Refusal(
            plural(
                "That would give new dates to {count} day of records, from {first}. "
                "More likely this computer's clock is wrong now.",
                "That would give new dates to {count} days of records, from {first}. "
                "More likely this computer's clock is wrong now.",
                len(moves),
                first=short_day(min(moves)),
            ),
            overridable=True,
        )


def _date_by_time(work: Work) -> None:
    """The times are right but the days are not, as release 1.0.0 left a club whose clock ran ahead.

    What bears a wrong time too goes to the first day that was open.
    """
    tomorrow = work.today + ONE_DAY
    work.note(ClockConfirmed(was=work.head.at))
    for close in day_close.closes_from(work, tomorrow):
        day_close.add_close(work, close, reopened=True)
    first_open = day_close.first_open_day(work)
    right = [span.day for span in wrong_days.spans(work, work.today) if span.day <= work.today]
    latest_right = max(right, default=work.today)

    def true_day(_: date, at: int) -> date:
        return max(work.calendar.day_of(at) if at <= work.now else latest_right, first_open)

    work.say(msg("What was entered under later dates has gone back to its own day."))
    redating.move_days(work, wrong_days.days_from(work, tomorrow), true_day)
    work.day = max(work.today, first_open)


def _go_forward(work: Work) -> None:
    """If the committee wrongly confirmed a clock that was behind, its days now go back again."""
    last = _last_confirmation(work)
    work.note(ClockConfirmed(was=work.head.at))
    if last is None or not last.back or last.was > work.now:
        return
    # The days played since then are early by as much as the last day that was moved.
    lost = max(last.back.values()) - max(last.back)
    since = {span.day: span.day + lost for span in wrong_days.spans(work, max(last.back))}
    _redate(work, {old: min(new, work.today) for old, new in (since | last.back).items()})


def _last_confirmation(view: View) -> ClockConfirmed | None:
    actions = sa.select(tables.action.c.seq).where(tables.action.c.kind == ActionKind.CLOCK)
    noted = floor_events(view, ClockConfirmed, tables.floor_event.c.action.in_(actions))
    return noted[-1].data if noted else None


def _redate(work: Work, moves: Mapping[date, date]) -> None:
    """`moves` gives each wrong day its right one."""
    every_close_kept = _move_closes(work, moves)
    work.day = max(work.today, day_close.first_open_day(work))
    _say_moves(work, moves)
    if not every_close_kept:
        work.say(msg("{day} is open; close it when play has ended.", day=short_day(work.today)))
    if moves:
        redating.move_days(work, moves, lambda day, _: moves[day])


def _move_closes(work: Work, moves: Mapping[date, date]) -> bool:
    """A close goes with its day, unless that is today: the evening may not be over.

    Returns whether every close found a day.
    """
    closes = day_close.closes_from(work, min(moves, default=date.max))
    moving = [close for close in closes if close.day in moves]
    by_new_day = {moves[close.day]: close for close in moving if moves[close.day] < work.today}
    for close in moving:
        if close.day not in by_new_day:
            day_close.add_close(work, close, reopened=True)
    for day, close in by_new_day.items():
        day_close.add_close(work, close._replace(day=day))
    return len(by_new_day) == len(moving)


def _say_moves(work: Work, moves: Mapping[date, date]) -> None:
    if len(moves) > 2:
        first = min(moves)
        work.say(
            plural(
                "{count} day from {old} now runs from {new}.",
                "{count} days from {old} now run from {new}.",
                len(moves),
                old=short_day(first),
                new=short_day(moves[first]),
            )
        )
        return
    for old, new in moves.items():
        work.say(
            msg(
                "What was entered under {old} belongs to {new}.",
                old=short_day(old),
                new=short_day(new),
            )
        )
