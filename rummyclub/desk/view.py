"""One consistent look at the club. A query is a function that takes a `View` first."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from rummyclub.desk.roles import Actor
from rummyclub.desk.settings import Settings
from rummyclub.errors import Refusal
from rummyclub.money.accounts import Account
from rummyclub.seating.room import Room
from rummyclub.seating.splits import lapse_queue
from rummyclub.store import rooms, tables
from rummyclub.store.writer import Row, fetch

_HEAD = sa.select(*tables.head.c["seq", "hash", "at", "club_day"])
_LOCK_HEAD = _HEAD.with_for_update()
_SETTINGS = sa.select(tables.setting.c.value).where(tables.setting.c.id == 1)
_NAMES = sa.select(*tables.person.c["id", "name", "member_no"]).where(
    tables.person.c.id.in_(sa.bindparam("ids", expanding=True))
)
_BALANCE = sa.select(tables.account.c.balance).where(tables.account.c.key == sa.bindparam("key"))
_decode_settings = msgspec.json.Decoder(Settings).decode


class Head(NamedTuple):
    """The latest action, and the earliest day that is still open."""

    seq: int
    hash: str
    at: int
    club_day: str


def read_head(connection: sa.Connection, *, lock: bool = False) -> Head:
    return Head(*connection.execute(_LOCK_HEAD if lock else _HEAD).one())


class View:
    def __init__(self, connection: sa.Connection, actor: Actor, now: int) -> None:
        self.connection = connection
        self.actor = actor
        self.now = now

    @cached_property
    def head(self) -> Head:
        return read_head(self.connection)

    @cached_property
    def settings(self) -> Settings:
        return _decode_settings(self.connection.execute(_SETTINGS).scalar_one())

    @cached_property
    def day(self) -> date:
        """The open club day. It ends at day close, or else at the hour in the settings."""
        by_clock = self.settings.day_of(self.now)
        return max(by_clock, date.fromisoformat(self.head.club_day or by_clock.isoformat()))

    @cached_property
    def stored_room(self) -> Room:
        return rooms.load_room(self.connection)

    @cached_property
    def room(self) -> Room:
        """Nobody waits overnight, even if the day was never closed."""
        room = self.stored_room
        if not room.queue:
            return room
        return lapse_queue(room, self.settings.start_of(self.settings.day_of(self.now)))

    def rows(self, statement: sa.Executable, **values: Any) -> list[Any]:
        return list(self.connection.execute(statement, values).all())

    def row(self, table: sa.Table, row_id: int) -> Row:
        found = fetch(self.connection, table, row_id)
        if found is None:
            raise Refusal(f"There is no {table.name.replace('_', ' ')} numbered {row_id}.")
        return found

    def names(self, people: Iterable[int | None]) -> dict[int, str]:
        """Those among `people` who share a name are told apart by their member numbers."""
        found = self.rows(_NAMES, ids=[person for person in set(people) if person])
        uses = Counter(name for _, name, _ in found)
        return {
            person: name if uses[name] == 1 else f"{name} ({number or f'guest {person}'})"
            for person, name, number in found
        }

    def name(self, person: int) -> str:
        """With the member number, if a namesake is on an open sheet or waiting."""
        near = (one for sitting in self.room.sittings for one in sitting.columns)
        names = self.names((person, *near, *self.room.waiting))
        if person not in names:
            raise Refusal(f"There is no person numbered {person}.")
        return names[person]

    def balance(self, account: Account) -> int:
        return self.connection.scalar(_BALANCE, {"key": account.key}) or 0
