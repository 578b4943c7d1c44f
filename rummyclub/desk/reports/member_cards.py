"""Members' cards, to be scanned at the door."""

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.card_codes import card_code
from rummyclub.desk.reports.scope import Scope
from rummyclub.document import Document, Part
from rummyclub.errors import BadInput
from rummyclub.store import tables
from rummyclub.text.messages import Message, msg

_person = tables.person


def member_cards(scope: Scope) -> Document:
    if scope.aliases:
        one = people.person(scope.view, scope.aliases[0])
        if one.guest or not one.active:
            raise BadInput(msg("{name} is not an active member, so has no card.", name=one.name))
        ids = [one.id]
    else:
        active = sa.select(_person.c.id).where(_person.c.active == 1, _person.c.guest == 0)
        ids = list(scope.view.connection.scalars(active))
    parts = [
        Part(member.name, [(msg("Member number"), member.number)], code=card_code(member.id))
        for member in scope.each(sorted(scope.who(ids).values()))
    ]
    return scope.document(subtitle=Message(), parts=parts)
