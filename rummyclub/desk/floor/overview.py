"""Everything the Floor screen and the lobby board show, in one look."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core.kinds import VisitStatus
from rummyclub.desk.core.seat_guard import suspensions
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.floor.calls import call_notices
from rummyclub.rules.ruleset import RuleSet
from rummyclub.seating.attention import Notice, notices, suspended
from rummyclub.seating.room import Room
from rummyclub.store import tables

_PRESENT = (
    sa.select(*tables.visit.c["person", "host", "club_day"])
    .where(tables.visit.c.status == VisitStatus.OPEN)
    .order_by(tables.visit.c.id)
)


@dataclass(frozen=True)
class Floor:
    now: int
    room: Room
    settings: Settings
    # Those offered, with the house values in force.
    games: Mapping[str, RuleSet]
    # With the member number, for anyone who has a namesake in the club.
    names: Mapping[int, str]
    # In the room, but neither seated nor waiting.
    idle: tuple[int, ...]
    # By guest.
    hosts: Mapping[int, int]
    notices: tuple[Notice, ...]


@query()
def floor(view: View) -> Floor:
    room, visits, today = view.room, view.rows(_PRESENT), view.day.isoformat()
    busy = room.placed
    idle = tuple(v.person for v in visits if v.club_day == today and v.person not in busy)
    hosts = {visit.person: visit.host for visit in visits if visit.host}
    others = [s.handover_from for s in room.sittings]
    others += [seat.substitute for sitting in room.sittings for seat in sitting.seats]
    names = names_in_club(view, filter(None, [*busy, *idle, *hosts.values(), *others]))
    games = view.settings.offered()
    return Floor(
        now=view.now,
        room=room,
        settings=view.settings,
        games=games,
        names=names,
        idle=idle,
        hosts=hosts,
        notices=(
            *call_notices(view),
            *suspended(room, names, suspensions(view)),
            *notices(room, names, games, view.now),
        ),
    )
