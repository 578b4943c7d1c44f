"""Giving entries the club day on which they were really made. Their hashes are untouched."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.billing import card_fees
from rummyclub.desk.core.work import Work
from rummyclub.store import days, tables

_DAY_SECONDS = 24 * 60 * 60


def move_days(work: Work, wrong: Iterable[date], true_day: Callable[[date, int], date]) -> None:
    """Move the actions, visits and sittings of the `wrong` days.

    `true_day` is given the day that one has now, and the moment at which it was made.
    """
    listed = [day.isoformat() for day in wrong]

    def moving(query: sa.Executable) -> Iterator[tuple[sa.Row[Any], str, int]]:
        """Each row that moves, with its true day and the seconds by which its time was wrong."""
        for row in work.rows(query):
            day = true_day(date.fromisoformat(row.club_day), row.at)
            # What follows a close belongs to the next day, and its time is right.
            apart = (work.calendar.day_of(row.at) - day).days
            if day.isoformat() != row.club_day:
                yield row, day.isoformat(), 0 if apart == -1 else apart * _DAY_SECONDS

    def move_rows(table: sa.Table, began: str, ended: str) -> list[int]:
        dated = sa.select(*table.c["id", "club_day"], table.c[began].label("at"))
        dated = dated.add_columns(table.c[ended].label("ended")).where(table.c.club_day.in_(listed))
        moved = list(moving(dated.order_by(table.c.id)))
        for row, day, error in moved:
            times = {began: row.at - error, ended: row.ended and max(row.ended, row.at) - error}
            work.write.update(table, row.id, club_day=day, **times)
        return [row.id for row, _, _ in moved]

    action, redated = tables.action, tables.redated
    filed = sa.select(days.DATED.c.seq).where(days.DATED.c.club_day.in_(listed))
    actions = sa.select(action.c.seq, days.day_of(), days.time_of()).where(action.c.seq.in_(filed))
    moved_before = set(work.connection.scalars(sa.select(redated.c.id)))
    for row, day, error in moving(actions):
        if row.seq in moved_before:
            work.write.update(redated, row.seq, club_day=day, at=row.at - error)
        else:
            work.write.create(redated, id=row.seq, club_day=day, at=row.at - error)
    move_rows(tables.sitting, "opened_at", "closed_at")
    for visit_id in move_rows(tables.visit, "came_at", "left_at"):
        card_fees.credit_second_fee(work, visit_id)
