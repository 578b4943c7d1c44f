"""The lobby board: tables and queue in large type for a second screen, with no amounts."""

from math import ceil

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rummyclub.desk.core import lookups
from rummyclub.desk.core.languages import catalogue_of
from rummyclub.desk.floor.lobby import board
from rummyclub.text.messages import speaking, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import shortcut, write_line
from rummyclub.ui.words import tr

_LINES, _LETTERS = 10, 13  # What a table's panel must hold, in heights of one line.


class LobbyBoard(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub.window, Qt.WindowType.Window)
        self._hub = hub
        self._title = ""
        self.tables: list[list[str]] = []
        self.queue: list[str] = []
        self.resize(1280, 680)
        hub.changed.connect(self._refresh)
        for keys in ("Esc", "F3"):
            shortcut(self, keys, self.close)

    def toggle(self) -> None:
        """Fills a second screen if there is one."""
        others = [s for s in QGuiApplication.screens() if s is not self._hub.window.screen()]
        if self.isVisible():
            self.close()
        elif others:
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        else:
            self.showMaximized()
        self._refresh()

    def _refresh(self) -> None:
        """It is for the whole room, so it keeps to the club's language."""
        if not self.isVisible():
            return
        with speaking(catalogue_of(self._hub.ask(lookups.settings).language)):
            self.setWindowTitle(tr("Lobby board"))
            self.setAccessibleName(tr("Lobby board"))
            shown = self._hub.ask(board)
            self._title, self.queue = words(shown.title), list(map(words, shown.queue))
            self.tables = [list(map(words, lines)) for lines in shown.tables]
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        gap, top, side = self.width() // 100, self.height() // 11, self.width() // 4
        area = self.rect().adjusted(gap, top, -side, 0)
        count = max(len(self.tables), 1)

        def line_height(across: int) -> int:
            tall = area.height() // ceil(count / across) - gap
            return min(tall // _LINES, area.width() // across * 7 // 5 // _LETTERS)

        across = max(range(1, count + 1), key=line_height)
        wide, high = area.width() // across, area.height() // ceil(count / across)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(theme.DARK.rail))
            _write(
                painter, QRect(2 * gap, gap, self.width(), top - 2 * gap), self._title, heading=True
            )
            for at, lines in enumerate(self.tables):
                x, y = area.x() + at % across * wide, area.y() + at // across * high
                _panel(painter, QRect(x, y, wide - gap, high - gap), lines, line_height(across))
            queue = QRect(area.right(), top, side - gap, area.height() - gap)
            line = min(side // 10, queue.height() // (len(self.queue) + 1))
            _panel(painter, queue, self.queue, line)


def _panel(painter: QPainter, place: QRect, lines: list[str], line: int) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.DARK.felt))
    painter.drawRoundedRect(place, 12, 12)
    inside = place.adjusted(line // 2, line // 4, -line // 3, 0)
    for at, text in enumerate(lines):
        _write(
            painter,
            QRect(inside.x(), inside.y() + at * line, inside.width(), line),
            text,
            heading=at < 2,
        )


def _write(painter: QPainter, place: QRect, text: str, *, heading: bool) -> None:
    font = theme.font(bold=heading)
    for share in (0.7, 0.6, 0.5):  # A long line is set smaller before it is cut short.
        font.setPixelSize(max(round(place.height() * share), 6))
        painter.setFont(font)
        if painter.fontMetrics().horizontalAdvance(text) <= place.width():
            break
    painter.setPen(QColor(theme.DARK.gold if heading else theme.DARK.on_felt))
    write_line(painter, place, text)
