"""The card room as one frozen value. People are numbers; times are seconds since 1970, UTC.

Sittings and the queue are stored by these field names: add fields with defaults, rename none.
"""

from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from typing import Any

from rummyclub.errors import Refusal
from rummyclub.rules.ruleset import TableRules
from rummyclub.text.mentions import mention
from rummyclub.text.messages import msg


@dataclass(frozen=True)
class Stint:
    """A player's progress to the minimum. It follows them through splits, merges and changes."""

    deals: int = 0  # Played, or sat out in rotation.
    seconds: int = 0  # Played up to `running_since`, or in all while the clock is stopped.
    running_since: int | None = None  # None while the player is away or the table is paused.
    earlier: tuple[int, ...] = ()  # The sittings that it has passed through.
    leaves_at: int | None = None  # When the table agreed that the player may leave (G29).

    def played(self, now: int) -> int:
        running = 0 if self.running_since is None else max(now - self.running_since, 0)
        return self.seconds + running

    def clocked(self, now: int, *, running: bool) -> "Stint":
        return replace(self, seconds=self.played(now), running_since=now if running else None)


@dataclass(frozen=True)
class Seat:
    """One player's place at a table."""

    person: int
    stint: Stint = Stint()
    card: str = ""  # From the opening cut, in notation; empty for a later arrival.
    played_before: int = 0  # The stint's seconds at other tables.
    rested: bool = False  # Has sat out in this round of the rotation.
    declined: bool = False  # Has declined the kitty at this handover.
    away_since: int | None = None  # None while the player is at the table.
    away_deals: int = 0  # Deals missed since then.
    substitute: int | None = None  # Who plays the next deal in their stead (G25).
    arrival: int = 0  # Orders the seats by when they were taken, which a redraw does not change.

    @property
    def away(self) -> bool:
        return self.away_since is not None


@dataclass(frozen=True)
class Want:
    """A game at a stake: what a table plays, and what a player waits for."""

    game: str  # The rule set's name.
    stake: int  # Paise a point, or a flake.


@dataclass(frozen=True)
class Terms:
    """What a table agreed when it opened."""

    game: str  # The rule set's name.
    title: str  # The rule set's title.
    digest: str  # Names its stored rule values.
    stake: int  # Paise a point, or a flake.
    rules: TableRules  # The part of those values that seating needs.
    neighbours: bool = False  # The cut card's neighbours are jokers too.
    counters: bool = False  # The players buy counters from a kitty.
    own_score: bool = False  # The table keeps its own score, and gives only net results.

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
    """One table's play, from its opening to its close."""

    id: int
    table: int  # The id of the `Table`.
    terms: Terms
    opened_at: int
    seats: tuple[Seat, ...] = ()  # In the order of play.
    columns: tuple[int, ...] = ()  # Everyone who has sat here, in order of arrival.
    master: int | None = None  # The kitty master.
    handover_from: int | None = None  # The outgoing kitty master, until the kitty is counted.
    dealer: int | None = None  # Whose turn it is to deal, if they are dealt in.
    dealer_left: int | None = None  # Who stood up since the last deal, when it was theirs to deal.
    out: int | None = None  # Whose turn it is to sit out.
    deals: int = 0  # Played since it opened.
    cut_size: int = 0  # Deals in the present cut.
    cut_done: int = 0  # How many of those have been played.
    last_round: bool = False  # It closes when this cut ends (G4).
    redeal: bool = False  # The next deal is a re-deal, which nobody may enter (G5).
    in_game: bool = False  # A game that nobody may join is under way.
    paused_at: int | None = None  # None while it is in play.
    full_since: int | None = None  # When its last seat was taken; None while one is free.
    wait_from: int | None = None  # The value of `deals` when the wait for a split began.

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
        raise Refusal(msg("{name} is no longer at this table.", name=mention(person)))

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
    wants: tuple[Want, ...]  # Any of these will do.
    since: int  # When the place was taken.

    def wants_table(self, terms: Terms) -> bool:
        return any(terms.suits(want) for want in self.wants)


@dataclass(frozen=True)
class Table:
    """A piece of furniture. What is played at it is a `Sitting`."""

    id: int
    name: str
    reserved_for: str = ""  # Empty unless it is reserved.


@dataclass(frozen=True)
class Room:
    """The tables, the play at them and the queue, at one moment."""

    tables: tuple[Table, ...] = ()
    sittings: tuple[Sitting, ...] = ()  # The open ones, in the order of their tables.
    queue: tuple[Waiting, ...] = ()  # First come, first.
    zone: tzinfo = UTC  # The club's, for telling the time. It is not stored with the room.

    def sitting(self, sitting_id: int) -> Sitting:
        for sitting in self.sittings:
            if sitting.id == sitting_id:
                return sitting
        raise Refusal(msg("That table has closed."))

    def table(self, table_id: int) -> Table:
        for table in self.tables:
            if table.id == table_id:
                return table
        raise Refusal(msg("That table is no longer in the room."))

    def name(self, sitting: Sitting) -> str:
        return self.table(sitting.table).name

    def sitting_of(self, person: int) -> Sitting | None:
        return next((sitting for sitting in self.sittings if person in sitting.people), None)

    def sitting_at(self, table_id: int) -> Sitting | None:
        return next((sitting for sitting in self.sittings if sitting.table == table_id), None)

    def seated(self, person: int) -> Sitting:
        sitting = self.sitting_of(person)
        if sitting is None:
            raise Refusal(msg("{name} is not at a table.", name=mention(person)))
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
