"""Days and times as the club writes them: the day first, by the local 24-hour clock."""

from datetime import date, datetime


def short_day(day: date) -> str:
    return f"{day:%d/%m/%Y}"


def day_and_time(at: datetime) -> str:
    return f"{short_day(at)} {at:%H:%M}"


def when(moment: int) -> str:
    """`moment` is in seconds since 1970, as the records keep it."""
    return day_and_time(datetime.fromtimestamp(moment))
