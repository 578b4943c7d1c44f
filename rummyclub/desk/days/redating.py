"""Giving entries the club day on which they were really made. Their hashes are untouched."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.billing import card_fees
from rummyclub.desk.core.work import Work
from rummyclub.desk.mending import undo
from rummyclub.store import days, tables


def move_days(work: Work, wrong: Iterable[date], true_day: Callable[[date, int], date]) -> None:
    """Move the actions, visits and sittings of the `wrong` days.

    `true_day` is given the day that one has now, and the moment at which it was made.
    """
    listed = [day.isoformat() for day in wrong]

    def moving(query: sa.Executable) -> Iterator[tuple[int, str]]:
        for row_id, day, moment in work.rows(query):
            if (new := true_day(date.fromisoformat(day), moment).isoformat()) != day:
                yield row_id, new

    def dated(table: sa.Table, began: str) -> sa.Executable:
        rows = sa.select(*table.c["id", "club_day", began]).where(table.c.club_day.in_(listed))
        return rows.order_by(table.c.id)

    action, redated = tables.action, tables.redated
    filed = sa.select(days.DATED.c.seq).where(days.DATED.c.club_day.in_(listed))
    actions = sa.select(action.c.seq, days.day_of(), action.c.at).where(action.c.seq.in_(filed))
    moved_before = set(work.connection.scalars(sa.select(redated.c.id)))
    for seq, day in moving(actions):
        if seq in moved_before:
            work.write.update(redated, seq, club_day=day)
        else:
            work.write.create(redated, id=seq, club_day=day)
    for sitting_id, day in moving(dated(tables.sitting, "opened_at")):
        work.write.update(tables.sitting, sitting_id, club_day=day)
    visits = dict(moving(dated(tables.visit, "came_at")))
    for visit_id, day in visits.items():
        work.write.update(tables.visit, visit_id, club_day=day)
    for visit_id in visits:
        card_fees.credit_second_fee(work, visit_id)
    undo.forget(work)
