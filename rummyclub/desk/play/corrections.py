"""Putting a saved deal right: correcting it, making it void, or adding one that was missed."""

from collections.abc import Mapping
from dataclasses import replace

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, COMMITTEE, SCOREKEEPER
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import (
    committee_rights,
    deal_counts,
    marking,
    posting,
    reopened_games,
    sheets,
    table_ledger,
    turns,
)
from rummyclub.desk.play.deals import follow_dispute, is_disputed
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.scoring.entries import (
    VOID,
    needs_entries,
)
from rummyclub.scoring.game import EntryFault, Event, Standing, nets
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

_FRESH_SECONDS = 30 * 60


@query(*ANY_STAFF)
def needs_reason(view: View, sitting_id: int, event_id: int | None) -> bool:
    """Whether to ask why that line is corrected or made void, or a missed deal put before it.

    None is for a missed deal after the last line. A fresh slip of one's own needs no reason.
    """
    scores = sheets.sitting_sheets(view, sitting_id)
    if scores.closed or SCOREKEEPER not in view.caller.roles:
        return True
    if event_id:
        sheet, position = scores.find(event_id)
        line = sheet.lines[position]
        if is_disputed(line):
            return True
    elif scores.sheet.lines:
        line = scores.sheet.lines[-1]
    else:
        return view.now - scores.sitting.opened_at > _FRESH_SECONDS
    written = (
        sa.select(*tables.action.c["actor", "at"])
        .join_from(tables.action, tables.event)
        .where(tables.event.c.id.in_((line.first_id, line.id)))
    )
    return any(
        actor != view.caller.name or view.now - at > _FRESH_SECONDS
        for actor, at in view.rows(written)
    )


@use_case(ActionKind.CORRECTION, SCOREKEEPER, COMMITTEE)
def correct_deal(
    work: Work, sitting_id: int, event_id: int, line: SheetLine, *, end_game: bool = False
) -> int:
    """Changes points, money and the counts of deals; never seats or a split that has happened.

    `end_game` goes ahead after `GameWouldResume`. A reason alone does not, as most corrections
    come with one.
    """
    scores = sheets.sitting_sheets(work, sitting_id)
    sheet, position = scores.find(event_id)
    old = sheet.lines[position]
    committee_rights.check_line(work, old)
    _check_day(work, old.first_id)
    changes = _changed_entries(old.event, line.event)
    if not changes and (line.event.notes, line.evidence) == (old.event.notes, old.evidence):
        work.say(msg("That is what the sheet says already. Nothing was changed."))
        return event_id
    if needs_reason.run(work, sitting_id, event_id):
        work.need_reason(msg("Give the reason for the correction."))
    event = Event(old.event.kind, _in_order(scores, old, line.event.entries), line.event.notes)
    _check_blanks(sheet.standing, position, event)
    committee_rights.check_not_revived(work, scores, [event])
    new = replace(old, event=event, evidence=line.evidence, was=(*old.was, old.event))
    number = sheet.standing.rows[position].number
    upheld = committee_rights.gist(event) == committee_rights.gist(old.event)
    work.say(
        msg("{table}: deal {number} stands as written.", table=scores.table, number=number)
        if number and upheld and is_disputed(old) and not is_disputed(new)
        else _correction_news(scores.table, number, void=VOID.text in event.notes)
    )
    for was, now in changes:
        if was and now:
            work.say(msg("{was} is now {now}.", was=was, now=now))
    lines = (*sheet.lines[:position], new, *sheet.lines[position + 1 :])
    new_id = _amend(work, scores, sheet, lines, position, end_game=end_game)
    follow_dispute(work, scores, old, new)
    return new_id


@use_case(ActionKind.CORRECTION, SCOREKEEPER, COMMITTEE)
def void_deal(work: Work, sitting_id: int, event_id: int, *, end_game: bool = False) -> int | None:
    sheet, position = sheets.sitting_sheets(work, sitting_id).find(event_id)
    line = sheet.lines[position]
    voided = SheetLine(replace(line.event, notes=(VOID.text,)), line.evidence)
    return correct_deal.run(work, sitting_id, event_id, voided, end_game=end_game)


@use_case(ActionKind.MISSED_DEAL, SCOREKEEPER, COMMITTEE)
def insert_deal(
    work: Work, sitting_id: int, before: int | None, line: SheetLine, *, end_game: bool = False
) -> int:
    """A deal that was played but never written down, before the event `before` or else last."""
    if needs_reason.run(work, sitting_id, before):
        work.need_reason(msg("Give the reason for adding the deal late."))
    scores = sheets.sitting_sheets(work, sitting_id)
    sheet, position = scores.find(before) if before else (scores.sheet, len(scores.sheet.lines))
    if scores.closed and scores.day < work.day:
        work.caller.require(COMMITTEE)
    if before:
        _check_day(work, before)
    event = replace(line.event, entries=_in_order(scores, line, line.event.entries))
    committee_rights.check_not_revived(work, scores, [event])
    work.say(msg("{table}: a missed deal added.", table=scores.table))
    lines = (*sheet.lines[:position], SheetLine(event, line.evidence), *sheet.lines[position:])
    new_id = _amend(work, scores, sheet, lines, position, end_game=end_game)
    follow_dispute(work, scores, None, replace(line, first_id=new_id))
    return new_id


