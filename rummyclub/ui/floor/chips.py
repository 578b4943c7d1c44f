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


def chip_height() -> int:
    return round(3.5 * theme.font().pixelSize())


class Chip(QAbstractButton):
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
        return QSize(120, chip_height())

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
            half = (self.height() - 10) // 2
            top, bottom = (QRect(8, y, self.width() - 16, half) for y in (4, 2 + half))
            painter.setPen(QColor(tones.text))
            self._write_name(painter, top)
            painter.setFont(theme.font(0.82))
            corner = bottom.right() - painter.fontMetrics().horizontalAdvance(face.corner)
            _write(painter, QRect(corner, bottom.y(), bottom.width(), half), face.corner)
            bottom.setRight(corner)
            painter.setPen(QColor(tones.muted if face.progress is None else tones.text))
            _write(painter, bottom, face.state)
            if face.progress is not None:
                bar = QRectF(9, self.height() - 8, self.width() - 18, 3)
                painter.fillRect(bar, QColor(tones.line))
                bar.setWidth(bar.width() * face.progress)
                painter.fillRect(bar, QColor(tones.accent))

    def _write_name(self, painter: QPainter, place: QRect) -> None:
        for scale in (1.07, 0.95, 0.85):  # A long name is set smaller before it is cut short.
            painter.setFont(theme.font(scale, bold=True))
            if painter.fontMetrics().horizontalAdvance(self.face.name) <= place.width():
                break
        _write(painter, place, self.face.name)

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


def _write(painter: QPainter, place: QRect, text: str) -> None:
    # The middle gives way, since the number that tells namesakes apart is at the end.
    write_line(painter, place, text, Qt.TextElideMode.ElideMiddle)
