"""Confirming a clock that is in doubt, and giving back their days to entries that ran ahead."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core import clock_doubts
from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.clock_doubts import SLACK_SECONDS, Doubt
from rummyclub.desk.core.floor_log import ClockConfirmed
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor import day_close, redating
from rummyclub.errors import BadInput, Refusal
from rummyclub.seating.clocks import turned_back
from rummyclub.store import days, tables
from rummyclub.text.dates import short_day, when
from rummyclub.text.words import counted

_DAY_SECONDS = 24 * 60 * 60
# A wrong date is noticed within a week. A longer run of days needs the committee's word.
_WEEK = 7
# A clock may be this fast without its date being wrong.
_FAST_SECONDS = 60 * 60
_DAYS_OFFERED = 31


@dataclass(frozen=True)
class Question:
    """What staff are asked about the clock."""

    words: str
    now: int
    # Where the records ran ahead: the days on which the last entry may really have been made,
    # the latest first, and the likeliest of them.
    choices: tuple[date, ...] = ()
    likely: date = date.min


class _Span(NamedTuple):
    """A club day, and the times of its first and last entries."""

    day: date
    first: int
    last: int
    closed: bool


class _Plan(NamedTuple):
    """`moves` gives each wrong day its right one. It is `explained` if the clock once jumped."""

    moves: Mapping[date, date]
    explained: bool


@query()
def question(view: View) -> Question | None:
    doubt = clock_doubts.doubt_of(view)
    if doubt is None:
        return None
    words = clock_doubts.in_words(view, doubt)
    if view.head.at <= view.now + SLACK_SECONDS:
        return Question(words, view.now)
    choices = tuple(view.today - timedelta(back) for back in range(_DAYS_OFFERED))
    likely = max(_likely_day(view), choices[-1])
    return Question(words, view.now, choices, likely)


@use_case(ActionKind.CLOCK, *ANY_STAFF, any_clock=True)
def accept_clock(work: Work, made_on: date | None = None) -> None:
    """Go on from this computer's time. `made_on` is the true day of the last entry."""
    doubt = clock_doubts.doubt_of(work)
    if doubt is None:
        work.say("The clock is in step with the club's records.")
        return
    work.say(f"The club goes on from {when(work.now, work.zone)}.")
    if doubt is Doubt.BEHIND:
        _go_back(work, made_on or _likely_day(work))
    else:
        _go_forward(work)
    work.trusts_clock = True


def _go_back(work: Work, made_on: date) -> None:
    if made_on > work.today:
        raise BadInput(f"The last entry cannot have been made on {short_day(made_on)}.")
    if work.head.at <= work.now + SLACK_SECONDS:
        _date_by_time(work)
        return
    plan = _plan(work, made_on)
    if not plan.explained:
        work.caller.require(COMMITTEE)
        with work.overridable(None):
            raise Refusal(
                f"That would give new dates to {counted(len(plan.moves), 'day')} of records, from "
                f"{short_day(min(plan.moves))}. More likely this computer's clock is wrong now.",
                overridable=True,
            )
    back = {new: old for old, new in plan.moves.items()}
    work.note(ClockConfirmed(work.head.at, None if plan.explained else back))
    _redate(work, plan.moves)
    work.save_room(turned_back(work.room, work.now, max(work.head.at - work.now, 0)))


def _date_by_time(work: Work) -> None:
    """The times are right but the days are not, as release 1.0.0 left a club whose clock ran ahead.

    What bears a wrong time too goes to the first day that was open.
    """
    work.note(ClockConfirmed(work.head.at))
    for close in day_close.closes_from(work, work.today + ONE_DAY):
        day_close.record(work, close, reopened=True)
    last = day_close.last_day_close(work)
    first = last.day + ONE_DAY if last else date.min
    latest_right = next(
        (s.day for s in reversed(_spans(work, work.today)) if s.day <= work.today), work.today
    )

    def true_day(_: date, at: int) -> date:
        return max(work.calendar.day_of(at) if at <= work.now else latest_right, first)

    work.say("What was entered under later dates has gone back to its own day.")
    redating.move_days(work, _days_from(work, work.today + ONE_DAY), true_day)
    work.day = max(work.today, first)


def _days_from(view: View, first: date) -> set[date]:
    dated = sa.select(days.DATED.c.club_day).where(days.DATED.c.club_day >= first.isoformat())
    return set(map(date.fromisoformat, view.connection.scalars(dated.distinct())))


