"""Recording deals, and the other things that happen in a game."""

from dataclasses import replace

import sqlalchemy as sa

from rummyclub.desk.core.callers import ATTENDANT, SCOREKEEPER
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.core.work import Work
from rummyclub.desk.discipline import cases
from rummyclub.desk.play import (
    posting,
    sheets,
    turns,
)
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.procedure import Decision, StepKind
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
from rummyclub.text.mentions import mention
from rummyclub.text.messages import Message, msg


class SheetMovedOn(Refusal):
    """A phone or another desk wrote on the sheet while this deal was being typed."""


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

    `lines_seen` is how many lines its sheets had. `present` is those `dealt_in` and whoever sat
    out in rotation: only that tells a last seat taken in mid-deal from one taken before it.
    """
    sitting, scores = work.room.sitting(sitting_id), sheets.sitting_sheets(work, sitting_id)
    if lines_seen not in (None, scores.lines_written):
        raise SheetMovedOn(
            msg(
                "A phone or another desk has just saved a deal at this table. "
                "Your entries are kept: "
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
        number = standing.rows[-1].number
        work.say(msg("{table}: deal {number} saved.", table=scores.table, number=number))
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
    if event.kind == EventKind.REJOIN and (gone := set(event.entries) - set(sitting.people)):
        raise Refusal(
            msg(
                "{name} has left. Only a player who is still at the table may rejoin.",
                name=mention(min(gone)),
            )
        )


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
    if (players := len(rotation.dealt_in(sitting))) < 2:
        raise Refusal(
            msg(
                "A deal needs at least two players, and {table} has {players} to deal in.",
                table=work.room.name(sitting),
                players=players,
            )
        )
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
    try:
        standing, _ = posting.append(work, scores, SheetLine(event))
    except EntryFault as fault:
        if fault.player is None:
            raise
        # An offer has no cell to point at, so the sentence itself says whose it is.
        raise EntryFault(
            msg("{name}: {fault}", name=work.name(fault.player), fault=fault.message)
        ) from None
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


def too_few_for_a_game(scores: SittingSheets) -> Refusal:
    return Refusal(
        msg(
            "A game needs at least two players, and {table} has {players}. "
            "Seat another, or close it.",
            table=scores.table,
            players=len(scores.sitting.seats),
        )
    )


@use_case(ActionKind.NEXT_GAME, SCOREKEEPER)
def next_game(work: Work, sitting_id: int) -> None:
    sitting, scores = work.room.sitting(sitting_id), sheets.sitting_sheets(work, sitting_id)
    if not scores.sheet.standing.over:
        playing = scores.sheet.standing.playing
        raise Refusal(
            msg(
                "This game is not over yet: {players} players are still in. "
                "Play it out, or end it early.",
                players=len(playing),
            )
            if playing
            else msg("This game is not over yet, and goes on until the table closes.")
        )
    if len(sitting.seats) < 2:
        raise too_few_for_a_game(scores)
    standing = Sheet(0, replace(scores.sheet.game, players=sitting.people)).standing
    posting.begin(work, sitting_id, sitting.people)
    posting.post_flows(work, sitting_id, standing.flows)
    work.say(
        msg("{table}: game {number} begins.", table=scores.table, number=len(scores.sheets) + 1)
    )
    update_table(work, sitting, standing)


def is_disputed(line: SheetLine | None) -> bool:
    return line is not None and DISPUTED.text in line.event.notes


def follow_dispute(
    work: Work, scores: SittingSheets, old: SheetLine | None, new: SheetLine
) -> None:
    """Marking a deal disputed opens its case, and taking the mark off decides it."""
    if is_disputed(new) and not is_disputed(old):
        text = work.reason or cases.held_out(scores.table)
        cases.open_case(
            work, cases.CaseKind.DISPUTE, "G30", text, sitting=scores.sitting.id, event=new.first_id
        )
    elif is_disputed(old) and not is_disputed(new):
        case = tables.case_file
        waiting = sa.select(case.c.id).where(case.c.event == new.first_id, cases.IS_OPEN)
        outcome = StepKind.VOID if VOID.text in new.event.notes else StepKind.SCORED
        for (case_id,) in work.rows(waiting):
            cases.add_step(work, case_id, Decision(outcome, work.reason))
            work.say(msg("Case {case} is decided.", case=case_id))
