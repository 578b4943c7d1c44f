"""Where a newcomer goes (rules 3 and 4 of each game), and how the queue moves."""

from dataclasses import dataclass, replace

from rummyclub.errors import Refusal
from rummyclub.rules.ruleset import TableRules
from rummyclub.seating.room import Room, Sitting, Waiting, Want
from rummyclub.seating.seats import check_majority, check_unseated, majority, sit
from rummyclub.text.dates import clock_time
from rummyclub.text.mentions import mention
from rummyclub.text.messages import Message, msg, plural


@dataclass(frozen=True)
class Advice:
    """Where a newcomer goes."""

    choices: tuple[Sitting, ...]  # The tables that they may choose between.
    why: Message  # Why those; or with none, what they wait for.


def _running(room: Room, want: Want) -> list[Sitting]:
    return [s for s in room.sittings if s.terms.suits(want) and s.seats]


def _with_space(room: Room, want: Want, size: int) -> list[Sitting]:
    """The tables with fewest players, among those that will take `size` more."""
    open_ones = [
        sitting
        for sitting in _running(room, want)
        if sitting.free_seats >= size and not sitting.last_round and not sitting.in_game
    ]
    fewest = min((len(sitting.seats) for sitting in open_ones), default=0)
    return [sitting for sitting in open_ones if len(sitting.seats) == fewest]


def advise(room: Room, want: Want, size: int = 1) -> Advice:
    fewest = _with_space(room, want, size)
    if choices := tuple(sitting for sitting in fewest if not sitting.redeal):
        return Advice(choices, msg("their choice") if len(choices) > 1 else msg("fewest players"))
    if fewest:
        return Advice((), msg("{table} is in a re-deal (G5)", table=room.name(fewest[0])))
    running = _running(room, want)
    if not running:
        return Advice((), msg("not running yet"))
    with_seats = [sitting for sitting in running if sitting.free_seats >= size]
    if not with_seats and size == 1:
        return Advice((), msg("every table is full"))
    if not with_seats:
        return Advice((), msg("no table has {seats} seats free", seats=size))
    table = room.name(with_seats[0])
    if with_seats[0].last_round:
        return Advice((), msg("{table} is in its last round (G4)", table=table))
    return Advice((), msg("{table} is in mid-game", table=table))


def passed_over(room: Room, sitting: Sitting) -> Message | None:
    """Why a table that could seat a newcomer is not advised. A last round has its own vote."""
    if not (sitting.seats and sitting.free_seats) or sitting.in_game or sitting.last_round:
        return None
    if sitting.redeal:
        return msg("in a re-deal (G5): needs a reason")
    fewest = _with_space(room, sitting.terms.want, 1)[0]
    if len(fewest.seats) == len(sitting.seats):
        return None
    if not sitting.terms.rules.splits:
        return msg("{table} has fewer", table=room.name(fewest))
    return msg(
        "{table} has fewer ({clause}): needs a reason",
        table=room.name(fewest),
        clause=sitting.terms.clause(3),
    )


