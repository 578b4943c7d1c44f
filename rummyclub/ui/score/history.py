"""The lines already on the sheet."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from rummyclub.desk.deal_entry.sheet_words import cell_text, line_remarks
from rummyclub.desk.play.sheets import Sheet
from rummyclub.scoring.entries import DISPUTED, VOID
from rummyclub.scoring.game import ScoredLine
from rummyclub.ui import theme
from rummyclub.ui.theme import Tone
from rummyclub.ui.widgets.basics import ENTER, keep_room_for_bar
from rummyclub.ui.widgets.cells import CENTRE, ROOT, Cell, Cells, Index
from rummyclub.ui.words import tr


def edge_widths() -> tuple[int, int]:
    """Of the first and the last column, which the entry row must match."""
    size = theme.font().pixelSize()
    return 4 * size, 8 * size


class _Model(Cells):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.sheet: Sheet | None = None
        self.players: Sequence[int] = ()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.sheet.lines) if self.sheet and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.players) + 2

    def cell(self, row: int, column: int) -> Cell:
        if not self.sheet:
            return Cell("")
        scored = self.sheet.standing.rows[row]
        void = VOID.text in scored.event.notes
        if column == 0 and void:
            return Cell(VOID.label, Tone.BAD, CENTRE)
        if column == 0:
            return Cell(str(scored.number or ""), Tone.MUTED, CENTRE)
        if column > len(self.players):
            tone = Tone.WARN if DISPUTED.text in scored.event.notes else Tone.MUTED
            return Cell(line_remarks(self.sheet, row), tone, CENTRE)
        player = self.players[column - 1]
        text = cell_text(self.sheet, row, player)
        return Cell(text, _entry_tone(scored, player), CENTRE, struck=void)


def _entry_tone(line: ScoredLine, player: int) -> Tone:
    if not line.points or (not line.points[player] and line.shown.get(player) == "OUT"):
        return Tone.MUTED
    if player in line.winners:
        return Tone.GOOD
    return Tone.BAD if any(penalty.player == player for penalty in line.penalties) else Tone.TEXT


class History(QTableView):
    """Down from the last line goes back to the entry row."""

    # With the player whose entry was double-clicked, or None.
    correct = Signal(object)
    void = Signal()
    insert = Signal()
    left = Signal()
    chosen = Signal()
    # With a key that begins an entry.
    typed = Signal(QKeyEvent)

    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(tr("Deals so far"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        keep_room_for_bar(self)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.doubleClicked.connect(self._correct_entry)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.verticalScrollBar().rangeChanged.connect(self._stay_at_the_end)

    def sizeHint(self) -> QSize:
        """It takes whatever room is left, and never pushes the entry row out of sight."""
        return self.minimumSizeHint()

    @property
    def position(self) -> int | None:
        rows = self.selectionModel().selectedRows()
        return rows[0].row() if rows else None

    def show_sheet(self, sheet: Sheet, players: Sequence[int]) -> None:
        model, header = self._model, self.horizontalHeader()
        if (sheet, players) != (model.sheet, model.players):
            kept = self.position if model.sheet and model.sheet.id == sheet.id else None
            model.beginResetModel()
            model.sheet, model.players = sheet, players
            model.endResetModel()
            if kept is None:
                self.scrollToBottom()
            else:
                self.selectRow(kept)
        self.verticalHeader().setDefaultSectionSize(2 * theme.font().pixelSize())
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, width in zip((0, len(players) + 1), edge_widths(), strict=True):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, width)

    def enter_from_below(self) -> None:
        if lines := self._model.rowCount():
            self.setFocus()
            self.selectRow(lines - 1)

    def _correct_entry(self, index: Index) -> None:
        self.correct.emit(dict(enumerate(self._model.players, 1)).get(index.column()))

    def _stay_at_the_end(self) -> None:
        if self.position is None:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at_end = event.key(), self.position in (None, self._model.rowCount() - 1)
        if key in ENTER:
            self.correct.emit(None)
        elif key == Qt.Key.Key_Delete:
            self.void.emit()
        elif key == Qt.Key.Key_Insert:
            self.insert.emit()
        elif key == Qt.Key.Key_Escape or (key == Qt.Key.Key_Down and at_end):
            self.left.emit()
        elif event.text().strip() and event.text().isprintable():
            self.typed.emit(event)
        else:
            super().keyPressEvent(event)
