"""The scorekeeper's work: recording deals, and putting earlier ones right."""

from collections.abc import Mapping
from dataclasses import replace

import sqlalchemy as sa

from rummyclub.desk.core.callers import ANY_STAFF, ATTENDANT, COMMITTEE, SCOREKEEPER
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import cases
from rummyclub.desk.play import (
    committee_rights,
    deal_counts,
    posting,
    reopened_games,
    sheets,
    turns,
)
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.scoring.entries import (
    DISPUTED,
    ENTRY_DOUBLE,
    REDEAL,
    UNSETTLED,
    VOID,
    is_out,
    needs_entries,
)
from rummyclub.scoring.game import EntryFault, Event, EventKind, Standing
from rummyclub.seating import rotation
from rummyclub.seating.room import Sitting
from rummyclub.store import tables
from rummyclub.store.days import day_of
from rummyclub.text.messages import Message, msg

_FRESH_SECONDS = 30 * 60


class SheetMovedOn(Refusal):
    """Another desk wrote on the sheet while this deal was being typed."""


def due_to_play(scores: SittingSheets) -> tuple[int, ...]:
    """Who needs an entry in the next deal, in seat order."""
    dealt, playing = rotation.dealt_in(scores.sitting), scores.sheet.standing.playing
    return dealt if playing is None else tuple(p for p in dealt if p in playing)


def completed(
    scores: SittingSheets, event: Event, dealt_in: tuple[int, ...] | None = None
) -> Event:
    """A typed deal in seat order, with `OUT` for those who are not dealt in.

    `dealt_in` is who was dealt in when typing began, where the seats may have changed since.
    """
    if scores.sheet.standing.over:
        raise EntryFault(msg("This game is over. Begin the next game, or close the table."))
    playing = scores.sheet.standing.playing
    due = due_to_play(scores) if dealt_in is None else dealt_in
    typed = {person: " ".join(text.split()) for person, text in event.entries.items()}
    entries = {}
    for person in turns.with_leavers(scores.sitting, due) if playing is None else playing:
        if text := typed.pop(person, ""):
            entries[person] = text
        elif needs_entries(event.notes):
            if person in due:
                raise EntryFault(msg("was dealt in, so needs an entry."), person)
            entries[person] = "OUT"
        elif set(event.notes) <= {DISPUTED.text, ENTRY_DOUBLE.text}:
            # So that the deal cannot later stand with a loser left off it.
            entries[person] = UNSETTLED if person in due else "OUT"
    for person, text in typed.items():
        if text and not is_out(text):
            raise EntryFault(msg("is not in this deal; clear the cell."), person)
    return replace(event, entries=entries)


@use_case(ActionKind.DEAL, SCOREKEEPER)
def record_deal(
    work: Work,
    sitting_id: int,
    line: SheetLine,
    lines_seen: int | None = None,
    dealt_in: tuple[int, ...] | None = None,
    present: tuple[int, ...] | None = None,
) -> int:
    """The last three describe the table when typing began, since it may have changed.

    `lines_seen` is how many lines the sheet had. `present` is those `dealt_in` and whoever sat
    out in rotation: only that tells a last seat taken in mid-deal from one taken before it.
    """
    sitting, scores = work.room.sitting(sitting_id), sheets.sitting_sheets(work, sitting_id)
    if lines_seen not in (None, len(scores.sheet.lines)):
        raise SheetMovedOn(
            msg(
                "Another desk has just saved a deal at this table. Your entries are kept: "
                "save again if they are a new deal, or clear them if they are the same one."
            )
        )
    event = completed(scores, line.event, dealt_in)
    stand_ins = {seat.person: seat.substitute for seat in sitting.seats if seat.substitute}
    standing, (event_id,) = posting.append(work, scores, SheetLine(event, line.evidence, stand_ins))
    late = turns.latecomers(sitting, turns.written(scores), event, dealt_in, present)
    _check_turns(work, scores, event, dealt_in, late)
    if REDEAL.text in event.notes:
        work.say(msg("{table}: re-deal saved.", table=scores.table))
    else:
        work.say(msg("{table}: deal {number} saved.", table=scores.table, number=standing.deals))
    follow_dispute(work, scores, None, replace(line, first_id=event_id))
    after = turns.after_line(sitting, event, late)
    turns.note_deal(work, event_id, sitting, after)
    update_table(work, after, standing)
    if after.deals > sitting.deals and (movers := turns.played(event) - set(sitting.people)):
        work.save_room(rotation.credited(work.room, sitting_id, dict.fromkeys(movers, 1)))
    return event_id


