"""A table's call for the staff, which stays on the Floor until someone has answered it."""

from enum import StrEnum
from typing import assert_never

import msgspec
import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import Payload
from rummyclub.desk.core.kinds import ActionKind, SittingStatus
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.errors import Refusal
from rummyclub.seating.attention import Notice, NoticeKind
from rummyclub.store import rooms, tables
from rummyclub.text.messages import Message, joined, msg, verbatim

MOST_UNANSWERED = 5

_noted, _sitting = tables.floor_event, tables.sitting


class Need(StrEnum):
    STAFF = "staff"
    CORRECTION = "correction"
    DISPUTE = "dispute"


class Called(Payload, frozen=True):
    kind = "called"
    need: Need
    # The number that the deal in question had, or 0.
    deal: int = 0
    remark: str = ""


class Answered(Payload, frozen=True):
    """It answers every earlier call from its table. Only the staff can answer a dispute."""

    kind = "answered"
    by_table: bool = False


_CALLS = (
    sa.select(*_noted.c["sitting", "kind", "data"])
    .where(
        _noted.c.sitting.in_(
            sa.select(_sitting.c.id).where(_sitting.c.status == SittingStatus.OPEN)
        )
    )
    .where((_noted.c.kind == Called.kind) | (_noted.c.kind == Answered.kind))
    .order_by(_noted.c.action)
)


def unanswered(view: View) -> dict[int, list[Called]]:
    """By sitting, the one that has waited longest first."""
    calls: dict[int, list[Called]] = {}
    for sitting, kind, data in view.rows(_CALLS):
        if kind == Answered.kind:
            disputes = [one for one in calls.get(sitting, ()) if one.need is Need.DISPUTE]
            if disputes and msgspec.json.decode(data, type=Answered).by_table:
                calls[sitting] = disputes
            else:
                calls.pop(sitting, None)
        else:
            calls.setdefault(sitting, []).append(msgspec.json.decode(data, type=Called))
    return calls


def may_answer(view: View, sitting_id: int) -> bool:
    """Whether the table has a call that this caller can take off the desk."""
    calls = unanswered(view).get(sitting_id, ())
    return any(call.need is not Need.DISPUTE or not view.caller.sitting for call in calls)


def call_notices(view: View) -> list[Notice]:
    room = view.room
    return [
        Notice(
            NoticeKind.CALL,
            joined(_in_words(room.name(room.sitting(sitting)), call) for call in calls),
            sitting,
        )
        for sitting, calls in unanswered(view).items()
    ]


def _in_words(table: str, call: Called) -> Message:
    match call.need:
        case Need.STAFF:
            what = msg("{table} calls for the staff.", table=table)
        case Need.CORRECTION if call.deal:
            what = msg("{table} asks for deal {deal} to be corrected.", table=table, deal=call.deal)
        case Need.CORRECTION:
            what = msg("{table} asks for a line to be corrected.", table=table)
        case Need.DISPUTE:
            what = msg("{table} has disputed deal {deal}.", table=table, deal=call.deal)
        case _:
            assert_never(call.need)
    return joined([what, verbatim(f"“{call.remark}”" if call.remark else "")])


@use_case(ActionKind.CALL, *ANY_STAFF, for_table=True, any_clock=True)
def call_staff(work: Work, sitting_id: int, deal: int | None = None, remark: str = "") -> None:
    """With a `deal`, it asks for a correction. Calling twice for one thing makes one notice."""
    table = work.room.name(work.room.sitting(sitting_id))
    need = Need.STAFF if deal is None else Need.CORRECTION
    call = Called(need, deal or 0, " ".join(remark.split()))
    earlier = unanswered(work).get(sitting_id, [])
    if call not in earlier:
        if len(earlier) >= MOST_UNANSWERED:
            raise Refusal(
                msg(
                    "The desk has this table's earlier calls, and {calls} is the limit. "
                    "Wait, or go to the desk.",
                    calls=MOST_UNANSWERED,
                )
            )
        _note(work, sitting_id, call)
    work.say(_in_words(table, call))


@use_case(ActionKind.CALL_ANSWERED, *ANY_STAFF, for_table=True, any_clock=True)
def answer_calls(work: Work, sitting_id: int) -> None:
    """The table itself may say that it needs nobody after all."""
    table = work.room.name(work.room.sitting(sitting_id))
    if may_answer(work, sitting_id):
        _note(work, sitting_id, Answered(by_table=bool(work.caller.sitting)))
    work.say(msg("{table} is no longer calling.", table=table))


def _note(work: Work, sitting_id: int, data: Payload) -> None:
    work.note(data, sitting=sitting_id)
    rooms.touch(work.write, sitting_id)  # So that whatever shows the room is refreshed.
