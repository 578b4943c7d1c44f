"""Scoring a whole sheet of typed cells, as it comes from a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rummyclub.errors import BadInput
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.scoring.entries import parse_notes
from rummyclub.scoring.game import POT, EntryFault, Event, Game, Standing, nets
from rummyclub.scoring.replay import replay

# Lines of a pool game that are not deals, by the word in the cell.
_OTHER_LINES = {"REJOIN": "rejoin", "LEFT": "retire", "SPLIT": "split"}


class TypedRow(Protocol):
    @property
    def line(self) -> int: ...
    @property
    def deal(self) -> str: ...
    @property
    def cells(self) -> Sequence[str]: ...
    @property
    def note(self) -> str: ...


class PlacedEvent(NamedTuple):
    """`place` is where the event stands in its file, for naming in a refusal."""

    place: str
    event: Event


@dataclass(frozen=True)
class ScoredSheet:
    events: tuple[Event, ...]
    standing: Standing

    def payments(self) -> list[Payment]:
        gained = nets(self.standing.flows)
        if gained[POT]:
            raise BadInput("The game on this sheet is not over, so its pot has no winner yet.")
        return fewest_payments(gained)


def score_sheet(
    game: Game, lines: Iterable[TypedRow], columns: Mapping[int, str], before: Sequence[Event] = ()
) -> ScoredSheet:
    """Score `lines` after the events `before`. `columns` names each cell's player, in order."""
    return score_events(game, read_events(lines, columns), columns, before)


def read_events(lines: Iterable[TypedRow], columns: Iterable[int]) -> list[PlacedEvent]:
    read = []
    for line in lines:
        place = f"Row {line.line}" + (f" (deal {line.deal})" if line.deal else "")
        try:
            read += [PlacedEvent(place, event) for event in _events(line, columns)]
        except BadInput as error:
            raise BadInput(f"{place}, column Note: {error}") from None
    return read


def score_events(
    game: Game, read: Sequence[PlacedEvent], columns: Mapping[int, str], before: Sequence[Event]
) -> ScoredSheet:
    events = tuple(one.event for one in read)
    try:
        standing = replay(game, [*before, *events], range(len(before), len(before) + len(events)))
    except EntryFault as fault:
        column = "" if fault.player is None else f", column {columns.get(fault.player, '(none)')}"
        raise BadInput(f"{read[fault.position - len(before)].place}{column}: {fault}") from None
    return ScoredSheet(events, standing)


def _events(line: TypedRow, columns: Iterable[int]) -> list[Event]:
    cells = {p: text.strip() for p, text in zip(columns, line.cells, strict=True) if text.strip()}
    words = {text.upper() for text in cells.values()}
    if words == {"SPLIT"}:
        return [Event("split")]
    if words and words <= _OTHER_LINES.keys():
        return [Event(_OTHER_LINES[text.upper()], {p: text.upper()}) for p, text in cells.items()]
    notes = parse_notes(line.note)
    return [Event("deal", cells, notes)] if cells or notes else []
