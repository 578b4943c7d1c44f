"""Every count of deals follows the sheet as corrected: the minimums, the wait and the cut."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from rummyclub.desk.core.floor_log import (
    CardsCut,
    DealPlayed,
    Stood,
    TablesMerged,
    TableSplit,
    floor_events,
)
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.play import turns
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.scoring.entries import REDEAL, VOID
from rummyclub.seating import rotation
from rummyclub.seating.room import Sitting
from rummyclub.store import tables

_noted = tables.floor_event


def follow(work: Work, scores: SittingSheets, old: Sheet, new: Sheet, at: int) -> None:
    """`new` is `old` with the line at that position corrected or added. No seat changes."""
    here = _noted.c.sitting == scores.sitting.id
    noted = {one.data.event: one.data for one in floor_events(work, DealPlayed, here)}
    played_at, room = _when_played(work, new, at), work.room
    if not scores.closed:
        deal, more = noted.get(new.lines[at].first_id), new.standing.deals - old.standing.deals
        sitting = _wait_moved(scores, old, at, deal, more)
        redrawn = _redrawn_since(work, sitting.id, played_at)
        if old is scores.sheet:
            latest = not any(row.number for row in new.standing.rows[at + 1 :])
            if deal and latest and (more or new.standing.rows[at].number):
                sitting = _turn_moved(sitting, deal, old, more, redrawn=redrawn)
            sitting = rotation.with_game(_redeal_due(sitting, old, new), new.standing.playing)
        room = room.with_sitting(sitting if redrawn else rotation.cut_moved(sitting, more))
    change = _minimums(scores, new, noted)
    change.subtract(_minimums(scores, old, noted))
    for stood in floor_events(work, Stood, here, _noted.c.action > played_at):
        now_at = room.sitting_of(stood.person)
        if now_at and scores.sitting.id not in now_at.seat(stood.person).stint.earlier:
            # They left and came back, which began a new stay.
            del change[stood.person]
    work.save_room(rotation.credited(room, scores.sitting.id, change))


def _when_played(work: Work, sheet: Sheet, at: int) -> int:
    """As the number of an action. A missed deal was played just before the line that follows."""
    written = (line.first_id for line in sheet.lines[at:] if line.first_id and not line.inserted)
    event_id = next(written, None)
    return work.seq if event_id is None else int(work.row(tables.event, event_id)["action"])


def _redrawn_since(view: View, sitting_id: int, action: int) -> bool:
    """A draw for seats begins a cut and names a dealer, whatever was played before it."""
    later, here = _noted.c.action > action, _noted.c.sitting == sitting_id
    return bool(
        floor_events(view, CardsCut, later, here)
        or floor_events(view, TableSplit, later, here)
        or any(one.data.into == sitting_id for one in floor_events(view, TablesMerged, later))
    )


def _wait_moved(
    scores: SittingSheets, old: Sheet, at: int, deal: DealPlayed | None, more: int
) -> Sitting:
    """The table's own count. A deal from before the wait for a split began is no part of it."""
    sitting, began = scores.sitting, scores.sitting.wait_from
    if began is not None:
        earlier = sum(row.number is not None for row in old.standing.rows[:at])
        if earlier < began or (deal and not deal.waited_for):
            began = max(began + more, 0)
    return replace(sitting, deals=max(sitting.deals + more, 0), wait_from=began)


def _turn_moved(
    sitting: Sitting, latest: DealPlayed, old: Sheet, more: int, *, redrawn: bool
) -> Sitting:
    """The dealer and the sit-out follow the latest deal, unless something has since moved them."""
    was = latest.before if more > 0 else latest.after
    due = latest.before if more < 0 else latest.after
    if not redrawn:
        # In a pool the deal has passed over whoever the uncorrected line put out.
        passed_to = rotation.with_game(replace(sitting, dealer=was.dealer), old.standing.playing)
        if sitting.dealer == passed_to.dealer and due.dealer in sitting.people:
            sitting = replace(sitting, dealer=due.dealer)
        if more < 0 and not sitting.cut_done:
            sitting = replace(sitting, cut_size=due.cut_size)
    if more and sitting.out == was.out and due.out in sitting.people:
        sitting = rotation.with_sit_out(sitting, due)
    for seat in sitting.seats:
        if seat.away and seat.person not in latest.counted:
            sitting = sitting.with_seat(seat.person, away_deals=max(seat.away_deals + more, 0))
    return sitting


def _redeal_due(sitting: Sitting, old: Sheet, new: Sheet) -> Sitting:
    """Entry is barred (G5) while the last line that stands is a re-deal."""

    def ends_in_redeal(sheet: Sheet) -> bool:
        notes = [line.event.notes for line in sheet.lines if VOID.text not in line.event.notes]
        return bool(notes) and REDEAL.text in notes[-1]

    due = ends_in_redeal(new)
    return sitting if due == ends_in_redeal(old) else replace(sitting, redeal=due)


def _minimums(scores: SittingSheets, sheet: Sheet, noted: Mapping[int, DealPlayed]) -> Counter[int]:
    """The deals on this sheet that each player has played, or sat out in rotation."""
    places, deals = scores.sitting.terms.rules.dealt_in, Counter[int]()
    for line, row in zip(sheet.lines, sheet.standing.rows, strict=True):
        if row.number:
            deals.update(_counted(line, noted.get(line.first_id), places))
    return deals


def _counted(line: SheetLine, deal: DealPlayed | None, places: int) -> set[int]:
    """An `OUT` does not say whether its player was away or came late, but the `deal` does."""
    played, first = turns.played(line.event), line.was[0] if line.was else line.event
    seated = {**first.entries, **line.event.entries}
    idle = [p for p in seated if p not in played and (not deal or p in deal.counted)]
    # Of two who are now both out, it was the turn of the one who was out all along.
    idle.sort(key=turns.played(first).__contains__)
    return played | set(idle[:1]) if len(played) + len(idle) > places else played
