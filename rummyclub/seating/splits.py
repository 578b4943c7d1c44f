"""One full table becomes two (rules 2 and 3 of each game); two thin ones become one."""

from dataclasses import replace
from itertools import combinations

from rummyclub.errors import Refusal
from rummyclub.seating.arrivals import fill_seats
from rummyclub.seating.cut import Cut, highest_first
from rummyclub.seating.room import Room, Sitting, Waiting
from rummyclub.seating.rotation import new_cut
from rummyclub.seating.seats import carried, check_unseated, sit, stand
from rummyclub.seating.tables import close, seat_by_cut
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, msg, plural


def fill_seats_and_waits(room: Room, now: int) -> Room:
    """What follows from any change: free seats are filled, and waits begin or end."""
    room = fill_seats(room, now)
    for sitting in room.sittings:
        full_since = None if sitting.free_seats else sitting.full_since or now
        needed = not sitting.last_round and len(_newcomers(room, sitting)) > sitting.free_seats
        wait_from = sitting.wait_from if needed else None
        if (full_since, wait_from) != (sitting.full_since, sitting.wait_from):
            room = room.with_sitting(replace(sitting, full_since=full_since, wait_from=wait_from))
    for waiting in room.queue:
        for want in waiting.wants:
            tables = [
                s
                for s in room.sittings
                if s.terms.suits(want) and s.terms.rules.splits and s.seats and not s.last_round
            ]
            if tables and all(not s.free_seats and s.wait_from is None for s in tables):
                longest = min(tables, key=lambda sitting: (sitting.full_since, sitting.id))
                if _newcomers(room, longest):
                    room = room.with_sitting(replace(longest, wait_from=longest.deals))
    return room


def lapse_queue(room: Room, before: int) -> Room:
    """Drop the places taken `before` a moment, and call off a split that only they waited for."""
    room = replace(room, queue=tuple(waiting for waiting in room.queue if waiting.since >= before))
    for sitting in room.sittings:
        if sitting.wait_from is not None and not _newcomers(room, sitting):
            room = room.with_sitting(replace(sitting, wait_from=None))
    return room


def deals_to_split(sitting: Sitting) -> int | None:
    """Deals still to play before the split, or None where nobody waits for one."""
    if sitting.wait_from is None:
        return None
    return max(sitting.wait_from + sitting.terms.rules.split_wait - sitting.deals, 0)


def _taken_in(room: Room, sitting: Sitting) -> list[Waiting]:
    space = sitting.terms.rules.seats + sitting.free_seats
    taken = []
    for waiting in room.waiting_for(sitting.terms):
        if len(waiting.people) <= space:
            taken.append(waiting)
            space -= len(waiting.people)
    return taken


def _newcomers(room: Room, sitting: Sitting) -> tuple[int, ...]:
    return tuple(person for waiting in _taken_in(room, sitting) for person in waiting.people)


def splitting(room: Room, sitting: Sitting) -> tuple[int, ...]:
    """Everyone who cuts in a split: the table, then those it takes in from the queue."""
    return sitting.people + _newcomers(room, sitting)


def _why_no_split(room: Room, sitting: Sitting) -> Message:
    waiting = sum(len(one.people) for one in room.waiting_for(sitting.terms))
    if waiting and not sitting.free_seats:
        return msg(
            "{table} is not due to split. "
            "Once every table of a game is full, the one that filled first splits.",
            table=room.name(sitting),
        )
    return msg(
        "a table splits only when it is full and someone waits. "
        "{table} has {seated} of {seats} seats taken, and {waiting} waiting.",
        table=room.name(sitting),
        seated=len(sitting.seats),
        seats=sitting.terms.rules.seats,
        waiting=waiting,
    )


def check_split(room: Room, sitting: Sitting) -> None:
    clause, left = sitting.terms.clause(2), deals_to_split(sitting)
    if left is None:
        raise Refusal(_why_no_split(room, sitting), clause)
    if not room.free_tables:
        raise Refusal(msg("no table is free. The split happens when one frees."), clause)
    if left:
        raise Refusal(
            plural(
                "the table splits after {count} more deal.",
                "the table splits after {count} more deals.",
                left,
            ),
            clause,
            overridable=True,
        )
    if sitting.redeal:
        raise Refusal(
            msg("no entry into a re-deal. The table splits after this deal."),
            "G5",
            overridable=True,
        )


