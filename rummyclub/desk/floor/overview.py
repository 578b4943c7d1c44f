"""Everything the Floor screen and the lobby board show, in one look."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.undo import last_floor_action
from rummyclub.rules.ruleset import RuleSet
from rummyclub.seating.attention import Notice, notices
from rummyclub.seating.room import Room
from rummyclub.store import tables

_PRESENT = (
    sa.select(*tables.visit.c["person", "host", "club_day"])
    .where(tables.visit.c.status == "open")
    .order_by(tables.visit.c.id)
)


@dataclass(frozen=True)
class Floor:
    """`idle` are in the room but neither seated nor waiting; `hosts` are by guest."""

    now: int
    room: Room
    settings: Settings
    games: Mapping[str, RuleSet]
    names: Mapping[int, str]
    idle: tuple[int, ...]
    hosts: Mapping[int, int]
    notices: tuple[Notice, ...]
    undo_seq: int
    undo_summary: str


@query()
def floor(view: View) -> Floor:
    room, visits, today = view.room, view.rows(_PRESENT), view.day.isoformat()
    busy = room.placed
    idle = tuple(v.person for v in visits if v.club_day == today and v.person not in busy)
    hosts = {visit.person: visit.host for visit in visits if visit.host}
    others = [s.handover_from for s in room.sittings]
    others += [seat.substitute for sitting in room.sittings for seat in sitting.seats]
    names = view.names([*busy, *idle, *hosts.values(), *others])
    games, last = view.settings.offered(), last_floor_action(view)
    return Floor(
        view.now,
        room,
        view.settings,
        games,
        names,
        idle,
        hosts,
        tuple(notices(room, names, games, view.now)),
        last.seq if last else 0,
        last.summary if last else "",
    )
