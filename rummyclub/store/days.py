"""The club day of each action, and the days that are closed. Read them through here alone."""

from datetime import date

import sqlalchemy as sa

from rummyclub.store import tables

_redated, _close = tables.redated, tables.day_close
_action, _later = tables.action.alias(), _close.alias()

# Every action's `seq` and `club_day`, for choosing by day. Each half can use its own index.
DATED = sa.union_all(
    sa.select(*_action.c["seq", "club_day"]).where(
        ~sa.exists().where(_redated.c.id == _action.c.seq).correlate(_action)
    ),
    sa.select(_redated.c.id, _redated.c.club_day),
).subquery("dated")

# This row of `day_close` has been neither counted again nor reopened.
CLOSE_STANDS = _close.c.reopened.is_(None) & ~sa.exists().where(
    _later.c.day == _close.c.day, _later.c.action > _close.c.action
)


def day_of(action: sa.FromClause = tables.action) -> sa.ColumnElement[str]:
    """The column `club_day`, for a query that has `action` among its tables."""
    right = sa.select(_redated.c.club_day).where(_redated.c.id == action.c.seq).correlate(action)
    return sa.func.coalesce(right.scalar_subquery(), action.c.club_day).label("club_day")


def actions_on(first: date, last: date | None = None) -> sa.Select[int]:
    """The numbers of the actions of one day, or of the days from `first` to `last`."""
    during = DATED.c.club_day.between(first.isoformat(), (last or first).isoformat())
    return sa.select(DATED.c.seq).where(during).correlate(None)


def actions_after(day: date) -> sa.Select[int]:
    return sa.select(DATED.c.seq).where(DATED.c.club_day > day.isoformat()).correlate(None)


def time_of() -> sa.ColumnElement[int]:
    """The column `at`, on its true day. Only the audit trail shows what a wrong clock said."""
    action = tables.action
    right = sa.select(_redated.c.at).where(_redated.c.id == action.c.seq).correlate(action)
    return sa.func.coalesce(right.scalar_subquery(), action.c.at).label("at")
