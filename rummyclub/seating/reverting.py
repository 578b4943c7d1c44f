"""Taking one change out of a table or the queue, and keeping whatever has happened since.

Each function is given a value as it was `before` the change, as the change left it (`after`), and
as it is `now`. If nothing has happened since, the answer is exactly `before`.
"""

from dataclasses import fields, replace
from typing import Any, TypeVar

from rummyclub.seating.kitty_master import hand_over
from rummyclub.seating.room import Seat, Sitting, Waiting
from rummyclub.seating.seats import stand

_Value = TypeVar("_Value", Sitting, Seat)

# These follow from many things, so a later change to one of them simply stands.
_FOLLOWING = frozenset(
    ("dealer", "out", "full_since", "wait_from", "cut_size", "cut_done", "redeal", "rested")
)


class Entangled(Exception):
    """Something later depends on the change."""


def reverted_sitting(before: Sitting, after: Sitting, now: Sitting) -> Sitting:
    if now == after:
        return before
    came = tuple(person for person in after.people if person not in before.people)
    for person in came:
        if person not in now.people or _has_played(after.seat(person), now.seat(person)):
            raise Entangled
    seats = [_reverted_seat(before, after, seat) for seat in _in_former_order(before, after, now)]
    for place, seat in enumerate(before.seats):
        if seat.person not in after.people:
            if seat.person in now.people:
                raise Entangled
            seats.insert(place, seat)
    gone = set(after.columns) - set(before.columns)
    lost = tuple(person for person in before.columns if person not in now.columns)
    sitting = _reverted(before, after, now, seats=tuple(seats), columns=(*now.columns, *lost))
    sitting = stand(sitting, came)
    sitting = replace(sitting, columns=tuple(p for p in sitting.columns if p not in gone))
    if sitting.free_seats < 0:
        raise Entangled
    # Whoever had the turn then may have left since.
    return hand_over(
        replace(
            sitting,
            dealer=_first_seated(sitting, sitting.dealer, now.dealer),
            out=_first_seated(sitting, sitting.out, now.out),
        )
    )


def reverted_queue(
    before: tuple[Waiting, ...], after: tuple[Waiting, ...], now: tuple[Waiting, ...]
) -> tuple[Waiting, ...]:
    if now == after:
        return before
    joined = [place for place in after if place not in before]
    if any(place not in now for place in joined):
        raise Entangled
    kept = [place for place in now if place not in joined]
    back = [place for place in before if place not in after]
    if {p for place in kept for p in place.people} & {p for place in back for p in place.people}:
        raise Entangled
    return tuple(sorted([*back, *kept], key=lambda place: place.since))


def _has_played(then: Seat, now: Seat) -> bool:
    return now.stint.deals != then.stint.deals


def _first_seated(sitting: Sitting, *people: int | None) -> int | None:
    return next((person for person in (*people, *sitting.people) if person in sitting.people), None)


def _in_former_order(before: Sitting, after: Sitting, now: Sitting) -> tuple[Seat, ...]:
    """A redraw for seats can be taken out only while the same players sit as it left them."""
    stayed = [person for person in after.people if person in before.people]
    if stayed == [person for person in before.people if person in after.people]:
        return now.seats
    if (now.people, now.deals) != (after.people, after.deals):
        raise Entangled
    return tuple(now.seat(person) for person in before.people)


def _reverted_seat(before: Sitting, after: Sitting, now: Seat) -> Seat:
    if now.person not in before.people or now.person not in after.people:
        return now
    was, left = before.seat(now.person), after.seat(now.person)
    stint = now.stint
    if (was.stint.seconds, was.stint.running_since) != (
        left.stint.seconds,
        left.stint.running_since,
    ):
        if (stint.seconds, stint.running_since) != (left.stint.seconds, left.stint.running_since):
            raise Entangled
        stint = replace(stint, seconds=was.stint.seconds, running_since=was.stint.running_since)
    if was.stint.leaves_at != left.stint.leaves_at:
        stint = replace(stint, leaves_at=was.stint.leaves_at)
    stint = replace(stint, deals=stint.deals - left.stint.deals + was.stint.deals)
    return _reverted(was, left, now, stint=stint)


def _reverted(before: _Value, after: _Value, now: _Value, **decided: Any) -> _Value:
    """Each field that the change altered goes back, but for those already `decided`."""
    for name in (field.name for field in fields(now) if field.name not in decided):
        was, left, present = (getattr(value, name) for value in (before, after, now))
        if was != left and present == left:
            decided[name] = was
        elif was != left and name not in _FOLLOWING:
            raise Entangled
    return replace(now, **decided)
