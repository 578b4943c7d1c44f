"""Members and guests: finding them, and keeping their details."""

import re
import unicodedata
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE
from rummyclub.desk.core.card_codes import card_holder
from rummyclub.desk.core.kinds import ActionKind, VisitStatus
from rummyclub.desk.core.languages import check_language
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import NAME
from rummyclub.store import tables
from rummyclub.store.name_index import Found, name_index
from rummyclub.store.writer import StoredRow
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, joined, msg, verbatim
from rummyclub.text.spelling import latin_digits

_person, _visit = tables.person, tables.visit
_IDS: sa.BindParameter[list[int]] = sa.bindparam("ids", expanding=True)
_BY_ID = sa.select(_person).where(_person.c.id == sa.bindparam("id"))
_MERGED_INTO = sa.select(_person.c.id).where(_person.c.merged_into == sa.bindparam("id"))
_LAST_VISIT_IDS = (
    sa.select(sa.func.max(_visit.c.id))
    .where(_visit.c.person.in_(_IDS), _visit.c.status != VisitStatus.UNDONE)
    .group_by(_visit.c.person)
    .correlate(None)
)
_LAST_VISITS = (
    sa.select(_visit.c.person, _visit.c.club_day, _person.c.name.label("host"))
    .outerjoin(_person, _person.c.id == _visit.c.host)
    .where(_visit.c.id.in_(_LAST_VISIT_IDS))
)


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
    # The code of the language of their bills; empty follows the club's.
    language: str = ""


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
        language=row.language or "",
    )


def to_row(one: Person) -> StoredRow:
    name, number = " ".join(one.name.split()), latin_digits(one.member_no).strip()
    if not name:
        raise BadInput(msg("Give the person's name."))
    if not number and not one.guest:
        raise BadInput(msg("Give a member number for {name}.", name=name))
    return {
        "name": name,
        "member_no": number or None,
        "search_key": " " + " ".join(_words(f"{name} {number} {one.mobile}")),
        "number_key": number_key(number),
        "mobile": latin_digits(one.mobile),
        "email": one.email.strip(),
        "joined": one.joined.isoformat() if one.joined else None,
        "category": one.category.strip(),
        "guest": int(not number),
        "active": int(one.active),
        "language": one.language or None,
    }


def _words(text: str) -> list[str]:
    folded = unicodedata.normalize("NFKC", latin_digits(text)).casefold()
    return re.findall(r"[^\s,.()/\0\ud800-\udfff-]+", re.sub("['’]", "", folded))


def number_key(number: str) -> str:
    """The same for 12 and 0012, and for a103 and A-103. It is stored, so must never change."""
    return "".join(_words(number)).lstrip("0")


@query(*ANY_STAFF)
def person(view: View, person_id: int) -> Person:
    if found := view.rows(_BY_ID, id=person_id):
        return from_row(found[0])
    raise Refusal(msg("There is no person numbered {number}.", number=person_id))


@query(*ANY_STAFF)
def search(view: View, text: str, *, limit: int = 50, inactive: bool = False) -> list[Person]:
    """A matching member number first, then names as they are spelt, then as they sound."""
    return [from_row(row) for row in _find(view, text, inactive=inactive).rows[:limit]]


@query()
def prepare_search(view: View) -> None:
    """Read the names ahead, so that the first key of a search is as quick as the rest."""
    name_index(view.connection, view.head.seq, view.head.hash)


def _find(view: View, text: str, *, inactive: bool = False) -> Found:
    if holder := card_holder(text):
        rows = view.rows(_BY_ID, id=holder)
        kept = [
            view.rows(_BY_ID, id=row.merged_into)[0] if row.merged_into else row for row in rows
        ]
        found = [row for row in kept if row.active or inactive]
        return Found(found, certain=bool(found))
    index = name_index(view.connection, view.head.seq, view.head.hash)
    # The start of a pasted page is enough.
    return index.find(text[: NAME.most], inactive=inactive)


@dataclass(frozen=True)
class Match(Person):
    # What an attendant can ask about, to tell namesakes apart.
    particulars: Message = field(default_factory=Message)


@dataclass(frozen=True)
class Matches:
    found: tuple[Match, ...] = ()
    # Nobody but the first can have been meant, so Enter may take them.
    certain: bool = False


@query(*ANY_STAFF)
def matches(view: View, text: str, *, limit: int = 20, only_guests: bool = False) -> Matches:
    """A search from which one person is to be chosen."""
    if not text.strip():
        return Matches()
    found = _find(view, text)
    rows = [row for row in found.rows if row.guest] if only_guests else found.rows
    certain = found.certain and rows[:1] == found.rows[:1]
    return Matches(_described(view, [from_row(row) for row in rows[:limit]]), certain)


@query(*ANY_STAFF)
def described(view: View, person_id: int) -> Match:
    return _described(view, [person(view, person_id)])[0]


def _described(view: View, found: list[Person]) -> tuple[Match, ...]:
    visits = {row.person: row for row in view.rows(_LAST_VISITS, ids=[one.id for one in found])}
    return tuple(
        Match(**vars(one), particulars=_particulars(one, visits.get(one.id))) for one in found
    )


def _particulars(one: Person, last_visit: sa.Row[Any] | None) -> Message:
    parts = [verbatim(one.category)] if one.category else []
    if one.guest and last_visit and last_visit.host:
        parts.append(msg("guest of {host}", host=last_visit.host))
    if one.mobile:
        parts.append(msg("mobile …{digits}", digits=one.mobile[-4:]))
    if last_visit:
        parts.append(msg("came {day}", day=short_day(date.fromisoformat(last_visit.club_day))))
    else:
        parts.append(msg("no visit yet"))
    return joined(parts, " · ")


@use_case(ActionKind.PERSON, ATTENDANT, COMMITTEE)
def save_person(work: Work, one: Person) -> int:
    """Add someone, or with an `id` change them. Nobody is deleted; they are made inactive."""
    row = to_row(one)
    check_language(one.language, work.row(_person, one.id)["language"] if one.id else "")
    if row["member_no"]:
        # An earlier release kept digits in the script in which they were typed.
        alike = sa.select(_person).where(
            (_person.c.number_key == row["number_key"])
            | (_person.c.member_no == one.member_no.strip())
        )
        for other in work.rows(alike.where(_person.c.id != one.id)):
            if latin_digits(other.member_no or "").casefold() == row["member_no"].casefold():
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
