"""One action in progress. A use case is a function that takes a `Work` first."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import sqlalchemy as sa

from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.floor_log import Overridden, Payload, PlayedOn, Sat, Stood
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.seat_guard import bar_to_seating, check_may_play
from rummyclub.desk.core.view import Head, View
from rummyclub.errors import BadInput, Refusal
from rummyclub.seating.room import Room, Sitting
from rummyclub.seating.splits import fill_seats_and_waits
from rummyclub.store import rooms, tables
from rummyclub.store.writer import Writer, to_json
from rummyclub.text.messages import Message, msg


class ReasonNeeded(BadInput):
    """Nothing is wrong but that no reason was given."""


@dataclass
class Override:
    """After the block, `breach` is the refusal that staff overrode, if there was one."""

    breach: Refusal | None = None


class Work(View):
    def __init__(
        self,
        connection: sa.Connection,
        caller: Caller,
        now: int,
        head: Head,
        *,
        reason: str = "",
        undoable: bool = False,
    ) -> None:
        super().__init__(connection, caller, now)
        self.head = head
        # The number that this action will have in the audit trail.
        self.seq = head.seq + 1
        self.reason = reason.strip()
        self.write = Writer(connection, self.seq, undoable=undoable)
        self.sentences: list[Message] = []
        # For an action that turns out to be of another kind than its use case's.
        self.kind: ActionKind | None = None
        # The action that this one takes back.
        self.undoes: int | None = None
        # For an action that is filed under one day and leaves another open.
        self.next_day: date | None = None
        # If not, the action leaves the club's latest time and open day as they were.
        self.trusts_clock = True

    def say(self, sentence: Message) -> None:
        """Add to what the user is told and the audit trail keeps."""
        self.sentences.append(sentence)

    def lead_with(self, sentence: Message) -> None:
        """The main news, known only after details such as a fee have been said."""
        self.sentences.insert(0, sentence)

    def need_reason(self, asking: Message) -> None:
        """Refuse, with the sentence `asking`, unless a reason came with the request."""
        if not self.reason:
            raise ReasonNeeded(asking)

    def note(
        self,
        data: Payload,
        *,
        sitting: int | None = None,
        person: int | None = None,
        clause: str = "",
    ) -> None:
        """Keep something that happened on the floor: a cut, a vote, a handover."""
        row = {"kind": data.kind, "sitting": sitting, "person": person, "clause": clause}
        self.write.add(tables.floor_event, {**row, "data": to_json(data)})

    @contextmanager
    def overridable(self, sitting: int | None, person: int | None = None) -> Iterator[Override]:
        """Around a check that staff may pass over with a reason, which is logged."""
        override = Override()
        try:
            with self.naming():
                yield override
        except Refusal as refusal:
            if not (refusal.overridable and self.reason):
                raise
            override.breach = refusal
            self.note(
                Overridden(refusal.message), sitting=sitting, person=person, clause=refusal.clause
            )

    @contextmanager
    def trial(self) -> Iterator["Work"]:
        """For learning whether something would be refused. What the block writes is not kept."""
        savepoint = self.connection.begin_nested()
        try:
            yield Work(self.connection, self.caller, self.now, self.head, reason=self.reason)
        finally:
            savepoint.rollback()

    def save_room(self, room: Room, *, parent: int | None = None) -> None:
        """Store the room, after giving any free seat to the queue."""
        for _, person in sorted(_seated(room) - _seated(self.room)):
            check_may_play(self, person)
        settled = self._settled(room)
        day = self.day.isoformat()
        rooms.save_room(self.write, self.stored_room, settled, self.now, day, parent)
        self._note_play_carried_on(settled)
        before, after = _seated(self.room), _seated(settled)
        for move, places in ((Stood(), before - after), (Sat(), after - before)):
            for sitting, person in sorted(places):
                self.note(move, sitting=sitting, person=person)
        for sitting, person in sorted(after - _seated(room)):
            name, table = self.name(person), room.name(settled.sitting(sitting))
            self.say(msg("{name} takes a seat at {table}.", name=name, table=table))
        self.room = self.stored_room = settled

    def _note_play_carried_on(self, room: Room) -> None:
        """A sitting's row is overwritten, and its own day has been sealed."""
        began = self.calendar.start_of(self.day)
        now = {one.id: PlayedOn(one.table, one.deals) for one in room.sittings}
        for old in self.stored_room.sittings:
            was = PlayedOn(old.table, old.deals)
            if old.opened_at < began and now.get(old.id, was) != was:
                self.note(was, sitting=old.id)

    def _settled(self, room: Room) -> Room:
        """Someone barred since joining the queue loses their place when their turn comes."""
        settled = fill_seats_and_waits(room, self.now)
        for _, person in sorted(_seated(settled) - _seated(room)):
            if bar := bar_to_seating(self, person):
                self.say(bar)
                return self._settled(room.without_waiting((person,)))
        return settled

    def reread_room(self) -> None:
        """For a use case that has read the room and then writes its rows directly."""
        del self.room, self.stored_room

    def save_sitting(self, sitting: Sitting) -> None:
        self.save_room(self.room.with_sitting(sitting))


def _seated(room: Room) -> set[tuple[int, int]]:
    return {(sitting.id, seat.person) for sitting in room.sittings for seat in sitting.seats}