def _go_forward(work: Work) -> None:
    """If the committee wrongly confirmed a clock that was behind, its days now go back again."""
    noted = tables.floor_event
    confirmed = sa.select(noted.c.data).where(
        noted.c.action.in_(sa.select(tables.action.c.seq).where(tables.action.c.kind == "clock")),
        noted.c.kind == "clock",
    )
    last = json.loads(work.connection.scalar(confirmed.order_by(noted.c.action.desc())) or "{}")
    work.note(ClockConfirmed(work.head.at))
    if "back" in last and last["was"] <= work.now:
        back = {
            date.fromisoformat(new): date.fromisoformat(old) for new, old in last["back"].items()
        }
        lost = max(back.values()) - max(back)
        since = {span.day: span.day + lost for span in _spans(work, max(back))}
        _redate(work, {old: min(new, work.today) for old, new in {**since, **back}.items()})


def _redate(work: Work, moves: Mapping[date, date]) -> None:
    """A close goes with its day, unless that is today: the evening may not be over."""
    closes = day_close.closes_from(work, min(moves, default=date.max))
    moving = [close for close in closes if close.day in moves]
    landed = {moves[one.day]: one for one in moving if moves[one.day] < work.today}
    for close in moving:
        if close.day not in landed:
            day_close.record(work, close, reopened=True)
    for day, close in landed.items():
        day_close.record(work, close._replace(day=day))
    last = day_close.last_day_close(work)
    work.day = max(work.today, last.day + ONE_DAY) if last else work.today
    if len(moves) > 2:
        first = min(moves)
        work.say(
            f"{len(moves)} days from {short_day(first)} now run from {short_day(moves[first])}."
        )
    else:
        for old, new in moves.items():
            work.say(f"What was entered under {short_day(old)} belongs to {short_day(new)}.")
    if len(landed) < len(moving):
        work.say(f"{short_day(work.today)} is open; close it when play has ended.")
    if moves:
        redating.move_days(work, moves, lambda day, _: moves[day])


def _plan(view: View, made_on: date) -> _Plan:
    shift = max(view.calendar.day_of(view.head.at) - made_on, timedelta(0))
    ahead = view.head.at - view.now if made_on == view.today else shift.days * _DAY_SECONDS
    # With the date right, only days beyond tomorrow are wrong: today's close begins tomorrow.
    first = min(made_on + shift, view.today + ONE_DAY) if shift else view.today + 2 * ONE_DAY
    spans = _spans(view, view.today - timedelta(_DAYS_OFFERED))
    jump = _jump(view, spans, first, shift, ahead) if shift else None
    first = jump or first
    closed = [
        close.day for close in day_close.closes_from(view, made_on - timedelta(_DAYS_OFFERED))
    ]
    right = [span.day for span in spans if span.day < first]
    earliest = max([*right, *(day + ONE_DAY for day in closed if day < first), date.min])
    moves = {}
    for day in sorted(_days_from(view, first).union(day for day in closed if day >= first)):
        latest = view.today if day - shift <= made_on + ONE_DAY else made_on
        if (new := max(min(day - shift, latest), earliest)) != day:
            moves[day] = new
    few = len(moves) <= _WEEK and min(moves, default=date.max) >= view.today
    return _Plan(moves, not moves or (few and (jump is not None or not shift)))


def _jump(view: View, spans: list[_Span], first: date, shift: timedelta, ahead: int) -> date | None:
    """The day on which the clock leapt by `ahead` seconds: `first`, or one of the week before."""
    start = sum(span.day < first for span in spans)
    for at in range(min(start, len(spans) - 1), max(start - _WEEK, 0), -1):
        right, wrong = spans[at - 1 : at + 1]
        taken = right.closed and wrong.day - shift <= right.day < view.today
        if not taken and wrong.first - right.last >= ahead - SLACK_SECONDS:
            return min(wrong.day, first)
    return None


def _spans(view: View, since: date) -> list[_Span]:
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
    spans = []
    for day in sorted(times):
        ended = view.calendar.start_of(day + ONE_DAY)
        own = [at for at in times[day] if at < ended] or times[day]
        spans.append(_Span(day, min(own), max(own), day in closed))
    return spans


def _likely_day(view: View) -> date:
    """A wrong clock usually has the right time of day, and only the wrong date."""
    calendar, last_entry = view.calendar, view.head.at
    if last_entry - view.now <= _FAST_SECONDS:
        return view.today
    first = min(calendar.day_of(last_entry), view.today + ONE_DAY)
    spans = _spans(view, first)
    if len(spans) < 2 or spans[0].day >= first:
        return view.today
    right, wrong = spans[:2]
    # The clock was ahead by at least `fewest` whole days, and by `most` at the outside.
    fewest = -((view.now + SLACK_SECONDS - last_entry) // _DAY_SECONDS)
    most = (wrong.first + SLACK_SECONDS - right.last) // _DAY_SECONDS
    if most < fewest:
        return view.today
    same_evening = calendar.day_of(wrong.first - most * _DAY_SECONDS) == right.day
    ahead = most if same_evening and not right.closed else fewest
    return min(calendar.day_of(last_entry - ahead * _DAY_SECONDS), view.today)
