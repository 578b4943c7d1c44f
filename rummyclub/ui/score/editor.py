"""Typing one line of a sheet: its buttons, and what it would come to before it is saved."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from rummyclub.desk.core.desk import new_key
from rummyclub.desk.play import deals, previews
from rummyclub.desk.play.sheets import Evidence, Sheet, SittingSheets
from rummyclub.errors import BadInput
from rummyclub.scoring.entries import DISPUTED, needs_entries
from rummyclub.scoring.game import Code, EntryFault
from rummyclub.scoring.rulings import Ruling
from rummyclub.ui.score.drafts import Draft
from rummyclub.ui.score.grid import SheetGrid
from rummyclub.ui.widgets.basics import button, clear
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr


@dataclass
class Writing:
    """A draft, and where on which sheet it goes."""

    record: SittingSheets
    sheet: Sheet
    draft: Draft
    position: int
    purpose: Literal["next", "correct", "insert"] = "next"

    @property
    def kind(self) -> str:
        return self.sheet.lines[self.position].event.kind if self.purpose == "correct" else "deal"

    def needed(self) -> tuple[int, ...]:
        """Whose cells Enter visits before it saves."""
        try:
            notes = self.draft.line().event.notes
        except BadInput:
            notes = ()
        return (
            deals.due_to_play(self.record)
            if self.purpose == "next" and needs_entries(notes)
            else ()
        )

    def preview(self) -> previews.Preview:
        try:
            event = self.draft.line(self.kind).event
        except BadInput as error:
            return previews.Preview(fault=EntryFault(str(error)))
        if self.purpose == "next":
            return previews.next_deal(self.record, event)
        return previews.earlier_deal(self.sheet, self.position, event)


class Editor(QWidget):
    """The buttons for those who do not know the codes. They type into the grid's entry row."""

    changed = Signal()

    def __init__(self, grid: SheetGrid) -> None:
        super().__init__()
        self._grid = grid
        self.writing: Writing | None = None
        self._codes: tuple[Code, ...] = ()
        self._notes: dict[str, QPushButton] = {}
        self._flow = Flow(spacing=4)
        self.setLayout(self._flow)
        grid.edited.connect(self._read)

    def edit(self, writing: Writing) -> None:
        self.writing = writing
        standing = writing.sheet.standing
        codes = (*standing.codes, *standing.notes, DISPUTED)
        if codes != self._codes:
            self._codes, self._notes = codes, {}
            clear(self._flow)
            for code in codes:
                self._flow.addWidget(self._button(code, note=code not in standing.codes))
        self._grid.show_entries(writing.draft.cells, writing.draft.note)

    def _button(self, code: Code, *, note: bool) -> QPushButton:
        press = partial(self.toggle, code) if note else partial(self.put, code)
        text = code.text.strip()
        made = button(
            tr(code.label) + f" · {text}" * (text.isupper() and len(text) < 4), press, "small"
        )
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setCheckable(note)
        if note:
            self._notes[code.text] = made
        return made

    def put(self, code: Code, player: int | None = None) -> None:
        """Write a code in a cell, and move on unless a number is to follow."""
        player = player or self._grid.player
        if cell := self._grid.cells.get(player or 0):
            before = (cell.text().strip() or cell.placeholderText()) * code.suffix
            cell.setText(f"{before} {code.text}".lstrip())
            self._read()
            if code.text[-1] in " +":
                cell.setFocus()
                cell.end(False)
            else:
                self._grid.focus_on()

    def toggle(self, note: Code, *, on: bool | None = None) -> None:
        if note.text in self._notes:
            words = self._grid.note.text().upper().split()
            wanted = note.text not in words if on is None else on
            others = [word for word in words if word != note.text]
            self._grid.note.setText(" ".join(others + [note.text] * wanted))
            self._read()

    def apply(self, player: int, ruling: Ruling, evidence: Evidence) -> None:
        if not self.writing:
            return
        if ruling.note and ruling.note.text not in self._notes:
            raise BadInput(tr("This game has no {}.").format(tr(ruling.note.label).lower()))
        self.writing.draft.evidence[player] = evidence
        if ruling.note:
            if ruling.note is not DISPUTED:
                self._grid.show_entries({}, "")
            self.toggle(ruling.note, on=True)
        elif ruling.entry:
            self.put(ruling.entry, player)
        else:
            self._read()

    def show_preview(self, preview: previews.Preview) -> None:
        if not self.writing:
            return
        sheet, draft = self.writing.sheet, self.writing.draft
        fault = preview.fault
        at_fault = fault.player if fault and fault.player in draft.cells else None
        prices = {p: _price(sheet, points) for p, points in preview.points.items() if points}
        self._grid.show_prices(prices, at_fault)
        for text, toggle in self._notes.items():
            toggle.setChecked(text in draft.note.upper().split())

    def _read(self) -> None:
        if self.writing:
            draft = self.writing.draft
            if draft.blank or draft.lines_seen is None:
                draft.lines_seen = len(self.writing.sheet.lines)
            draft.cells, draft.note = self._grid.typed(), self._grid.note.text()
            draft.key = new_key()
            self.changed.emit()


def _price(sheet: Sheet, points: int) -> str:
    if sheet.standing.low_wins:
        return tr("adds {}").format(points)
    return (tr("gets {}") if points > 0 else tr("pays {}")).format(abs(points))
