"""The deal being entered: what has been typed, what may be written next, and how it is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Self, assert_never

from rummyclub.desk.core.desk import Done, Request, new_key
from rummyclub.desk.deal_entry import previews
from rummyclub.desk.deal_entry.previews import Preview
from rummyclub.desk.play import deals
from rummyclub.desk.play.sheets import Evidence, Sheet, SheetLine, SittingSheets
from rummyclub.errors import BadInput
from rummyclub.scoring.entries import DISPUTED, VOID, needs_entries, parse_notes
from rummyclub.scoring.game import Code, EntryFault, Event, EventKind
from rummyclub.seating.room import Sitting

_CODES_WITH_A_COUNT = ("WR", "SD", "CD")


@dataclass
class Draft:
    """A half-typed deal. Desks keep these in a file: add fields with defaults, rename none."""

    # By player, in column order, leaving out the blanks.
    cells: dict[int, str] = field(default_factory=dict)
    note: str = ""
    evidence: dict[int, Evidence] = field(default_factory=dict)
    # The sheet's length when typing began.
    lines_seen: int | None = None
    # It changes with every edit, so that saving the same entries twice records once, and saving
    # others is never taken for that.
    key: str = field(default_factory=new_key)

    @property
    def blank(self) -> bool:
        return not self.cells and not self.note.strip()


class Drafts:
    """The next deal of each table, as far as it has been typed. `kept` is an earlier `to_keep`."""

    def __init__(self, kept: Mapping[str, Draft] | None = None) -> None:
        self._drafts = dict(kept or {})

    def of(self, sitting: Sitting) -> Draft:
        return self._drafts.setdefault(_name(sitting), Draft())

    def discard(self, sitting: Sitting) -> None:
        self._drafts.pop(_name(sitting), None)

    def to_keep(self) -> dict[str, Draft]:
        return {name: draft for name, draft in self._drafts.items() if not draft.blank}


def _name(sitting: Sitting) -> str:
    # After a restore a number may be given to another sitting, which began at another time.
    return f"{sitting.id} {sitting.opened_at}"


class Purpose(Enum):
    NEXT_DEAL = auto()
    CORRECTION = auto()
    MISSED_DEAL = auto()


def figure_follows(code: Code) -> bool:
    """Whether a number is still to be typed after this code, as after `WR`."""
    return code.text.endswith((" ", "+"))


def all_players(sheet: Sheet) -> tuple[int, ...]:
    """Everyone who has a column on this sheet, in their order."""
    return tuple(dict.fromkeys((*sheet.game.players, *sheet.standing.totals)))


@dataclass(frozen=True)
class TypedDeal:
    """A draft, and where on which sheet it goes. Writing on it changes the draft."""

    sitting_sheets: SittingSheets
    sheet: Sheet
    draft: Draft
    position: int
    purpose: Purpose

    @classmethod
    def next_deal(cls, sitting_sheets: SittingSheets, sheet: Sheet, draft: Draft) -> Self:
        return cls(sitting_sheets, sheet, draft, len(sheet.lines), Purpose.NEXT_DEAL)

    @classmethod
    def correction(cls, sitting_sheets: SittingSheets, sheet: Sheet, position: int) -> Self:
        """It begins as the line now reads, but no longer void."""
        event, shown = sheet.lines[position].event, sheet.standing.rows[position].shown
        cells = shown if needs_entries(event.notes) else event.entries
        draft = Draft(dict(cells), " ".join(note for note in event.notes if note != VOID.text))
        return cls(sitting_sheets, sheet, draft, position, Purpose.CORRECTION)

    @classmethod
    def missed_deal(cls, sitting_sheets: SittingSheets, sheet: Sheet, before: int | None) -> Self:
        """Before the line at that position; with None, after the last."""
        position = len(sheet.lines) if before is None else before
        return cls(sitting_sheets, sheet, Draft(), position, Purpose.MISSED_DEAL)

    @property
    def number(self) -> int:
        """The number that the deal will have."""
        earlier = self.sheet.standing.rows[: self.position]
        return sum(row.number is not None for row in earlier) + 1

    @property
    def codes(self) -> tuple[Code, ...]:
        return self.sheet.standing.codes

    @property
    def notes(self) -> tuple[Code, ...]:
        return (*self.sheet.standing.notes, DISPUTED)

    def has_note(self, note: Code) -> bool:
        return note.text in self.draft.note.upper().split()

    def blank_means(self, player: int) -> str:
        """`OUT` for someone seated who is not dealt into the next deal."""
        seated = self.purpose is Purpose.NEXT_DEAL and player in self.sitting_sheets.sitting.people
        return "OUT" if seated and player not in deals.due_to_play(self.sitting_sheets) else ""

    def needed(self) -> tuple[int, ...]:
        """Whose cells are visited before the deal is saved."""
        try:
            notes = parse_notes(self.draft.note)
        except BadInput:
            notes = ()
        if self.purpose is Purpose.NEXT_DEAL and needs_entries(notes):
            return deals.due_to_play(self.sitting_sheets)
        return ()

    def first_cell(self, columns: Sequence[int]) -> int | None:
        """Where typing goes on: the first blank that needs an entry, if there is one."""
        likely = (*self._blanks(columns), *self.needed(), *columns)
        return next((player for player in likely if player in columns), None)

    def cell_after(self, columns: Sequence[int], player: int | None) -> int | None:
        """The next blank round the table, from the note if `player` is None.

        With no other blank left there is none, and the deal is finished.
        """
        start = 0 if player is None else columns.index(player) + 1
        blanks = self._blanks([*columns[start:], *columns[:start]])
        return next((other for other in blanks if other != player), None)

    def _blanks(self, columns: Sequence[int]) -> list[int]:
        needed = self.needed()
        return [player for player in columns if player in needed and player not in self.draft.cells]

    def type_in(self, cells: Mapping[int, str], note: str) -> None:
        """These take the place of all that was typed."""
        draft = self.draft
        if draft.blank or draft.lines_seen is None:
            draft.lines_seen = len(self.sheet.lines)
        # Odd points are given by the order of the entries, so it must not be that of the typing.
        in_order = dict.fromkeys(all_players(self.sheet), "") | dict(cells)
        draft.cells = {player: text.strip() for player, text in in_order.items() if text.strip()}
        draft.note = note
        draft.key = new_key()

    def write_code(self, player: int, code: Code) -> None:
        """A suffix is added to the cell. Any other code replaces what is there."""
        before = self.draft.cells.get(player) or self.blank_means(player)
        self._write(player, f"{before} {code.text}" if code.suffix else code.text)

    def write_count(self, player: int, count: int) -> None:
        """After WR, SD or CD the count goes with the code."""
        code = self.draft.cells.get(player, "")[:2].upper()
        self._write(player, f"{code} {count}" if code in _CODES_WITH_A_COUNT else str(count))

    def _write(self, player: int, text: str) -> None:
        self.type_in({**self.draft.cells, player: text}, self.draft.note)

    def toggle_note(self, note: Code) -> None:
        """A note that this game does not have is passed over."""
        if note in self.notes:
            self.set_note(note, on=not self.has_note(note))

    def set_note(self, note: Code, *, on: bool) -> None:
        notes = [word for word in self.draft.note.upper().split() if word != note.text]
        if on:
            notes.append(note.text)
        self.type_in(self.draft.cells, " ".join(notes))

    def line(self) -> SheetLine:
        corrects = self.purpose is Purpose.CORRECTION
        kind = self.sheet.lines[self.position].event.kind if corrects else EventKind.DEAL
        event = Event(kind, dict(self.draft.cells), parse_notes(self.draft.note))
        return SheetLine(event, dict(self.draft.evidence))

    def preview(self) -> Preview:
        try:
            event = self.line().event
        except BadInput as error:
            return Preview(fault=EntryFault(error.message))
        if self.purpose is Purpose.NEXT_DEAL:
            return previews.next_deal(self.sitting_sheets, event)
        return previews.earlier_deal(self.sheet, self.position, event)

    def save(self, request: Request) -> Done:
        sitting, lines, line = self.sitting_sheets.sitting.id, self.sheet.lines, self.line()
        event_there = lines[self.position].id if self.position < len(lines) else 0
        match self.purpose:
            case Purpose.NEXT_DEAL:
                try:
                    return request.do(deals.record_deal, sitting, line, self.draft.lines_seen)
                except deals.SheetMovedOn:
                    # The user is told once. Saving again says that it is a new deal.
                    self.draft.lines_seen = None
                    raise
            case Purpose.CORRECTION:
                return request.do(deals.correct_deal, sitting, event_there, line)
            case Purpose.MISSED_DEAL:
                return request.do(deals.insert_deal, sitting, event_there, line)
            case _:
                assert_never(self.purpose)
