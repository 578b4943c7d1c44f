"""Members and guests: finding them, and keeping their details."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.kinds import ActionKind, VisitStatus
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import NAME
from rummyclub.store import tables
from rummyclub.store.writer import StoredRow
from rummyclub.text.messages import msg

_person = tables.person
_BY_ID = sa.select(_person).where(_person.c.id == sa.bindparam("id"))
_MERGED_INTO = sa.select(_person.c.id).where(_person.c.merged_into == sa.bindparam("id"))


@dataclass(frozen=True)
class Person:
    name: str
    # Empty for a guest.
    member_no: str = ""
    mobile: str = ""
    email: str = ""
    joined: date | None = None
    # The club's own word for the kind of membership, such as Life.
    category: str = ""
    guest: bool = False
    # Nobody is deleted. Someone inactive cannot check in.
    active: bool = True
    # 0 until saved.
    id: int = 0


def from_row(row: sa.Row[Any]) -> Person:
    return Person(
        name=row.name,
        member_no=row.member_no or "",
        mobile=row.mobile,
        email=row.email,
        joined=date.fromisoformat(row.joined) if row.joined else None,
        category=row.category,
        guest=bool(row.guest),
        active=bool(row.active),
        id=row.id,
    )


def to_row(one: Person) -> StoredRow:
    name, number = " ".join(one.name.split()), one.member_no.strip()
    if not name:
        raise BadInput(msg("Give the person's name."))
    if not number and not one.guest:
        raise BadInput(msg("Give a member number for {name}.", name=name))
    return {
        "name": name,
        "member_no": number or None,
        "search_key": " " + " ".join(_words(f"{name} {number} {one.mobile}")),
        "number_key": number_key(number),
        "mobile": one.mobile,
        "email": one.email.strip(),
        "joined": one.joined.isoformat() if one.joined else None,
        "category": one.category.strip(),
        "guest": int(not number),
        "active": int(one.active),
    }


def _words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold()
    return re.findall(r"[^\s,.()/\0\ud800-\udfff-]+", re.sub("['’]", "", folded))


def number_key(number: str) -> str:
    """What a search matches: 12 finds 0012, and a103 finds A-103."""
    return "".join(_words(number)).lstrip("0")


@query(*ANY_STAFF)
def person(view: View, person_id: int) -> Person:
    if found := view.rows(_BY_ID, id=person_id):
        return from_row(found[0])
    raise Refusal(msg("There is no person numbered {number}.", number=person_id))


@query(*ANY_STAFF)
def search(view: View, text: str, *, limit: int = 50, inactive: bool = False) -> list[Person]:
    """A matching member number first; then names and mobiles in which each word begins a word."""
    listed = sa.select(_person).where(_person.c.merged_into.is_(None)).limit(limit)
    if not inactive:
        listed = listed.where(_person.c.active == 1)
    key = number_key(text)
    exact = view.rows(listed.where(_person.c.number_key == key)) if key else []
    exact.sort(key=lambda row: row.member_no.casefold() != text.strip().casefold())
    # The start of a pasted page is enough, and the whole would be too much for one statement.
    words = _words(text[: NAME.most])
    begins = (_person.c.search_key.contains(f" {word}", autoescape=True) for word in words)
    by_name = view.rows(listed.where(*begins).order_by(_person.c.search_key))
    return [from_row(row) for row in {row.id: row for row in exact + by_name}.values()][:limit]


@use_case(ActionKind.PERSON, ATTENDANT, COMMITTEE)
def save_person(work: Work, one: Person) -> int:
    """Add someone, or with an `id` change them. Nobody is deleted; they are made inactive."""
    row = to_row(one)
    if row["member_no"]:
        alike = sa.select(_person).where(_person.c.number_key == row["number_key"])
        for other in work.rows(alike.where(_person.c.id != one.id)):
            if (other.member_no or "").casefold() == row["member_no"].casefold():
                raise Refusal(
                    msg(
                        "Member number {number} is already {name}'s.",
                        number=other.member_no,
                        name=other.name,
                    )
                )
    if not one.id:
        work.say(msg("{name} added.", name=row["name"]))
        return work.write.create(_person, **row)
    if not one.active and one.id in work.room.placed:
        raise Refusal(
            msg("{name} is seated or waiting, so cannot be made inactive yet.", name=row["name"])
        )
    old = work.row(_person, one.id)
    if old["merged_into"]:
        raise Refusal(msg("That record of {name} has been merged into another.", name=old["name"]))
    if differing := {name: value for name, value in row.items() if old[name] != value}:
        work.write.update(_person, one.id, **differing)
    work.say(msg("{name} saved.", name=row["name"]))
    return one.id


def answerable(view: View, person_id: int) -> int:
    """The member who answers for someone: a guest's latest host (G28), or else themselves."""
    visit = tables.visit
    latest = (
        sa.select(visit.c.host)
        .where(visit.c.person == person_id, visit.c.status != VisitStatus.UNDONE)
        .order_by(visit.c.id.desc())
        .limit(1)
    )
    host = view.connection.scalar(latest) if person(view, person_id).guest else None
    return surviving(view, host or person_id)


def surviving(view: View, person_id: int) -> int:
    """The record that stands for this one, after any merge of duplicates."""
    survivor: int = view.row(_person, person_id)["merged_into"] or person_id
    return survivor


def aliases(view: View, person_id: int) -> list[int]:
    """This record and the duplicates merged into it."""
    return [person_id, *view.connection.scalars(_MERGED_INTO, {"id": person_id})]
