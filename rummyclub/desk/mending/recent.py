"""The open day's actions, and how each can be put right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.confidence import SUMMARY, read_by
from rummyclub.desk.core.floor_log import stands
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.ways_back import WAYS_BACK, advice
from rummyclub.desk.play.sheets import SheetLine, sitting_sheets
from rummyclub.errors import Refusal
from rummyclub.store import days, tables
from rummyclub.text.messages import Message, msg, words
from rummyclub.text.recalling import recalled
from rummyclub.text.spelling import latin_digits

_action, _undo, _event, _game = tables.action, tables.undo, tables.event, tables.game
_LISTED = (
    sa.select(*_action.c["seq", "kind", "actor"], days.day_of(), days.time_of())
    .add_columns(_undo.c.roles, (~stands(_action.c.seq)).label("undone"), SUMMARY.label("summary"))
    .order_by(_action.c.seq.desc())
)
_ANY = _LISTED.select_from(_action.outerjoin(_undo, _undo.c.id == _action.c.seq))
_TRACED = (
    _LISTED.select_from(_undo.join(_action, _undo.c.id == _action.c.seq))
    .order_by(None)
    .order_by(_undo.c.id.desc())
)
_LAST_OWN = _TRACED.where(
    _action.c.actor == sa.bindparam("actor"), _action.c.desk == sa.bindparam("desk")
).limit(1)
_OWN_BILLING = _ANY.where(
    _action.c.actor == sa.bindparam("actor"),
    _action.c.desk == sa.bindparam("desk"),
    _action.c.kind.in_((ActionKind.BILLS, ActionKind.BILLS_CANCELLED)),
).limit(1)
_OWN_BILLING_SINCE = _OWN_BILLING.where(_action.c.seq > sa.bindparam("since"))
_UNLISTED = (ActionKind.SIGN_IN, ActionKind.UNDO, ActionKind.PROPOSAL, ActionKind.PICTURE)


@dataclass(frozen=True)
class Recent:
    seq: int
    kind: ActionKind
    day: date
    at: int
    actor: str
    summary: Message
    undone: bool
    # It is of a kind that undo takes back, and its day is still open.
    undoable: bool

    @property
    def listed(self) -> Message:
        return msg("UNDONE: {action}", action=self.summary) if self.undone else self.summary

    @property
    def otherwise(self) -> Message:
        """What to do where undo will not serve."""
        return advice(WAYS_BACK[self.kind])


def _found(view: View, listed: sa.Select[*tuple[Any, ...]], **values: object) -> list[Recent]:
    return [
        Recent(
            seq=row.seq,
            kind=ActionKind(row.kind),
            day=date.fromisoformat(row.club_day),
            at=row.at,
            actor=row.actor,
            summary=recalled(row.summary),
            undone=bool(row.undone),
            undoable=row.roles is not None and row.club_day == view.day.isoformat(),
        )
        for row in view.rows(listed, **read_by(view.caller), **values)
    ]


@query(*ANY_STAFF)
def recent_action(view: View, seq: int) -> Recent:
    found = _found(view, _ANY.where(_action.c.seq == seq))
    if not found:
        raise Refusal(msg("There is no action numbered {number}.", number=seq))
    return found[0]


@query(*ANY_STAFF)
def recent_actions(view: View) -> list[Recent]:
    """The latest first."""
    of_day = _action.c.seq.in_(days.actions_on(view.day))
    return _found(view, _ANY.where(of_day, _action.c.kind.not_in(_UNLISTED)))


def matching(actions: Sequence[Recent], typed: str) -> list[Recent]:
    """Those that hold every word. `deal 1` finds neither deal 12 nor another deal at Table 1."""
    parts = re.findall(
        r"(?:table|deal|game) \d+\b|\S+", " ".join(latin_digits(typed).casefold().split())
    )
    wanted = [re.escape(part) + (r"\b" if part[-1].isdigit() else "") for part in parts]
    texts = ((one, latin_digits(f"{one.actor} {words(one.listed)}").casefold()) for one in actions)
    return [one for one, text in texts if all(re.search(part, text) for part in wanted)]


@query(*ANY_STAFF)
def last_own_action(view: View, desk_name: str) -> Recent | None:
    """What Ctrl+Z takes back: the caller's latest at this desk that has not been undone.

    If they have issued or cancelled bills since, it is that action, though it is not `undoable`.
    Whoever presses Ctrl+Z then means the bills, and must not lose something earlier.
    """
    own = {"actor": view.caller.name, "desk": desk_name}
    last = next((one for one in _found(view, _LAST_OWN, **own) if one.undoable), None)
    if last:
        billing = _found(view, _OWN_BILLING_SINCE, since=last.seq, **own)
    else:
        today = _action.c.seq.in_(days.actions_on(view.day))
        billing = _found(view, _OWN_BILLING.where(today), **own)
    return next(iter(billing), last)


@query(*ANY_STAFF)
def last_on_sheet(view: View, sitting_id: int) -> Recent | None:
    """The latest action that wrote a line or began a game at one table."""
    games = sa.select(_game.c.action).where(_game.c.sitting == sitting_id)
    lines = sa.select(_event.c.action).join(_game).where(_game.c.sitting == sitting_id)
    found = _found(view, _TRACED.where(_undo.c.id.in_(sa.union(games, lines))).limit(1))
    return found[0] if found and found[0].undoable else None


@query(*ANY_STAFF)
def deal_of(view: View, seq: int) -> tuple[int, SheetLine] | None:
    """The sitting at which an action saved a deal, and that deal, to be typed again."""
    saved = (
        sa.select(_game.c.sitting)
        .select_from(_game.join(_event).join(_action, _event.c.action == _action.c.seq))
        .where(_action.c.seq == seq, _action.c.kind == ActionKind.DEAL)
    )
    sitting = view.connection.scalar(saved)
    if sitting is None:
        return None
    lines = (line for sheet in sitting_sheets(view, sitting).sheets for line in sheet.lines)
    return next(((sitting, line) for line in lines if line.action == seq), None)
