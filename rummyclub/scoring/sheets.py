"""Scoring a whole sheet of typed cells, as it comes from a file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rummyclub.errors import BadInput
from rummyclub.money.settlement import Payment, fewest_payments
from rummyclub.scoring.entries import parse_notes
from rummyclub.scoring.game import POT, EntryFault, Event, EventKind, Game, Standing, nets
from rummyclub.scoring.replay import replay
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg

# Lines of a pool game that are not deals, by the word in the cell.
_OTHER_LINES = {"REJOIN": EventKind.REJOIN, "LEFT": EventKind.RETIRE, "SPLIT": EventKind.SPLIT}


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

    place: Message
    event: Event


@dataclass(frozen=True)
class ScoredSheet:
    events: tuple[Event, ...]
    standing: Standing

    def payments(self) -> list[Payment]:
        gained = nets(self.standing.flows)
        if gained[POT]:
            raise BadInput(
                msg(
                    "The game on this sheet is not over, so its pot of {pot} has no "
                    "winner yet: {players} players are still in.",
                    pot=rupees(gained[POT]),
                    players=len(self.standing.playing or ()),
                )
            )
        return fewest_payments(gained)


def score_sheet(game: Game, lines: Iterable[TypedRow], columns: Mapping[int, str]) -> ScoredSheet:
    """`columns` names each cell's player, in order."""
    return score_events(game, read_events(lines, columns), columns, ())


def read_events(lines: Iterable[TypedRow], columns: Iterable[int]) -> list[PlacedEvent]:
    read = []
    for line in lines:
        if line.deal:
            place = msg("Row {row} (deal {deal})", row=line.line, deal=line.deal)
        else:
            place = msg("Row {row}", row=line.line)
        try:
            read += [PlacedEvent(place, event) for event in _events(line, columns)]
        except BadInput as error:
            raise BadInput(_in_column(place, "Note", error.message)) from None
    return read


def score_events(
    game: Game, read: Sequence[PlacedEvent], columns: Mapping[int, str], before: Sequence[Event]
) -> ScoredSheet:
    events = tuple(one.event for one in read)
    try:
        standing = replay(game, [*before, *events], range(len(before), len(before) + len(events)))
    except EntryFault as fault:
        place = read[fault.position - len(before)].place
        if fault.player is None:
            raise BadInput(msg("{place}: {fault}", place=place, fault=fault.message)) from None
        column = columns.get(fault.player, msg("(none)"))
        raise BadInput(_in_column(place, column, fault.message)) from None
    return ScoredSheet(events, standing)


def _in_column(place: Message, column: str, fault: Message) -> Message:
    return msg("{place}, column {column}: {fault}", place=place, column=column, fault=fault)


def _events(line: TypedRow, columns: Iterable[int]) -> list[Event]:
    cells = {p: text.strip() for p, text in zip(columns, line.cells, strict=True) if text.strip()}
    words = {text.upper() for text in cells.values()}
    if words == {"SPLIT"}:
        return [Event(EventKind.SPLIT)]
    if words and words <= _OTHER_LINES.keys():
        return [Event(_OTHER_LINES[text.upper()], {p: text.upper()}) for p, text in cells.items()]
    notes = parse_notes(line.note)
    return [Event(EventKind.DEAL, cells, notes)] if cells or notes else []
