"""The deal being entered: what has been typed, what may be written next, and how it is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self, assert_never

from rummyclub.desk.core.desk import Done, Sender, new_key
from rummyclub.desk.deal_entry import cells, previews
from rummyclub.desk.deal_entry.cells import Cell
from rummyclub.desk.deal_entry.kept_drafts import Draft
from rummyclub.desk.deal_entry.previews import Preview
from rummyclub.desk.play import corrections, deals, turns
from rummyclub.desk.play.sheets import Sheet, SheetLine, SittingSheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.scoring.entries import DISPUTED, EntryCode, is_out, needs_entries, parse_notes
from rummyclub.scoring.game import Code, EntryFault, Event, EventKind
from rummyclub.seating import rotation
from rummyclub.text.messages import msg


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
        line = sheet.lines[position]
        if needs_entries(line.event.notes):
            shown = replace(line.event, entries=sheet.standing.rows[position].shown)
            line = replace(line, event=shown)
        draft = Draft.of_line(line)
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
        return self.sheet.game.deals_before + sum(row.number is not None for row in earlier) + 1

    @property
    def codes(self) -> tuple[Code, ...]:
        return self.sheet.standing.codes

    @property
    def notes(self) -> tuple[Code, ...]:
        return (*self.sheet.standing.notes, DISPUTED)

    def has_note(self, note: Code) -> bool:
        return note.text in self.draft.note.upper().split()

    def cell(self, player: int) -> Cell:
        return Cell.of(self.draft.cells.get(player, ""))

    def dealt_in(self) -> tuple[int, ...]:
        """Who plays the next deal. Once typing has begun, a change of seats does not alter it.

        Someone seated since then is in it only if they are given an entry and there is room.
        """
        due, began = deals.due_to_play(self.sitting_sheets), self.draft.dealt_in
        if began is None or self.draft.blank:
            return due
        if (playing := self.sheet.standing.playing) is not None:
            began = tuple(player for player in began if player in playing)
        joined = [p for p in due if p not in began and self._plays(p)]
        room = self.sitting_sheets.sitting.terms.rules.dealt_in - len(began)
        return (*began, *joined[: max(room, 0)])

    def _plays(self, player: int) -> bool:
        main = self.cell(player).main
        return bool(main) and not is_out(main)

    def is_newcomer(self, player: int) -> bool:
        """Whether they may have sat down while this deal was being played."""
        sitting = self.sitting_sheets.sitting
        open_table = self.purpose is Purpose.NEXT_DEAL and self.sheet.standing.playing is None
        if not open_table or player not in sitting.people:
            return False
        # Only those who opened the table drew a card, and whoever has sat out was here before.
        if (seat := sitting.seat(player)).card or seat.rested:
            return False
        earlier = [row.event for row in self.sheet.standing.rows if row.number]
        came_back = bool(earlier) and player not in earlier[-1].entries
        return came_back or not any(player in turns.played(deal) for deal in earlier)

    def may_pass_over(self, player: int) -> bool:
        """Whether Enter in this cell writes OUT. A deal is usually typed only when it is over."""
        return player in self.needed() and not self.cell(player).main and self.is_newcomer(player)

    def pass_over(self, player: int) -> None:
        self._write(player, replace(self.cell(player), main=EntryCode.OUT))

    def blank_means(self, player: int) -> str:
        """`OUT` for someone seated who is not dealt into the next deal."""
        seated = self.purpose is Purpose.NEXT_DEAL and player in self.sitting_sheets.sitting.people
        return "OUT" if seated and player not in self.dealt_in() else ""

    def needed(self) -> tuple[int, ...]:
        """Whose cells are visited before the deal is saved."""
        try:
            notes = parse_notes(self.draft.note)
        except BadInput:
            notes = ()
        if self.purpose is Purpose.CORRECTION or not needs_entries(notes):
            return ()
        return self.dealt_in() if self.purpose is Purpose.NEXT_DEAL else self._there_at_the_time()

    def _there_at_the_time(self) -> tuple[int, ...]:
        """Whoever may have played a missed deal, judged by the deals on either side of it."""
        standing = self.sheet.standing
        before, after = (
            [tuple(row.event.entries) for row in rows if row.number]
            for rows in (standing.rows[: self.position], standing.rows[self.position :])
        )
        if standing.playing is not None:  # Nobody joins such a game, but some are put out.
            return after[0] if after else standing.playing
        there = (*before[-1:], after[0] if after else self.sitting_sheets.sitting.people)
        return tuple(dict.fromkeys(player for players in there for player in players))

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
        return [player for player in columns if player in needed and not self.cell(player).main]

    def type_in(self, typed: Mapping[int, str], note: str) -> None:
        """These take the place of all that was typed."""
        draft = self.draft
        if draft.blank or draft.lines_seen is None:
            draft.lines_seen = self.sitting_sheets.lines_written
        if draft.blank or draft.dealt_in is None:
            draft.dealt_in = deals.due_to_play(self.sitting_sheets)
            draft.sitting_out = rotation.sitting_out(self.sitting_sheets.sitting)
        # Odd points are given by the order of the entries, so it must not be that of the typing.
        in_order = dict.fromkeys(all_players(self.sheet), "") | dict(typed)
        draft.cells = {
            player: cells.from_pad(text.strip(), self.codes)
            for player, text in in_order.items()
            if text.strip()
        }
        draft.note = note
        draft.key = new_key()

    def write_code(self, player: int, code: Code) -> None:
        """A code changes only its own part of the entry."""
        cell = self.cell(player)
        if code.suffix and not cell.main:
            cell = replace(cell, main=self.blank_means(player))
        self._write(player, cell.with_code(code))

    def press_code(self, player: int, code: Code) -> None:
        """As its button does, which takes a suffix off again."""
        if code.suffix and self.cell(player).has(code):
            self._write(player, self.cell(player).without(code))
        else:
            self.write_code(player, code)

    def write_count(self, player: int, count: int, said: int | None = None) -> None:
        """`said` is what the player announced, where that was wrong."""
        self._write(player, self.cell(player).with_count(count, said))

    def write_value(self, player: int, points: int) -> None:
        """What the player's value cards collect from each of the others."""
        self._write(player, self.cell(player).with_value(points))

    def _write(self, player: int, cell: Cell) -> None:
        self.type_in({**self.draft.cells, player: str(cell)}, self.draft.note)

    def added_up(self) -> dict[int, int]:
        """The count of each cell that holds a sum or loose cards."""
        rules = self.sheet.game.rules
        counts = {player: cells.added_up(text, rules) for player, text in self.draft.cells.items()}
        return {player: count for player, count in counts.items() if count is not None}

    def count_of(self, player: int) -> int | None:
        figure = self.cell(player).figure
        return int(figure) if figure.isdecimal() else self.added_up().get(player)

    def query(self) -> EntryFault | None:
        """The first unlikely entry that has not been queried yet. It will not be again."""
        for player, text in self.draft.cells.items():
            doubt = cells.doubt(text, self.sheet.game.rules, self.codes)
            if doubt and self.draft.queried.get(player) != text:
                self.draft.queried[player] = text
                return EntryFault(doubt, player)
        return None

    def query_repeat(self) -> SheetLine | None:
        """The line before, if this new deal reads the same. It will not be queried again."""
        draft, lines = self.draft, self.sheet.lines
        if self.purpose is not Purpose.NEXT_DEAL or not lines or draft.repeat_queried == draft.key:
            return None
        draft.repeat_queried = draft.key
        if draft.lines_seen not in (None, self.sitting_sheets.lines_written):
            return None  # Saving asks about another desk's deal.
        typed, last = self.line().event, lines[-1].event
        same = self._from_the_left(typed) == self._from_the_left(last)
        return lines[-1] if same and draft.cells and set(typed.notes) == set(last.notes) else None

    def _from_the_left(self, event: Event) -> list[str]:
        """Without the OUTs, since by the next deal someone else sits out."""
        texts = (event.entries.get(player, "") for player in all_players(self.sheet))
        return [cells.as_typed(text).upper() for text in texts if text and not is_out(text)]

    def carried_to(self, other: "TypedDeal") -> Draft:
        """These entries and their rulings, from the left, for those dealt in at another table."""
        places = [
            p for p in all_players(other.sheet) if p in deals.due_to_play(other.sitting_sheets)
        ]
        dealt_in, line = self.dealt_in(), self.line()
        sources = [p for p in all_players(self.sheet) if p in dealt_in or self._plays(p)]
        if lost := [player for player in sources[len(places) :] if self._plays(player)]:
            raise Refusal(
                msg(
                    "{table} has {players} dealt in, and this deal has entries for {entries}. "
                    "Clear the cells that do not belong, and move it again.",
                    table=other.sitting_sheets.table,
                    players=len(places),
                    entries=sources.index(lost[-1]) + 1,
                )
            )
        to = dict(zip(sources, places, strict=False))
        return Draft(
            {to[p]: text for p, text in self.draft.cells.items() if p in to},
            self.draft.note,
            {to[p]: kept for p, kept in line.evidence.items() if p in to},
            lines_seen=other.sitting_sheets.lines_written,
            dealt_in=deals.due_to_play(other.sitting_sheets),
            sitting_out=rotation.sitting_out(other.sitting_sheets.sitting),
        )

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
        rules = self.sheet.game.rules
        entries = {player: cells.as_saved(text, rules) for player, text in self.draft.cells.items()}
        return SheetLine(Event(kind, entries, parse_notes(self.draft.note)), self.draft.rulings())

    def _took_part(self) -> tuple[int, ...]:
        """Those dealt in, less any newcomer who turned out to be too late for the deal."""
        late = [p for p in self.draft.cells if is_out(self.cell(p).main) and self.is_newcomer(p)]
        return tuple(player for player in self.dealt_in() if player not in late)

    def preview(self) -> Preview:
        found = self._priced()
        player = found.fault.player if found.fault else None
        if player and (prompt := cells.awaited(self.draft.cells.get(player, ""), self.codes)):
            return replace(found, fault=EntryFault(prompt, player), awaits_figure=True)
        return found

    def _priced(self) -> Preview:
        try:
            event = self.line().event
        except BadInput as error:
            return Preview(fault=EntryFault(error.message))
        if self.purpose is Purpose.NEXT_DEAL:
            return previews.next_deal(self.sitting_sheets, event, self._took_part())
        return previews.earlier_deal(self.sheet, self.position, event)

    def save(self, request: Sender, end_game: bool = False) -> Done:
        """`end_game` goes ahead with an amendment that leaves a past game unfinished."""
        unfinished = any(cells.awaited(text, self.codes) for text in self.draft.cells.values())
        if unfinished and (preview := self.preview()).awaits_figure and preview.fault:
            raise preview.fault
        sitting, lines, line = self.sitting_sheets.sitting.id, self.sheet.lines, self.line()
        event_there = lines[self.position].id if self.position < len(lines) else 0
        match self.purpose:
            case Purpose.NEXT_DEAL:
                seen, dealt_in, out = (
                    self.draft.lines_seen,
                    self._took_part(),
                    self.draft.sitting_out,
                )
                present = dealt_in if out is None else (*dealt_in, out)
                try:
                    return request.do(deals.record_deal, sitting, line, seen, dealt_in, present)
                except deals.SheetMovedOn:
                    # The user is told once. Saving again says that it is a new deal.
                    self.draft.lines_seen = None
                    raise
            case Purpose.CORRECTION:
                return request.do(
                    corrections.correct_deal, sitting, event_there, line, end_game=end_game
                )
            case Purpose.MISSED_DEAL:
                if blanks := self._blanks(all_players(self.sheet)):
                    raise EntryFault(msg("needs an entry, or else OUT."), blanks[0])
                return request.do(
                    corrections.insert_deal, sitting, event_there, line, end_game=end_game
                )
            case _:
                assert_never(self.purpose)
