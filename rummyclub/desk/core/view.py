"""One consistent look at the club. A query is a function that takes a `View` first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.calendar import Calendar
from rummyclub.desk.core.callers import Caller
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import Refusal
from rummyclub.money.accounts import Account
from rummyclub.seating.room import Room
from rummyclub.seating.splits import lapse_queue
from rummyclub.store import rooms, tables
from rummyclub.store.writer import StoredRow, fetch
from rummyclub.text.mentions import with_names
from rummyclub.text.messages import msg
from rummyclub.text.spelling import name_key

# Every column, since a restore also reads the head of a club that has not been upgraded.
_HEAD = sa.select(sa.text("*")).select_from(tables.head)
_LOCK_HEAD = _HEAD.with_for_update()
_SETTINGS = sa.select(tables.setting.c.value).where(tables.setting.c.id == 1)
_NAMES = sa.select(*tables.person.c["id", "name", "member_no"]).where(
    tables.person.c.id.in_(sa.bindparam("ids", expanding=True))
)
_BALANCE = sa.select(tables.account.c.balance).where(tables.account.c.key == sa.bindparam("key"))
decode_settings = msgspec.json.Decoder(Settings).decode
# For the tables whose rows a user may ask for by number.
_ROW_NAMES = {
    tables.person: msg("person"),
    tables.staff: msg("staff"),
    tables.visit: msg("visit"),
    tables.sitting: msg("sitting"),
    tables.receipt: msg("receipt"),
    tables.case_file: msg("case file"),
    tables.room_table: msg("room table"),
}


class Head(NamedTuple):
    """How far the records have come."""

    # The latest action's number and hash.
    seq: int
    hash: str
    # The latest time that was trusted.
    at: int
    # The open day, and the name of the club's time zone.
    club_day: str
    zone: str = ""


def read_head(connection: sa.Connection, *, lock: bool = False) -> Head:
    row: Sequence[Any] = connection.execute(_LOCK_HEAD if lock else _HEAD).one()
    return Head(*row[1:])


class View:
    def __init__(self, connection: sa.Connection, caller: Caller, now: int) -> None:
        self.connection = connection
        self.caller = caller
        self.now = now

    @cached_property
    def head(self) -> Head:
        return read_head(self.connection)

    @cached_property
    def settings(self) -> Settings:
        return decode_settings(self.connection.execute(_SETTINGS).scalar_one())

    @cached_property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.head.zone)

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.zone, self.settings.day_ends_at)

    @property
    def today(self) -> date:
        """The club day by the clock alone, whether or not it has been closed."""
        return self.calendar.day_of(self.now)

    @cached_property
    def day(self) -> date:
        """The open club day. It ends at day close, or else at the hour in the settings."""
        return max(self.today, date.fromisoformat(self.head.club_day or self.today.isoformat()))

    @cached_property
    def stored_room(self) -> Room:
        return rooms.load_room(self.connection, self.zone)

    @cached_property
    def room(self) -> Room:
        """Nobody waits overnight, even if the day was never closed."""
        room = self.stored_room
        if not room.queue:
            return room
        return lapse_queue(room, self.calendar.start_of(self.today))

    def rows(self, statement: sa.Executable, **values: Any) -> list[Any]:
        return list(self.connection.execute(statement, values).all())

    def row(self, table: sa.Table, row_id: int) -> StoredRow:
        found = fetch(self.connection, table, row_id)
        if found is None:
            raise Refusal(
                msg(
                    "There is no {thing} numbered {number}.",
                    thing=_ROW_NAMES.get(table, table.name),
                    number=row_id,
                )
            )
        return found

    def names(self, people: Iterable[int | None]) -> dict[int, str]:
        """Those among `people` whose names differ at most by case, dots or spacing get numbers."""
        found = self.rows(_NAMES, ids=[person for person in set(people) if person])
        return told_apart(found)

    def name(self, person: int) -> str:
        """With the member number, if a namesake is on an open sheet or waiting."""
        near = (one for sitting in self.room.sittings for one in sitting.columns)
        names = self.names((person, *near, *self.room.waiting))
        if person not in names:
            raise Refusal(msg("There is no person numbered {number}.", number=person))
        return names[person]

    @contextmanager
    def naming(self) -> Iterator[None]:
        """Give their names to the players whom a refusal from pure code mentions by number."""
        try:
            yield
        except Refusal as refusal:
            refusal.message = with_names(refusal.message, self.name)
            raise

    def balance(self, account: Account) -> int:
        return self.connection.scalar(_BALANCE, {"key": account.key}) or 0


def told_apart(people: Sequence[tuple[int, str, str | None]]) -> dict[int, str]:
    """Names by id, from each person's id, name and member number."""
    uses = Counter(name_key(name) for _, name, _ in people)
    return {
        person: name if uses[name_key(name)] == 1 else _numbered(name, number, person)
        for person, name, number in people
    }


def _numbered(name: str, member_no: str | None, person: int) -> str:
    if member_no:
        return f"{name} ({member_no})"
    return msg("{name} (guest {number})", name=name, number=person)
