"""Giving entries the club day on which they were really made. Their hashes are untouched."""

from collections.abc import Mapping
from datetime import date

import sqlalchemy as sa

from rummyclub.desk import door, undo
from rummyclub.desk.work import Work
from rummyclub.store import days, tables


def move_days(work: Work, moves: Mapping[date, date], *, made_before: int | None = None) -> None:
    """The actions, visits and sittings of each day go to the day that it maps to."""
    new_day = {old.isoformat(): new.isoformat() for old, new in moves.items()}

    def early(moment: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        return sa.true() if made_before is None else moment < made_before

    action, redated = tables.action, tables.redated
    filed = sa.select(days.DATED.c.seq).where(days.DATED.c.club_day.in_(new_day))
    actions = sa.select(action.c.seq, days.day_of()).where(
        action.c.seq.in_(filed), early(action.c.at)
    )
    moved_before = set(work.connection.scalars(sa.select(redated.c.id)))
    for seq, day in work.rows(actions):
        if seq in moved_before:
            work.write.update(redated, seq, club_day=new_day[day])
        else:
            work.write.create(redated, id=seq, club_day=new_day[day])

    def move_rows(table: sa.Table, began: str) -> list[int]:
        dated = sa.select(*table.c["id", "club_day"]).where(table.c.club_day.in_(new_day))
        found = work.rows(dated.where(early(table.c[began])).order_by(table.c.id))
        for row_id, day in found:
            work.write.update(table, row_id, club_day=new_day[day])
        return [row.id for row in found]

    move_rows(tables.sitting, "opened_at")
    for visit_id in move_rows(tables.visit, "came_at"):
        door.credit_second_fee(work, visit_id)
    undo.forget(work)
