"""The bills and credit notes that have been issued."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.bill_contents import Contents, Month, Series, decode
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.store import tables

_bill, _cancelled = tables.bill, tables.bill_cancelled


def uncancelled(bill: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
    return ~sa.exists().where(_cancelled.c.bill == bill)


STANDS = uncancelled(_bill.c.id)


class Bill(NamedTuple):
    """A bill or a credit note."""

    id: int
    action: int
    series: Series
    number: str  # As it is printed.
    person: int
    month: Month
    contents: Contents
    cancelled: bool


def issued(view: View, *wanted: sa.ColumnElement[bool]) -> list[Bill]:
    """Earliest first."""
    found = sa.select(_bill, STANDS.label("stands")).where(*wanted).order_by(_bill.c.id)
    return [
        Bill(
            id=row.id,
            action=row.action,
            series=Series(row.series),
            number=Series(row.series).numbered(row.year, row.number),
            person=row.person,
            month=Month.of(date.fromisoformat(row.month)),
            contents=decode(row.contents),
            cancelled=not row.stands,
        )
        for row in view.rows(found)
    ]


@query(*ANY_STAFF)
def bills_for(view: View, first: date, last: date, people: Collection[int] = ()) -> list[Bill]:
    """Those for any month that the days touch: everyone's, or those of some records."""
    own = [_bill.c.person.in_(people)] if people else []
    return issued(view, _bill.c.month.between(str(first.replace(day=1)), str(last)), *own)


def latest_bills(view: View, people: Collection[int]) -> list[Bill]:
    """The last that stands for each of these records."""
    ids = sa.select(sa.func.max(_bill.c.id)).where(_bill.c.person.in_(people), STANDS)
    # A credit note is always followed by its bill, so it is never the last.
    return issued(view, _bill.c.id.in_(ids.group_by(_bill.c.person).correlate(None)))
