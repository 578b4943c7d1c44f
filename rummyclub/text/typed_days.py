"""Reading a day as people type it, always with the day first.

>>> today = date(2026, 12, 26)
>>> {typed_day(text, today) for text in ("25/12/2026", "25.12", "251226", "25 dec", "yesterday")}
{datetime.date(2026, 12, 25)}
>>> typed_day("12/25/2026", today) is None
True
"""

import re
from datetime import date, timedelta

from rummyclub.text.dates import month_name, short_month_name
from rummyclub.text.messages import Message, msg, words

_DAYS_FROM_TODAY = {msg("today"): 0, msg("yesterday"): -1, msg("tomorrow"): 1}
_YEARS = range(1900, 2200)
# How far a day typed without its year may lie on the unlikely side of today.
_LEEWAY = timedelta(31)
_MOST_YEARS_AHEAD = 5


def typed_day(text: str, today: date, *, ahead: bool = False) -> date | None:
    """None if it cannot be read. A day alone is in this month.

    With no year, it is in the past year or the coming month; if `ahead`, the other way round.
    """
    plain = text.strip().casefold()
    for word, days in _DAYS_FROM_TODAY.items():
        if plain in _spellings(word):
            return today + timedelta(days)
    try:
        match _parts(plain):
            case [day]:
                return today.replace(day=int(day))
            case [day, month]:
                return _without_year(int(day), _month(month), today, ahead=ahead)
            case [year, month, day] if len(year) == 4:
                return date(_year(year, today), _month(month), int(day))
            case [day, month, year]:
                return date(_year(year, today), _month(month), int(day))
            case _:
                return None
    except (ValueError, OverflowError):
        return None


def _parts(plain: str) -> list[str]:
    if run := re.fullmatch(r"(\d\d)(\d\d)(\d\d|\d{4})?", plain):
        return [part for part in run.groups() if part]
    return re.findall(r"\d+|[^-\d/.,\s]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", " ", plain))


def _spellings(word: Message) -> tuple[str, str]:
    """English is understood whatever language is being spoken."""
    return str(word).casefold(), words(word).casefold()


def _month(typed: str) -> int:
    if typed.isdecimal():
        return int(typed)
    for number in range(1, 13):
        first = date(2000, number, 1)
        begins = any(name.startswith(typed) for name in _spellings(month_name(first)))
        if typed in _spellings(short_month_name(first)) or (begins and len(typed) >= 3):
            return number
    raise ValueError(typed)


def _year(typed: str, today: date) -> int:
    year = int(typed)
    if len(typed) == 2:
        latest = today.year + _MOST_YEARS_AHEAD
        return latest - (latest - year) % 100
    if year not in _YEARS:
        raise ValueError(typed)
    return year


def _without_year(day: int, month: int, today: date, *, ahead: bool) -> date:
    edge = today - _LEEWAY if ahead else today + _LEEWAY
    if ahead:
        year = edge.year + 1 if (month, day) < (edge.month, edge.day) else edge.year
    else:
        year = edge.year - 1 if (month, day) > (edge.month, edge.day) else edge.year
    return date(year, month, day)
