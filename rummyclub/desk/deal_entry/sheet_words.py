"""How a sheet reads: the heading of each player's column, the cells, and each line's remarks."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from rummyclub.desk.deal_entry.cells import as_typed
from rummyclub.desk.play.deals import due_to_play
from rummyclub.desk.play.sheets import Sheet, SittingSheets
from rummyclub.money.accounts import TransferKind
from rummyclub.scoring.entries import VOID, describe_notes
from rummyclub.scoring.game import EventKind, Offer, ScoredLine, nets
from rummyclub.seating import rotation
from rummyclub.seating.room import Sitting
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg


@dataclass(frozen=True)
class Heading:
    """What stands above and below one player's column."""

    name: str
    # Such as who deals, who sits out and who is out of a pool.
    state: Message
    total: str
    # The total in rupees, or nothing at a table that plays for points only.
    worth: str
    # Whether they deal the next deal, which is picked out.
    deals: bool = False


def column_headings(
    sitting_sheets: SittingSheets, sheet: Sheet, names: Mapping[int, str], late: Container[int]
) -> dict[int, Heading]:
    """One for each player in `names`. The `late` sat down after this deal was begun."""
    standing, counted = sheet.standing, sitting_sheets.up_to(sheet)
    totals = counted.points()
    gained = nets(flow for one in counted.sheets for flow in one.standing.flows)
    staked = any(one.game.stake for one in counted.sheets)
    in_play = not sitting_sheets.closed and sheet is sitting_sheets.sheet and not standing.over
    dealer = rotation.dealer(sitting_sheets.sitting)
    dealer = dealer if dealer in due_to_play(sitting_sheets) else None
    headings = {}
    for player, name in names.items():
        place = _place(sitting_sheets.sitting, player, dealer) if in_play else Message()
        if in_play and player in late:
            place = msg("plays next deal")
        headings[player] = Heading(
            name=name,
            state=joined([standing.status.get(player, Message()), place], " · "),
            total=points_text(totals[player], signed=not standing.low_wins),
            worth=rupees(gained[player], sign=True) if staked else "",
            deals=in_play and player not in late and player == dealer,
        )
    return headings


def _place(sitting: Sitting, player: int, dealer: int | None) -> Message:
    if player not in sitting.people:
        return msg("left")
    if sitting.seat(player).away:
        return msg("away")
    if player == rotation.sitting_out(sitting):
        return msg("sits out")
    return msg("deals") if player == dealer else Message()


def points_text(points: int, *, signed: bool) -> str:
    return f"{points:+}" if signed and points else str(points)


def cell_text(sheet: Sheet, position: int, player: int) -> str:
    """The entry, with its points where they differ from it: `P  (-30)`."""
    row = sheet.standing.rows[position]
    typed, points = row.shown.get(player, ""), row.points[player]
    if VOID.text in row.event.notes:  # It is not scored, so it is still as it was typed.
        return as_typed(typed)
    shown = points_text(points, signed=not sheet.standing.low_wins)
    if points and typed.lstrip("+-") != shown.lstrip("+-"):
        return f"{typed}  ({shown})"
    return typed


def price_text(sheet: Sheet, points: int) -> Message:
    """What a cell that is being typed would come to."""
    if sheet.standing.low_wins:
        return msg("adds {points}", points=points)
    if points > 0:
        return msg("gets {points}", points=points)
    return msg("pays {points}", points=-points)


def line_remarks(sheet: Sheet, position: int) -> Message:
    line = sheet.lines[position]
    remarks = [sheet.standing.rows[position].remark]
    if line.corrected and VOID.text not in line.event.notes:
        remarks.append(msg("Corrected"))
    if line.inserted:
        remarks.append(msg("Added late"))
    if any(kept.is_ruling for kept in line.evidence.values()):
        remarks.append(msg("Ruling"))
    if any(kept.picture for kept in line.evidence.values()):
        remarks.append(msg("Photo"))
    if line.played_by:
        remarks.append(msg("Substitute"))
    return joined(remarks, ", ")


def brokerage_text(line: ScoredLine) -> Message:
    paise = sum(flow.paise for flow in line.flows if flow.kind == TransferKind.BROKERAGE)
    return msg("Brokerage to the club: {amount}", amount=rupees(paise)) if paise else Message()


def offer_text(offer: Offer, names: Mapping[int, str]) -> Message:
    """Worded as an act, so that its button is not read as news."""
    match offer.event.kind:
        case EventKind.REJOIN:
            (player,) = offer.event.entries
            return msg("Let {name} rejoin at {total}", name=names[player], total=offer.total)
        case EventKind.RETIRE:
            (player,) = offer.event.entries
            return msg("Take {name} out of the game", name=names[player])
        case EventKind.SPLIT:
            return msg("Split the pot, if all agree")
        case _:
            return msg("End the game early")


def sheet_title(sheet: Sheet, at: int) -> Message:
    """For one of a table's several sheets, which is `at` that place among them."""
    if sheet.runs_on:
        return msg("From deal {number}", number=sheet.game.deals_before + 1)
    return msg("Game {number}", number=at + 1)


def line_title(sheet: Sheet, position: int) -> Message:
    number = sheet.standing.rows[position].number
    return msg("Deal {number}", number=number) if number else line_remarks(sheet, position)


def line_in_words(sheet: Sheet, position: int, names: Mapping[int, str]) -> Message:
    """As in `Deal 4: Asha W, Bharat 34`."""
    shown = sheet.standing.rows[position].shown
    cells = ", ".join(f"{names[player]} {text}" for player, text in shown.items())
    notes = describe_notes(sheet.lines[position].event.notes)
    return joined([line_title(sheet, position), joined([notes, cells], ", ")], ": ")
