"""The card room as one frozen value. People are numbers; times are seconds since 1970, UTC.

Sittings and the queue are stored by these field names: add fields with defaults, rename none.
"""

from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from typing import Any

from rummyclub.errors import Refusal
from rummyclub.rules.ruleset import TableRules


@dataclass(frozen=True)
class Stint:
    """A player's progress to the minimum. It follows them through splits, merges and changes."""

    deals: int = 0
    seconds: int = 0
    running_since: int | None = None
    earlier: tuple[int, ...] = ()
    leaves_at: int | None = None

    def played(self, now: int) -> int:
        running = 0 if self.running_since is None else max(now - self.running_since, 0)
        return self.seconds + running

    def clocked(self, now: int, *, running: bool) -> "Stint":
        return replace(self, seconds=self.played(now), running_since=now if running else None)


@dataclass(frozen=True)
class Seat:
    """`card` is from the opening cut; `played_before` is the stint's seconds at other tables.

    `arrival` orders the seats by when they were taken, which a redraw does not change.
    """

    person: int
    stint: Stint = Stint()
    card: str = ""
    played_before: int = 0
    rested: bool = False
    declined: bool = False
    away_since: int | None = None
    away_deals: int = 0
    substitute: int | None = None
    arrival: int = 0

    @property
    def away(self) -> bool:
        return self.away_since is not None


@dataclass(frozen=True)
class Want:
    """A game at a stake: what a table plays, and what a player waits for."""

    game: str
    stake: int


@dataclass(frozen=True)
class Terms:
    """What a table agreed when it opened. `digest` names its stored rule values."""

    game: str
    title: str
    digest: str
    stake: int
    rules: TableRules
    neighbours: bool = False
    counters: bool = False
    own_score: bool = False

    @property
    def want(self) -> Want:
        return Want(self.game, self.stake)

    def suits(self, want: Want) -> bool:
        return want.game == self.game and (want.stake == self.stake or not self.rules.by_stake)

    def clause(self, number: int) -> str:
        """Rule `number` of this game's section of the book, such as 21.6."""
        return f"{self.rules.section}.{number}" if self.rules.section else ""


@dataclass(frozen=True)
class Sitting:
    """One table's play. `columns` is everyone who has sat here, in order of arrival.

    `out` is whose turn it is to sit out, and `wait_from` the deal count when the wait for a
    split began. `handover_from` is the outgoing kitty master until the kitty is counted.
    """

    id: int
    table: int
    terms: Terms
    opened_at: int
    seats: tuple[Seat, ...] = ()
    columns: tuple[int, ...] = ()
    master: int | None = None
    handover_from: int | None = None
    dealer: int | None = None
    out: int | None = None
    deals: int = 0
    cut_size: int = 0
    cut_done: int = 0
    last_round: bool = False
    redeal: bool = False
    in_game: bool = False
    paused_at: int | None = None
    full_since: int | None = None
    wait_from: int | None = None

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat.person for seat in self.seats)

    @property
    def free_seats(self) -> int:
        return self.terms.rules.seats - len(self.seats)

    def seat(self, person: int) -> Seat:
        for seat in self.seats:
            if seat.person == person:
                return seat
        raise Refusal("That player is no longer at this table.")

    def with_seat(self, person: int, **changes: Any) -> "Sitting":
        new = replace(self.seat(person), **changes)
        return replace(self, seats=tuple(new if s.person == person else s for s in self.seats))

    def round_from(self, person: int | None) -> tuple[Seat, ...]:
        """The seats in order, starting on the left of `person` and ending with them."""
        start = self.people.index(person) + 1 if person in self.people else 0
        return self.seats[start:] + self.seats[:start]


@dataclass(frozen=True)
class Waiting:
    """One place in the queue: a player, or a party that will sit together."""

    people: tuple[int, ...]
    wants: tuple[Want, ...]
    since: int

    def wants_table(self, terms: Terms) -> bool:
        return any(terms.suits(want) for want in self.wants)


@dataclass(frozen=True)
class Table:
    id: int
    name: str
    reserved_for: str = ""


@dataclass(frozen=True)
class Room:
    """`zone` is the club's, for telling the time. It is not stored with the room."""

    tables: tuple[Table, ...] = ()
    sittings: tuple[Sitting, ...] = ()
    queue: tuple[Waiting, ...] = ()
    zone: tzinfo = UTC

    def sitting(self, sitting_id: int) -> Sitting:
        for sitting in self.sittings:
            if sitting.id == sitting_id:
                return sitting
        raise Refusal("That table has closed.")

    def table(self, table_id: int) -> Table:
        for table in self.tables:
            if table.id == table_id:
                return table
        raise Refusal("That table is no longer in the room.")

    def name(self, sitting: Sitting) -> str:
        return self.table(sitting.table).name

    def sitting_of(self, person: int) -> Sitting | None:
        return next((sitting for sitting in self.sittings if person in sitting.people), None)

    def seated(self, person: int) -> Sitting:
        sitting = self.sitting_of(person)
        if sitting is None:
            raise Refusal("That player is not at a table.")
        return sitting

    def waiting_for(self, terms: Terms) -> list[Waiting]:
        return [waiting for waiting in self.queue if waiting.wants_table(terms)]

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(person for waiting in self.queue for person in waiting.people)

    @property
    def placed(self) -> set[int]:
        """Everyone who is seated or waiting."""
        return {*self.waiting, *(person for sitting in self.sittings for person in sitting.people)}

    @property
    def idle_tables(self) -> list[Table]:
        in_play = {sitting.table for sitting in self.sittings}
        return [table for table in self.tables if table.id not in in_play]

    @property
    def free_tables(self) -> list[Table]:
        return [table for table in self.idle_tables if not table.reserved_for]

    def with_sitting(self, new: Sitting) -> "Room":
        others = (sitting for sitting in self.sittings if sitting.id != new.id)
        return replace(self, sittings=tuple(sorted((*others, new), key=lambda s: s.table)))

    def without_waiting(self, people: tuple[int, ...]) -> "Room":
        left = (
            replace(waiting, people=tuple(p for p in waiting.people if p not in people))
            for waiting in self.queue
        )
        return replace(self, queue=tuple(waiting for waiting in left if waiting.people))
