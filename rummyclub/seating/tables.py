"""A table's life: opening, redrawing seats, pausing, the last round, closing."""

from dataclasses import replace

from rummyclub.errors import Refusal
from rummyclub.seating.cut import Cut, highest_first
from rummyclub.seating.room import Room, Seat, Sitting, Terms
from rummyclub.seating.rotation import new_cut
from rummyclub.seating.seats import check_unseated, sit
from rummyclub.text.messages import from_file, msg


def check_group(room: Room, terms: Terms, people: tuple[int, ...]) -> None:
    """Whether the house rules let these players open a table."""
    rules = terms.rules
    if rules.waiting_open and len(set(people) & set(room.waiting)) >= rules.waiting_open:
        return
    if len(people) < rules.group_opens:
        raise Refusal(
            msg(
                "House rule: it takes {needed} players to open a table, and there are {players}.",
                needed=rules.group_opens,
                players=len(people),
            ),
            overridable=True,
        )
    running = [room.name(sitting) for sitting in room.sittings if sitting.terms.suits(terms.want)]
    if running and not rules.groups:
        raise Refusal(
            msg(
                "this game is running at {tables}, so newcomers join its tables or its queue.",
                tables=", ".join(running),
            ),
            terms.clause(3),
            overridable=True,
        )


def open_table(room: Room, empty: Sitting, people: tuple[int, ...], cut: Cut) -> Room:
    """Fill an `empty` sitting by the cut. Opening a reserved table takes up its reservation."""
    table, rules = room.table(empty.table), empty.terms.rules
    game = from_file(empty.terms.title)
    if table not in room.idle_tables:
        raise Refusal(msg("{table} is in play. Choose a free table.", table=table.name))
    if not 2 <= len(people) <= rules.seats:
        raise Refusal(
            msg(
                "{game} seats 2 to {seats} players, not {players}.",
                game=game,
                seats=rules.seats,
                players=len(people),
            )
        )
    if empty.terms.own_score and not rules.own_score:
        raise Refusal(msg("House rule: a table of {game} may not keep its own score.", game=game))
    check_unseated(room, people)
    sitting = seat_by_cut(empty, highest_first(people, cut, rules), {})
    return reserve(room, table.id, "").without_waiting(people).with_sitting(sitting)


def seat_by_cut(sitting: Sitting, cards: Cut, movers: dict[int, Seat]) -> Sitting:
    """`cards` run from the highest, who holds the kitty, to the lowest, who deals."""
    for person, card in cards.items():
        sitting = sit(sitting, person, sitting.opened_at, movers.get(person))
        sitting = sitting.with_seat(person, card=card)
    return new_cut(replace(sitting, master=sitting.people[0], dealer=sitting.people[-1]))


def redraw(sitting: Sitting, cut: Cut) -> Sitting:
    """New seats and a new cut. The score columns, the kitty and the turns to sit out stay."""
    order = list(highest_first(sitting.people, cut, sitting.terms.rules))
    seats = tuple(sitting.seat(person) for person in order)
    return new_cut(replace(sitting, seats=seats, dealer=order[-1] if order else None))


def set_paused(sitting: Sitting, now: int, *, paused: bool) -> Sitting:
    if (sitting.paused_at is not None) == paused:
        raise Refusal(
            msg("This table is already paused.")
            if paused
            else msg("This table is already in play.")
        )
    seats = tuple(
        replace(seat, stint=seat.stint.clocked(now, running=not paused and not seat.away))
        for seat in sitting.seats
    )
    return replace(sitting, seats=seats, paused_at=now if paused else None)


def set_last_round(sitting: Sitting, *, last: bool) -> Sitting:
    sitting = replace(sitting, last_round=last)
    return new_cut(sitting) if sitting.cut_done >= sitting.cut_size else sitting


def reserve(room: Room, table_id: int, for_whom: str) -> Room:
    """Keep a table from splits and from the queue's offers. An empty name frees it."""
    kept = replace(room.table(table_id), reserved_for=for_whom)
    return replace(room, tables=tuple(kept if t.id == table_id else t for t in room.tables))


def renumber(room: Room, sitting: Sitting, table_id: int) -> Room:
    """Any play at that table takes this one's number. A free table's reservation is taken up."""
    if table_id == sitting.table:
        raise Refusal(msg("This is {table} already. Choose another.", table=room.name(sitting)))
    if other := room.sitting_at(table_id):
        room = room.with_sitting(replace(other, table=sitting.table))
    else:
        room = reserve(room, table_id, "")
    return room.with_sitting(replace(sitting, table=table_id))


def close(room: Room, sitting_id: int) -> Room:
    closing = room.sitting(sitting_id)
    return replace(room, sittings=tuple(s for s in room.sittings if s is not closing))
