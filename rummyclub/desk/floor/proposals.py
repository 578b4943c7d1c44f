"""What the door proposes for someone who has just arrived."""

from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.core import people
from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import Sat, in_force
from rummyclub.desk.core.seat_guard import suspended_until
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor import door
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod
from rummyclub.seating.arrivals import advise
from rummyclub.seating.room import Sitting, Terms
from rummyclub.store import tables
from rummyclub.text.messages import Message


@dataclass(frozen=True)
class SeatingProposal:
    """A seat at `sitting`, or with None a place in the queue for these terms."""

    terms: Terms
    sitting: Sitting | None
    why: Message


@dataclass(frozen=True)
class AtTheDoor:
    # They begin with the game that this person last played.
    proposals: tuple[SeatingProposal, ...]
    checked_in: bool
    # What checking in would cost now, and what is already owed to the club.
    fee: int
    # What it would cost instead for each game that has a rate of its own.
    game_fees: dict[str, int]
    dues: int
    # The way of meeting a fee that a form offers first.
    usual_method: FeeMethod
    # A guest's latest.
    host: people.Person | None
    suspended_until: date | None

    def fee_for(self, game: str) -> int:
        return self.game_fees.get(game, self.fee)


@query(*ANY_STAFF)
def at_the_door(view: View, person: people.Person) -> AtTheDoor:
    usual = _usual_game(view, person.id)
    running = {s.terms.want: s.terms for s in view.room.sittings if s.seats}
    proposals = []
    for want in sorted(running, key=lambda want: (want.game, want.stake) != usual):
        advice = advise(view.room, want)
        tables_or_queue = advice.choices or (None,)
        proposals += [SeatingProposal(running[want], s, advice.why) for s in tables_or_queue]
    visit = door.open_visit(view, person.id)
    checked_in = visit is not None and visit.day == view.day
    host = people.answerable(view, person.id) if person.id else 0
    with_rates = {rate.game for rate in view.settings.fee_rates if rate.game}
    return AtTheDoor(
        proposals=tuple(proposals),
        checked_in=checked_in,
        fee=door.fee_to_enter(view, person, "").paise,
        game_fees={game: door.fee_to_enter(view, person, game).paise for game in with_rates},
        dues=max(-view.balance(accounts.member(person.id)), 0),
        usual_method=FeeMethod(view.settings.fee_method),
        host=people.person(view, host) if host != person.id else None,
        suspended_until=suspended_until(view, person.id),
    )


def _usual_game(view: View, person: int) -> tuple[str, int] | None:
    event, sitting = tables.floor_event, tables.sitting
    last = (
        sa.select(sitting.c.game, sitting.c.stake)
        .join(event)
        .where(event.c.person == person, event.c.kind == Sat.kind, in_force(event.c.action))
        .order_by(event.c.action.desc())
        .limit(1)
    )
    return next(((game, stake) for game, stake in view.rows(last)), None)
