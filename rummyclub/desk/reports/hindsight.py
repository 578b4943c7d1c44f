"""The club as an earlier action left it, so that a sealed day prints as it was sealed.

Sheets and ledgers are only added to, and are read by day. This takes back what is overwritten:
names, numbers, merges, settings, visits, and the state of a table that played on.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.floor_log import (
    FloorEvent,
    Payload,
    PlayedOn,
    Sat,
    TermsAmended,
    ZoneChanged,
    floor_events,
)
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.view import View, told_apart
from rummyclub.seating.room import Sitting
from rummyclub.store import earlier, rooms, tables
from rummyclub.store.days import DATED, time_of
from rummyclub.store.writer import StoredRow

_Data = TypeVar("_Data", bound=Payload)
_action, _floor, _sitting = tables.action, tables.floor_event, tables.sitting
_IDS_AT_A_TIME = 5000


def sealing_action(view: View, day: date) -> int | None:
    """The last action up to the end of `day`; None if the day has not ended, or there was none."""
    if day >= view.day:
        return None
    by_then = sa.select(DATED.c.seq, DATED.c.club_day).where(DATED.c.club_day <= day.isoformat())
    latest = by_then.order_by(DATED.c.club_day.desc(), DATED.c.seq.desc())
    seq: int | None = view.connection.scalar(latest.limit(1))
    return seq


class Hindsight(View):
    """A look back to just after the action `seq`. With None, it sees the present."""

    def __init__(self, view: View, seq: int | None) -> None:
        super().__init__(view.connection, view.caller, view.now)
        self.head, self.day = view.head, view.day
        # One more than the head's, to take in an action that is in progress.
        self._seq = seq or view.head.seq + 1
        self._sealed = seq is not None
        self._people: dict[int, StoredRow] = {}
        # The moment that is looked back to.
        self.moment = view.now
        if seq:
            self.moment = self.rows(sa.select(time_of()).where(_action.c.seq == seq))[0].at

    def states(self, table: sa.Table, *wanted: sa.ColumnElement[bool]) -> dict[int, StoredRow]:
        return earlier.rows_after(self.connection, self._seq, table, *wanted)

    @cached_property
    def settings(self) -> Settings:
        return msgspec.json.decode(self.states(tables.setting)[1]["value"], type=Settings)

    @cached_property
    def zone(self) -> ZoneInfo:
        # Choosing the actions by kind spares reading every later floor event.
        later = sa.select(_action.c.seq).where(
            _action.c.seq > self._seq, _action.c.kind == ActionKind.TIME_ZONE
        )
        change = next(self._since(ZoneChanged, _floor.c.action.in_(later)), None)
        return ZoneInfo(change.was if change else self.head.zone)

    def people(self, ids: Iterable[int | None]) -> dict[int, StoredRow]:
        wanted = {one for one in ids if one}
        unread = sorted(wanted - self._people.keys())
        for at in range(0, len(unread), _IDS_AT_A_TIME):
            some = tables.person.c.id.in_(unread[at : at + _IDS_AT_A_TIME])
            self._people |= self.states(tables.person, some)
        return {one: self._people[one] for one in sorted(wanted) if one in self._people}

    def names(self, people: Iterable[int | None]) -> dict[int, str]:
        if not self._sealed:
            return super().names(people)
        found = self.people(people).values()
        return told_apart([(row["id"], row["name"], row["member_no"]) for row in found])

    @cached_property
    def _tables(self) -> dict[int, StoredRow]:
        return self.states(tables.room_table)

    def table_names(self) -> list[str]:
        """Those of the tables that were in use."""
        change = tables.change
        made = sa.exists().where(
            change.c.row_id == tables.room_table.c.id,
            change.c.table_name == tables.room_table.name,
            change.c.action <= self._seq,
        )
        return [
            row["name"] for row in self.states(tables.room_table, made).values() if row["active"]
        ]

    def table_name(self, table: int) -> str:
        name: str = self._tables[table]["name"]
        return name

    def table_of(self, event: FloorEvent[Any]) -> str:
        """The name of the table at which it happened, if any."""
        if not (self._sealed and event.sitting):
            return event.table
        state = self.row(_sitting, event.sitting)["state"]
        return self.table_name(self.sitting(rooms.decode_sitting(state)).table)

    def sitting(self, now: Sitting) -> Sitting:
        """With the table, the terms, the columns and the count of deals that it had."""
        if now.id not in self._changed:
            return now
        here = _floor.c.sitting == now.id
        had = next(self._since(PlayedOn, here), PlayedOn(now.table, now.deals))
        amended = floor_events(self, TermsAmended, here, _floor.c.action > self._seq)
        first_sat = {one.person: one.action for one in reversed(floor_events(self, Sat, here))}
        return replace(
            now,
            table=had.table,
            deals=had.deals,
            terms=amended[0].data.was if amended else now.terms,
            columns=tuple(one for one in now.columns if first_sat.get(one, 0) <= self._seq),
        )

    @cached_property
    def _changed(self) -> set[int]:
        """The sittings that had begun, and have changed since."""
        changed = sa.select(_sitting.c.id).where(
            _sitting.c.revision > self._seq, _sitting.c.opened_at <= self.moment
        )
        return set(self.connection.scalars(changed)) if self._sealed else set()

    def _since(self, payload: type[_Data], *wanted: sa.ColumnElement[bool]) -> Iterator[_Data]:
        """Undone or not, each says truly what went before it."""
        noted = sa.select(_floor.c.data).where(
            _floor.c.kind == payload.kind, _floor.c.action > self._seq, *wanted
        )
        found = self.rows(noted.order_by(_floor.c.action))
        return (msgspec.json.decode(data, type=payload) for (data,) in found)
