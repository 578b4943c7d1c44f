"""Putting the mutable rows back for an undo, and checking the room that results."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.core.kinds import SittingStatus, VisitStatus
from rummyclub.desk.core.seat_guard import check_may_play
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.seating.reverting import Entangled, reverted_queue, reverted_sitting
from rummyclub.seating.room import Room
from rummyclub.store import rooms, tables
from rummyclub.store.traces import Touched
from rummyclub.store.writer import StoredRow, fetch_all, to_json
from rummyclub.text.messages import msg

# A sitting's row repeats these from elsewhere.
_DERIVED = ("revision", "deals", "state")
# Putting a wrong clock right changes these, which does not stand in the way of an undo.
_MAY_MOVE = ("club_day", "came_at")


def put_back(work: Work, rows: Sequence[Touched]) -> Touched | None:
    """Stops at, and gives, any row that has since been changed in a way that cannot be kept."""
    for name, run in groupby(rows, lambda row: row.table):
        table, touched = tables.metadata.tables[name], list(run)
        stored = fetch_all(work.connection, table, [row.id for row in touched])
        restored = {}
        for row in touched:
            try:
                restored[row.id] = _former(work, table, row, stored[row.id])
            except Entangled:
                return row
        for columns, alike in groupby(restored.items(), lambda one: list(one[1])):
            if columns:
                work.write.update_all(table, dict(alike))
    return None


def _former(work: Work, table: sa.Table, row: Touched, now: StoredRow) -> StoredRow:
    if row.before is None:
        values = _struck_out(row, now)
    else:
        changed = [name for name, was in row.before.items() if was != row.after[name]]
        values = {name: row.before[name] for name in changed if name not in _DERIVED}
        if any(now[name] != row.after[name] for name in values):
            raise Entangled
        if "state" in changed:
            values |= _reverted_state(
                table, [row.before["state"], row.after["state"], now["state"]]
            )
    if table is tables.sitting:
        values["revision"] = work.seq
    return values


def _reverted_state(table: sa.Table, states: Sequence[str]) -> StoredRow:
    if table is tables.queue:
        return {"state": to_json(reverted_queue(*map(rooms.decode_queue, states)))}
    sitting = reverted_sitting(*map(rooms.decode_sitting, states))
    return {"state": to_json(sitting), "deals": sitting.deals}


def _struck_out(row: Touched, now: StoredRow) -> dict[str, Any]:
    """No row is deleted, since the audit trail refers to it."""
    if row.table == tables.sitting.name:
        return {"status": SittingStatus.UNDONE}
    if any(now[name] != value for name, value in row.after.items() if name not in _MAY_MOVE):
        raise Entangled
    if row.table == tables.visit.name:
        return {"status": VisitStatus.UNDONE}
    if row.table == tables.person.name:
        # A record merged into itself is in no list, and its number is free again.
        return {"merged_into": row.id, "active": 0, "guest": 1, "member_no": None, "number_key": ""}
    return {"active": 0}


def check_room(work: Work, former: Room, rows: Sequence[Touched]) -> None:
    """A table or a player that comes back may meanwhile have been taken for something else."""
    room = work.room
    for table_id, uses in Counter(sitting.table for sitting in room.sittings).items():
        name = room.table(table_id).name
        if uses > 1:
            raise Refusal(msg("{table} has been opened again since. Undo that first.", table=name))
    seated = [(sitting.id, person) for sitting in room.sittings for person in sitting.people]
    for person, places in Counter([*(person for _, person in seated), *room.waiting]).items():
        if places > 1:
            raise Refusal(
                msg(
                    "{name} has been seated or queued again since. Undo that first.",
                    name=work.name(person),
                )
            )
    for person in room.placed - former.placed:
        check_may_play(work, person)
    visit = tables.visit
    visitors = {work.row(visit, row.id)["person"] for row in rows if row.table == visit.name}
    for person in visitors | (room.placed - former.placed):
        present = sa.select(visit.c.id).where(
            visit.c.person == person, visit.c.status == VisitStatus.OPEN
        )
        count, name = len(work.rows(present)), work.name(person)
        if count > 1:
            raise Refusal(msg("{name} has been admitted again since. Undo that first.", name=name))
        if not count and person in former.placed & room.placed:
            raise Refusal(
                msg(
                    "{name} has since been seated or queued. Cancel the admission on the Floor.",
                    name=name,
                )
            )
        if not count and person in room.placed:
            raise Refusal(msg("{name} has checked out since. Undo that first.", name=name))
