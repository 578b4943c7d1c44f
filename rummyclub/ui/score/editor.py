"""The keys and buttons with which one line of a sheet is typed."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from rummyclub.desk.deal_entry.declarations import Finding, apply_finding
from rummyclub.desk.deal_entry.drafts import TypedDeal, figure_follows
from rummyclub.desk.deal_entry.previews import Preview
from rummyclub.desk.deal_entry.sheet_words import price_text
from rummyclub.scoring.game import Code
from rummyclub.text.messages import joined
from rummyclub.ui.score.grid import SheetGrid
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, clear
from rummyclub.ui.widgets.flow import Flow


class Editor(QWidget):
    """The buttons for those who do not know the codes. It keeps grid and draft in step."""

    changed = Signal()
    finished = Signal()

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
        text = joined([code.label, letters], " · ") if worth_learning else code.label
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
        self._deal.write_code(player, code)
        self._show_draft()
        if figure_follows(code):
            self._grid.await_figure(player, after_space=code.text.endswith(" "))
        else:
            self.focus()

    def put_count(self, player: int, count: int) -> None:
        if player in self._grid.cells:
            self._deal.write_count(player, count)
            self._show_draft()
            self.focus()

    def toggle(self, note: Code) -> None:
        self._deal.toggle_note(note)
        self._show_draft()

    def apply(self, player: int, finding: Finding) -> None:
        apply_finding(self._deal, player, finding)
        self._show_draft()
        if finding.ruling.entry:
            self.focus()

    def show_preview(self, preview: Preview) -> None:
        deal, fault = self._deal, preview.fault
        at_fault = fault.player if fault and fault.player in deal.draft.cells else None
        prices = {
            player: price_text(deal.sheet, points)
            for player, points in preview.points.items()
            if points
        }
        self._grid.show_prices(prices, at_fault)
        for note, toggle in self._notes.items():
            toggle.setChecked(deal.has_note(note))

    def _show_draft(self) -> None:
        self._grid.show_entries(self._deal.draft.cells, self._deal.draft.note)
        self.changed.emit()

    def _read(self) -> None:
        typed = {player: cell.text() for player, cell in self._grid.cells.items()}
        self._deal.type_in(typed, self._grid.note.text())
        self.changed.emit()

    def _go_on(self, player: int | None) -> None:
        following = self._deal.cell_after(list(self._grid.cells), player)
        if following is None:
            self.finished.emit()
        else:
            self._grid.focus_on(following)
