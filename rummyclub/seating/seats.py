"""Taking, keeping and giving up one seat."""

from dataclasses import replace

from rummyclub.errors import Refusal
from rummyclub.seating.kitty_master import hand_over
from rummyclub.seating.room import Room, Seat, Sitting
from rummyclub.seating.rotation import pass_turn_out
from rummyclub.text.mentions import mention
from rummyclub.text.messages import msg


def majority(voters: int) -> int:
    return voters // 2 + 1


def check_majority(votes: int, voters: int, clause: str) -> None:
    if votes > voters:
        raise Refusal(
            msg("only {voters} may vote at this table, not {votes}.", voters=voters, votes=votes),
            clause,
        )
    if votes < majority(voters):
        raise Refusal(
            msg(
                "this needs a majority of the table: {needed} of {voters}, and {votes} agreed.",
                needed=majority(voters),
                voters=voters,
                votes=votes,
            ),
            clause,
            overridable=True,
        )


def check_unseated(room: Room, people: tuple[int, ...]) -> None:
    for person in people:
        name = mention(person)
        if people.count(person) > 1:
            raise Refusal(msg("{name} is listed twice.", name=name))
        for sitting in room.sittings:
            if person in sitting.people:
                raise Refusal(
                    msg(
                        "{name} already has a seat at {table}.", name=name, table=room.name(sitting)
                    )
                )
            if any(seat.substitute == person for seat in sitting.seats):
                raise Refusal(
                    msg(
                        "{name} is substituting at {table}. Wait until that deal is over.",
                        name=name,
                        table=room.name(sitting),
                    ),
                    "G25",
                )


def sit(sitting: Sitting, person: int, now: int, brought: Seat | None = None) -> Sitting:
    """Seat someone last in order. A mover has `brought` what they `carried` from the old table."""
    if not sitting.free_seats:
        raise Refusal(
            msg("all {seats} seats are taken. Join the queue.", seats=len(sitting.seats)),
            sitting.terms.clause(1),
        )
    seat = brought or Seat(person)
    stint = seat.stint.clocked(now, running=sitting.paused_at is None and not seat.away)
    arrival = max((other.arrival for other in sitting.seats), default=0) + 1
    seat = replace(seat, stint=stint, played_before=stint.seconds, arrival=arrival)
    sitting = replace(
        sitting,
        seats=(*sitting.seats, seat),
        columns=tuple(dict.fromkeys((*sitting.columns, person))),
    )
    if sitting.out is None or sitting.terms.rules.newcomer_sits_out:
        sitting = replace(sitting, out=person)
    return sitting


def stand(sitting: Sitting, people: tuple[int, ...]) -> Sitting:
    """Free these seats, passing on the deal, the turn to sit out and the kitty."""
    for person in people:
        sitting.seat(person)
        others = [seat.person for seat in sitting.round_from(person)[:-1]]
        on_the_left, on_the_right = (others[0], others[-1]) if others else (None, None)
        sitting = replace(sitting, seats=tuple(s for s in sitting.seats if s.person != person))
        if sitting.dealer == person:
            sitting = replace(sitting, dealer=on_the_left, dealer_left=person)
        if sitting.out == person:
            sitting = pass_turn_out(sitting, on_the_right)
    return hand_over(sitting)


def carried(sitting: Sitting, person: int) -> Seat:
    """What follows a mover: being away or stood in for, and the stint.

    The stint remembers this sheet, for being ahead or behind.
    """
    seat = sitting.seat(person)
    stint = replace(seat.stint, earlier=(*seat.stint.earlier, sitting.id))
    return replace(seat, stint=stint, card="", rested=False, declined=False)


def set_away(sitting: Sitting, person: int, now: int, *, away: bool) -> Sitting:
    seat = sitting.seat(person)
    if seat.away == away:
        raise Refusal(
            msg("{name} is already away.", name=mention(person))
            if away
            else msg("{name} is already at the table.", name=mention(person))
        )
    return sitting.with_seat(
        person,
        away_since=now if away else None,
        away_deals=0,
        substitute=None,
        stint=seat.stint.clocked(now, running=not away and sitting.paused_at is None),
    )


def seat_lapsed(sitting: Sitting, seat: Seat, now: int) -> bool:
    """Whether a player who is away has used up the deals or the minutes allowed."""
    rules = sitting.terms.rules
    return seat.away_since is not None and (
        seat.away_deals >= rules.away_deals or now - seat.away_since >= rules.away_minutes * 60
    )


def substitute(room: Room, person: int, stand_in: int, now: int) -> Room:
    """For one deal, in an emergency (G25). The result stays the absent player's."""
    check_unseated(room, (stand_in,))
    sitting = room.seated(person)
    if sitting.seat(person).away:
        sitting = set_away(sitting, person, now, away=False)
    return room.with_sitting(sitting.with_seat(person, substitute=stand_in))
