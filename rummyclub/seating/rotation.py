"""Who is dealt in, who sits out and who deals, from one deal to the next."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from rummyclub.errors import Refusal
from rummyclub.seating.room import Room, Seat, Sitting
from rummyclub.text.messages import msg


@dataclass(frozen=True)
class Turn:
    """Where the rotation stands between two deals. It is stored by these field names."""

    dealer: int | None
    out: int | None
    rested: tuple[int, ...]  # Who has sat out in this round.
    cut_size: int


def turn_of(sitting: Sitting) -> Turn:
    rested = tuple(seat.person for seat in sitting.seats if seat.rested)
    return Turn(sitting.dealer, sitting.out, rested, sitting.cut_size)


def with_sit_out(sitting: Sitting, turn: Turn) -> Sitting:
    seats = tuple(replace(seat, rested=seat.person in turn.rested) for seat in sitting.seats)
    return replace(sitting, seats=seats, out=turn.out)


def cut_moved(sitting: Sitting, deals: int) -> Sitting:
    """The cut with so many more deals played, or fewer. A last round never runs into another."""
    done = sitting.cut_done + deals
    if sitting.last_round or not sitting.cut_size:
        return replace(sitting, cut_done=min(max(done, 0), sitting.cut_size))
    return replace(sitting, cut_done=done % sitting.cut_size)


def sitting_out(sitting: Sitting) -> int | None:
    """Whom the rotation leaves out of the next deal. A player who is away replaces them."""
    present = sum(not seat.away for seat in sitting.seats)
    return sitting.out if present > sitting.terms.rules.dealt_in else None


def dealt_in(sitting: Sitting, without: Collection[int] = ()) -> tuple[int, ...]:
    """Who plays the next deal, or would `without` those who came too late for it."""
    here = [seat.person for seat in sitting.seats if not seat.away and seat.person not in without]
    out = sitting.out if len(here) > sitting.terms.rules.dealt_in else None
    return tuple(person for person in here if person != out)


def dealer(sitting: Sitting) -> int | None:
    """The deal passes over anyone who is not dealt in."""
    return _first_to_deal(sitting, dealt_in(sitting))


def with_game(sitting: Sitting, playing: Collection[int] | None) -> Sitting:
    """`playing` are those still in a game that nobody may join. The deal passes over the rest."""
    due = _first_to_deal(sitting, playing or ())
    return replace(sitting, in_game=bool(playing), dealer=sitting.dealer if due is None else due)


def _first_to_deal(sitting: Sitting, among: Collection[int]) -> int | None:
    order = (sitting.dealer, *(seat.person for seat in sitting.round_from(sitting.dealer)))
    return next((person for person in order if person in among), None)


def cut_size(sitting: Sitting) -> int:
    return sitting.terms.rules.cut_deals or len(sitting.seats)


def new_cut(sitting: Sitting) -> Sitting:
    return replace(sitting, cut_size=cut_size(sitting), cut_done=0)


def last_round_over(sitting: Sitting) -> bool:
    return sitting.last_round and sitting.cut_done >= sitting.cut_size


def pass_turn_out(sitting: Sitting, after: int | None) -> Sitting:
    """Point `out` at the next player who has not sat out, starting a new round if all have."""
    if all(seat.rested for seat in sitting.seats):
        sitting = replace(sitting, seats=tuple(replace(s, rested=False) for s in sitting.seats))
    due = (seat.person for seat in sitting.round_from(after) if not seat.rested)
    return replace(sitting, out=next(due, None))


def after_deal(
    sitting: Sitting, played: Collection[int] | None = None, absent: Collection[int] = ()
) -> Sitting:
    """`played` is who really did, where a sheet says so. The `absent` were not yet seated."""
    if sitting.paused_at is not None:
        raise Refusal(msg("This table is paused. Resume it to record a deal."))
    played = dealt_in(sitting) if played is None else played
    out, due_out = _rested(sitting, played, absent), sitting.out
    sitting = replace(
        sitting,
        seats=tuple(_one_deal_on(seat, played, out) for seat in sitting.seats),
        # Someone moved as wrongly seated gets their column back if they did play this deal.
        columns=tuple(dict.fromkeys((*sitting.columns, *sorted(played)))),
        dealer=_next_dealer(sitting, played),
        dealer_left=None,
        deals=sitting.deals + 1,
        cut_done=sitting.cut_done + 1,
        redeal=False,
    )
    if out is not None:
        sitting = pass_turn_out(sitting, out)
    if due_out in absent:
        sitting = replace(sitting, out=due_out)
    if sitting.cut_done >= sitting.cut_size and not sitting.last_round:
        sitting = new_cut(sitting)
    return sitting


def after_redeal(sitting: Sitting) -> Sitting:
    """A re-deal counts for nothing, and bars entry until it has been played (G5)."""
    return replace(sitting, redeal=True)


def credited(room: Room, sitting_id: int, deals: Mapping[int, int]) -> Room:
    """Add deals played at that sitting, or take them off, wherever each player now sits."""
    for person, more in deals.items():
        if sitting := room.sitting_of(person):
            stint = sitting.seat(person).stint
            if sitting_id in (sitting.id, *stint.earlier):
                stint = replace(stint, deals=max(stint.deals + more, 0))
                room = room.with_sitting(sitting.with_seat(person, stint=stint))
    return room


def _next_dealer(sitting: Sitting, played: Collection[int]) -> int | None:
    if not sitting.seats or (
        sitting.dealer_left in played and sitting.dealer_left not in sitting.people
    ):
        # The deal passed to the left when its dealer stood up.
        return sitting.dealer
    return sitting.round_from(_first_to_deal(sitting, played))[0].person


def _rested(sitting: Sitting, played: Collection[int], absent: Collection[int]) -> int | None:
    """Who sat out in rotation. Nobody did unless there were more players than places."""
    idle = [s.person for s in sitting.seats if not s.away and s.person not in (*played, *absent)]
    if not idle or len(played) + len(idle) <= sitting.terms.rules.dealt_in:
        return None
    return sitting.out if sitting.out in idle else idle[0]


def _one_deal_on(seat: Seat, played: Collection[int], out: int | None) -> Seat:
    """Only a deal played, or sat out in rotation, counts towards the minimum."""
    stint = replace(seat.stint, deals=seat.stint.deals + 1)
    if seat.person in played:
        return replace(seat, stint=stint, substitute=None)
    if seat.person == out:
        return replace(seat, stint=stint, rested=True)
    return replace(seat, away_deals=seat.away_deals + 1) if seat.away else seat
