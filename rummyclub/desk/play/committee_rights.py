"""What the committee has decided or written, only the committee changes (G30)."""

import json
from collections.abc import Iterable

import sqlalchemy as sa

from rummyclub.desk.core import staff_list
from rummyclub.desk.core.callers import COMMAND_LINE, COMMITTEE
from rummyclub.desk.core.floor_log import SheetAmended
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play.sheets import SheetLine, SittingSheets
from rummyclub.errors import BadInput, NotAllowed
from rummyclub.scoring.entries import DISPUTED, VOID, is_out, parse_entry
from rummyclub.scoring.game import Event
from rummyclub.store import tables

_action, _noted, _case = tables.action, tables.floor_event, tables.case_file
_AMENDED = "amended"


def note_amendment(work: Work, sitting_id: int) -> None:
    """Roles change, so whether this was the committee's work is kept with it."""
    work.note(SheetAmended(by_committee=COMMITTEE in work.caller.roles), sitting=sitting_id)


def check_line(view: View, line: SheetLine) -> None:
    if COMMITTEE not in view.caller.roles and _is_committees(view, line):
        waiting = DISPUTED.text in line.event.notes
        _refuse("is to decide this deal" if waiting else "has decided or written this deal")


def check_not_revived(view: View, record: SittingSheets, events: Iterable[Event]) -> None:
    """A deal that the committee made void or rewrote must not come back as another line."""
    if COMMITTEE in view.caller.roles:
        return
    added = [gist(event) for event in events]
    for line in (line for sheet in record.sheets for line in sheet.lines):
        replaced = [gist(old) for old in line.was if gist(old) != gist(line.event)]
        if any(old in added for old in replaced) and _is_committees(view, line):
            did = "made void" if VOID.text in line.event.notes else "rewritten"
            _refuse(f"has {did} a deal with these very entries")


def check_undo(view: View, seq: int, actor: str) -> None:
    """An action may be the committee's own, or one that it has since dealt with."""
    if COMMITTEE in view.caller.roles:
        return
    if any(one.name == actor and one.roles == {COMMITTEE} for one in staff_list.everyone(view)):
        _refuse("did this")
    transfer, step = tables.transfer, tables.case_step
    opened = sa.select(_case.c.id).where(_case.c.action == seq)
    charged = sa.select(transfer.c.person).where(transfer.c.action == seq).correlate(None)
    heard = sa.select(step.c.action).where(step.c.case_file.in_(opened))
    forgiven = sa.select(transfer.c.action).where(
        transfer.c.action > seq,
        transfer.c.kind.in_(("write-off", "refund", "void")),
        transfer.c.person.in_(charged),
    )
    if view.rows(sa.union(heard, forgiven)):
        _refuse("has since dealt with this")


def gist(event: Event) -> tuple[str, set[str], dict[int, str]]:
    """What a line says, however it was spelt, leaving aside a dispute and those sitting out."""
    cells = {person: _spelt(text) for person, text in event.entries.items() if not is_out(text)}
    return event.kind, set(event.notes) - {DISPUTED.text}, cells


def _spelt(text: str) -> str:
    try:
        return str(parse_entry(text))
    except BadInput:  # Cards, tiles and the other games' words.
        return " ".join(text.casefold().split())


def _is_committees(view: View, line: SheetLine) -> bool:
    if view.rows(sa.select(_case.c.id).where(_case.c.event == line.first_id).limit(1)):
        return True
    written = view.row(tables.event, line.id)["action"]
    marks = sa.select(_noted.c.data).where(_noted.c.action == written, _noted.c.kind == _AMENDED)
    for (data,) in view.rows(marks):
        return bool(json.loads(data)["by_committee"])
    # Release 1.0.0 kept no mark, so the writer's present role decides.
    amended = _action.c.kind.in_(("correction", "missed deal"))
    writer = view.connection.scalar(
        sa.select(_action.c.actor).where(_action.c.seq == written, amended)
    )
    members = {one.name for one in staff_list.everyone(view) if COMMITTEE in one.roles}
    return writer in (*members, COMMAND_LINE.name)


def _refuse(what: str) -> None:
    raise NotAllowed(f"the committee {what}, so only the committee can change it.", "G30")
