"""Everything that can be done with someone at the door, in the order in which it is offered."""

from dataclasses import dataclass

from rummyclub.desk.floor.proposals import AtTheDoor
from rummyclub.seating.arrivals import passed_over
from rummyclub.seating.room import Room, Sitting, Terms
from rummyclub.text.messages import Message, msg, verbatim


@dataclass(frozen=True)
class _Way:
    where: Message
    why: Message


@dataclass(frozen=True)
class TakeSeat(_Way):
    sitting: Sitting

    @property
    def needs_vote(self) -> bool:
        """A table in its last round takes a newcomer only if its players agree (G4)."""
        return self.sitting.last_round


@dataclass(frozen=True)
class JoinQueue(_Way):
    """For a game that is being played, but has no seat."""

    terms: Terms


class OnlyCheckIn(_Way):
    """In the room, but not to play."""


class WaitForOtherGames(_Way):
    """The games, and any party, are still to be chosen."""


WayIn = TakeSeat | JoinQueue | OnlyCheckIn | WaitForOtherGames


def ways_in(room: Room, known: AtTheDoor, chosen: Sitting | None = None) -> list[WayIn]:
    """With a table already `chosen`, no other is offered."""
    return [
        *([_seat(room, chosen, msg("chosen by you"))] if chosen else _ways_to_play(room, known)),
        OnlyCheckIn(msg("Not playing"), msg("only comes into the room (rule G24)")),
        WaitForOtherGames(msg("Wait…"), msg("alone, or as a party")),
    ]


def _ways_to_play(room: Room, known: AtTheDoor) -> list[WayIn]:
    ways: list[WayIn] = [
        _seat(room, one.sitting, one.why)
        if one.sitting
        else JoinQueue(msg("Queue"), one.why, one.terms)
        for one in known.proposals
    ]
    for sitting in room.sittings:
        if sitting.last_round and sitting.free_seats and sitting.seats:
            ways.append(_seat(room, sitting, msg("last round: needs a vote")))
    for sitting in room.sittings:
        if why := passed_over(room, sitting):
            ways.append(_seat(room, sitting, why))
    return ways


def _seat(room: Room, sitting: Sitting, why: Message) -> TakeSeat:
    why = msg("{number} seated; {why}", number=len(sitting.seats), why=why)
    return TakeSeat(verbatim(room.name(sitting)), why, sitting)


def game_of(way: WayIn) -> str:
    """Empty where no game has been chosen."""
    if isinstance(way, TakeSeat):
        return way.sitting.terms.game
    return way.terms.game if isinstance(way, JoinQueue) else ""
