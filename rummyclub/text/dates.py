"""Days and times as the club writes them: the day first, by the 24-hour clock."""

from datetime import date, datetime, tzinfo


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
