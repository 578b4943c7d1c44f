"""The sheet as on paper: names, the deals so far, totals, and a row to type the next one in."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from rummyclub.desk.deal_entry.sheet_words import Heading
from rummyclub.text.messages import Message, words
from rummyclub.ui import theme
from rummyclub.ui.score.history import History, edge_widths
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import ENTER, label, reveal, set_role, tip
from rummyclub.ui.words import tr

_CENTRE = Qt.AlignmentFlag.AlignCenter
_NAME, _STATE, _HISTORY, _TOTAL, _WORTH, _ENTRY, _PAYS = range(7)


class EntryBox(QLineEdit):
    """Left and Right move along the row from an end of the text, or while all of it is selected."""

    entered = Signal()
    moved = Signal(int)
    went_up = Signal()
    focused = Signal()

    def __init__(self) -> None:
        super().__init__(maxLength=200)
        self.setAlignment(_CENTRE)
        set_role(self, Look.CELL)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at = event.key(), self.cursorPosition()
        whole = self.selectedText() == self.text()
        if key in ENTER:
            self.entered.emit()
        elif key == Qt.Key.Key_Up:
            self.went_up.emit()
        elif key == Qt.Key.Key_Left and (at == 0 or whole):
            self.moved.emit(-1)
        elif key == Qt.Key.Key_Right and (at == len(self.text()) or whole):
            self.moved.emit(1)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        reveal(self)
        self.focused.emit()


class _Name(QLabel):
    """Wraps between words, and cuts short a word that is wider than its column."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText, alignment=_CENTRE)
        self._name = ""
        set_role(self, Look.STRONG)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_name(self, name: str) -> None:
        self._name = name
        self.setToolTip(tip(name))
        metrics, room = self.fontMetrics(), self.width() - 6
        fitted = (metrics.elidedText(w, Qt.TextElideMode.ElideRight, room) for w in name.split())
        self.setText(" ".join(fitted))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_name(self._name)


class _Column:
    def __init__(self) -> None:
        self.cell = EntryBox()
        self.name = _Name()
        roles = {_STATE: Look.SMALL, _TOTAL: Look.HEADING, _WORTH: Look.SMALL, _PAYS: Look.PLAIN}
        self.labels = {line: _squeezable(role) for line, role in roles.items()}
        self.widgets: dict[int, QWidget] = {_NAME: self.name, **self.labels, _ENTRY: self.cell}


def _squeezable(role: Look) -> QLabel:
    made = label(role=role)
    made.setAlignment(_CENTRE)
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


