"""Finding words on the screen that did not pass through the catalogue."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QTabBar,
    QTableView,
    QTextEdit,
    QWidget,
)

from tests.printing.languages import as_stored, unworded

_MOST_ROWS = 40


def shown(root):
    """Every text of a window's visible widgets, but for what is in fields to be typed over."""
    for one in (root, *root.findChildren(QWidget)):
        if one.isVisible() and one.window() is root.window():
            yield from (one.toolTip(), one.accessibleName(), one.windowTitle())
            yield from _own_texts(one)


def _own_texts(one):
    match one:
        case QLabel() | QAbstractButton():
            yield one.text()
        case QLineEdit():
            yield one.placeholderText()
        case QTextEdit():
            yield one.toPlainText() if one.isReadOnly() else one.placeholderText()
        case QComboBox():
            yield from map(one.itemText, range(min(one.count(), _MOST_ROWS)))
        case QTabBar():
            yield from map(one.tabText, range(one.count()))
        case QMenu():
            for menu in (one, *one.findChildren(QMenu)):
                yield from (text for a in menu.actions() for text in (a.text(), a.toolTip()))
        case QHeaderView():
            yield from (one.model().headerData(n, one.orientation()) for n in range(one.count()))
        case QAbstractItemView():
            model = one.model()
            columns = model.columnCount() if isinstance(one, QTableView) else 1
            for row in range(min(model.rowCount(one.rootIndex()), _MOST_ROWS)):
                for index in (model.index(row, n) for n in range(columns)):
                    yield index.data(Qt.ItemDataRole.ToolTipRole)
                    if isinstance(text := index.data(), str | int):
                        yield one.itemDelegate().displayText(text, one.locale())


def bypassing(root, club, painted=(), given=()):
    """The texts that hold an English word which neither a catalogue nor the test has `given`."""
    stored, found = as_stored(club.desk).union(given), set()
    for text in {one for one in (*shown(root), *painted) if isinstance(one, str)}:
        if tip := re.fullmatch("(?s)<qt>(.*)</qt>", text):
            text = html.unescape(tip[1].replace("<br>", "\n"))
        if left := unworded(text, stored):
            found.add(f"{left} in {text[:90]!r}")
    return sorted(found)
