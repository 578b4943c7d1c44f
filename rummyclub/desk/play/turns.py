"""What a line of the sheet means for the table: who had a turn, and who came too late for it."""

from collections.abc import Collection, Sequence

from rummyclub.desk.core.floor_log import DealPlayed
from rummyclub.desk.core.work import Work
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.scoring.entries import REDEAL, VOID, is_out, needs_entries
from rummyclub.scoring.game import Event
from rummyclub.seating import rotation
from rummyclub.seating.room import Sitting


def played(deal: Event) -> set[int]:
    return {p for p, text in deal.entries.items() if not is_out(text.upper().removesuffix("ADV"))}


def written(scores: SittingSheets) -> list[Event]:
    return [line.event for sheet in scores.sheets for line in sheet.lines]


def with_leavers(sitting: Sitting, dealt_in: Sequence[int]) -> list[int]:
    """Those seated, with anyone dealt in who has since gone put back in their place."""
    order = list(sitting.people)
    for at, person in enumerate(dealt_in):
        if person not in order:
            order.insert(order.index(dealt_in[at - 1]) + 1 if at else 0, person)
    return order


def latecomers(
    sitting: Sitting,
    earlier: Sequence[Event],
    deal: Event,
    dealt_in: Collection[int] | None = None,
    present: Collection[int] | None = None,
) -> set[int]:
    """Who sat down while this deal was being played. Their `OUT` is no turn in the rotation."""
    idle = {p for p in sitting.people if p in deal.entries or dealt_in} - played(deal)
    idle -= set(dealt_in or ())
    if present is not None:
        return idle - set(present)
    if sitting.in_game:
        return set()
    # Only those who opened the table drew a card, and whoever has sat out was here before.
    new = {seat.person for seat in sitting.seats if not seat.card and not seat.rested} & idle
    if new:
        new = new.difference(*map(played, earlier))
    if dealt_in is not None and set(dealt_in) != set(rotation.dealt_in(sitting)):
        return new
    return new - {rotation.sitting_out(sitting)}


def after_line(sitting: Sitting, deal: Event, late: Collection[int]) -> Sitting:
    """The table once this deal has been played as it is written."""
    if REDEAL.text in deal.notes:
        return rotation.after_redeal(sitting)
    if VOID.text in deal.notes:
        return sitting
    if not needs_entries(deal.notes):
        # Such a deal may be saved with blanks, so the seats say who was in it.
        return rotation.after_deal(sitting, rotation.dealt_in(sitting, without=late), late)
    absent = {*late, *(set(sitting.people) - set(deal.entries))}
    return rotation.after_deal(sitting, played(deal), absent)


def note_deal(work: Work, event_id: int, before: Sitting, after: Sitting) -> None:
    if after.deals > before.deals:
        counted = (s.person for s in after.seats if s.stint != before.seat(s.person).stint)
        noted = DealPlayed(
            event=event_id,
            counted=tuple(counted),
            waited_for=before.wait_from is not None,
            before=rotation.turn_of(before),
            after=rotation.turn_of(after),
        )
        work.note(noted, sitting=before.id)
