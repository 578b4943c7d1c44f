"""Entries about members and settings that are allowed, but more often a slip than meant.

Each function gives the question to put once before recording, or None.
"""

import re

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.discipline import registers
from rummyclub.desk.floor import door
from rummyclub.money.fees import FeePeriod, Rate, rate_for
from rummyclub.rules.procedure import FINING, SUSPENDING, Decision
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import clock_time, short_day
from rummyclub.text.messages import Message, joined, msg

_JUST_NOW_SECONDS = 5 * 60
_LARGE_FINE_PAISE = 5000_00
_LONG_SUSPENSION_DAYS = 92
# One nought too many or too few.
_FEE_FACTOR = 10
_LARGE_FEE_PAISE = {
    FeePeriod.DAILY: 1000_00,
    FeePeriod.MONTHLY: 5000_00,
    FeePeriod.QUARTERLY: 15_000_00,
    FeePeriod.YEARLY: 50_000_00,
}


@query(*ANY_STAFF)
def fine(view: View, person: int, clause: str) -> Message | None:
    name = view.name(person)
    for earlier in registers.fines_of(view, [people.answerable(view, person)])[:1]:
        if earlier.clause == clause and view.now - earlier.at < _JUST_NOW_SECONDS:
            return msg(
                "{name} was fined for this at {time}. Is this a second offence?",
                name=earlier.name,
                time=clock_time(earlier.at, view.room.zone),
            )
    if door.open_visit(view, person) is None:
        return msg("{name} is not in the room. Is this the right person?", name=name)
    return None


@query(*ANY_STAFF)
def decision(view: View, taken: Decision) -> Message | None:
    if taken.outcome in FINING and taken.paise >= _LARGE_FINE_PAISE:
        return msg("{amount} is a large fine. Is it right?", amount=rupees(taken.paise))
    first, last = taken.first_day, taken.last_day
    if taken.outcome not in SUSPENDING or not (first and last and first <= last):
        return None
    if last < view.day:
        return msg("This suspension ended on {day}. Are the days right?", day=short_day(last))
    if (days := (last - first).days + 1) > _LONG_SUSPENSION_DAYS:
        return msg("This suspension lasts {days} days. Are the days right?", days=days)
    return None


@query(*ANY_STAFF)
def details(view: View, one: Person) -> Message | None:
    """About a person who is being added or changed."""
    doubts = []
    if one.id:
        old = people.person(view, one.id)
        if one.name and not _share_a_word(old.name, one.name):
            doubts.append(
                msg(
                    "{old} will be called {new}. Is it the same person?", old=old.name, new=one.name
                )
            )
    elif one.name:
        doubts += [
            msg("{other} is already on the list. Is this someone else?", other=_described(other))
            for other in people.search(view, one.name, inactive=True)
            if other.name.casefold() == one.name.casefold() and other.member_no != one.member_no
        ][:1]
    if one.joined and one.joined > view.day:
        doubts.append(msg("{day} is still to come. Is it right?", day=short_day(one.joined)))
    return joined(doubts) or None


def merge(duplicate: Person, kept: Person) -> Message | None:
    if duplicate.id == kept.id or _share_a_word(duplicate.name, kept.name):
        return None
    return msg(
        "{duplicate} and {kept} have different names. Are they one person?",
        duplicate=_described(duplicate),
        kept=_described(kept),
    )


def charges(old: Settings, new: Settings) -> Message | None:
    pairs = (
        (old.card_fee, new.card_fee),
        (old.guest_fee, new.guest_fee),
        (old.phone_fine, new.phone_fine),
    )
    return joined([_changed(was, now) for was, now in pairs]) or None


def rate(settings: Settings, new: Rate) -> Message | None:
    """It is compared with what the same people would otherwise pay, if that is for as long."""
    if not new.paise:
        return None
    old = rate_for(settings.fee_schedule, new.starts, new.payer)
    if old.period == new.period and (doubt := _changed(old.paise or 0, new.paise)):
        return doubt
    if new.paise < _LARGE_FEE_PAISE[new.period]:
        return None
    return msg(
        "{amount} {period} is a large fee. Is it right?",
        amount=rupees(new.paise),
        period=new.period.label,
    )


def _changed(was: int, now: int) -> Message:
    if not was or max(was, now) < _FEE_FACTOR * min(was, now):
        return Message()
    return msg("A charge of {old} becomes {new}. Is that right?", old=rupees(was), new=rupees(now))


def _described(one: Person) -> Message:
    return msg("{name} ({number})", name=one.name, number=one.member_no or msg("guest"))


def _share_a_word(name: str, other: str) -> bool:
    first, second = (set(re.findall(r"[^\s.,]{2,}", one.casefold())) for one in (name, other))
    return name == other or not first.isdisjoint(second)
