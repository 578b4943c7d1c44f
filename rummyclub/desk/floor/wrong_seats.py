"""Moving someone who was seated at the wrong table. That is a slip, not a table change (x.6)."""

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF
from rummyclub.desk.core.floor_log import (
    KittyCount,
    Overridden,
    PlayerExchanged,
    Substituted,
    floor_events,
    in_force,
)
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.floor.names import floor_name
from rummyclub.desk.play import sheets
from rummyclub.money import accounts
from rummyclub.scoring.entries import VOID, is_out
from rummyclub.seating import arrivals, mistaken
from rummyclub.seating.room import Sitting
from rummyclub.store import tables
from rummyclub.text.messages import msg

_floor, _transfer = tables.floor_event, tables.transfer


@query(*ANY_STAFF)
def has_not_begun(view: View, sitting: Sitting, person: int) -> bool:
    """They have played no deal here, have no money here, and did not come from play elsewhere."""
    stint = sitting.seat(person).stint
    if sitting.in_game or (stint.deals and (stint.earlier or sitting.terms.own_score)):
        return False
    holds_kitty = person in (sitting.master, sitting.handover_from)
    if holds_kitty and view.balance(accounts.kitty(sitting.id)):
        return False
    if view.balance(accounts.play(sitting.id, person)):
        return False
    return not any(
        row.points[person] or not is_out(line.event.entries.get(person, "OUT"))
        for sheet in sheets.sitting_sheets(view, sitting.id).sheets
        for line, row in zip(sheet.lines, sheet.standing.rows, strict=True)
        if VOID.text not in line.event.notes
    )


def reseat(
    work: Work, person: int, target: Sitting, votes: int | None, *, drop_column: bool
) -> None:
    """Whatever would bar anyone from the right table, such as its queue, still holds."""
    room, sitting = work.room, work.room.seated(person)
    with work.overridable(target.id, person):
        arrivals.check_joining(room, target, (person,), votes)
    keeps_column = (
        not drop_column or len(sitting.seats) == 1 or _is_on_record(work, sitting, person)
    )
    work.say(
        msg(
            "{name} had not played at {table}, and is now seated at {target}.",
            name=floor_name(work, person),
            table=room.name(sitting),
            target=room.name(target),
        )
    )
    work.save_room(mistaken.reseated(room, person, target, work.now, keeps_column=keeps_column))
    if not keeps_column:
        work.note(PlayerExchanged(wrong=person), sitting=sitting.id)


def _is_on_record(view: View, sitting: Sitting, person: int) -> bool:
    """Something at this table names them, and would be left without a name if their column went."""
    here, own = _floor.c.sitting == sitting.id, accounts.play(sitting.id, person).key
    theirs = (
        (_transfer.c.person == person) | (_transfer.c.source == own) | (_transfer.c.target == own)
    )
    posted = sa.select(_transfer.c.action).where(
        _transfer.c.sitting == sitting.id, theirs, in_force(_transfer.c.action)
    )
    named = [one.person for one in floor_events(view, Overridden, here)]
    named += [one.person for one in floor_events(view, Substituted, here)]
    for count in floor_events(view, KittyCount, here):
        named += [count.person, count.data.incoming or 0]
    for sheet in sheets.sitting_sheets(view, sitting.id).sheets:
        # Undoing a correction would write its old entries again.
        named += [one for line in sheet.lines for old in line.was for one in old.entries]
    return person in named or bool(view.rows(posted.limit(1)))