def movers(room: Room, sitting: Sitting, volunteers: tuple[int, ...], cut: Cut) -> Cut:
    """Who goes to the new table, highest card first: volunteers, then by the cut.

    A party that queued as one moves together where the new table has the seats.
    """
    everyone = splitting(room, sitting)
    cards = highest_first(everyone, cut, sitting.terms.rules)
    most = (len(everyone) + 1) // 2
    chosen = [person for person in dict.fromkeys(volunteers) if person in everyone][:most]
    for party in (waiting.people for waiting in _taken_in(room, sitting)):
        if len(party) > 1 and len({*chosen, *party}) <= most:
            chosen += [person for person in party if person not in chosen]
    by_card = reversed(cards) if sitting.terms.rules.lowest_move else iter(cards)
    chosen += [p for p in by_card if p not in chosen][: max(len(everyone) // 2 - len(chosen), 0)]
    return {person: card for person, card in cards.items() if person in chosen}


def split(room: Room, sitting: Sitting, empty: Sitting, moving: Cut) -> Room:
    """Seat `moving` at the `empty` sitting, and the other newcomers at the old table."""
    if room.table(empty.table) not in room.free_tables:
        raise Refusal(
            msg("{table} is in play or reserved. Choose a free table.", table=room.name(empty))
        )
    newcomers = _newcomers(room, sitting)
    check_unseated(room, newcomers)
    leavers = tuple(person for person in moving if person in sitting.people)
    new = seat_by_cut(empty, moving, {person: carried(sitting, person) for person in leavers})
    old = stand(sitting, leavers)
    for person in newcomers:
        if person not in moving:
            old = sit(old, person, empty.opened_at)
    old = new_cut(replace(stand(old, ()), wait_from=None, full_since=None))
    return room.without_waiting(newcomers).with_sitting(old).with_sitting(new)


def merges(room: Room) -> list[tuple[Sitting, Sitting]]:
    """Pairs of thin tables that fit into one: the table to close, then the one to keep."""
    playing = [s for s in room.sittings if s.seats and s.terms.rules.splits and not s.last_round]
    return [
        (a, b) if len(a.seats) < len(b.seats) else (b, a)
        for a, b in combinations(playing, 2)
        if a.terms.want == b.terms.want and len(a.seats) <= b.free_seats
    ]


def _against_merging(room: Room, closing: Sitting, keeping: Sitting) -> Message:
    if closing.terms.want != keeping.terms.want:
        return msg(
            "Tables merge only if they play the same game and stake. {table} plays {game} at "
            "{stake}, and {other} plays {other_game} at {other_stake}.",
            table=room.name(closing),
            game=from_file(closing.terms.title),
            stake=rupees(closing.terms.stake),
            other=room.name(keeping),
            other_game=from_file(keeping.terms.title),
            other_stake=rupees(keeping.terms.stake),
        )
    if len(closing.seats) > keeping.free_seats:
        return msg(
            "Tables merge only if they fit into one. "
            "These have {players} players for {seats} seats.",
            players=len(closing.seats) + len(keeping.seats),
            seats=keeping.terms.rules.seats,
        )
    return msg(
        "Tables merge only if both are in play, neither is in its last round, and their game "
        "lets players come and go."
    )


def merge(room: Room, closing: Sitting, keeping: Sitting, now: int) -> Room:
    if not any({a.id, b.id} == {closing.id, keeping.id} for a, b in merges(room)):
        raise Refusal(_against_merging(room, closing, keeping))
    if keeping.redeal:
        raise Refusal(msg("no entry into the re-deal at {table}.", table=room.name(keeping)), "G5")
    for person in closing.people:
        keeping = sit(keeping, person, now, carried(closing, person))
    return close(room, closing.id).with_sitting(new_cut(keeping))
