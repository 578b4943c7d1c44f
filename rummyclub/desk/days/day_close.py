"""Closing a club day on a count of the drawer, counting again, and reopening it."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.drawer import cash_held
from rummyclub.desk.core.calendar import ONE_DAY
from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE
from rummyclub.desk.core.floor_log import SentHome, floor_events
from rummyclub.desk.core.kinds import ActionKind, SittingStatus, VisitStatus
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.days import redating
from rummyclub.desk.discipline import cases
from rummyclub.desk.floor import door
from rummyclub.desk.play import pictures
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import Ledger, Transfer, TransferKind
from rummyclub.store import days, tables
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg, plural

_action, _close = tables.action, tables.day_close
_transfer, _visit = tables.transfer, tables.visit
_IN_FORCE = sa.select(*_close.c["day", "expected", "counted"]).where(days.CLOSE_STANDS)
# How far back an unclosed day is still offered.
_DAYS_OFFERED = 31


class DayClose(NamedTuple):
    day: date
    # The cash in the drawer by the ledger, and by the count.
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
    # How many are in the queue, and how many are still checked in.
    waiting: int
    in_room: int
    # How many cases are open, and how many of those are disputed deals.
    open_cases: int
    disputed: int


@query(*ANY_STAFF)
def last_day_close(view: View) -> DayClose | None:
    return next(iter(_closes(view, _IN_FORCE.order_by(_close.c.day.desc()).limit(1))), None)


@query(*ANY_STAFF)
def closes_from(view: View, first: date) -> list[DayClose]:
    return _closes(view, _IN_FORCE.where(_close.c.day >= first.isoformat()).order_by(_close.c.day))


def first_open_day(view: View) -> date:
    """The day after the last close. In a club that has closed none, every day is open."""
    last = last_day_close(view)
    return last.day + ONE_DAY if last else date.min


def _closes(view: View, closes: sa.Executable) -> list[DayClose]:
    return [DayClose(date.fromisoformat(day), *cash) for day, *cash in view.rows(closes)]


def _earlier_unclosed(view: View) -> list[date]:
    """The days before today, and since the last close, on which anyone came, played or paid."""
    first = first_open_day(view)
    came = sa.select(_visit.c.club_day).where(_visit.c.status != VisitStatus.UNDONE)
    busy = sa.or_(
        *(sa.exists().where(t.c.action == days.DATED.c.seq) for t in (_transfer, tables.event))
    )
    found: list[date] = []
    before = view.today
    while len(found) < _DAYS_OFFERED:
        latest = max(
            view.connection.scalar(
                dated.where(day >= first.isoformat(), day < before.isoformat())
                .order_by(day.desc())
                .limit(1)
            )
            or ""
            for dated, day in (
                (came, _visit.c.club_day),
                (sa.select(days.DATED.c.club_day).where(busy), days.DATED.c.club_day),
            )
        )
        if not latest:
            break
        before = date.fromisoformat(latest)
        found.insert(0, before)
    return found


def _cash_since(view: View, day: date) -> int:
    cash = accounts.CASH.key
    gain = sa.case((_transfer.c.source == cash, _transfer.c.paise), else_=-_transfer.c.paise)
    later = sa.select(sa.func.sum(gain)).where(
        _transfer.c.book == Ledger.CLUB,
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
        tables.sitting.c.status == SittingStatus.OPEN, tables.sitting.c.club_day <= by_then
    )
    playing = set(view.connection.scalars(opened))
    came = sa.select(_visit.c.id).where(
        _visit.c.status == VisitStatus.OPEN, _visit.c.club_day <= by_then
    )
    since = _cash_since(view, day)
    return DayState(
        day=day,
        begun=day in unclosed,
        unclosed=unclosed,
        expected=cash_held(view) - since,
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
    """Count the drawer and close the day. Whatever is done later belongs to a later one.

    `day` and `expected` are those that the user was shown.
    """
    state = day_state(work, day)
    _check_count(counted_cash)
    if day not in (None, state.day):
        raise Refusal(
            msg(
                "{day} cannot be closed now. Look at the day again.",
                day=short_day(day or state.day),
            )
        )
    if expected not in (None, state.expected):
        raise Refusal(
            msg(
                "The book has just changed, from {shown} to {now}. "
                "Cancel, and check the count again.",
                shown=rupees(expected or 0),
                now=rupees(state.expected),
            )
        )
    if not state.begun:
        raise Refusal(
            msg("The day is closed already, and {day} has not begun.", day=short_day(state.day))
        )
    if state.open_tables:
        with work.overridable(None):
            raise Refusal(
                plural(
                    "{count} table still in play: {tables}. "
                    "Settle first, or play runs into the next day.",
                    "{count} tables still in play: {tables}. "
                    "Settle first, or play runs into the next day.",
                    len(state.open_tables),
                    tables=", ".join(state.open_tables),
                ),
                overridable=True,
            )
    apart = counted_cash - state.expected
    _post_difference(work, apart)
    add_close(work, DayClose(state.day, state.expected, counted_cash))
    work.note(SentHome(tuple(door.empty_the_room(work, state.day))))
    pictures.tidy(work, state.day + ONE_DAY)
    work.day, work.next_day = state.day, max(work.day, state.day + ONE_DAY)
    work.say(
        msg(
            "{day} is closed. The cash was {difference}.",
            day=short_day(state.day),
            difference=over_or_short(apart),
        )
    )


@use_case(ActionKind.RECOUNT, COMMITTEE)
def count_again(work: Work, day: date, counted_cash: int) -> None:
    """The new count takes the old one's place in its own day, which so gets a new seal."""
    work.need_reason(msg("Give the reason for counting again."))
    _check_count(counted_cash)
    old = _latest(work, day)
    if counted_cash == old.counted:
        raise BadInput(
            msg(
                "{amount} is the count that {day} already has.",
                amount=rupees(counted_cash),
                day=short_day(day),
            )
        )
    _post_difference(work, counted_cash - old.counted, msg("Counted again"))
    add_close(work, old._replace(counted=counted_cash))
    work.day, work.next_day = day, work.day
    work.say(
        msg(
            "{day} is counted again as {amount}, not {former}. The cash was {difference}.",
            day=short_day(day),
            amount=rupees(counted_cash),
            former=rupees(old.counted),
            difference=over_or_short(counted_cash - old.expected),
        )
    )


