"""Closing a club day on a count of the drawer, counting again, and reopening it."""

import json
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import SentHome
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import cases
from rummyclub.desk.floor import door, redating
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Transfer
from rummyclub.store import days, tables
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.text.dates import short_day
from rummyclub.text.words import counted

_action = tables.action

_close, _transfer, _visit = tables.day_close, tables.transfer, tables.visit
_STANDING = sa.select(*_close.c["day", "expected", "counted"]).where(days.CLOSE_STANDS)
# How far back an unclosed day is still offered.
_DAYS_OFFERED = 31


class DayClose(NamedTuple):
    day: date
    expected: int
    counted: int


@dataclass(frozen=True)
class DayState:
    """What closing `day` looks at."""

    day: date
    # False once today is closed: the next day cannot be closed before it begins.
    begun: bool
    # Every day that may be closed now, the earliest first.
    unclosed: tuple[date, ...]
    # The cash that the drawer should have held as the day ended, and what it has gained since.
    expected: int
    since: int
    open_tables: tuple[str, ...]
    waiting: int
    in_room: int
    open_cases: int
    disputed: int


@query(*ANY_STAFF)
def last_day_close(view: View) -> DayClose | None:
    return next(iter(_closes(view, _STANDING.order_by(_close.c.day.desc()).limit(1))), None)


@query(*ANY_STAFF)
def closes_from(view: View, first: date) -> list[DayClose]:
    return _closes(view, _STANDING.where(_close.c.day >= first.isoformat()).order_by(_close.c.day))


def _closes(view: View, query: sa.Executable) -> list[DayClose]:
    return [DayClose(date.fromisoformat(day), *cash) for day, *cash in view.rows(query)]


def _earlier_unclosed(view: View) -> list[date]:
    """The days before today, and since the last close, on which anyone came, played or paid."""
    last = last_day_close(view)
    first = last.day + ONE_DAY if last else date.min
    came = sa.select(_visit.c.club_day).where(_visit.c.status != "undone")
    busy = sa.or_(
        *(sa.exists().where(t.c.action == days.DATED.c.seq) for t in (_transfer, tables.event))
    )
    found: list[date] = []
    before = view.today
    while len(found) < _DAYS_OFFERED:
        latest = max(
            view.connection.scalar(
                query.where(day >= first.isoformat(), day < before.isoformat())
                .order_by(day.desc())
                .limit(1)
            )
            or ""
            for query, day in (
                (came, _visit.c.club_day),
                (sa.select(days.DATED.c.club_day).where(busy), days.DATED.c.club_day),
            )
        )
        if not latest:
            break
        found.insert(0, before := date.fromisoformat(latest))
    return found


def _cash_since(view: View, day: date) -> int:
    cash = accounts.CASH.key
    gain = sa.case((_transfer.c.source == cash, _transfer.c.paise), else_=-_transfer.c.paise)
    later = sa.select(sa.func.sum(gain)).where(
        _transfer.c.book == "club",
        _transfer.c.action.in_(days.actions_after(day)),
        sa.or_(_transfer.c.source == cash, _transfer.c.target == cash),
    )
    return int(view.connection.scalar(later) or 0)


@query(*ANY_STAFF)
def day_state(view: View, day: date | None = None) -> DayState:
    """Unless another unclosed `day` is asked for: last night if nobody closed it, or else today.

    So a count made in the morning never locks the day that is about to be played.
    """
    earlier = _earlier_unclosed(view)
    unclosed = (*earlier, view.day) if view.day <= view.today else tuple(earlier)
    if day is None or day not in unclosed:
        day = earlier[-1] if earlier else view.day
    by_then = day.isoformat()
    open_cases = view.rows(sa.select(tables.case_file.c.event).where(cases.IS_OPEN))
    opened = sa.select(tables.sitting.c.id).where(
        tables.sitting.c.status == "open", tables.sitting.c.club_day <= by_then
    )
    playing = set(view.connection.scalars(opened))
    came = sa.select(_visit.c.id).where(_visit.c.status == "open", _visit.c.club_day <= by_then)
    since = _cash_since(view, day)
    return DayState(
        day=day,
        begun=day in unclosed,
        unclosed=unclosed,
        expected=-view.balance(accounts.CASH) - since,
        since=since,
        open_tables=tuple(view.room.name(one) for one in view.room.sittings if one.id in playing),
        waiting=len(view.room.waiting) if day == view.day else 0,
        in_room=len(view.rows(came)),
        open_cases=len(open_cases),
        disputed=sum(event is not None for (event,) in open_cases),
    )