class SheetGrid(QWidget):
    """`player` is the column last typed in, to which buttons and rulings apply."""

    edited = Signal()
    # With the player in whose cell Enter was pressed, or None for the note.
    entered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.history = History()
        self.note = EntryBox()
        self.note.setAccessibleName(tr("Note"))
        self.number = _squeezable(Look.HEADING)
        self.player: int | None = None
        self._columns: dict[int, _Column] = {}
        self._spare: list[_Column] = []
        self._edges = {_NAME: _squeezable(Look.MUTED), _TOTAL: _squeezable(Look.MUTED)}
        self._edges[_NAME].setText(tr("Deal"))
        self._edges[_TOTAL].setText(tr("Total"))
        self._note_heading = _squeezable(Look.MUTED)
        self._note_heading.setText(tr("Note"))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(0)
        self._grid.setVerticalSpacing(1)
        self._grid.setRowStretch(_HISTORY, 1)
        for line, widget in {**self._edges, _ENTRY: self.number}.items():
            self._grid.addWidget(widget, line, 0)
        self._listen(self.note)

    @property
    def cells(self) -> dict[int, EntryBox]:
        return {player: column.cell for player, column in self._columns.items()}

    def show_columns(self, headings: Mapping[int, Heading]) -> None:
        if list(headings) != list(self._columns):
            self._arrange(list(headings))
        size, (first, last) = theme.font().pixelSize(), edge_widths()
        self._grid.setColumnMinimumWidth(0, first)
        bar = self.history.verticalScrollBar().sizeHint().width()
        self._grid.setColumnMinimumWidth(len(headings) + 1, last + bar)
        for at, (player, heading) in enumerate(headings.items(), 1):
            column = self._columns[player]
            self._grid.setColumnMinimumWidth(at, 5 * size)
            column.labels[_STATE].setText(words(heading.state))
            column.labels[_TOTAL].setText(heading.total)
            column.labels[_WORTH].setText(heading.worth)
            column.name.show_name(heading.name)
            column.labels[_TOTAL].setAccessibleName(tr("Total of {name}", name=heading.name))
            column.cell.setAccessibleName(tr("Entry of {name}", name=heading.name))

    def show_entries(self, cells: Mapping[int, str], note: str) -> None:
        """A space that has just been typed is left in place."""
        texts = {cell: cells.get(player, "") for player, cell in self.cells.items()}
        texts[self.note] = note
        for cell, text in texts.items():
            if cell.text().strip() != text.strip():
                cell.setText(text)

    def show_prices(self, prices: Mapping[int, Message], at_fault: int | None) -> None:
        for player, column in self._columns.items():
            column.labels[_PAYS].setText(words(prices.get(player, "")))
            set_role(column.cell, Look.FAULT if player == at_fault else Look.CELL)

    def show_entry_row(self, shown: bool) -> None:
        pays = [column.labels[_PAYS] for column in self._columns.values()]
        for widget in (self.number, self.note, *self.cells.values(), *pays):
            widget.setVisible(shown)

    def focus_on(self, player: int | None) -> None:
        """That player's cell, or with None the note."""
        cell = self.note if player is None else self._columns[player].cell
        cell.setFocus()
        cell.selectAll()

    def await_figure(self, player: int, *, after_space: bool) -> None:
        cell = self._columns[player].cell
        entry = cell.text().strip()
        cell.setText(f"{entry} " if after_space else entry)
        cell.setFocus()
        cell.end(False)

    def _arrange(self, players: list[int]) -> None:
        """A player who stays keeps the same cell, so typing goes on as others come and go."""
        grid = self._grid
        for player, column in self._columns.items():
            for widget in column.widgets.values():
                grid.removeWidget(widget)
                widget.setVisible(player in players)
            if player not in players:
                self._spare.append(column)
        for at in range(1, grid.columnCount()):
            grid.setColumnStretch(at, 0)
            grid.setColumnMinimumWidth(at, 0)
        self._columns = {p: self._columns.get(p) or self._column() for p in players}
        for at, column in enumerate(self._columns.values(), 1):
            grid.setColumnStretch(at, 1)
            for line, widget in column.widgets.items():
                grid.addWidget(widget, line, at)
                widget.show()
        for line, widget in ((_NAME, self._note_heading), (_ENTRY, self.note)):
            grid.removeWidget(widget)
            grid.addWidget(widget, line, len(players) + 1)
        grid.removeWidget(self.history)
        grid.addWidget(self.history, _HISTORY, 0, 1, len(players) + 2)
        order = [self.history, *self.cells.values(), self.note]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)

    def _column(self) -> _Column:
        if self._spare:
            return self._spare.pop()
        column = _Column()
        self._listen(column.cell)
        return column

    def _listen(self, cell: EntryBox) -> None:
        cell.textEdited.connect(self.edited)
        cell.entered.connect(lambda: self.entered.emit(self._player_of(cell)))
        cell.moved.connect(lambda step: self._move(cell, step))
        cell.went_up.connect(self.history.enter_from_below)
        cell.focused.connect(lambda: self._note_focus(cell))

    def _player_of(self, cell: EntryBox) -> int | None:
        return next((player for player, one in self.cells.items() if one is cell), None)

    def _note_focus(self, cell: EntryBox) -> None:
        self.player = self._player_of(cell) or self.player

    def _move(self, cell: EntryBox, step: int) -> None:
        order = [*self.cells.values(), self.note]
        order[(order.index(cell) + step) % len(order)].setFocus(Qt.FocusReason.TabFocusReason)