def check_joining(room: Room, sitting: Sitting, people: tuple[int, ...], votes: int | None) -> None:
    """What bars anyone, newcomer or mover, from a table. `votes` answer a last round."""
    name = room.name(sitting)
    if not sitting.seats:
        raise Refusal(msg("Everyone has left {table}. Close it, then open it afresh.", table=name))
    if sitting.free_seats < len(people):
        raise Refusal(
            plural(
                "{table} has {count} free seat of {seats}, and this needs {wanted}. "
                "Join the queue.",
                "{table} has {count} free seats of {seats}, and this needs {wanted}. "
                "Join the queue.",
                sitting.free_seats,
                table=name,
                seats=sitting.terms.rules.seats,
                wanted=len(people),
            ),
            sitting.terms.clause(1),
        )
    if sitting.in_game:
        raise Refusal(
            msg("Nobody joins in mid-game. Wait for the next game at {table}.", table=name)
        )
    if sitting.redeal:
        raise Refusal(
            msg("no entry into a re-deal. Wait one deal at {table}.", table=name),
            "G5",
            overridable=True,
        )
    if sitting.last_round:
        if votes is None:
            raise Refusal(
                msg(
                    "{table} is in its last round; entry needs a vote, with {needed} of "
                    "{voters} in favour.",
                    table=name,
                    needed=majority(len(sitting.seats)),
                    voters=len(sitting.seats),
                ),
                "G4",
                overridable=True,
            )
        check_majority(votes, len(sitting.seats), "G4")
    for waiting in room.waiting_for(sitting.terms):
        if set(waiting.people) & set(people):
            break
        if len(waiting.people) <= sitting.free_seats:
            raise Refusal(
                msg(
                    "{name} is ahead in the queue for this game, and has waited since {time}.",
                    name=mention(waiting.people[0]),
                    time=clock_time(waiting.since, room.zone),
                ),
                sitting.terms.clause(3),
                overridable=True,
            )


def check_newcomer(
    room: Room, sitting: Sitting, people: tuple[int, ...], votes: int | None = None
) -> None:
    check_joining(room, sitting, people, votes)
    fewest = _with_space(room, sitting.terms.want, len(people))
    if sitting.terms.rules.splits and fewest and len(fewest[0].seats) < len(sitting.seats):
        raise Refusal(
            msg(
                "a newcomer joins the table with fewest players. "
                "{smaller} has {fewest}, and {table} has {seated}.",
                smaller=room.name(fewest[0]),
                fewest=len(fewest[0].seats),
                table=room.name(sitting),
                seated=len(sitting.seats),
            ),
            sitting.terms.clause(3),
            overridable=True,
        )


def seat(room: Room, sitting_id: int, people: tuple[int, ...], now: int) -> Room:
    check_unseated(room, people)
    sitting = room.sitting(sitting_id)
    if sitting.in_game or not sitting.seats:
        check_joining(room, sitting, people, None)
    for person in people:
        sitting = sit(sitting, person, now)
    return room.without_waiting(people).with_sitting(sitting)


def join_queue(room: Room, waiting: Waiting, rules: list[TableRules]) -> Room:
    """`rules` are those of the games wanted. Changing one's games keeps one's place."""
    check_unseated(room, waiting.people)
    if not waiting.people or not waiting.wants:
        raise Refusal(msg("Choose at least one player and one game."))
    if len(waiting.people) > 1 and not all(game.parties for game in rules):
        raise Refusal(
            msg(
                "House rule: players queue one by one for this game, not {size} together.",
                size=len(waiting.people),
            )
        )
    if len(waiting.wants) > 1 and not all(game.several_games for game in rules):
        raise Refusal(
            msg(
                "House rule: a player waits for one game at a time, not {games}.",
                games=len(waiting.wants),
            )
        )
    if len(waiting.people) > (seats := min(game.seats for game in rules)):
        raise Refusal(
            msg(
                "A party of {size} cannot sit at a table of {seats}.",
                size=len(waiting.people),
                seats=seats,
            )
        )
    for place, old in enumerate(room.queue):
        if set(old.people) == set(waiting.people):
            kept = replace(old, wants=waiting.wants)
            return replace(room, queue=(*room.queue[:place], kept, *room.queue[place + 1 :]))
    room = room.without_waiting(waiting.people)
    return replace(room, queue=(*room.queue, waiting))


def fill_seats(room: Room, now: int) -> Room:
    """Give each free seat to the first in the queue who can take it."""
    busy = {seat.substitute for sitting in room.sittings for seat in sitting.seats}
    for waiting in room.queue:
        if busy.isdisjoint(waiting.people):
            tables = (
                s for w in waiting.wants for s in advise(room, w, len(waiting.people)).choices
            )
            if sitting := next(tables, None):
                room = seat(room, sitting.id, waiting.people, now)
    return room