def _check_turns(
    work: Work,
    scores: SittingSheets,
    event: Event,
    dealt_in: tuple[int, ...] | None,
    late: set[int],
) -> None:
    """With a reason, the sheet may show someone else sitting out than the rotation said."""
    if not needs_entries(event.notes):
        return
    sitting, played = scores.sitting, turns.played(event)
    if dealt_in is None:
        dealt_in = rotation.dealt_in(sitting, without=late) if late else due_to_play(scores)
    for person in sorted(played.symmetric_difference(set(dealt_in) & set(event.entries))):
        with work.overridable(sitting.id, person):
            name = work.name(person)
            turn = (
                msg("{name} was to sit this deal out.", name=name)
                if person in played
                else msg("{name} was to play this deal.", name=name)
            )
            raise Refusal(turn, sitting.terms.clause(1), overridable=True)


def check_rejoin(sitting: Sitting, event: Event) -> None:
    if event.kind == EventKind.REJOIN and not set(event.entries) <= set(sitting.people):
        raise Refusal(msg("Only a player who is still at the table may rejoin."))


def update_table(work: Work, sitting: Sitting, standing: Standing) -> None:
    """The floor needs to know only whether a game is under way, and who is to deal in it."""
    if standing.over and standing.winners:
        winners, *others = work.names(standing.winners).values()
        for other in others:
            winners = msg("{items} and {last}", items=winners, last=other)
        work.say(msg("Game to {winners}.", winners=winners))
    work.save_sitting(rotation.with_game(sitting, standing.playing))


@use_case(ActionKind.DEAL_COUNTED, SCOREKEEPER, ATTENDANT)
def count_deal(work: Work, sitting_id: int, *, redeal: bool = False) -> None:
    """At a table that keeps its own score, so that rotation, splits and minimums still work."""
    sitting = work.room.sitting(sitting_id)
    if not sitting.terms.own_score:
        raise Refusal(msg("This table's deals are written on the Score screen."))
    if len(rotation.dealt_in(sitting)) < 2:
        raise Refusal(msg("A deal needs at least two players."))
    sitting = rotation.after_redeal(sitting) if redeal else rotation.after_deal(sitting)
    table = work.room.name(sitting)
    work.say(
        msg("{table}: re-deal noted.", table=table)
        if redeal
        else msg("{table}: deal {number} counted.", table=table, number=sitting.deals)
    )
    work.save_sitting(sitting)


@use_case(ActionKind.GAME_EVENT, SCOREKEEPER)
def record_event(work: Work, sitting_id: int, event: Event) -> None:
    """One of the standing's offers, such as a rejoin or an agreed split."""
    if event.kind == EventKind.DEAL:
        raise BadInput(msg("A deal is recorded with its entries, not as an offer."))
    sitting, scores = work.room.sitting(sitting_id), sheets.sitting_sheets(work, sitting_id)
    check_rejoin(sitting, event)
    standing, _ = posting.append(work, scores, SheetLine(event))
    work.say(_event_news(work, scores.table, event, standing))
    update_table(work, sitting, standing)


def _event_news(work: Work, table: str, event: Event, standing: Standing) -> Message:
    player = next(iter(event.entries), None)
    if player is None:
        if event.kind == EventKind.SPLIT:
            return msg("{table}: split agreed.", table=table)
        return msg("{table}: game ended early.", table=table)
    name = work.name(player)
    if event.kind == EventKind.REJOIN:
        total = standing.totals[player]
        return msg("{table}: {name} rejoined at {total}.", table=table, name=name, total=total)
    if event.kind == EventKind.RETIRE:
        return msg("{table}: {name} left the game.", table=table, name=name)
    return msg("{table}: net result saved.", table=table)


