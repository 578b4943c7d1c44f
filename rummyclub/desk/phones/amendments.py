"""Changing a saved line from a phone. A table may only dispute one."""

from dataclasses import replace

from rummyclub.desk.core.callers import COMMITTEE, SCOREKEEPER
from rummyclub.desk.core.desk import Within
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import query, use_case
from rummyclub.desk.core.view import View
from rummyclub.desk.core.work import Work
from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.sheet_words import line_title
from rummyclub.desk.floor import calls
from rummyclub.desk.phones.previews import named
from rummyclub.desk.phones.typed import Typed, as_deal
from rummyclub.desk.play import corrections, pictures
from rummyclub.desk.play.deals import is_disputed
from rummyclub.desk.play.sheets import Sheet, SheetLine, sitting_sheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.limits import REMARK
from rummyclub.scoring.entries import DISPUTED
from rummyclub.scoring.game import EntryFault
from rummyclub.text.messages import msg


@query(SCOREKEEPER)
def to_correct(view: View, sitting_id: int, event_id: int) -> Typed:
    """The line as it now reads, to be typed over."""
    scores = sitting_sheets(view, sitting_id)
    deal = TypedDeal.correction(scores, *scores.find(event_id))
    return Typed(corrects=event_id).holding(deal.draft, deal.codes)


@use_case(ActionKind.CORRECTION, SCOREKEEPER, COMMITTEE)
def amend(work: Work, sitting_id: int, typed: Typed, *, end_game: bool = False) -> None:
    """Correct a line, or add a missed deal."""
    if not typed.amends:
        raise BadInput(msg("Choose a line of the sheet first."))
    scores = sitting_sheets(work, sitting_id)
    try:
        as_deal(scores, typed).save(Within(work), end_game)
    except EntryFault as fault:
        raise BadInput(named(fault, work.names(scores.sitting.columns))) from None


def may_be_disputed(sheet: Sheet, position: int) -> bool:
    return bool(sheet.standing.rows[position].number) and not is_disputed(sheet.lines[position])


@use_case(ActionKind.CORRECTION, SCOREKEEPER, COMMITTEE, for_table=True)
def dispute(
    work: Work, sitting_id: int, event_id: int, remark: str = "", jpeg: bytes = b""
) -> None:
    """The entries stay as they are, and the deal is held out until the committee decides (G30)."""
    REMARK.check(remark)
    scores = sitting_sheets(work, sitting_id)
    sheet, position = scores.find(event_id)
    if sheet is not scores.sheet or not may_be_disputed(sheet, position):
        raise Refusal(msg("Only a deal that stands in this game can be disputed. Call the staff."))
    line, deal = sheet.lines[position], line_title(sheet, position)
    work.reason = remark.strip() or msg("Disputed at the table.")
    held = replace(line.event, notes=(*line.event.notes, DISPUTED.text))
    corrections.correct_deal.run(work, sitting_id, event_id, SheetLine(held, line.evidence))
    work.sentences[0] = msg(
        "{table}: {deal} is disputed, and held out until the committee decides (G30).",
        table=scores.table,
        deal=deal,
    )
    if jpeg:
        pictures.keep_picture.run(work, sitting_id, jpeg, line.first_id)
    if work.caller.sitting:
        number = sheet.standing.rows[position].number or 0
        work.note(calls.Called(calls.Need.DISPUTE, number, remark.strip()), sitting=sitting_id)
