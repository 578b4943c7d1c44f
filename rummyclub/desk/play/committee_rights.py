"""What the committee has decided or written, only the committee changes (G30)."""

from collections.abc import Iterable

import sqlalchemy as sa

from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import COMMAND_LINE, COMMITTEE
from rummyclub.desk.core.floor_log import SheetAmended, floor_events, in_force, stands
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play.sheets import SheetLine, SittingSheets
from rummyclub.errors import BadInput, NotAllowed
from rummyclub.money.accounts import TransferKind
from rummyclub.scoring.entries import DISPUTED, VOID, is_out, parse_entry
from rummyclub.scoring.game import Event, EventKind
from rummyclub.store import tables
from rummyclub.text.messages import msg

_action, _noted, _case = tables.action, tables.floor_event, tables.case_file


def note_amendment(work: Work, sitting_id: int) -> None:
    """Roles change, so whether this was the committee's work is kept with it."""
    work.note(SheetAmended(by_committee=COMMITTEE in work.caller.roles), sitting=sitting_id)


def check_line(view: View, line: SheetLine) -> None:
    if COMMITTEE not in view.caller.roles and _is_committees(view, line):
        if DISPUTED.text in line.event.notes:
            raise NotAllowed(
                msg("the committee is to decide this deal, so only the committee can change it."),
                "G30",
            )
        raise NotAllowed(
            msg(
                "the committee has decided or written this deal, so only the committee can "
                "change it."
            ),
            "G30",
        )


def check_not_revived(view: View, scores: SittingSheets, events: Iterable[Event]) -> None:
    """A deal that the committee made void or rewrote must not come back as another line."""
    if COMMITTEE in view.caller.roles:
        return
    added = [gist(event) for event in events]
    for line in (line for sheet in scores.sheets for line in sheet.lines):
        replaced = [gist(old) for old in line.was if gist(old) != gist(line.event)]
        if any(old in added for old in replaced) and _is_committees(view, line):
            if VOID.text in line.event.notes:
                raise NotAllowed(
                    msg(
                        "the committee has made void a deal with these very entries, so only the "
                        "committee can change it."
                    ),
                    "G30",
                )
            raise NotAllowed(
                msg(
                    "the committee has rewritten a deal with these very entries, so only the "
                    "committee can change it."
                ),
                "G30",
            )


def check_undo(view: View, seq: int, actor: str) -> None:
    """An action may be the committee's own, or one that it has since dealt with."""
    if COMMITTEE in view.caller.roles:
        return
    only_committee = any(
        one.name == actor and one.roles == {COMMITTEE} for one in staff_list.everyone(view)
    )
    marks = floor_events(view, SheetAmended, _noted.c.action == seq)
    if only_committee or any(mark.data.by_committee for mark in marks):
        raise NotAllowed(msg("the committee did this, so only the committee can change it."), "G30")
    transfer, step = tables.transfer, tables.case_step
    balances = sa.select(transfer.c.line).filter_by(action=seq, kind=TransferKind.OPENING)
    if view.rows(balances.limit(1)):
        raise NotAllowed(msg("That import changed opening balances, which is for the committee."))
    opened = sa.select(_case.c.id).where(_case.c.action == seq)
    charged = sa.select(transfer.c.person).where(transfer.c.action == seq).correlate(None)
    heard = sa.select(step.c.action).where(step.c.case_file.in_(opened), in_force(step.c.action))
    forgiven = sa.select(transfer.c.action).where(
        transfer.c.action > seq,
        in_force(transfer.c.action),
        transfer.c.kind.in_((TransferKind.WRITE_OFF, TransferKind.REFUND)),
        transfer.c.person.in_(charged),
    )
    if view.rows(sa.union(heard, forgiven)):
        raise NotAllowed(
            msg("the committee has since dealt with this, so only the committee can change it."),
            "G30",
        )


def gist(event: Event) -> tuple[EventKind, set[str], dict[int, str]]:
    """What a line says, however it was spelt, leaving aside a dispute and those sitting out."""
    cells = {person: _spelt(text) for person, text in event.entries.items() if not is_out(text)}
    return event.kind, set(event.notes) - {DISPUTED.text}, cells


def _spelt(text: str) -> str:
    try:
        return str(parse_entry(text))
    except BadInput:  # Cards, tiles and the other games' words.
        return " ".join(text.casefold().split())


def _is_committees(view: View, line: SheetLine) -> bool:
    if view.rows(
        sa.select(_case.c.id).where(_case.c.event == line.first_id, stands(_case.c.action)).limit(1)
    ):
        return True
    if marks := floor_events(view, SheetAmended, _noted.c.action == line.action):
        return marks[0].data.by_committee
    # Release 1.0.0 kept no mark, so the writer's present role decides.
    amended = _action.c.kind.in_((ActionKind.CORRECTION, ActionKind.MISSED_DEAL))
    writer = view.connection.scalar(
        sa.select(_action.c.actor).where(_action.c.seq == line.action, amended)
    )
    members = {one.name for one in staff_list.everyone(view) if COMMITTEE in one.roles}
    return writer in (*members, COMMAND_LINE.name)
