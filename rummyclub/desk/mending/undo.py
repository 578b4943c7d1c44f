"""Taking back any of the open day's actions, by adding its inverse.

The mutable rows go back to what they held, less whatever has happened to them since. Transfers are
reversed, and receipts are answered by receipts. Whoever reads lines, floor events or cases leaves
out those of an undone action.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from rummyclub.desk.billing.struck_out import transfer_of
from rummyclub.desk.core.callers import ANY_STAFF, Role
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import cases
from rummyclub.desk.mending import reissues, restored_rows
from rummyclub.desk.mending.obstacles import Later
from rummyclub.desk.mending.recent import Recent, recent_action
from rummyclub.desk.play import committee_rights
from rummyclub.errors import Refusal
from rummyclub.money.accounts import RECEIPTED, Account, AccountKind, Transfer, TransferKind
from rummyclub.rules.procedure import Decision, StepKind
from rummyclub.store import tables, traces
from rummyclub.store.traces import Touched, Trace
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

# For so long, a slip of one's own needs no reason.
FRESH_SECONDS = 30 * 60


class Blocked(Refusal):
    """The later action `by` depends on the one that was to be undone."""

    def __init__(self, action: Recent, by: Recent) -> None:
        super().__init__(
            msg(
                "A later action depends on that one, and must be undone first: “{later}” {advice}",
                later=by.summary,
                advice=action.otherwise,
            )
        )
        self.by = by


@use_case(ActionKind.UNDO, *ANY_STAFF)
def undo(work: Work, seq: int) -> None:
    action, trace = _undoable(work, seq)
    committee_rights.check_undo(work, seq, action.actor)
    _restore_rows(work, action, trace.rows)
    _restore_lines(work, seq)
    _reverse_money(work, seq)
    opened = sa.select(tables.case_file.c.id).where(tables.case_file.c.action == seq)
    withdrawn = Decision(StepKind.WITHDRAWN, msg("The action was undone."))
    for (case_id,) in work.rows(opened):
        cases.add_step(work, case_id, withdrawn)
    if _needs_reason(work, action):
        work.need_reason(msg("Give the reason for undoing this."))
    work.undoes = seq
    work.write.tables.add(tables.undo.name)
    traces.forget(work.connection, seq)
    work.lead_with(msg("Undone: {summary}", summary=action.summary))
    work.save_room(work.room)


def _needs_reason(view: View, action: Recent) -> bool:
    return action.actor != view.caller.name or view.now - action.at > FRESH_SECONDS


class Chain(NamedTuple):
    # In the order in which they can be undone, which is the latest first.
    actions: tuple[Recent, ...]
    needs_reason: bool

    @property
    def seqs(self) -> list[int]:
        return [action.seq for action in self.actions]


def with_dependants(desk: Desk, seq: int) -> Chain:
    """This action and all that must be undone with it. It refuses if any of them cannot be.

    Some obstacles show only once others have gone, so the whole undoing is rehearsed.
    """
    wanted = [seq]
    while True:
        chain = desk.ask(_with_known_dependants, *wanted)
        try:
            desk.because(msg("Undone")).do_each(undo, chain.seqs, keep=False)
        except Blocked as blocked:
            wanted.append(blocked.by.seq)
        else:
            return chain


@query(*ANY_STAFF)
def _with_known_dependants(view: View, *seqs: int) -> Chain:
    found: dict[int, Recent] = {}
    waiting = set(seqs)
    while waiting:
        seq = waiting.pop()
        found[seq], trace = _undoable(view, seq)
        waiting |= Later(view, seq).depending(found[seq].kind, trace.rows) - set(found)
    actions = tuple(found[seq] for seq in sorted(found, reverse=True))
    return Chain(actions, any(_needs_reason(view, action) for action in actions))


def _undoable(view: View, seq: int) -> tuple[Recent, Trace]:
    action, trace = recent_action(view, seq), traces.trace_of(view.connection, seq)
    if action.undone:
        raise Refusal(msg("That has already been undone."))
    if trace is None or action.day != view.day:
        raise Refusal(msg("That can no longer be undone. {advice}", advice=action.otherwise))
    view.caller.require(*map(Role, trace.roles))
    return action, trace


def _restore_rows(work: Work, action: Recent, rows: Sequence[Touched]) -> None:
    later = Later(work, action.seq)
    if blockers := later.depending(action.kind, rows):
        raise Blocked(action, recent_action(work, max(blockers)))
    room = work.room
    if entangled := restored_rows.put_back(work, rows):
        if blocker := later.touching(entangled):
            raise Blocked(action, recent_action(work, blocker))
        raise Refusal(msg("That can no longer be undone. {advice}", advice=action.otherwise))
    work.reread_room()
    restored_rows.check_room(work, room, rows)


def _restore_lines(work: Work, seq: int) -> None:
    """An event can be superseded only once, so the old words are written again after the new."""
    event, entry = tables.event, tables.entry
    corrections = sa.select(event).where(event.c.action == seq, event.c.supersedes.is_not(None))
    for new in work.rows(corrections.order_by(event.c.id)):
        old, latest = work.row(event, new.supersedes), new.id
        # It may itself have been corrected, and that correction undone.
        while after := work.connection.scalar(
            sa.select(event.c.id).where(event.c.supersedes == latest)
        ):
            latest = after
        again = work.write.add_one(
            event,
            game=old["game"],
            kind=old["kind"],
            notes=old["notes"],
            supersedes=latest,
            precedes=None,
        )
        cells: list[Any] = work.rows(sa.select(entry).where(entry.c.event == old["id"]))
        copies = [
            {str(k): v for k, v in cell._mapping.items()} | {"event": again} for cell in cells
        ]
        work.write.add(entry, *copies)


def _reverse_money(work: Work, seq: int) -> None:
    transfer = tables.transfer
    posted = work.rows(
        sa.select(transfer).where(transfer.c.action == seq).order_by(transfer.c.line)
    )
    ends = {Account.from_key(key) for old in posted for key in (old.source, old.target)}
    tills = {
        end: work.balance(end) for end in ends if end.kind in (AccountKind.CASH, AccountKind.KITTY)
    }
    plain = (old for old in posted if old.kind not in (*RECEIPTED, TransferKind.TAX))
    for sitting, together in groupby(plain, lambda old: old.sitting):
        work.write.post([_inverse(old) for old in together], sitting)
    reissues.reverse_receipts(work, seq)
    for till, before in tills.items():
        # An account that holds real money runs below zero by what it holds.
        if (short := work.balance(till)) > max(before, 0):
            raise Refusal(
                msg(
                    "That money has since been paid out, so undoing it would leave {amount} less "
                    "than nothing. Undo the later payment first.",
                    amount=rupees(short),
                )
            )


def _inverse(old: sa.Row[Any]) -> Transfer:
    return transfer_of(old).reversed()._replace(note=msg("Undone"), ref=old.action)
