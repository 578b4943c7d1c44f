"""The keys and buttons with which one line of a sheet is typed."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from rummyclub.desk.deal_entry.cells import PAD_KEYS
from rummyclub.desk.deal_entry.declarations import (
    Declaration,
    Finding,
    apply_finding,
    write_counted_hand,
)
from rummyclub.desk.deal_entry.drafts import TypedDeal, figure_follows
from rummyclub.desk.deal_entry.previews import Preview
from rummyclub.desk.deal_entry.sheet_words import price_text
from rummyclub.scoring.game import Code
from rummyclub.scoring.prices import MISCOUNTED
from rummyclub.text.messages import joined
from rummyclub.ui.score.grid import SheetGrid
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, clear
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr


class Editor(QWidget):
    """The buttons for those who do not know the codes. It keeps grid and draft in step."""

    changed = Signal()
    finished = Signal()
    # With the player whose two counts are to be asked for.
    miscounted = Signal(int)

    def __init__(self, grid: SheetGrid, deal: TypedDeal) -> None:
        super().__init__()
        self._grid, self._deal = grid, deal
        self._codes: tuple[Code, ...] = ()
        self._notes: dict[Code, QPushButton] = {}
        self._flow = Flow(spacing=4)
        self.setLayout(self._flow)
        grid.edited.connect(self._read)
        grid.entered.connect(self._go_on)

    def edit(self, deal: TypedDeal) -> None:
        self._deal = deal
        if (codes := (*deal.codes, *deal.notes)) != self._codes:
            self._codes = codes
            self._make_buttons()
        self._grid.show_entries(deal.draft.cells, deal.draft.note)

    def _make_buttons(self) -> None:
        clear(self._flow)
        self._notes = {}
        for code in self._deal.codes:
            self._add_button(code, partial(self._put, code))
        for note in self._deal.notes:
            self._notes[note] = self._add_button(note, partial(self.toggle, note))
            self._notes[note].setCheckable(True)

    def _add_button(self, code: Code, pressed: partial[None]) -> QPushButton:
        letters = code.text.strip()
        worth_learning = letters.isupper() and len(letters) < 4
        text: str = joined([code.label, letters], " · ") if worth_learning else code.label
        if letters in PAD_KEYS:
            text = tr("{code} or {pad_key}", code=text, pad_key=PAD_KEYS[letters])
        made = button(text, pressed, Look.SMALL)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._flow.addWidget(made)
        return made

    def focus(self, player: int | None = None) -> None:
        """That player's cell; or else the one that should be typed next."""
        columns = list(self._grid.cells)
        self._grid.focus_on(player if player in columns else self._deal.first_cell(columns))

    def _put(self, code: Code) -> None:
        """Write a code in the cell last typed in, and move on unless a number is to follow."""
        player = self._grid.player
        if player not in self._grid.cells:
            return
        takes_off = code.suffix and self._deal.cell(player).has(code)
        if code == MISCOUNTED and not takes_off:
            self.miscounted.emit(player)
            return
        self._deal.press_code(player, code)
        self._show_draft()
        if takes_off or (code.suffix and not self._deal.cell(player).main):
            self.focus(player)
        elif figure_follows(code):
            self._grid.await_figure(player, code.text)
        else:
            self._move_on(player)

    def _move_on(self, player: int) -> None:
        """With no blank left the cursor stays, so that the next button is for the same player."""
        self.focus(self._deal.cell_after(list(self._grid.cells), player) or player)

    def put_count(self, player: int, count: int, said: int | None = None) -> None:
        if player in self._grid.cells:
            self._deal.write_count(player, count, said)
            self._show_draft()
            self._move_on(player)

    def put_counted_hand(self, player: int, count: int, hand: Declaration) -> None:
        if player in self._grid.cells:
            write_counted_hand(self._deal, player, count, hand)
            self._show_draft()
            self._move_on(player)

    def toggle(self, note: Code) -> None:
        self._deal.toggle_note(note)
        self._show_draft()

    def apply(self, player: int, finding: Finding) -> None:
        apply_finding(self._deal, player, finding)
        self._show_draft()
        if finding.ruling.entry:
            self.focus()

    def show_preview(self, preview: Preview) -> None:
        deal, fault = self._deal, None if preview.awaits_figure else preview.fault
        at_fault = fault.player if fault and fault.player and deal.cell(fault.player).main else None
        prices = {
            player: price_text(deal.sheet, points)
            for player, points in preview.points.items()
            if points
        }
        for player, count in deal.added_up().items():
            prices[player] = joined([f"= {count}", prices.get(player, "")], ", ")
        self._grid.show_prices(prices, at_fault)
        for note, toggle in self._notes.items():
            toggle.setChecked(deal.has_note(note))

    def _show_draft(self) -> None:
        self._grid.show_entries(self._deal.draft.cells, self._deal.draft.note)
        self.changed.emit()

    def _read(self) -> None:
        typed = {player: cell.text() for player, cell in self._grid.cells.items()}
        self._deal.type_in(typed, self._grid.note.text())
        self._show_draft()
        # A pad key that has become its code leaves the cursor after the code, not after any marks.
        player = self._grid.turn
        if player and typed[player].strip() != self._deal.draft.cells.get(player, ""):
            self._grid.cells[player].setCursorPosition(len(self._deal.cell(player).main))

    def _go_on(self, player: int | None) -> None:
        if player is not None and self._deal.may_pass_over(player):
            self._deal.pass_over(player)
            self._show_draft()
        following = self._deal.cell_after(list(self._grid.cells), player)
        if following is None:
            self.finished.emit()
        else:
            self._grid.focus_on(following)
