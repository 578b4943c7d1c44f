"""Days and times as the club writes them: the day first, by the 24-hour clock."""

from datetime import date, datetime, tzinfo

from rummyclub.text.messages import Message, msg

_WEEKDAYS = (
    *(msg("Monday"), msg("Tuesday"), msg("Wednesday"), msg("Thursday")),
    *(msg("Friday"), msg("Saturday"), msg("Sunday")),
)
_MONTHS = (
    *(msg("January"), msg("February"), msg("March"), msg("April"), msg("May")),
    *(msg("June"), msg("July"), msg("August"), msg("September")),
    *(msg("October"), msg("November"), msg("December")),
)
_SHORT_MONTHS = (
    *(msg("Jan"), msg("Feb"), msg("Mar"), msg("Apr"), msg("May"), msg("Jun")),
    *(msg("Jul"), msg("Aug"), msg("Sep"), msg("Oct"), msg("Nov"), msg("Dec")),
)


def weekday_name(day: date) -> Message:
    return _WEEKDAYS[day.weekday()]


def month_name(day: date) -> Message:
    return _MONTHS[day.month - 1]


def short_month_name(day: date) -> Message:
    return _SHORT_MONTHS[day.month - 1]


def local(moment: int, zone: tzinfo | None) -> datetime:
    """What a clock on the wall said; with no `zone`, this computer's.

    The answer carries no zone, since a spreadsheet's cell cannot.
    """
    return datetime.fromtimestamp(moment, zone).replace(tzinfo=None)


def short_day(day: date) -> str:
    return f"{day:%d/%m/%Y}"


def day_and_time(at: datetime) -> str:
    return f"{short_day(at)} {at:%H:%M}"


def when(moment: int, zone: tzinfo) -> str:
    return day_and_time(local(moment, zone))


def clock_time(moment: int, zone: tzinfo) -> str:
    return f"{local(moment, zone):%H:%M}"


def day_with_year(day: date) -> Message:
    return msg("{day} {month} {year}", day=day.day, month=short_month_name(day), year=day.year)
