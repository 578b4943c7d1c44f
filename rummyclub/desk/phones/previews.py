"""What a phone's entries would come to, and what has changed at the table since they were begun."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rummyclub.desk.core.callers import SCOREKEEPER
from rummyclub.desk.core.use_cases import query
from rummyclub.desk.core.view import View
from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.lookups import just_saved
from rummyclub.desk.deal_entry.previews import Preview
from rummyclub.desk.deal_entry.sheet_words import line_in_words, price_text
from rummyclub.desk.phones.typed import Typed, as_deal, brought_up_to_date, last_line, mark_of
from rummyclub.desk.play.committee_rights import gist
from rummyclub.desk.play.deals import due_to_play
from rummyclub.desk.play.sheets import Sheet, SittingSheets, sitting_sheets
from rummyclub.scoring.game import EntryFault
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg


@dataclass(frozen=True)
class Foreseen:
    # The entries that still apply, which the phone keeps in place of those that it sent.
    typed: Typed
    # By player.
    prices: Mapping[int, Message]
    remark: Message
    # What is wrong with an entry, or else with the whole deal. A blank is not yet a fault.
    fault: Message
    at_fault: int | None
    # The fault is only a prompt for a code's figure, until the deal is to be sent.
    awaits_figure: bool
    complete: bool
    # Unlikely figures, to be looked at before the deal is sent.
    doubts: tuple[Message, ...]
    # What was saved or taken back meanwhile. While there is any, the deal cannot be sent.
    overtaken: Message
    seats: Message


@query(SCOREKEEPER, for_table=True)
def foresee(view: View, sitting_id: int, sent: Typed) -> Foreseen:
    scores = sitting_sheets(view, sitting_id)
    typed = brought_up_to_date(view, scores, sent)
    deal, names = as_deal(scores, typed), view.names(scores.sitting.columns)
    preview = deal.preview()
    fault = preview.fault
    blank = fault and fault.player is not None and not deal.cell(fault.player).main
    stale = not typed.amends and typed.began.mark != mark_of(scores)
    return Foreseen(
        typed=typed,
        prices=prices(deal.sheet, preview),
        remark=preview.remark,
        fault=named(fault, names) if fault and not (blank and deal.needed()) else Message(),
        at_fault=fault.player if fault else None,
        awaits_figure=preview.awaits_figure,
        complete=not fault,
        doubts=() if fault else tuple(_doubts(view, deal, names)),
        overtaken=joined(
            [what_overtook(scores, typed.began.mark, names), _differences(deal, names)]
        )
        if stale
        else Message(),
        seats=Message() if typed.amends else joined(_seat_news(scores, sent, typed, names)),
    )


def prices(sheet: Sheet, preview: Preview) -> dict[int, Message]:
    found = {}
    for player in dict.fromkeys((*preview.points, *(p for p in preview.paise if p >= 0))):
        points, paise = preview.points.get(player, 0), preview.paise.get(player, 0)
        if points or paise:
            signed = sheet.standing.low_wins or not points
            worth = rupees(paise if signed else abs(paise), sign=signed) if paise else ""
            found[player] = joined([price_text(sheet, points) if points else "", worth], " · ")
    return found


def named(fault: EntryFault, names: Mapping[int, str]) -> Message:
    if fault.player is None or fault.player not in names:
        return fault.message
    return msg("{name}: {fault}", name=names[fault.player], fault=fault.message)


def _doubts(view: View, deal: TypedDeal, names: Mapping[int, str]) -> Iterator[Message]:
    while doubt := deal.query():
        yield named(doubt, names)
    if (last := deal.query_repeat()) and just_saved(view, last):
        yield msg("This is the same as the deal just saved. Send it only if it is a new deal.")


def what_overtook(scores: SittingSheets, mark: str, names: Mapping[int, str]) -> Message:
    """Says what now stands last on the sheet, for entries that were begun at another `mark`."""
    changed = msg("The sheet has changed since you began, and your entries are not saved.")
    last = last_line(scores)
    if last is None or mark.split(".")[1:2] == [str(last.first_id)]:
        return changed
    line = line_in_words(*scores.find(last.id), names)
    return joined([changed, msg("Its last line is now: {line}.", line=line)])


def _differences(deal: TypedDeal, names: Mapping[int, str]) -> Message:
    """Where the entries are so like the last line that they are probably the same deal."""
    last = last_line(deal.sitting_sheets)
    if last is None:
        return Message()
    mine, saved = gist(deal.line().event)[2], gist(last.event)[2]
    unlike = [f"{names[p]} {text}" for p, text in mine.items() if saved.get(p) != text]
    if not unlike:
        return msg("Your entries are the same.")
    if 2 * len(unlike) > len(mine):
        return Message()
    return msg(
        "Yours differ in {entries}. If yours are right, clear them and have that line corrected.",
        entries=", ".join(unlike),
    )


def _seat_news(
    scores: SittingSheets, sent: Typed, typed: Typed, names: Mapping[int, str]
) -> Iterator[Message]:
    due, began = due_to_play(scores), typed.began.dealt_in
    if sent.began.exchange != typed.began.exchange:
        yield msg("The desk has put a name right at this table. Check the names.")
    else:
        for player in (p for p in sent.cells if p not in typed.cells and p in names):
            yield msg("{name} is not at the table, so that entry is gone.", name=names[player])
    if typed.began.mark != mark_of(scores):  # The turn to sit out has moved on with the sheet.
        return
    for player in (p for p in began if p not in due):
        if player in scores.sitting.people:
            yield msg("{name} now sits out, but is still in this deal.", name=names[player])
        else:
            yield msg("{name} has left the table, but is still in this deal.", name=names[player])
    for player in (p for p in due if p not in began and p not in typed.cells):
        yield msg("{name} has sat down, and plays from the next deal.", name=names[player])