@use_case(ActionKind.DAY_CLOSE, COMMITTEE)
def close_day(
    work: Work, counted_cash: int, day: date | None = None, expected: int | None = None
) -> None:
    """Count the drawer and lock the day. Whatever is done later belongs to a later one.

    `day` and `expected` are those that the user was shown.
    """
    state = day_state(work, day)
    _check_count(counted_cash)
    if day not in (None, state.day):
        raise Refusal(f"{short_day(day or state.day)} cannot be closed now. Look at the day again.")
    if expected not in (None, state.expected):
        raise Refusal("The book has just changed. Cancel, and check the count again.")
    if not state.begun:
        raise Refusal(f"The day is closed already, and {short_day(state.day)} has not begun.")
    if state.open_tables:
        with work.overridable(None):
            raise Refusal(
                f"{counted(len(state.open_tables), 'table')} still in play: "
                f"{', '.join(state.open_tables)}. Settle first, or play runs into the next day.",
                overridable=True,
            )
    apart = counted_cash - state.expected
    _post_difference(work, apart)
    record(work, DayClose(state.day, state.expected, counted_cash))
    work.note(SentHome(tuple(door.empty_the_room(work, state.day))))
    work.day, work.next_day = state.day, max(work.day, state.day + ONE_DAY)
    work.say(f"{short_day(state.day)} is closed. The cash was {over_or_short(apart)}.")


@use_case(ActionKind.RECOUNT, COMMITTEE)
def count_again(work: Work, day: date, counted_cash: int) -> None:
    """The new count takes the old one's place in its own day, which so gets a new seal."""
    work.need_reason("counting again")
    _check_count(counted_cash)
    old = _latest(work, day)
    if counted_cash == old.counted:
        raise BadInput(f"{rupees(counted_cash)} is the count that {short_day(day)} already has.")
    _post_difference(work, counted_cash - old.counted, "Counted again")
    record(work, old._replace(counted=counted_cash))
    work.day, work.next_day = day, work.day
    work.say(
        f"{short_day(day)} is counted again as {rupees(counted_cash)}, not {rupees(old.counted)}. "
        f"The cash was {over_or_short(counted_cash - old.expected)}."
    )


@use_case(ActionKind.DAY_REOPENED, COMMITTEE)
def reopen_day(work: Work, day: date) -> None:
    """Take the count back. Whatever was entered after the close, on that day, returns to it."""
    work.need_reason("reopening the day")
    old = _latest(work, day)
    work.say(f"{short_day(day)} is open again, and its count is taken back.")
    _post_difference(work, old.expected - old.counted, "Day reopened")
    record(work, old, reopened=True)
    ended = work.calendar.start_of(day + ONE_DAY)
    redating.move_days(work, [day + ONE_DAY], lambda later, at: day if at < ended else later)
    if work.today <= day:
        for visit_id in _sent_home(work, day):
            door.let_back_in(work, visit_id)
    work.day, work.next_day = day, max(day, work.today)


def record(work: Work, close: DayClose, *, reopened: bool = False) -> None:
    row = {**close._asdict(), "day": close.day.isoformat(), "reopened": 1 if reopened else None}
    work.write.add(_close, row)


def _check_count(paise: int) -> None:
    if paise < 0:
        raise BadInput("The cash counted cannot be below zero.")


def _post_difference(work: Work, paise: int, note: str = "") -> None:
    work.write.post([Transfer(accounts.CASH, accounts.OVER_SHORT, paise, "over short", note=note)])


def _latest(view: View, day: date) -> DayClose:
    """An earlier close cannot change, since the next one has counted the same drawer."""
    last = last_day_close(view)
    if last is None or last.day < day:
        raise Refusal(f"{short_day(day)} is not closed.")
    if last.day > day:
        raise Refusal(f"Only the last day closed can be changed, which is {short_day(last.day)}.")
    return last


def _sent_home(view: View, day: date) -> list[int]:
    noted = tables.floor_event
    closings = sa.select(_close.c.action).where(_close.c.day == day.isoformat())
    lists = sa.select(noted.c.data).where(noted.c.action.in_(closings), noted.c.kind == "sent home")
    for (data,) in view.rows(lists.order_by(noted.c.action.desc()).limit(1)):
        return list(json.loads(data)["visits"])
    return []


def day_closed_at(view: View) -> int:
    """When a day was last closed, counted again or reopened; or 0."""
    closed = (
        sa.select(_action.c.at).join(tables.day_close).order_by(tables.day_close.c.action.desc())
    )
    return view.connection.scalar(closed.limit(1)) or 0
