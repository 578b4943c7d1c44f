"""One person, drawn as a chip: press it for their menu, or drag it to a table."""

from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QDrag, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from rummyclub.ui import theme
from rummyclub.ui.widgets.basics import ENTER, tip, write_line

PERSON_MIME = "application/x-rummyclub-person"


@dataclass(frozen=True)
class Face:
    """What a chip shows. `resting` tints it; `progress` draws a bar, from 0 to 1."""

    person: int
    name: str
    state: str = ""
    corner: str = ""
    resting: bool = False
    progress: float | None = None
    detail: str = ""


def seat_height() -> int:
    return 2 * theme.font().pixelSize()


class Chip(QAbstractButton):
    """Someone who has no seat, in two lines."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.face = Face(0, "")
        self._pressed_at = QPoint()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def wear(self, face: Face) -> None:
        if face != self.face:
            self.face = face
            self.setAccessibleName(face.name)
            self.setAccessibleDescription(". ".join(filter(None, (face.state, face.detail))))
            self.setToolTip(tip("\n".join(filter(None, (face.name, face.state, face.detail)))))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(120, round(3.2 * theme.font().pixelSize()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        tones, face = theme.colours(), self.face
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge, width = (tones.text, 2.5) if self.hasFocus() else (tones.line, 1)
            painter.setPen(QPen(QColor(edge), width))
            painter.setBrush(QColor(tones.warn_soft if face.resting else tones.surface))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 8, 8)
            half = (self.height() - 8) // 2
            top, bottom = (QRect(8, y, self.width() - 16, half) for y in (4, 3 + half))
            painter.setPen(QColor(tones.text))
            _shrink_to_fit(painter, face.name, top.width())
            _write(painter, top, face.name)
            painter.setFont(theme.font(0.87))
            painter.setPen(QColor(tones.muted))
            _write(painter, bottom, face.state)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Menu):
            self.click()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        if event.button() == Qt.MouseButton.RightButton:
            self.click()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position().toPoint() - self._pressed_at).manhattanLength()
        if self.isDown() and moved > QApplication.startDragDistance():
            self.setDown(False)
            data = QMimeData()
            data.setData(PERSON_MIME, str(self.face.person).encode())
            drag = QDrag(self.window())
            drag.setMimeData(data)
            drag.setPixmap(self.grab())
            drag.setHotSpot(self._pressed_at)
            drag.exec(Qt.DropAction.MoveAction)


class SeatChip(Chip):
    """A player at a table, in one line. It is outlined under the pointer, to show who is meant."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(120, seat_height())

    def paintEvent(self, event: QPaintEvent) -> None:
        tones, face = theme.colours(), self.face
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if face.resting:
                painter.fillRect(self.rect(), QColor(tones.warn_soft))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(tones.line))
            if self.hasFocus() or self.underMouse():
                painter.setPen(QPen(QColor(tones.text if self.hasFocus() else tones.accent), 2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 5, 5)
            place = self.rect().adjusted(6, 0, -6, 0)
            painter.setPen(QColor(tones.text))
            painter.setFont(theme.font(0.87))
            if face.progress is not None:
                wide = max(
                    painter.fontMetrics().horizontalAdvance(t) for t in (face.corner, "0/00")
                )
                write_line(painter, place, face.corner, side=1)
                bar = QRectF(place.right() - wide, self.height() - 7, wide, 3)
                painter.fillRect(bar, QColor(tones.line))
                bar.setWidth(wide * face.progress)
                painter.fillRect(bar, QColor(tones.accent))
                place.setRight(place.right() - wide - 8)
            if face.state:
                marks = place.adjusted(place.width() // 2, 0, 0, 0)
                write_line(painter, marks, face.state, side=1)
                wide = min(painter.fontMetrics().horizontalAdvance(face.state), marks.width())
                place.setRight(place.right() - wide - 6)
            _write_name(painter, place, face.name)


def _shrink_to_fit(painter: QPainter, name: str, width: int) -> bool:
    for scale in (1.2, 1.07, 0.93):
        painter.setFont(theme.font(scale, bold=True))
        if painter.fontMetrics().horizontalAdvance(name) <= width:
            return True
    return False


def _write_name(painter: QPainter, place: QRect, name: str) -> None:
    """A long name is set smaller, and then in two lines, before it is cut short."""
    parts = name.split()
    if _shrink_to_fit(painter, name, place.width()) or len(parts) < 2:
        _write(painter, place, name)
        return
    painter.setFont(theme.font(0.87, bold=True))
    breaks = [(" ".join(parts[:at]), " ".join(parts[at:])) for at in range(1, len(parts))]
    lines = min(breaks, key=lambda two: max(map(painter.fontMetrics().horizontalAdvance, two)))
    half = place.height() // 2 - 1
    for at, line in enumerate(lines):
        _write(painter, QRect(place.x(), place.y() + at * half, place.width(), half), line)


def _write(painter: QPainter, place: QRect, text: str) -> None:
    # The middle gives way, since the number that tells namesakes apart is at the end.
    write_line(painter, place, text, Qt.TextElideMode.ElideMiddle)
