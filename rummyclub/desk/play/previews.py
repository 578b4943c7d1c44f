"""What a deal would come to, worked out from a sheet already read, as it is being typed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rummyclub.desk.play import deals
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.scoring.game import EntryFault, Event, ScoredLine


@dataclass(frozen=True)
class Preview:
    """`points` may be known for some cells while `fault` still bars saving."""

    points: Mapping[int, int] = field(default_factory=dict)
    remark: str = ""
    fault: EntryFault | None = None


def next_deal(record: SittingSheets, event: Event) -> Preview:
    sheet = record.sheet
    try:
        whole = deals.completed(record, event)
    except EntryFault as fault:
        if fault.player in event.entries:
            return Preview(fault=fault)
        return _so_far(record, event, fault)
    return earlier_deal(sheet, len(sheet.lines), whole)


def earlier_deal(sheet: Sheet, position: int, event: Event) -> Preview:
    """`event` in the place of the line at `position`."""
    try:
        row = _scored(sheet, position, event, strict=True)
    except EntryFault as fault:
        return Preview(fault=fault)
    return Preview(dict(row.points), row.remark)


def _so_far(record: SittingSheets, event: Event, blank: EntryFault) -> Preview:
    """Price the cells typed so far, as if one of those still blank were the winner's."""
    sheet = record.sheet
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