@use_case(ActionKind.NEXT_GAME, SCOREKEEPER)
def next_game(work: Work, sitting_id: int) -> None:
    sitting, scores = work.room.sitting(sitting_id), sheets.sitting_sheets(work, sitting_id)
    if not scores.sheet.standing.over:
        raise Refusal(msg("This game is not over yet."))
    if len(sitting.seats) < 2:
        raise Refusal(msg("A game needs at least two players."))
    standing = Sheet(0, replace(scores.sheet.game, players=sitting.people)).standing
    posting.begin(work, sitting_id, sitting.people)
    posting.post_flows(work, sitting_id, standing.flows)
    work.say(
        msg("{table}: game {number} begins.", table=scores.table, number=len(scores.sheets) + 1)
    )
    update_table(work, sitting, standing)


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
        if _disputed(line):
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
    if needs_reason.run(work, sitting_id, event_id):
        work.need_reason(msg("Give the reason for the correction."))
    sheet, position = scores.find(event_id)
    old = sheet.lines[position]
    committee_rights.check_line(work, old)
    _check_day(work, old.first_id)
    event = Event(old.event.kind, _in_order(scores, old, line.event.entries), line.event.notes)
    _check_blanks(sheet.standing, position, event)
    committee_rights.check_not_revived(work, scores, [event])
    new = replace(old, event=event, evidence=line.evidence, was=(*old.was, old.event))
    number = sheet.standing.rows[position].number
    work.say(_correction_news(scores.table, number, void=VOID.text in event.notes))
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


@use_case(ActionKind.DECISION, COMMITTEE)
def decide_dispute(work: Work, case_id: int, *, stands: bool) -> None:
    """Let a disputed deal stand as written, or make it void. Correcting it also decides it."""
    case = work.row(tables.case_file, case_id)
    written = sheets.sitting_sheets(work, case["sitting"]).sheets if case["event"] else ()
    lines = [line for sheet in written for line in sheet.lines]
    held = [ln for ln in lines if ln.first_id == case["event"] and _disputed(ln)]
    if not held:
        raise Refusal(msg("Case {case} holds no disputed deal.", case=case_id))
    notes = tuple(note for note in held[0].event.notes if note != DISPUTED.text)
    event = replace(held[0].event, notes=notes if stands else (VOID.text,))
    try:
        correct_deal.run(
            work, case["sitting"], held[0].id, SheetLine(event, held[0].evidence), end_game=True
        )
    except EntryFault as fault:
        why = fault.message
        if fault.player is not None:
            why = msg("{name}: {fault}", name=work.name(fault.player), fault=why)
        raise Refusal(
            msg("It cannot stand as written. {why} Correct it instead.", why=why)
        ) from None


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
    amended = replace(sheet, lines=lines)
    if amended.standing.playing and standing.over:
        reopened_games.check_ending(work, scores, sheet, end_game=end_game)
    elif standing.playing and sheet.standing.over:
        reopened_games.say_resumed(work, scores, standing.playing)
    committee_rights.note_amendment(work, scores.sitting.id)
    deal_counts.follow(work, scores, sheet, amended, at)
    return new_id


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


def _disputed(line: SheetLine | None) -> bool:
    return line is not None and DISPUTED.text in line.event.notes


def _check_day(work: Work, event_id: int) -> None:
    day = (
        sa.select(day_of())
        .join_from(tables.action, tables.event)
        .where(tables.event.c.id == event_id)
    )
    if work.connection.scalar(day) != work.day.isoformat():
        work.caller.require(COMMITTEE)


def follow_dispute(
    work: Work, scores: SittingSheets, old: SheetLine | None, new: SheetLine
) -> None:
    """Marking a deal disputed opens its case, and taking the mark off decides it."""
    if _disputed(new) and not _disputed(old):
        text = work.reason or (
            msg("A deal at {table} is held out of settlement.", table=scores.table)
        )
        cases.open_case(
            work, cases.CaseKind.DISPUTE, "G30", text, sitting=scores.sitting.id, event=new.first_id
        )
    elif _disputed(old) and not _disputed(new):
        case = tables.case_file
        waiting = sa.select(case.c.id).where(case.c.event == new.first_id, cases.IS_OPEN)
        outcome = cases.StepKind.VOID if VOID.text in new.event.notes else cases.StepKind.SCORED
        for (case_id,) in work.rows(waiting):
            cases.add_step(work, case_id, cases.Decision(outcome, work.reason))
            work.say(msg("Case {case} is decided.", case=case_id))
