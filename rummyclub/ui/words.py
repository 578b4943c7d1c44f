"""Putting messages into words, and how dates and durations read on screen."""

from datetime import date, tzinfo

from rummyclub.text.amounts import rupees
from rummyclub.text.dates import day_with_year, local, weekday_name
from rummyclub.text.messages import Filled, from_file, in_sense, words


def tr(template: str, /, **values: object) -> str:
    """A screen's own words, in the language being spoken."""
    return words(Filled.of(template, "", values) if values else from_file(template))


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    return words(Filled.of(one, many, {**values, "count": count}))


def tr_sense(sense: str, word: str, /) -> str:
    return words(in_sense(sense, word))


def day_text(day: date | None) -> str:
    return words(day_with_year(day)) if day else ""


def weekday_text(day: date) -> str:
    return tr("{weekday} {day}", weekday=weekday_name(day), day=day_text(day))


def moment_text(moment: int, zone: tzinfo | None) -> str:
    at = local(moment, zone)
    return tr("{day}, {time}", day=day_text(at), time=f"{at:%H:%M}")


def duration_text(seconds: int) -> str:
    hours, minutes = divmod(max(seconds, 0) // 60, 60)
    if hours:
        return tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return tr("{minutes} min", minutes=minutes)


def game_text(title: str, stake: int) -> str:
    return " · ".join((words(from_file(title)), rupees(stake) if stake else tr("points only")))
