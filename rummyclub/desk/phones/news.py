"""Which pages an action has made out of date, and what a table is told of it."""

from dataclasses import dataclass

import sqlalchemy as sa

from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.lookups import Version, version
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.store import tables
from rummyclub.text.messages import Message, msg
from rummyclub.text.recalling import recalled

_action, _noted, _sitting = tables.action, tables.floor_event, tables.sitting
# Nearly all of an evening's actions are these, and each leaves its mark on the tables it touches.
_AT_A_TABLE = {ActionKind.DEAL, ActionKind.PROPOSAL, ActionKind.CALL, ActionKind.CALL_ANSWERED}
_MOST_FOLLOWED = 50

_since = sa.bindparam("seq", type_=sa.BigInteger)
_FROM = sa.select(*_action.c["kind", "hash"]).where(_action.c.seq >= _since).order_by(_action.c.seq)
_TOUCHED = sa.union(
    sa.select(_noted.c.sitting).where(_noted.c.action > _since),
    sa.select(_sitting.c.id).where(_sitting.c.status == "open", _sitting.c.revision > _since),
)
_written = (
    sa.select(tables.event.c.action)
    .join(tables.game)
    .where(tables.game.c.sitting == sa.bindparam("sitting"))
)
_LATEST = (
    sa.select(*_action.c["seq", "summary", "undoes"])
    .where(_action.c.seq.in_(_written) | _action.c.undoes.in_(_written))
    .order_by(_action.c.seq.desc())
    .limit(1)
)
_SUMMARY = sa.select(_action.c.summary).where(_action.c.seq == sa.bindparam("seq"))


@dataclass(frozen=True)
class Latest:
    action: int
    text: Message


def latest_on_sheet(view: View, sitting_id: int) -> Latest | None:
    """The last action that wrote a line at this table, or took one back."""
    last = view.connection.execute(_LATEST, {"sitting": sitting_id}).first()
    if last is None:
        return None
    if last.undoes is None:
        return Latest(last.seq, recalled(last.summary))
    undone = view.connection.scalar(_SUMMARY, {"seq": last.undoes})
    return Latest(
        last.seq, msg("The staff have taken this back: “{action}”", action=recalled(undone or ""))
    )


@dataclass(frozen=True)
class News:
    version: Version
    # The sittings that have changed. None if anything may have, the links included.
    sittings: frozenset[int] | None


@query()
def news_since(view: View, seen: Version | None) -> News:
    now = version(view)
    if now == seen:
        return News(now, frozenset())
    if seen is None or now.minute != seen.minute or not 0 < now.seq - seen.seq < _MOST_FOLLOWED:
        return News(now, None)
    (_, last_seen), *later = view.rows(_FROM, seq=seen.seq)
    if last_seen != seen.hash or any(kind not in _AT_A_TABLE for kind, _ in later):
        return News(now, None)
    return News(now, frozenset(sitting for (sitting,) in view.rows(_TOUCHED, seq=seen.seq)))
