"""Taking back the last floor action, by adding its inverse."""

import json
from typing import NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing import receipts
from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT
from rummyclub.desk.core.kinds import ActionKind, SittingStatus, VisitStatus
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import cases
from rummyclub.desk.floor.door import check_may_play
from rummyclub.desk.play import committee_rights
from rummyclub.errors import Refusal
from rummyclub.money.accounts import Account, Transfer, TransferKind
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.messages import Message, msg, verbatim

_LAST = sa.select(*tables.action.c["seq", "summary", "actor"], day_of()).join(
    tables.undo, tables.undo.c.action == tables.action.c.seq
)


class FloorAction(NamedTuple):
    seq: int
    summary: Message
    actor: str


@query()
def last_floor_action(view: View) -> FloorAction | None:
    """None if the open day has none that can be undone."""
    found = view.rows(_LAST)
    if not found or found[0].club_day != view.day.isoformat():
        return None
    return FloorAction(found[0].seq, verbatim(found[0].summary), found[0].actor)


@use_case(ActionKind.UNDO, *ANY_STAFF)
def undo(work: Work, seq: int) -> None:
    """`seq` is the action the user was shown, in case another desk has acted since."""
    last = last_floor_action(work)
    if last is None or last.seq != seq:
        raise Refusal(msg("That is no longer the last floor action, so it cannot be undone."))
    if last.actor != work.caller.name:
        work.caller.require(ATTENDANT)
    committee_rights.check_undo(work, seq, last.actor)
    work.undoes = seq
    placed = work.room.placed
    work.reread_room()
    for name, row_id, before, after in json.loads(work.row(tables.undo, 1)["rows"]):
        table = tables.metadata.tables[name]
        if work.row(table, row_id) != after:
            raise Refusal(
                msg("Something later has touched that table or player, so undo is too late.")
            )
        if before:
            work.write.update(table, row_id, **{k: v for k, v in before.items() if v != after[k]})
        elif "status" in after:
            undone = VisitStatus.UNDONE if table is tables.visit else SittingStatus.UNDONE
            work.write.update(table, row_id, status=undone)
    _check_restored(work, placed)
    _reverse_money(work, seq)
    opened = sa.select(tables.case_file.c.id).where(tables.case_file.c.action == seq)
    for (case_id,) in work.rows(opened):
        cases.check_open(work, case_id)
        cases.add_step(
            work, case_id, cases.Decision(cases.StepKind.WITHDRAWN, msg("The action was undone."))
        )
    forget(work)
    work.sentences = [msg("Undone: {summary}", summary=last.summary)]
    work.save_room(work.room)


def forget(work: Work) -> None:
    """Put the last floor action beyond undo."""
    work.write.update(tables.undo, 1, action=0)


def _check_restored(work: Work, placed: set[int]) -> None:
    """The office may since have put a table away, or barred someone who is now coming back."""
    for sitting in work.room.sittings:
        work.room.table(sitting.table)
    for person in work.room.placed - placed:
        check_may_play(work, person)


def _reverse_money(work: Work, seq: int) -> None:
    transfer, receipt = tables.transfer, tables.receipt
    # A payment is taken back by voiding its receipt, which keeps the numbers unbroken.
    posted = sa.select(transfer).where(
        transfer.c.action == seq, transfer.c.kind != TransferKind.PAYMENT
    )
    for old in work.rows(posted):
        inverse = Transfer(
            source=Account.from_key(old.target),
            target=Account.from_key(old.source),
            paise=old.paise,
            kind=TransferKind(old.kind),
            clause=old.clause,
            person=old.person or 0,
            note=msg("Undone"),
            ref=seq,
        )
        work.write.post([inverse], old.sitting)
    for (receipt_id,) in work.rows(sa.select(receipt.c.id).where(receipt.c.action == seq)):
        receipts.cancel(work, receipt_id)
