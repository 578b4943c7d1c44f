"""The room's clocks, when the computer's own has been put back."""

from dataclasses import replace

from rummyclub.seating.room import Room, Seat, Sitting

_DAY_SECONDS = 24 * 60 * 60


def turned_back(room: Room, now: int, by: int) -> Room:
    """Whatever is said to have begun after `now` began `by` seconds earlier, and not after it."""

    def past(moment: int) -> int:
        return moment if moment <= now else min(moment - by, now)

    def seat_of(seat: Seat) -> Seat:
        since, leaves_at = seat.stint.running_since, seat.stint.leaves_at
        # An agreed time to leave is a time of day, which a wrong date does not alter.
        if leaves_at and leaves_at > now + _DAY_SECONDS:
            leaves_at = now + (leaves_at - now) % _DAY_SECONDS
        stint = replace(seat.stint, running_since=since and past(since), leaves_at=leaves_at)
        return replace(seat, stint=stint, away_since=seat.away_since and past(seat.away_since))

    def sitting_of(sitting: Sitting) -> Sitting:
        return replace(
            sitting,
            seats=tuple(map(seat_of, sitting.seats)),
            opened_at=past(sitting.opened_at),
            paused_at=sitting.paused_at and past(sitting.paused_at),
            full_since=sitting.full_since and past(sitting.full_since),
        )

    queue = tuple(replace(waiting, since=past(waiting.since)) for waiting in room.queue)
    return replace(room, sittings=tuple(map(sitting_of, room.sittings)), queue=queue)
