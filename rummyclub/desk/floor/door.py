"""The door: checking in, the card fee (G24), and checking out."""

from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.card_fees import Fee, charge_fee, charge_visit, fee_due
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ATTENDANT
from rummyclub.desk.core.kinds import ActionKind, VisitStatus
from rummyclub.desk.core.seat_guard import check_may_play, suspended_until
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.names import floor_name
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod
from rummyclub.money.prices import Price
from rummyclub.seating.seats import check_unseated
from rummyclub.store import tables
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg
from rummyclub.text.spelling import name_key

_visit = tables.visit
_OPEN_VISIT = sa.select(*_visit.c["id", "club_day", "fee"]).where(
    _visit.c.person == sa.bindparam("person"), _visit.c.status == VisitStatus.OPEN
)


@dataclass(frozen=True)
class Arrival:
    """Someone at the door."""

    # A new guest has a `guest_name` in place of `person`.
    person: int = 0
    guest_name: str = ""
    # The member who brings a guest (G28).
    host: int = 0
    # How any fee is met. It is paid only if someone says so.
    method: FeeMethod = FeeMethod.ACCOUNT
    # For a fee paid by UPI.
    reference: str = ""
    # The game that they come for, which may have a fee of its own.
    game: str = ""
    # That one payment covers someone else too.
    shared: bool = False


class OpenVisit(NamedTuple):
    id: int
    day: date
    fee: int


def open_visit(view: View, person: int) -> OpenVisit | None:
    for row in view.rows(_OPEN_VISIT, person=person):
        return OpenVisit(row.id, date.fromisoformat(row.club_day), row.fee)
    return None


def fee_to_enter(view: View, person: people.Person, game: str) -> Fee:
    """Someone who is in already pays only on sitting down to a game with a rate of its own."""
    fee, visit = fee_due(view, person, game), open_visit(view, person.id)
    if visit and _stays_in(view, person.id, visit):
        return (
            fee
            if fee.by_game and visit.day == view.day and not visit.fee
            else fee._replace(paise=0)
        )
    return fee


def _stays_in(view: View, person: int, visit: OpenVisit) -> bool:
    return visit.day == view.day or view.room.sitting_of(person) is not None


def charge_for_game(work: Work, arrival: Arrival) -> None:
    """For someone who is in already."""
    visit = open_visit(work, arrival.person)
    fee = fee_to_enter(work, people.person(work, arrival.person), arrival.game)
    if visit and fee.paise:
        charge_visit(work, visit.id, fee, arrival.method, arrival.reference, shared=arrival.shared)


def let_in(work: Work, arrival: Arrival) -> int:
    """Check someone in unless they are in already. Returns their number."""
    person_id = arrival.person or _named_guest(work, arrival)
    if visit := open_visit(work, person_id):
        if _stays_in(work, person_id, visit):
            charge_for_game(work, replace(arrival, person=person_id))
            return person_id
        work.write.update(_visit, visit.id, status=VisitStatus.CLOSED)
    person = people.person(work, person_id)
    _check_active(person)
    host = checked_host(work, person, arrival.host)
    fee = fee_due(work, person, arrival.game)
    work.write.create(
        _visit,
        person=person_id,
        host=host,
        club_day=work.day.isoformat(),
        came_at=work.now,
        fee=fee.paise,
        fee_period=fee.period if fee.paise else None,
        status=VisitStatus.OPEN,
    )
    if host:
        host_name = floor_name(work, host)
        work.say(
            msg("The host, {host}, is charged for {name}.", host=host_name, name=person.name)
            if fee.paise
            else msg("{name} is the guest of {host}.", name=person.name, host=host_name)
        )
    if fee.paise:
        charge_fee(
            work,
            person,
            Price(fee.paise, fee.tax),
            payer=host or person_id,
            method=arrival.method,
            reference=arrival.reference,
            shared=arrival.shared,
        )
    return person_id


