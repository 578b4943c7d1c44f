"""Everything that can be done with someone at the door, in the order in which it is offered."""

from dataclasses import dataclass

from rummyclub.desk.floor.proposals import AtTheDoor
from rummyclub.seating.room import Room, Sitting, Terms
from rummyclub.text.messages import Message, msg


@dataclass(frozen=True)
class TakeSeat:
    sitting: Sitting
    why: Message

    @property
    def needs_vote(self) -> bool:
        """A table in its last round takes a newcomer only if its players agree (G4)."""
        return self.sitting.last_round


@dataclass(frozen=True)
class JoinQueue:
    """For a game that is being played, but has no seat."""

    terms: Terms
    why: Message


@dataclass(frozen=True)
class OnlyCheckIn:
    why: Message


@dataclass(frozen=True)
class WaitForOtherGames:
    why: Message


WayIn = TakeSeat | JoinQueue | OnlyCheckIn | WaitForOtherGames


def ways_in(room: Room, known: AtTheDoor, chosen: Sitting | None = None) -> list[WayIn]:
    """With a table already `chosen`, no other is offered."""
    return [
        *([_seat(chosen, msg("chosen by you"))] if chosen else _ways_to_play(room, known)),
        OnlyCheckIn(msg("in the room (G24)")),
        WaitForOtherGames(msg("alone, or as a party")),
    ]


def _ways_to_play(room: Room, known: AtTheDoor) -> list[WayIn]:
    ways: list[WayIn] = [
        _seat(one.sitting, one.why) if one.sitting else JoinQueue(one.terms, one.why)
        for one in known.proposals
    ]
    for sitting in room.sittings:
        if sitting.last_round and sitting.free_seats and sitting.seats:
            ways.append(_seat(sitting, msg("last round: needs a vote")))
    return ways


def _seat(sitting: Sitting, why: Message) -> TakeSeat:
    return TakeSeat(sitting, msg("{number} seated; {why}", number=len(sitting.seats), why=why))
