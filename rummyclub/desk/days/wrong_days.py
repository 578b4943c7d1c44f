"""Working out which club days a clock that ran ahead has dated wrongly. Nothing here writes."""

import math
from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.clock_doubts import SLACK_SECONDS
from rummyclub.desk.core.view import View
from rummyclub.desk.days import day_close
from rummyclub.store import days, tables

# How far back the true day of an entry is looked for.
DAYS_BACK = 31
_DAY_SECONDS = 24 * 60 * 60
# A wrong date is noticed within a week. A longer run of days needs the committee's word.
_WEEK = 7
# A clock may be this fast without its date being wrong.
_FAST_SECONDS = 60 * 60


class Span(NamedTuple):
    """A club day, and the times of its first and last entries."""

    day: date
    first: int
    last: int
    closed: bool


class Plan(NamedTuple):
    # Each wrong day, and its right one.
    moves: Mapping[date, date]
    # The records bear it out: few days move, and the clock can be seen to have leapt.
    explained: bool


def likely_day(view: View) -> date:
    """The day on which the last entry was probably made.

    A wrong clock usually has the right time of day, and only the wrong date.
    """
    calendar, last_entry = view.calendar, view.head.at
    if last_entry - view.now <= _FAST_SECONDS:
        return view.today
    first_wrong = min(calendar.day_of(last_entry), view.today + ONE_DAY)
    found = spans(view, first_wrong)
    if len(found) < 2 or found[0].day >= first_wrong:
        return view.today
    right, wrong = found[:2]
    # The clock was ahead by at least `fewest` whole days, and by `most` at the outside.
    fewest = math.ceil((last_entry - view.now - SLACK_SECONDS) / _DAY_SECONDS)
    most = (wrong.first + SLACK_SECONDS - right.last) // _DAY_SECONDS
    if most < fewest:
        return view.today
    same_evening = calendar.day_of(wrong.first - most * _DAY_SECONDS) == right.day
    days_ahead = most if same_evening and not right.closed else fewest
    return min(calendar.day_of(last_entry - days_ahead * _DAY_SECONDS), view.today)


def plan(view: View, made_on: date) -> Plan:
    """What must move, given that the last entry was really made on `made_on`."""
    # By how many days the clock's date was ahead.
    shift = max(view.calendar.day_of(view.head.at) - made_on, timedelta(0))
    recent = spans(view, view.today - timedelta(DAYS_BACK))
    if shift:
        suspect = min(made_on + shift, view.today + ONE_DAY)
        ahead = view.head.at - view.now if made_on == view.today else shift.days * _DAY_SECONDS
        leap = _day_of_leap(view, recent, suspect, shift=shift, seconds_ahead=ahead)
        first_wrong, cause_seen = leap or suspect, leap is not None
    else:
        # With the date right, only days beyond tomorrow are wrong: today's close begins tomorrow.
        first_wrong, cause_seen = view.today + 2 * ONE_DAY, True
    moves = _moves(view, recent, first_wrong, shift=shift, made_on=made_on)
    few = len(moves) <= _WEEK and all(day >= view.today for day in moves)
    return Plan(moves, explained=not moves or (few and cause_seen))


def _day_of_leap(
    view: View, recent: list[Span], suspect: date, *, shift: timedelta, seconds_ahead: int
) -> date | None:
    """The day on which the clock leapt ahead: `suspect`, or one of the week before.

    A leap leaves a gap between two days' entries that is at least as long as itself.
    """
    start = len([span for span in recent if span.day < suspect])
    for at in range(min(start, len(recent) - 1), max(start - _WEEK, 0), -1):
        right, wrong = recent[at - 1], recent[at]
        lands_on_closed_day = right.closed and wrong.day - shift <= right.day < view.today
        gap = wrong.first - right.last
        if not lands_on_closed_day and gap >= seconds_ahead - SLACK_SECONDS:
            return min(wrong.day, suspect)
    return None


def _moves(
    view: View, recent: list[Span], first_wrong: date, *, shift: timedelta, made_on: date
) -> dict[date, date]:
    """Each wrong day goes back by `shift`, but not before a right day or into a closed one."""
    closed = [close.day for close in day_close.closes_from(view, made_on - timedelta(DAYS_BACK))]
    right = [span.day for span in recent if span.day < first_wrong]
    after_closes = [day + ONE_DAY for day in closed if day < first_wrong]
    earliest = max(right + after_closes, default=date.min)
    wrong = days_from(view, first_wrong) | {day for day in closed if day >= first_wrong}
    moves = {}
    for day in sorted(wrong):
        shifted = day - shift
        latest = view.today if shifted <= made_on + ONE_DAY else made_on
        new = max(min(shifted, latest), earliest)
        if new != day:
            moves[day] = new
    return moves


def days_from(view: View, first: date) -> set[date]:
    """Those that have an entry."""
    dated = sa.select(days.DATED.c.club_day).where(days.DATED.c.club_day >= first.isoformat())
    return set(map(date.fromisoformat, view.connection.scalars(dated.distinct())))


def spans(view: View, since: date) -> list[Span]:
    """The days from `since`, and the one before. Only entries made in their own day count."""
    action = tables.action
    unmoved = action.c.seq.not_in(sa.select(tables.redated.c.id))
    before = sa.select(action.c.club_day).where(action.c.club_day < since.isoformat(), unmoved)
    first = view.connection.scalar(before.order_by(action.c.club_day.desc()).limit(1))
    since = date.fromisoformat(first) if first else since
    made = sa.select(*action.c["club_day", "at"]).where(
        action.c.club_day >= since.isoformat(), unmoved
    )
    times = defaultdict(list)
    for day, at in view.rows(made):
        times[date.fromisoformat(day)].append(at)
    closed = {close.day for close in day_close.closes_from(view, since)}
    found = []
    for day in sorted(times):
        ended = view.calendar.start_of(day + ONE_DAY)
        own = [at for at in times[day] if at < ended] or times[day]
        found.append(Span(day, min(own), max(own), day in closed))
    return found
