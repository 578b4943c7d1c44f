"""Names for the accounts, where a namesake matters even if they are not on the same list."""

from collections.abc import Iterable

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.store import tables

_person = tables.person


@query(*ANY_STAFF)
def names_in_club(view: View, people: Iterable[int]) -> dict[int, str]:
    """Each has its member number if anyone else in the club has the same name."""
    if not (wanted := set(people)):
        return {}
    theirs = sa.select(_person.c.name).where(_person.c.id.in_(wanted)).correlate(None)
    alike = sa.select(_person.c.id).where(
        _person.c.name.in_(theirs), _person.c.merged_into.is_(None)
    )
    return view.names({*wanted, *view.connection.scalars(alike)})
