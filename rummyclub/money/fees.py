"""The fee schedule (G24): which rate applies to someone on a day, and what is left to pay."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from rummyclub.text.messages import Message, msg


class Span(NamedTuple):
    start: date
    # The first day after it.
    end: date

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


class FeePeriod(StrEnum):
    """How long a card fee lasts. Quarters and years are those of the financial year."""

    DAILY = "daily"
    MONTHLY = "monthly"
    QUARTERLY = "quarterly"
    YEARLY = "yearly"

    @property
    def label(self) -> Message:
        match self:
            case FeePeriod.DAILY:
                return msg("each day of play")
            case FeePeriod.MONTHLY:
                return msg("once a month")
            case FeePeriod.QUARTERLY:
                return msg("once a quarter")
            case FeePeriod.YEARLY:
                return msg("once a financial year")

    def around(self, day: date) -> Span:
        """
        >>> [str(one) for one in FeePeriod.YEARLY.around(date(2027, 3, 31))]
        ['2026-04-01', '2027-04-01']
        """
        if self == FeePeriod.DAILY:
            return Span(day, date.fromordinal(day.toordinal() + 1))
        length = {FeePeriod.MONTHLY: 1, FeePeriod.QUARTERLY: 3, FeePeriod.YEARLY: 12}[self]
        first = day.year * 12 + day.month - 1 - (day.month - _APRIL) % length
        return Span(*(date(month // 12, month % 12 + 1, 1) for month in (first, first + length)))


_APRIL = 4


def financial_year(day: date) -> int:
    """The year in which this April-to-March year began."""
    return FeePeriod.YEARLY.around(day).start.year


class Payer(NamedTuple):
    """Whom a rate is for. What is left empty stands for everybody, or every game."""

    guests: bool = False
    person: int = 0
    category: str = ""
    game: str = ""


@dataclass(frozen=True)
class Rate:
    """It is stored by these names. It stands until a later one for the same payers."""

    starts: date
    # Nought is an exemption. None ends the rate for these payers, who go back to a wider one.
    paise: int | None
    period: FeePeriod = FeePeriod.DAILY
    guests: bool = False
    person: int = 0
    category: str = ""
    game: str = ""

    @property
    def payer(self) -> Payer:
        return Payer(self.guests, self.person, category_key(self.category), self.game)


class Charged(NamedTuple):
    """A fee that someone has been charged, with any tax."""

    span: Span
    paise: int
    as_guest: bool = False


def category_key(category: str) -> str:
    return " ".join(category.casefold().split())


def in_force(schedule: Iterable[Rate], day: date) -> list[Rate]:
    """Of two from the same day for the same payers, the one entered later stands."""
    started = sorted((rate for rate in schedule if rate.starts <= day), key=lambda one: one.starts)
    latest = {rate.payer: rate for rate in started}
    return [rate for rate in latest.values() if rate.paise is not None]


def rate_for(schedule: Iterable[Rate], day: date, who: Payer, *aliases: int) -> Rate:
    """One member's rate wins, then a category's, then everybody's. In each, a game's rate wins.

    `aliases` are the other records of the same person.
    """
    fitting = (
        rate
        for rate in in_force(schedule, day)
        if rate.guests == who.guests
        and rate.person in (0, who.person, *aliases)
        and rate.payer.category in ("", category_key(who.category))
        and rate.game in ("", who.game)
    )
    return max(
        fitting,
        key=lambda rate: (bool(rate.person), bool(rate.category), bool(rate.game), rate.starts),
        default=Rate(day, 0),
    )


def left_to_pay(fee: int, period: FeePeriod, day: date, earlier: Iterable[Charged]) -> int:
    """A fee covers its whole period, at any game and whatever the rates become.

    Card fees already charged within a longer period count towards it. A guest's fee does not.
    """
    counted = [one for one in earlier if period == FeePeriod.DAILY or not one.as_guest]
    if any(one.span.holds(FeePeriod.DAILY.around(day)) for one in counted):
        return 0
    return max(fee - sum(one.paise for one in counted if period.around(day).holds(one.span)), 0)
