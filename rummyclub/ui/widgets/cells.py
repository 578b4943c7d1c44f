"""What every table on the screen shares: read-only cells of one line, and their painting."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.theme import Tone
from rummyclub.ui.widgets.basics import tip, write_line

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_PADDING = 9
_TEXT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
_SELECTED = QStyle.StateFlag.State_Selected.value


class Cell(NamedTuple):
    """`side` is `LEFT`, `CENTRE` or `RIGHT`."""

    text: str
    tone: Tone = Tone.TEXT
    side: float = LEFT
    struck: bool = False


class Cells(QAbstractTableModel):
    """A model for `view`. A subclass gives the numbers of rows and columns, and `cell`."""

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        view.setItemDelegate(_Painter(self, view))

    def cell(self, row: int, column: int) -> Cell:
        raise NotImplementedError

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _TIP) or not index.isValid():
            return None
        text = self.cell(index.row(), index.column()).text
        return words(text) if role == _TEXT else tip(text)


class _Painter(QStyledItemDelegate):
    """Qt's own asks the model seven questions for each cell, which is slow across Python.

    It also sets the Indian scripts higher than the rest of their row.
    """

    def __init__(self, cells: Cells, view: QTableView) -> None:
        super().__init__(view)
        self._cells = cells

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        text, tone, side, struck = self._cells.cell(index.row(), index.column())
        place, tones = option.rect, theme.colours()
        if option.state.value & _SELECTED:
            painter.fillRect(place, QColor(tones.accent_soft))
        if text:
            margin = 2 if side == CENTRE else _PADDING
            painter.setPen(QColor(getattr(tones, tone)))
            line = words(text).replace("\n", " ")
            write_line(
                painter, place.adjusted(margin, 0, -margin, 0), line, option.textElideMode, side
            )
        if struck:
            middle = place.center().y() + 1
            painter.setPen(QColor(getattr(tones, tone)))
            painter.drawLine(place.left(), middle, place.right(), middle)
