"""A read-only table of values, one to a row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.theme import Tone
from rummyclub.ui.widgets.basics import ENTER
from rummyclub.ui.widgets.cells import LEFT, RIGHT, ROOT, Cell, Cells, Index
from rummyclub.ui.words import day_text, moment_text

_Item = TypeVar("_Item")
_Role = Qt.ItemDataRole
_EACH_MONTH = [datetime(2028, month, 28, tzinfo=UTC) for month in range(1, 13)]


@dataclass(frozen=True)
class Column(Generic[_Item]):
    """`letters` is the width in average letters; 0 shares out what is left.

    One that has `letters` is widened to hold its heading, and each text in `room_for`.
    """

    heading: str
    text: Callable[[_Item], str]
    letters: int = 0
    right: bool = False
    tone: Callable[[_Item], Tone] | None = None
    room_for: Sequence[str] = ()


def moment_column(
    heading: str, at: Callable[[_Item], int], zone: Callable[[], tzinfo | None]
) -> Column[_Item]:
    """With room for the longest month's name in the language being spoken."""
    months = [moment_text(int(day.timestamp()), UTC) for day in _EACH_MONTH]
    return Column(heading, lambda item: moment_text(at(item), zone()), 16, room_for=months)


def day_column(heading: str, day: Callable[[_Item], date]) -> Column[_Item]:
    months = [day_text(one) for one in _EACH_MONTH]
    return Column(heading, lambda item: day_text(day(item)), 11, room_for=months)


class _Model(Cells):
    def __init__(self, columns: Sequence[Column[Any]], parent: QTableView) -> None:
        super().__init__(parent)
        self.columns = columns
        self.items: list[Any] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def cell(self, row: int, column: int) -> Cell:
        how, item = self.columns[column], self.items[row]
        tone = how.tone(item) if how.tone else Tone.TEXT
        return Cell(words(how.text(item)), tone or Tone.TEXT, RIGHT if how.right else LEFT)

    def headerData(self, section: int, way: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if way == Qt.Orientation.Horizontal and section < len(self.columns):
            if role == _Role.DisplayRole:
                return words(self.columns[section].heading)
            if role == _Role.TextAlignmentRole:
                return _alignment(self.columns[section])
        return None


def _alignment(column: Column[Any]) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.right else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


def gain_tone(amount: int) -> Tone:
    if amount == 0:
        return Tone.TEXT
    return Tone.GOOD if amount > 0 else Tone.BAD


class Listing(QTableView, Generic[_Item]):
    """`chosen` fires when the selection moves, and `opened` on Enter or a double click."""

    chosen = Signal()
    opened = Signal()

    def __init__(self, name: str, columns: Sequence[Column[_Item]], empty: str = "") -> None:
        super().__init__()
        self.empty = empty
        self._fitted_to = 0
        self._model = _Model(columns, self)
        self.setModel(self._model)
        self.setAccessibleName(words(name))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.doubleClicked.connect(self.opened)
        self._fit()

    @property
    def items(self) -> list[_Item]:
        return self._model.items

    @property
    def current(self) -> _Item | None:
        rows = self.selectionModel().selectedRows()
        return self.items[rows[0].row()] if rows else None

    def fill(self, items: Sequence[_Item], key: Callable[[_Item], object] = lambda i: i) -> None:
        """Show `items`, keeping the selection on the one with the same `key`, or the first."""
        self._fit()
        if list(items) == self.items:
            self.viewport().update()
            return
        kept = None if self.current is None else key(self.current)
        self._model.beginResetModel()
        self._model.items = list(items)
        self._model.endResetModel()
        if items:
            self.selectRow(next((n for n, item in enumerate(items) if key(item) == kept), 0))
        else:
            self.chosen.emit()

    def choose(self, wanted: Callable[[_Item], bool]) -> None:
        """Select the first that is wanted. With none, the selection stays."""
        if rows := [row for row, item in enumerate(self.items) if wanted(item)]:
            self.selectRow(rows[0])

    def step(self, rows: int) -> None:
        """Move the selection, for a search box that keeps the keyboard."""
        if self.items:
            self.selectRow(min(max(self.currentIndex().row() + rows, 0), len(self.items) - 1))

    def _fit(self) -> None:
        size = theme.font().pixelSize()
        if size == self._fitted_to:
            return
        self._fitted_to = size
        cell, heading = QFontMetrics(theme.font()), QFontMetrics(theme.font(0.87, bold=True))
        self.verticalHeader().setDefaultSectionSize(2 * size + 2)
        header = self.horizontalHeader()
        for number, column in enumerate(self._model.columns):
            if column.letters:
                widths = [
                    round(column.letters * size * 0.56),
                    heading.horizontalAdvance(words(column.heading)),
                    *map(cell.horizontalAdvance, column.room_for),
                ]
                header.resizeSection(number, max(widths) + 20)
            else:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.current is not None:
            self.opened.emit()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.step(len(self.items) * (1 if event.key() == Qt.Key.Key_End else -1))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(
                    self.viewport().rect().adjusted(12, 0, -12, 0), flags, words(self.empty)
                )
