"""Labels, buttons and layouts in the app's style."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QShortcut
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from rummyclub.text.messages import Message, words
from rummyclub.ui.theme import Look

STRETCH = None
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
Part = QWidget | QLayout | None
_Box = TypeVar("_Box", bound=QBoxLayout)


def label(text: str = "", role: Look = Look.PLAIN, *, wrap: bool = False) -> QLabel:
    """Always plain text."""
    made = QLabel(words(text))
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", str(role))
    made.setWordWrap(wrap)
    return made


class _Button(QPushButton):
    """Enter presses it. Left to Qt, Enter on a form's Cancel would send the form."""

    repeats = False
    wording = ""

    def sizeHint(self) -> QSize:
        """As tall in one script as in another, so that a row of buttons is level."""
        hint, text = super().sizeHint(), self.text()
        if text.isascii():
            return hint
        metrics, latin = self.fontMetrics(), "\n".join("X" * (text.count("\n") + 1))
        return hint - QSize(0, metrics.size(0, text).height() - metrics.size(0, latin).height())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Many people double-click everything, and must not undo or count two things by it."""
        if self.repeats:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


def button(
    text: str,
    pressed: Callable[[], object] | None = None,
    role: Look = Look.PLAIN,
    *,
    repeats: bool = False,
) -> QPushButton:
    """A double click is one press, unless the button `repeats`."""
    made = _Button(literal(text))
    made.setProperty("role", str(role))
    made.setAutoDefault(False)
    made.repeats, made.wording = repeats, text
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def reword(holder: QWidget) -> None:
    """For buttons that outlast a change of language, and so were given a message."""
    for one in holder.findChildren(_Button):
        if isinstance(one.wording, Message):
            one.setText(literal(one.wording))


def literal(text: str) -> str:
    """For buttons, menus and tabs, which would take & for a shortcut mark."""
    return words(text).replace("&", "&&")


def tip(text: str) -> str:
    """For tooltips, which would take a name such as <b> for markup."""
    return f"<qt>{html.escape(words(text))}</qt>".replace("\n", "<br>") if text else ""


def write_line(
    painter: QPainter,
    place: QRect,
    text: str,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    side: float = 0,
) -> None:
    """On a fixed baseline, where Qt's own centring makes the Indian scripts ride up.

    `side` is the share of the spare width that goes before the text.
    """
    metrics, room = painter.fontMetrics(), place.width()
    if (spare := room - metrics.horizontalAdvance(text)) < 0:
        text, spare = metrics.elidedText(text, cut, room), 0
    baseline = place.center().y() + round(metrics.capHeight() / 2) + 1
    painter.drawText(place.left() + round(spare * side), baseline, text)


def set_role(widget: QWidget, role: Look) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", str(role))
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        # A label takes up its new padding only on this event.
        QApplication.sendEvent(widget, QEvent(QEvent.Type.StyleChange))


def show_message(place: QLabel, text: str, role: Look = Look.BAD) -> None:
    """Fill a message label, or hide it when there is nothing to say."""
    place.setText(words(text))
    set_role(place, role)
    place.setVisible(bool(text))


def shortcut(owner: QWidget, keys: str, pressed: Callable[[], object]) -> QShortcut:
    """A key that works anywhere in the window while `owner` is showing."""
    made = QShortcut(QKeySequence(keys), owner)
    made.activated.connect(pressed)
    return made


def row(*parts: Part, spacing: int = 8, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    """`STRETCH` is empty space that grows; or name the one part to `grow`."""
    return _filled(QHBoxLayout(), parts, spacing, margin, grow)


def column(*parts: Part, spacing: int = 8, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin, grow)


def _filled(box: _Box, parts: tuple[Part, ...], spacing: int, margin: int, grow: Part) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch=1 if part is grow else 0)
        else:
            box.addWidget(part, stretch=1 if part is grow else 0)
    return box


def panel(layout: QLayout, role: Look = Look.PLAIN) -> QFrame:
    """A widget round a layout."""
    frame = QFrame()
    frame.setProperty("role", str(role))
    frame.setLayout(layout)
    return frame


def card(*parts: Part, grow: Part = None) -> QFrame:
    return panel(column(*parts, margin=12, grow=grow), Look.CARD)


def scrolling(inside: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(inside)
    area.viewport().setProperty("role", str(Look.CLEAR))
    inside.setAutoFillBackground(False)
    return area


def reveal(widget: QWidget) -> None:
    """Scroll to a widget. Qt does so itself only when Tab brings the keyboard to it."""
    holder = widget.parentWidget()
    while holder and not isinstance(holder, QScrollArea):
        holder = holder.parentWidget()
    if isinstance(holder, QScrollArea):
        holder.ensureWidgetVisible(widget)


def keep_room_for_bar(area: QAbstractScrollArea) -> None:
    """The contents keep one width, and the bar is drawn only when there is somewhere to go."""
    area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    bar = area.verticalScrollBar()
    bar.setEnabled(False)
    bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))


def empty_state(heading: str, advice: str, *buttons: QWidget) -> QFrame:
    """What a screen shows when it has nothing yet: what to do next."""
    lines = label(heading, Look.TITLE), label(advice, Look.MUTED, wrap=True)
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return card(STRETCH, *lines, row(STRETCH, *buttons, STRETCH), STRETCH)


def clear(layout: QLayout) -> None:
    """Remove and delete everything in a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()
