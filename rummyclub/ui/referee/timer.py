"""The clock for a turn of Rummikub."""

import math
import time
from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QWidget

from rummyclub.rules.ruleset import TileRules
from rummyclub.ui.theme import Look, colours, font
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, shortcut, show_message
from rummyclub.ui.words import tr

TURN_KEY = "F12"
_TICK_MS = 200
_HURRY_SECONDS = 15
_BEEPS = 3
_FULL_CIRCLE = 360 * 16


class Dial(QWidget):
    """The time left, in large figures inside a ring that runs down."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._left = self._whole = 1
        self.setAccessibleName(tr("Time left"))
        self.setMinimumSize(150, 150)

    def sizeHint(self) -> QSize:
        return QSize(240, 240)

    def show_time(self, left: int, whole: int) -> None:
        self._left, self._whole = left, whole
        self.text = f"{left // 60}:{left % 60:02}"
        self.setAccessibleDescription(self.text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tones = colours()
        side = min(self.width(), self.height()) * 0.9
        ring = QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)
        hurry = self._left <= _HURRY_SECONDS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(tones.surface if self._left else tones.bad_soft))
            painter.setPen(QPen(QColor(tones.line if self._left else tones.bad), side / 16))
            painter.drawEllipse(ring)
            pen = QPen(QColor(tones.bad if hurry else tones.accent), side / 16)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawArc(ring, _FULL_CIRCLE // 4, _FULL_CIRCLE * self._left // self._whole)
            figures = font(bold=True)
            figures.setPixelSize(round(side * 0.3))
            painter.setFont(figures)
            painter.setPen(QColor(tones.bad if hurry else tones.text))
            painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, self.text)


class TurnTimer(QWidget):
    """One button, or one key, starts a turn or passes it on. `clock` gives seconds."""

    def __init__(self, rules: TileRules, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._rules = rules
        self._clock = clock
        self._ends = 0.0
        self._beeps = 0
        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self.tick)
        self.dial = Dial()
        self.penalty = label(wrap=True)
        self.turn_button = button("", self.next_turn, Look.PRIMARY)
        self.stop_button = button("", self.stop)
        shortcut(self, TURN_KEY, self.next_turn)
        buttons = row(self.turn_button, self.stop_button, grow=self.turn_button)
        self.setLayout(column(self.dial, buttons, self.penalty, STRETCH))
        self.stop()

    def next_turn(self) -> None:
        self._reset(running=True)
        self._ends = self._clock() + self._rules.turn_seconds
        self._ticker.start()

    def stop(self) -> None:
        self._reset(running=False)
        self._ticker.stop()

    def tick(self) -> None:
        """Read the clock, rather than count ticks, so that a busy computer loses no time."""
        if not self._ticker.isActive():
            return
        now = self._clock()
        self.dial.show_time(max(0, math.ceil(self._ends - now)), self._rules.turn_seconds)
        if now < self._ends + self._beeps:
            return
        QApplication.beep()
        self._beeps += 1
        if self._beeps == _BEEPS:
            self._ticker.stop()
        if self._beeps == 1:
            words = tr(
                "Time is up. If the table is not valid, put it back. "
                "The player takes back the tiles and draws {tiles}.",
                tiles=self._rules.penalty_tiles,
            )
            show_message(self.penalty, words)

    def reword(self) -> None:
        self.stop_button.setText(tr("Stop"))
        self.turn_button.setText(
            tr("Next turn ({key})", key=TURN_KEY)
            if self.stop_button.isEnabled()
            else tr("Start turn ({key})", key=TURN_KEY)
        )

    def _reset(self, *, running: bool) -> None:
        self._beeps = 0
        self.stop_button.setEnabled(running)
        self.reword()
        self.dial.show_time(self._rules.turn_seconds, self._rules.turn_seconds)
        show_message(self.penalty, "")
