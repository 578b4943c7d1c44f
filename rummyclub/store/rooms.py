"""The room, and the rule values of its sittings, to and from their rows."""

from dataclasses import asdict
from datetime import tzinfo
from functools import lru_cache
from hashlib import sha256

import msgspec
import sqlalchemy as sa

from rummyclub.rules.ruleset import RuleSet
from rummyclub.seating.room import Room, Sitting, Table, Waiting
from rummyclub.store import tables
from rummyclub.store.writer import Writer, to_json

_TABLES = (
    sa.select(*tables.room_table.c["id", "name", "reserved_for"])
    .where(tables.room_table.c.active == 1)
    .order_by(tables.room_table.c.id)
)
_SITTINGS = (
    sa.select(tables.sitting.c.state)
    .where(tables.sitting.c.status == "open")
    .order_by(tables.sitting.c.room_table)
)
_QUEUE = sa.select(tables.queue.c.state)
_RULES = sa.select(tables.ruleset.c.rules).where(tables.ruleset.c.digest == sa.bindparam("digest"))

decode_sitting = msgspec.json.Decoder(Sitting).decode
decode_queue = msgspec.json.Decoder(tuple[Waiting, ...]).decode


@lru_cache(maxsize=64)
def _decode_rules(text: str) -> RuleSet:
    """Releases up to 1.1.0 kept a points game's brokerage with its sitting, but never took it."""
    return msgspec.convert({"brokerage_on_points": False} | msgspec.json.decode(text), RuleSet)


def load_room(connection: sa.Connection, zone: tzinfo) -> Room:
    return Room(
        tuple(Table(*row) for row in connection.execute(_TABLES)),
        tuple(map(decode_sitting, connection.scalars(_SITTINGS))),
        decode_queue(connection.execute(_QUEUE).scalar_one()),
        zone,
    )


def save_room(writer: Writer, old: Room, new: Room, now: int, day: str, parent: int | None) -> None:
    """Write what differs. A sitting that has appeared is a child of `parent`."""
    for table in set(new.tables) - set(old.tables):
        writer.update(tables.room_table, table.id, reserved_for=table.reserved_for)
    if new.queue != old.queue:
        writer.update(tables.queue, 1, state=to_json(new.queue))
    before = {sitting.id: sitting for sitting in old.sittings}
    for sitting in new.sittings:
        if sitting.id not in before:
            writer.create(
                tables.sitting,
                id=sitting.id,
                room_table=sitting.table,
                ruleset=sitting.terms.digest,
                game=sitting.terms.game,
                stake=sitting.terms.stake,
                parent=parent,
                club_day=day,
                opened_at=now,
                deals=0,
                status="open",
                revision=writer.seq,
                state=to_json(sitting),
            )
        elif (was := before.pop(sitting.id)) != sitting:
            moved = {} if was.table == sitting.table else {"room_table": sitting.table}
            touch(writer, sitting.id, deals=sitting.deals, state=to_json(sitting), **moved)
    for sitting_id in before:
        touch(writer, sitting_id, status="closed", closed_at=now)


def touch(writer: Writer, sitting_id: int, **values: object) -> None:
    """A sitting's revision is the last action that changed its seats, sheet or money."""
    writer.update(tables.sitting, sitting_id, revision=writer.seq, **values)


def keep_rules(connection: sa.Connection, writer: Writer, rules: RuleSet) -> str:
    """Store these values once, and return the digest by which a sitting names them."""
    # A rule set read from older settings would otherwise be written without the newer values.
    text = to_json(asdict(rules))
    digest = sha256(text.encode()).hexdigest()[:16]
    if connection.scalar(_RULES, {"digest": digest}) is None:
        writer.add(tables.ruleset, {"digest": digest, "rules": text})
    return digest


def load_kept_rules(connection: sa.Connection, digest: str) -> RuleSet:
    return _decode_rules(connection.execute(_RULES, {"digest": digest}).scalar_one())
