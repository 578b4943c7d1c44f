"""A table as it would have been, had the wrong person not been seated."""

from collections.abc import Mapping
from dataclasses import replace

from rummyclub.seating.leaving import change_table
from rummyclub.seating.room import Room, Sitting
from rummyclub.seating.rotation import new_cut
from rummyclub.seating.seats import stand


def exchanged(sitting: Sitting, right: Mapping[int, int]) -> Sitting:
    """`right` gives the right person for each wrong one. All else stays with the seat."""

    def mended(person: int | None) -> int | None:
        return None if person is None else right.get(person, person)

    seats = tuple(
        replace(
            seat, person=right.get(seat.person, seat.person), substitute=mended(seat.substitute)
        )
        for seat in sitting.seats
    )
    return replace(
        sitting,
        seats=seats,
        columns=tuple(dict.fromkeys(right.get(person, person) for person in sitting.columns)),
        master=mended(sitting.master),
        handover_from=mended(sitting.handover_from),
        dealer=mended(sitting.dealer),
        out=mended(sitting.out),
    )


def without_player(sitting: Sitting, person: int) -> Sitting:
    """Unlike a leaver, they keep no column and have no kitty to hand over."""
    if person in sitting.people:
        drew, was_dealer = bool(sitting.seat(person).card), sitting.dealer == person
        sitting = stand(sitting, (person,))
        if drew and sitting.seats and not sitting.deals:
            # The opening cut is read again without their card: the lowest deals.
            dealer = sitting.people[-1] if was_dealer else sitting.dealer
            sitting = new_cut(replace(sitting, dealer=dealer))
            if sitting.terms.rules.newcomer_sits_out:
                sitting = replace(sitting, out=sitting.people[-1])
    return replace(
        sitting,
        columns=tuple(other for other in sitting.columns if other != person),
        handover_from=None if sitting.handover_from == person else sitting.handover_from,
    )


def reseated(room: Room, person: int, target: Sitting, now: int, *, keeps_column: bool) -> Room:
    """Without a column they are a newcomer, whose clock has run since they first sat down."""
    wrong = room.seated(person)
    room = change_table(room, person, target, now)
    if keeps_column:
        return room
    right = room.sitting(target.id)
    stint = replace(right.seat(person).stint, deals=0, earlier=wrong.seat(person).stint.earlier)
    room = room.with_sitting(right.with_seat(person, stint=stint))
    return room.with_sitting(without_player(wrong, person))


def with_substitute(sitting: Sitting, wrong: int, right: int | None) -> Sitting:
    for seat in sitting.seats:
        if seat.substitute == wrong:
            sitting = sitting.with_seat(seat.person, substitute=right)
    return sitting
