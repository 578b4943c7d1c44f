"""How the Floor's messages name someone."""

from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core.view import View


def floor_name(view: View, person: int) -> str:
    """With the member number if they have a namesake, even one who is not in the room."""
    return names_in_club(view, [person, *view.room.placed]).get(person) or view.name(person)