def _named_guest(work: Work, arrival: Arrival) -> int:
    """The same name with the same host is the same guest. Anyone else is added."""
    person, key = tables.person, name_key(arrival.guest_name)
    brought = sa.select(_visit.c.person).where(_visit.c.host == arrival.host)
    earlier = sa.select(*person.c["id", "name"]).where(
        person.c.id.in_(brought), person.c.guest == 1, person.c.active == 1
    )
    for guest in work.rows(earlier.order_by(person.c.id)):
        if name_key(guest.name) == key:
            return int(guest.id)
    return work.write.create(person, **people.to_row(people.Person(arrival.guest_name, guest=True)))


def checked_host(work: Work, person: people.Person, host_id: int) -> int | None:
    if not person.guest:
        return None
    if not host_id:
        raise BadInput(
            msg("{name} is a guest. Choose the member who is the host (G28).", name=person.name)
        )
    host = people.person(work, host_id)
    if host.guest:
        why = msg("{name} is a guest.", name=host.name)
    elif not host.active:
        why = msg("{name} is not an active member.", name=host.name)
    elif until := suspended_until(work, host_id):
        why = msg("{name} is suspended until {day}.", name=host.name, day=short_day(until))
    else:
        return host_id
    raise Refusal(
        msg("a host must be a member in good standing. {why} Choose another host.", why=why), "G28"
    )


def let_in_to_play(work: Work, arrivals: list[Arrival], game: str) -> tuple[int, ...]:
    if not arrivals:
        raise BadInput(msg("Choose at least one player."))
    players = tuple(let_in(work, replace(arrival, game=game)) for arrival in arrivals)
    for player in players:
        check_may_play(work, player)
    return players


def _check_active(person: people.Person) -> None:
    if not person.active:
        raise Refusal(
            msg("{name} is not an active member. See the Members screen.", name=person.name)
        )


def let_out(work: Work, person: int) -> None:
    if visit := open_visit(work, person):
        work.write.update(_visit, visit.id, status=VisitStatus.CLOSED, left_at=work.now)


def empty_the_room(work: Work, day: date) -> list[int]:
    """Check out those who came by `day` and are not seated. Returns their visits.

    When those of an earlier day went home is not known.
    """
    if day == work.day:
        work.save_room(work.room.without_waiting(work.room.waiting))
    came = sa.select(_visit).where(
        _visit.c.status == VisitStatus.OPEN, _visit.c.club_day <= day.isoformat()
    )
    ended = [visit for visit in work.rows(came) if visit.person not in work.room.placed]
    for visit in ended:
        left_at = work.now if visit.club_day == work.day.isoformat() else None
        work.write.update(_visit, visit.id, status=VisitStatus.CLOSED, left_at=left_at)
    return [visit.id for visit in ended]


def let_back_in(work: Work, visit_id: int) -> None:
    """Take back a checking out, unless the person has come again since."""
    person = work.row(_visit, visit_id)["person"]
    since = sa.select(_visit.c.id).where(
        _visit.c.person == person, _visit.c.id > visit_id, _visit.c.status != VisitStatus.UNDONE
    )
    if not work.rows(since) and people.person(work, person).active:
        work.write.update(_visit, visit_id, status=VisitStatus.OPEN, left_at=None)


@use_case(ActionKind.CHECK_IN, ATTENDANT)
def check_in(work: Work, arrival: Arrival) -> int:
    """Into the room without playing."""
    person = let_in(work, arrival)
    work.lead_with(msg("{name} is in the room.", name=floor_name(work, person)))
    return person


@use_case(ActionKind.CHECK_OUT, ATTENDANT)
def check_out(work: Work, person: int) -> None:
    if sitting := work.room.sitting_of(person):
        raise Refusal(
            msg(
                "{name} must leave {table} first.",
                name=floor_name(work, person),
                table=work.room.name(sitting),
            )
        )
    check_unseated(work.room, (person,))
    work.say(msg("{name} has checked out.", name=floor_name(work, person)))
    let_out(work, person)
    work.save_room(work.room.without_waiting((person,)))
    if (balance := work.balance(accounts.member(person))) < 0:
        work.say(msg("{amount} is due to the club.", amount=rupees(-balance)))