@use_case(ActionKind.DAY_REOPENED, COMMITTEE)
def reopen_day(work: Work, day: date) -> None:
    """Take the count back. Whatever was entered after the close, on that day, returns to it."""
    work.need_reason(msg("Give the reason for reopening the day."))
    old = _latest(work, day)
    work.say(msg("{day} is open again, and its count is taken back.", day=short_day(day)))
    _post_difference(work, old.expected - old.counted, msg("Day reopened"))
    add_close(work, old, reopened=True)
    ended = work.calendar.start_of(day + ONE_DAY)
    redating.move_days(work, [day + ONE_DAY], lambda later, at: day if at < ended else later)
    if work.today <= day:
        for visit_id in _sent_home(work, day):
            door.let_back_in(work, visit_id)
    work.day, work.next_day = day, max(day, work.today)


def add_close(work: Work, close: DayClose, *, reopened: bool = False) -> None:
    row = {**close._asdict(), "day": close.day.isoformat(), "reopened": 1 if reopened else None}
    work.write.add(_close, row)


def _check_count(paise: int) -> None:
    if paise < 0:
        raise BadInput(msg("The cash counted cannot be below zero."))


def _post_difference(work: Work, paise: int, note: str = "") -> None:
    work.write.post(
        [Transfer(accounts.CASH, accounts.OVER_SHORT, paise, TransferKind.OVER_SHORT, note=note)]
    )


def _latest(view: View, day: date) -> DayClose:
    """An earlier close cannot change, since the next one has counted the same drawer."""
    last = last_day_close(view)
    if last is None or last.day < day:
        raise Refusal(msg("{day} is not closed.", day=short_day(day)))
    if last.day > day:
        raise Refusal(
            msg("Only the last day closed can be changed, which is {day}.", day=short_day(last.day))
        )
    return last


def _sent_home(view: View, day: date) -> list[int]:
    closings = sa.select(_close.c.action).where(_close.c.day == day.isoformat())
    noted = floor_events(view, SentHome, tables.floor_event.c.action.in_(closings))
    return list(noted[-1].data.visits) if noted else []


def day_closed_at(view: View) -> int:
    """When a day was last closed, counted again or reopened; or 0."""
    closed = (
        sa.select(_action.c.at).join(tables.day_close).order_by(tables.day_close.c.action.desc())
    )
    return view.connection.scalar(closed.limit(1)) or 0