def _changed_entries(old: Event, new: Event) -> list[tuple[str, str]]:
    """Each as it was and is, but for those that are only spelt in another way."""
    (*_, was), (*_, now) = committee_rights.gist(old), committee_rights.gist(new)
    return [
        (old.entries.get(player, ""), new.entries.get(player, ""))
        for player in {**old.entries, **new.entries}
        if was.get(player) != now.get(player)
    ]


def _correction_news(table: str, number: int | None, *, void: bool) -> Message:
    """A line that is not a deal, such as a rejoin, has no number."""
    if number:
        return (
            msg("{table}: deal {number} made void.", table=table, number=number)
            if void
            else msg("{table}: deal {number} corrected.", table=table, number=number)
        )
    return (
        msg("{table}: a line made void.", table=table)
        if void
        else msg("{table}: a line corrected.", table=table)
    )


def _amend(
    work: Work,
    scores: SittingSheets,
    sheet: Sheet,
    lines: tuple[SheetLine, ...],
    at: int,
    *,
    end_game: bool,
) -> int:
    standing, (new_id,) = posting.rewrite(work, scores, sheet, lines, {at})
    _say_who_must_settle_again(work, scores, sheet, standing)
    amended = replace(sheet, lines=lines)
    if amended.standing.playing and standing.over:
        reopened_games.check_ending(work, scores, sheet, end_game=end_game)
    elif standing.playing and sheet.standing.over:
        reopened_games.say_resumed(work, scores, standing.playing)
    committee_rights.note_amendment(work, scores.sitting.id)
    deal_counts.follow(work, scores, sheet, amended, at)
    return new_id


def _say_who_must_settle_again(
    work: Work, scores: SittingSheets, old: Sheet, new: Standing
) -> None:
    """Those who have paid or got up would not otherwise learn that their money has changed."""
    sitting = scores.sitting
    before, after = nets(old.posted_flows), nets(new.flows)
    changed = [person for person in sitting.columns if before[person] != after[person]]
    if not changed:
        return
    if scores.closed:
        # Clearing the table again has already said who owes whom.
        work.say(
            msg("If the difference has been made good, tick it on Settle under Mark payments…")
        )
        return
    settled, owed = marking.last_settlements(work, sitting.id), table_ledger.balances(work, sitting)
    for person in changed:
        if person in settled or person not in sitting.people:
            work.say(_now_due(work.name(person), owed[person], settled=person in settled))


def _now_due(name: str, owed: int, *, settled: bool) -> Message:
    amount = rupees(abs(owed))
    if not owed:
        return msg("{name} now has nothing to settle.", name=name)
    if settled:
        return (
            msg("{name} had settled, and is now owed {amount}.", name=name, amount=amount)
            if owed > 0
            else msg("{name} had settled, and now owes {amount}.", name=name, amount=amount)
        )
    return (
        msg("{name} has left the table, and is now owed {amount}.", name=name, amount=amount)
        if owed > 0
        else msg("{name} has left the table, and now owes {amount}.", name=name, amount=amount)
    )


def _in_order(scores: SittingSheets, old: SheetLine, entries: Mapping[int, str]) -> dict[int, str]:
    """Keeps the deal's own seat order, by which odd points are given."""
    typed = {person: " ".join(text.split()) for person, text in entries.items() if text.strip()}
    if strangers := set(typed) - set(scores.sitting.columns):
        raise EntryFault(msg("never sat at this table."), min(strangers))
    return {p: typed[p] for p in (*old.event.entries, *scores.sitting.columns) if p in typed}


def _check_blanks(standing: Standing, position: int, corrected: Event) -> None:
    """A cell left blank by a slip would let a loser off."""
    row = standing.rows[position]
    blank = turns.played(row.event) - set(corrected.entries)
    if blank and row.number and needs_entries(corrected.notes):
        raise EntryFault(msg("was dealt in, so needs an entry, or else OUT."), min(blank))


def _check_day(work: Work, event_id: int) -> None:
    day = (
        sa.select(day_of())
        .join_from(tables.action, tables.event)
        .where(tables.event.c.id == event_id)
    )
    if work.connection.scalar(day) != work.day.isoformat():
        work.caller.require(COMMITTEE)
