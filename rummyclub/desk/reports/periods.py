"""The periods that reports are usually asked for."""

from datetime import date, timedelta
from enum import StrEnum

import sqlalchemy as sa

from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.reports.scope import latest_day
from rummyclub.money.fees import FeePeriod
from rummyclub.store.days import DATED
from rummyclub.text.messages import Message, msg


class UsualPeriod(StrEnum):
    DAY = "day"
    DAY_BEFORE = "day before"
    WEEK = "week"
    MONTH = "month"
    LAST_MONTH = "last month"
    YEAR = "year"
    LAST_YEAR = "last year"


@query()
def day_in_hand(view: View) -> date:
    """The open day, except that today, once closed, stays until something happens on the next."""
    return view.day if view.day == view.today else max(view.today, latest_day(view))


@query()
def usual_periods(view: View) -> dict[str, tuple[Message, date, date]]:
    latest, today = latest_day(view), day_in_hand(view)
    month, year = today.replace(day=1), FeePeriod.YEARLY.around(today).start
    month_before, day_before = month - timedelta(1), latest - timedelta(1)
    return {
        UsualPeriod.DAY: (msg("Latest club day"), latest, latest),
        UsualPeriod.DAY_BEFORE: (msg("The day before it"), day_before, day_before),
        UsualPeriod.WEEK: (msg("Last seven days"), today - timedelta(6), today),
        UsualPeriod.MONTH: (msg("This month"), month, today),
        UsualPeriod.LAST_MONTH: (msg("Last month"), month_before.replace(day=1), month_before),
        UsualPeriod.YEAR: (msg("This financial year"), year, today),
        UsualPeriod.LAST_YEAR: (
            msg("Last financial year"),
            year.replace(year.year - 1),
            year - timedelta(1),
        ),
    }


@query()
def months_to_bill(view: View) -> list[tuple[date, date]]:
    """The first and last days of this month and up to twenty-four before it, latest first.

    None is from before the club's first entry.
    """
    first = sa.select(DATED.c.club_day).order_by(DATED.c.club_day).limit(1)
    began = view.connection.scalar(first) or view.day.isoformat()
    months, after = [], (view.day.replace(day=1) + timedelta(31)).replace(day=1)
    for _ in range(25):
        last = after - timedelta(1)
        after = last.replace(day=1)
        months.append((after, last))
        if after.isoformat() <= began:
            break
    return months
