"""Turning moments into club days."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from rummyclub.text.dates import local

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
