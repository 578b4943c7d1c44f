"""The sheet as on paper: names, the deals so far, totals, and a row to type the next one in."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from rummyclub.desk.deal_entry.cells import Cell
from rummyclub.desk.deal_entry.sheet_words import Heading
from rummyclub.text.messages import Message, words
from rummyclub.ui import theme
from rummyclub.ui.score.column_parts import EntryBox, Name, Total
from rummyclub.ui.score.history import History, edge_widths
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label, set_role
from rummyclub.ui.words import tr

_CENTRE = Qt.AlignmentFlag.AlignCenter
_WORTH_STEP = 8
_NAME, _STATE, _HISTORY, _TOTAL, _WORTH, _PROMPT, _ENTRY, _PAYS = range(8)


class _Column:
    def __init__(self) -> None:
        self.cell = EntryBox()
        self.name = Name()
        self.total, self.worth = Total(theme.FIGURE_STEP), Total(_WORTH_STEP)
        self.state = _squeezable(Look.STRONG)
        # Two labels share one place, since restyling one at every save would be slow.
        self.pays, self.keys = _squeezable(Look.STRONG), _squeezable(Look.MUTED)
        self.lines: dict[QWidget, int] = {
            self.name: _NAME,
            self.state: _STATE,
            self.total: _TOTAL,
            self.worth: _WORTH,
            self.cell: _ENTRY,
            self.pays: _PAYS,
            self.keys: _PAYS,
        }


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
    # The cursor has gone to another cell.
    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.history = History()
        self.note = EntryBox(for_note=True)
        self.note.setAccessibleName(tr("Note"))
        self.number = _squeezable(Look.FIGURE)
        self.prompt = _squeezable(Look.TITLE)
        self.prompt.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.prompt.setContentsMargins(0, 4, 0, 2)
        self.player: int | None = None
        self._in_note = False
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

    @property
    def turn(self) -> int | None:
        """Whose cell has the cursor, or had it last. None for the note."""
        return None if self._in_note or self.player not in self._columns else self.player

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a name or a total goes to that player's cell."""
        for player, cell in self.cells.items():
            if cell.isVisible() and cell.x() <= event.position().x() < cell.x() + cell.width():
                self.focus_on(player)

    def show_columns(self, headings: Mapping[int, Heading]) -> None:
        if list(headings) != list(self._columns):
            self._arrange(list(headings))
        size, (first, last) = theme.font().pixelSize(), edge_widths()
        self._grid.setColumnMinimumWidth(0, first)
        bar = self.history.verticalScrollBar().sizeHint().width()
        self._grid.setColumnMinimumWidth(len(headings) + 1, last + bar)
        self.note.fit_text()
        for at, (player, heading) in enumerate(headings.items(), 1):
            column = self._columns[player]
            self._grid.setColumnMinimumWidth(at, 5 * size)
            column.state.setText(words(heading.state))
            set_role(column.state, Look.DEALER if heading.deals else Look.STRONG)
            column.total.show_total(heading.total)
            column.worth.show_total(heading.worth)
            column.worth.setVisible(bool(heading.worth))
            column.name.show_name(heading.name)
            column.cell.fit_text()
            column.total.setAccessibleName(tr("Total of {name}", name=heading.name))
            column.cell.setAccessibleName(tr("Entry of {name}", name=heading.name))

    def show_entries(self, cells: Mapping[int, str], note: str) -> None:
        """A space that has just been typed is left in place."""
        texts = {cell: cells.get(player, "") for player, cell in self.cells.items()}
        texts[self.note] = note
        for cell, text in texts.items():
            if cell.text().strip() != text.strip():
                cell.setText(text)

    def show_prices(self, prices: Mapping[int, Message], at_fault: int | None) -> None:
        """Under a blank cell are the keys that go to it."""
        for number, (player, column) in enumerate(self._columns.items(), 1):
            blank = not column.cell.text()
            keys = (
                tr("go here: . {digit}", digit=number)
                if number < 10 and player != self.turn
                else ""
            )
            column.keys.setText(keys if blank else "")
            column.pays.setText("" if blank else words(prices.get(player, "")))
            set_role(column.cell, Look.FAULT if player == at_fault else Look.CELL)
            typing = player == self.turn and not column.cell.isHidden()
            set_role(column.name, Look.TURN if typing else Look.STRONG)

    def show_entry_row(self, shown: bool) -> None:
        pays = [one for column in self._columns.values() for one in (column.pays, column.keys)]
        for widget in (self.prompt, self.number, self.note, *self.cells.values(), *pays):
            widget.setVisible(shown)

    def focus_on(self, player: int | None) -> None:
        """That player's cell, or with None the note."""
        cell = self.note if player is None else self._columns[player].cell
        cell.setFocus()
        parts = Cell.of(cell.text())
        if player is not None and parts.marks and not parts.main:
            # The entry is still to be typed, in front of a mark such as ADV.
            cell.setText(f" {parts}")
            cell.setCursorPosition(0)
        else:
            cell.selectAll()

    def await_figure(self, player: int, code: str) -> None:
        """Put the cursor after `code`, with any figure that follows it ready to be typed over."""
        cell = self._columns[player].cell
        parts, text = Cell.of(cell.text()), cell.text().strip()
        figure = parts.figure if code.endswith(" ") else ""
        if code.endswith(" ") and not figure:
            text = text.replace(code.strip(), code, 1)
        cell.setText(text)
        cell.setFocus()
        cell.setSelection(text.rfind(code) + len(code), len(figure))

    def point_at(self, player: int) -> None:
        """Mark a cell without selecting it, so that keys typed ahead cannot replace it."""
        cell = self._columns[player].cell
        cell.setFocus()
        cell.end(False)
        set_role(cell, Look.FAULT)

    def _arrange(self, players: list[int]) -> None:
        """A player who stays keeps the same cell, so typing goes on as others come and go."""
        grid = self._grid
        for player, column in self._columns.items():
            for widget in column.lines:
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
            for widget, line in column.lines.items():
                grid.addWidget(widget, line, at)
                widget.show()
        for line, widget in ((_NAME, self._note_heading), (_ENTRY, self.note)):
            grid.removeWidget(widget)
            grid.addWidget(widget, line, len(players) + 1)
        grid.removeWidget(self.history)
        grid.addWidget(self.history, _HISTORY, 0, 1, len(players) + 2)
        grid.removeWidget(self.prompt)
        grid.addWidget(self.prompt, _PROMPT, 0, 1, len(players) + 2)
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
        cell.jumped.connect(self._jump)
        cell.went_up.connect(self.history.enter_from_below)
        cell.focused.connect(lambda: self._note_focus(cell))

    def _player_of(self, cell: EntryBox) -> int | None:
        return next((player for player, one in self.cells.items() if one is cell), None)

    def _note_focus(self, cell: EntryBox) -> None:
        self.player, self._in_note = self._player_of(cell) or self.player, cell is self.note
        self.turned.emit()

    def _move(self, cell: EntryBox, step: int) -> None:
        order = [*self._columns, None]
        self.focus_on(order[(order.index(self._player_of(cell)) + step) % len(order)])

    def _jump(self, number: int) -> None:
        if 1 <= number <= len(self._columns):
            self.focus_on(list(self._columns)[number - 1])
