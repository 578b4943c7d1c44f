"""The entry box, the name and the totals of one player's column, each fitted to its width."""

from functools import cache

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy

from rummyclub.ui import theme
from rummyclub.ui.keyboard import for_codes
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import ENTER, reveal, set_role, tip

_CENTRE = Qt.AlignmentFlag.AlignCenter


@cache
def _bold_metrics(pixels: int) -> QFontMetrics:
    font = theme.font(bold=True)
    font.setPixelSize(pixels)
    return QFontMetrics(font)


def _fit(widget: QLabel | QLineEdit, step: int, margin: int) -> int:
    """Set its text `step` pixels above the usual size, or less if it would be cut short.

    Returns the height of a line at the full size.
    """
    usual = theme.font().pixelSize()
    metrics = _bold_metrics(most := usual + step)
    wanted = max(metrics.horizontalAdvance(widget.text()), 1)
    pixels = max(usual, min(most, most * (widget.width() - margin) // wanted))
    style = f"{widget.metaObject().className()} {{ font-size: {pixels}px; }}"  # not shown
    if style != widget.styleSheet():
        widget.setStyleSheet(style)
    return metrics.height()


class EntryBox(QLineEdit):
    """Left and Right move along the row from an end of the text, or while all of it is selected.

    A full stop and then a digit go to that column. No entry holds a full stop, but a note may,
    so a box `for_note` jumps only where typing would begin it afresh.
    """

    entered = Signal()
    moved = Signal(int)
    jumped = Signal(int)
    went_up = Signal()
    focused = Signal()

    def __init__(self, *, for_note: bool = False) -> None:
        super().__init__(maxLength=200)
        self._for_note = for_note
        if not for_note:
            for_codes(self)
        self._after_full_stop = False
        self.setAlignment(_CENTRE)
        set_role(self, Look.CELL)
        self.textChanged.connect(self.fit_text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, at = event.key(), self.cursorPosition()
        whole = self.selectedText() == self.text()
        jumping = self._after_full_stop
        self._after_full_stop = event.text() == "." and (whole or not self._for_note)
        if self._after_full_stop:
            return
        if jumping and event.text().isdecimal():
            self.jumped.emit(int(event.text()))
        elif key in ENTER:
            # A key that is held down must not pass over a newcomer, or answer a query.
            if not event.isAutoRepeat():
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
        self._after_full_stop = False
        reveal(self)
        self.focused.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_text()

    def fit_text(self) -> None:
        """A long entry is set smaller, so that all of it shows. The box keeps its height."""
        self.setFixedHeight(_fit(self, theme.FIGURE_STEP, margin=28) + 10)


class Name(QLabel):
    """Wraps between words, and cuts short a word that is wider than its column."""

    def __init__(self) -> None:
        super().__init__(wordWrap=True, textFormat=Qt.TextFormat.PlainText, alignment=_CENTRE)
        self._name = ""
        set_role(self, Look.STRONG)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def show_name(self, name: str) -> None:
        if name != self._name:
            self._name = name
            self.setToolTip(tip(name))
        metrics, room = self.fontMetrics(), self.width() - 6
        fitted = (metrics.elidedText(w, Qt.TextElideMode.ElideRight, room) for w in name.split())
        self.setText(" ".join(fitted))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_name(self._name)


class Total(QLabel):
    """In large type, `step` pixels above the usual, but never with a digit cut off."""

    def __init__(self, step: int) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, alignment=_CENTRE)
        self._step = step
        set_role(self, Look.STRONG)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_total(self, total: str) -> None:
        self.setText(total)
        self.setFixedHeight(_fit(self, self._step, margin=8))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_total(self.text())
