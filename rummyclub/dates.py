"""Days and times as the club reckons and writes them: in its own zone, the day first, 24 hours."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

ONE_DAY = timedelta(1)


@dataclass(frozen=True)
class Calendar:
    """Turns moments, in seconds since 1970, into club days. A day ends at the hour `ends_at`."""

    zone: tzinfo
    ends_at: int

    def day_of(self, moment: int) -> date:
        return (local(moment, self.zone) - timedelta(hours=self.ends_at)).date()

    def start_of(self, day: date) -> int:
        return self.moment(day, self.ends_at)

    def moment(self, day: date, hour: int) -> int:
        return int(datetime.combine(day, time(hour), self.zone).timestamp())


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
