"""Who is in the room, for a form to offer before anything is typed."""

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.people import Matches
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.overview import floor


@query(*ANY_STAFF)
def in_the_room(view: View) -> Matches:
    """By name, with nobody chosen."""
    found = [people.described(view, one) for one in {*view.room.placed, *floor(view).idle}]
    return Matches(tuple(sorted(found, key=lambda one: one.name.casefold())))
