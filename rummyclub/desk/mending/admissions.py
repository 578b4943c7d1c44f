"""Cancelling the admission of someone who never came."""

import sqlalchemy as sa

from rummyclub.desk.billing.struck_out import posted_today
from rummyclub.desk.core.callers import ATTENDANT
from rummyclub.desk.core.floor_log import KittyCount, PlayerExchanged, Sat, floor_events
from rummyclub.desk.core.kinds import ActionKind, SittingStatus
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.mending import visits
from rummyclub.desk.mending.visits import Visit
from rummyclub.desk.play import posting, sheets
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import TransferKind
from rummyclub.scoring.entries import VOID, is_out
from rummyclub.scoring.game import difference
from rummyclub.seating import mistaken
from rummyclub.seating.seats import stand
from rummyclub.store import rooms, tables
from rummyclub.store.days import actions_on, time_of
from rummyclub.store.writer import to_json
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg

_floor, _transfer = tables.floor_event, tables.transfer
_WITH_THE_KITTY = (TransferKind.BOUGHT, TransferKind.RETURNED, TransferKind.SETTLED)


class HasPlayed(Refusal):
    """Somebody really sat in that seat, so the remedy is to exchange the players."""


@use_case(ActionKind.ADMISSION_CANCELLED, ATTENDANT)
def cancel_admission(work: Work, person: int) -> None:
    """Their latest visit of the open day goes, with its fee, its receipt and their place."""
    *earlier, visit = visits.visits_to_mend(work, person)
    name = work.name(person)
    sat = floor_events(work, Sat, _floor.c.action.in_(actions_on(work.day)))
    tables_sat_at = {one.sitting for one in sat if one.person == person and one.at >= visit.came_at}
    work.say(msg("The admission of {name} is cancelled.", name=name))
    room = work.room.without_waiting((person,))
    for sitting in room.sittings:
        room = room.with_sitting(mistaken.with_substitute(sitting, person, None))
    work.save_room(room)
    for sitting_id in sorted(tables_sat_at):
        _take_off_table(work, sheets.sitting_sheets(work, sitting_id), visit)
    if visit.fee:
        payer, amount = work.name(visit.host or person), rupees(visit.fee)
        work.say(msg("The fee of {amount} is taken off {name}.", amount=amount, name=payer))
    if paid := visits.strike_visit(work, visit):
        visits.say_hand_back(work, paid.paise, paid.method)
    if earlier:
        work.say(msg("Their earlier visit today stands."))
    fines = posted_today(work, _transfer.c.person == person, _transfer.c.kind == TransferKind.FINE)
    if fines:
        work.say(msg("Their fine stands, unless it is taken back under Recent actions."))


def _take_off_table(work: Work, scores: SittingSheets, visit: Visit) -> None:
    sitting, person = scores.sitting, visit.person
    _check_unplayed(work, scores, visit)
    sat = floor_events(work, Sat, _floor.c.sitting == sitting.id)
    work.say(msg("Their seat at {table} is given up.", table=scores.table))
    if any(one.person == person and one.at < visit.came_at for one in sat):
        # They really sat here on an earlier visit, so their column stays.
        if person in sitting.people and not scores.closed:
            work.save_sitting(stand(sitting, (person,)))
        return
    after = mistaken.without_player(sitting, person)
    if not after.columns:
        rooms.touch(work.write, sitting.id, status=SittingStatus.UNDONE)
        work.reread_room()
        work.say(msg("{table} is free again.", table=scores.table))
    elif scores.closed:
        rooms.touch(work.write, sitting.id, state=to_json(after))
    else:
        work.save_sitting(after)
    work.note(PlayerExchanged(wrong=person), sitting=sitting.id)
    if after.columns:
        # An entry that they paid into a pot comes back out.
        for old, new in zip(
            scores.sheets, sheets.sitting_sheets(work, sitting.id).sheets, strict=True
        ):
            if old.id:
                flows = difference(old.standing.flows, new.standing.flows)
                posting.post_flows(work, sitting.id, flows)


def _check_unplayed(view: View, scores: SittingSheets, visit: Visit) -> None:
    name = view.name(visit.person)
    if _has_played(view, scores, visit):
        raise HasPlayed(
            msg(
                "{name} has played at {table}, so the admission cannot be cancelled. Put the "
                "right person in their place instead.",
                name=name,
                table=scores.table,
            )
        )
    if _has_dealt_with_kitty(view, scores.sitting.id, visit):
        raise HasPlayed(
            msg(
                "{name} has bought counters or dealt with the kitty at {table}, so the admission "
                "cannot be cancelled. Put the right person in their place instead.",
                name=name,
                table=scores.table,
            )
        )


def _has_played(view: View, scores: SittingSheets, visit: Visit) -> bool:
    person, sitting = visit.person, scores.sitting
    if sitting.terms.own_score and person in sitting.people and sitting.seat(person).stint.deals:
        return True
    written = (
        sa.select(tables.event.c.id)
        .select_from(tables.event.join(tables.action).join(tables.game))
        .where(tables.game.c.sitting == sitting.id, time_of() >= visit.came_at)
    )
    since = set(view.connection.scalars(written))
    return any(
        row.points[person] or not is_out(line.event.entries.get(person, "OUT"))
        for sheet in scores.sheets
        for line, row in zip(sheet.lines, sheet.standing.rows, strict=True)
        if line.first_id in since and VOID.text not in line.event.notes
    )


def _has_dealt_with_kitty(view: View, sitting_id: int, visit: Visit) -> bool:
    own, at_this_table = accounts.play(sitting_id, visit.person), _transfer.c.sitting == sitting_id
    dealings = posted_today(view, at_this_table, _transfer.c.kind.in_(_WITH_THE_KITTY))
    counts = floor_events(view, KittyCount, _floor.c.sitting == sitting_id)
    moments = [one.at for one in dealings if own in (one.transfer.source, one.transfer.target)]
    moments += [one.at for one in counts if visit.person in (one.person, one.data.incoming)]
    return any(at >= visit.came_at for at in moments)
