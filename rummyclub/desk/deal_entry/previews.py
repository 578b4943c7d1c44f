"""What a deal would come to, worked out from a sheet already read, as it is being typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rummyclub.desk.deal_entry.sheet_words import brokerage_text
from rummyclub.desk.play import deals
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.scoring.game import PARTY_NAMES, EntryFault, Event, Offer, ScoredLine, nets
from rummyclub.text.messages import Message, joined

_NO_REMARK = Message()


@dataclass(frozen=True)
class Preview:
    """`points` may be known for some cells while `fault` still bars saving."""

    points: Mapping[int, int] = field(default_factory=dict)
    remark: Message = _NO_REMARK
    fault: EntryFault | None = None
    # What each player would gain. It is known only for a whole deal.
    paise: Mapping[int, int] = field(default_factory=dict)
    # The fault is only that a code has no figure yet. It is a prompt until the deal is saved.
    awaits_figure: bool = False

    def __post_init__(self) -> None:
        # Its frames would hold this preview in a cycle, and collecting those stalls a save.
        if self.fault:
            self.fault.__traceback__ = None


def next_deal(sitting_sheets: SittingSheets, event: Event, dealt_in: tuple[int, ...]) -> Preview:
    sheet = sitting_sheets.sheet
    try:
        whole = deals.completed(sitting_sheets, event, dealt_in)
    except EntryFault as fault:
        if fault.player in event.entries:
            return Preview(fault=fault)
        return _so_far(sitting_sheets, event, fault)
    return earlier_deal(sheet, len(sheet.lines), whole)


def earlier_deal(sheet: Sheet, position: int, event: Event) -> Preview:
    """`event` in the place of the line at `position`."""
    try:
        row = _scored(sheet, position, event, strict=True)
    except EntryFault as fault:
        return Preview(fault=fault)
    return Preview(
        dict(row.points), joined((row.remark, brokerage_text(row)), "; "), paise=nets(row.flows)
    )


def offer_gains(sheet: Sheet, offer: Offer) -> dict[int, int]:
    """The paise that each player would gain by an offer, such as a rejoin. A cost is negative."""
    row = _scored(sheet, len(sheet.lines), offer.event, strict=False)
    gained = nets(row.flows)
    return {party: paise for party, paise in gained.items() if paise and party not in PARTY_NAMES}


def _so_far(sitting_sheets: SittingSheets, event: Event, blank: EntryFault) -> Preview:
    """Price the cells typed so far, as if one of those still blank were the winner's."""
    sheet = sitting_sheets.sheet
    stand_in = replace(event, entries={**event.entries, blank.player or 0: "W"})
    for attempt in (event, stand_in):
        try:
            row = _scored(sheet, len(sheet.lines), attempt, strict=False)
        except EntryFault as fault:
            if fault.player in event.entries:
                return Preview(fault=fault)
        else:
            losers = (p for p in event.entries if p not in row.winners)
            return Preview({player: row.points[player] for player in losers}, fault=blank)
    return Preview(fault=blank)


def _scored(sheet: Sheet, position: int, event: Event, *, strict: bool) -> ScoredLine:
    lines = (*sheet.lines[:position], SheetLine(event))
    return sheet.scored(lines, {position} if strict else ()).rows[-1]
