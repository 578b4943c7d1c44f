"""What the attendant should look at now."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from rummyclub.rules.ruleset import RuleSet
from rummyclub.seating.arrivals import advise
from rummyclub.seating.room import Room, Sitting, Waiting, Want
from rummyclub.seating.rotation import last_round_over
from rummyclub.seating.seats import seat_lapsed
from rummyclub.seating.splits import deals_to_split, merges
from rummyclub.text.dates import clock_time, short_day
from rummyclub.text.messages import Message, from_file, msg, plural

LONG_WAIT_MINUTES = 30


class NoticeKind(StrEnum):
    """The remedy that a notice calls for."""

    CALL = "call"  # From a table's phone.
    ENTRY = "entry"  # From a table's phone, and nobody has accepted it.
    SPLIT = "split"
    NO_TABLE = "no table"  # A split is due, but must wait for a free table.
    MERGE = "merge"
    OPEN = "open"
    CLOSE = "close"
    HANDOVER = "handover"  # Of the kitty.
    LEAVE = "leave"
    SUSPENDED = "suspended"  # While seated or in the queue.
    WAIT = "wait"  # Someone has waited long.


@dataclass(frozen=True)
class Notice:
    """One thing to attend to."""

    kind: NoticeKind
    text: Message
    sitting: int = 0  # The table that it is about, or 0. In a merge, the one to close.
    people: tuple[int, ...] = ()  # The players that it is about.
    other: int = 0  # The sitting to keep in a merge.
    want: Want | None = None  # The game for which a table could open.

    @property
    def subject(self) -> tuple[NoticeKind, int, tuple[int, ...]]:
        """It stays the same while the wording changes, as a wait grows longer."""
        return self.kind, self.sitting, self.people


def notices(
    room: Room, names: Mapping[int, str], games: Mapping[str, RuleSet], now: int
) -> list[Notice]:
    found = [notice for s in room.sittings for notice in _at_table(room, s, names, now)]
    for closing, keeping in merges(room)[:3]:
        text = msg(
            "{closing} and {keeping} would fit at one table.",
            closing=room.name(closing),
            keeping=room.name(keeping),
        )
        found.append(Notice(NoticeKind.MERGE, text, closing.id, other=keeping.id))
    found += _could_open(room, games)
    for waiting in room.queue:
        if (minutes := (now - waiting.since) // 60) >= LONG_WAIT_MINUTES:
            text = plural(
                "{name} has waited {count} minute.",
                "{name} has waited {count} minutes.",
                minutes,
                name=names[waiting.people[0]],
            )
            found.append(Notice(NoticeKind.WAIT, text, people=waiting.people))
    return found


def suspended(room: Room, names: Mapping[int, str], until: Mapping[int, date]) -> Iterator[Notice]:
    """Nobody is put out by the clock, since a deal may be under way."""
    for person, last in until.items():
        if sitting := room.sitting_of(person):
            text = msg(
                "{table}: {name} is suspended until {day}, and must leave the table.",
                table=room.name(sitting),
                name=names[person],
                day=short_day(last),
            )
            yield Notice(NoticeKind.SUSPENDED, text, sitting.id, (person,))
        elif person in room.waiting:
            text = msg(
                "{name} is suspended until {day}, and must leave the queue.",
                name=names[person],
                day=short_day(last),
            )
            yield Notice(NoticeKind.SUSPENDED, text, people=(person,))


def outlook(room: Room, waiting: Waiting) -> Message:
    """What a place in the queue is waiting for."""
    for sitting in room.sittings:
        left = deals_to_split(sitting)
        if left is not None and waiting.wants_table(sitting.terms):
            table = room.name(sitting)
            if left:
                return plural(
                    "{table} splits after {count} more deal",
                    "{table} splits after {count} more deals",
                    left,
                    table=table,
                )
            if room.free_tables:
                return msg("{table} splits now", table=table)
            return msg("{table} splits when a table frees", table=table)
    return advise(room, waiting.wants[0], len(waiting.people)).why


def _at_table(room: Room, sitting: Sitting, names: Mapping[int, str], now: int) -> Iterator[Notice]:
    table = room.name(sitting)
    if deals_to_split(sitting) == 0:
        if room.free_tables:
            yield Notice(NoticeKind.SPLIT, msg("{table} is due to split.", table=table), sitting.id)
        else:
            yield Notice(
                NoticeKind.NO_TABLE,
                msg("{table} is due to split, but no table is free.", table=table),
                sitting.id,
            )
    if sitting.handover_from is not None and sitting.master is not None:
        outgoing, incoming = names[sitting.handover_from], names[sitting.master]
        text = msg(
            "{table}: {outgoing} hands the kitty to {incoming}.",
            table=table,
            outgoing=outgoing,
            incoming=incoming,
        )
        yield Notice(NoticeKind.HANDOVER, text, sitting.id)
    if last_round_over(sitting):
        yield Notice(
            NoticeKind.CLOSE, msg("{table} has finished its last round.", table=table), sitting.id
        )
    elif len(sitting.seats) < 2:
        yield Notice(
            NoticeKind.CLOSE, msg("{table} has too few players to go on.", table=table), sitting.id
        )
    for seat in sitting.seats:
        who, leaves_at = names[seat.person], seat.stint.leaves_at
        if seat_lapsed(sitting, seat, now):
            text = msg(
                "{table}: {name} has been away as long as a seat is kept.", table=table, name=who
            )
            yield Notice(NoticeKind.LEAVE, text, sitting.id, (seat.person,))
        elif leaves_at is not None and now >= leaves_at:
            text = msg(
                "{table}: {name} may leave, as agreed for {time}.",
                table=table,
                name=who,
                time=clock_time(leaves_at, room.zone),
            )
            yield Notice(NoticeKind.LEAVE, text, sitting.id, (seat.person,))


def _could_open(room: Room, games: Mapping[str, RuleSet]) -> Iterator[Notice]:
    if not room.free_tables:
        return
    for want in dict.fromkeys(want for waiting in room.queue for want in waiting.wants):
        if game := games.get(want.game):
            people = tuple(p for w in room.queue if want in w.wants for p in w.people)
            running = any(sitting.terms.suits(want) for sitting in room.sittings)
            needed = game.table.waiting_open if running else game.table.group_opens
            if needed and len(people) >= needed:
                text = msg(
                    "{players} wait for {game} and may open a table.",
                    players=len(people),
                    game=from_file(game.title),
                )
                yield Notice(NoticeKind.OPEN, text, people=people[: game.table.seats], want=want)
