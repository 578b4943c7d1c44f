"""One table in play: a heading, and a line for each seat in the order of play."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame

from rummyclub.desk.floor.captions import table_alert
from rummyclub.desk.floor.overview import Floor
from rummyclub.seating.room import Sitting
from rummyclub.seating.table_status import deal_in_play, table_status
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.floor.chips import PERSON_MIME, SeatChip, seat_height
from rummyclub.ui.floor.faces import seat_face
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, row, set_role, tip, write_line
from rummyclub.ui.words import game_text, tr

_EDGE = 4
_USUAL_SEATS = 7  # A smaller table is drawn as tall, so that the tables stand in even rows.


def _heading_height() -> int:
    return 3 * theme.font().pixelSize() + 11


class TableCard(QFrame):
    person_pressed = Signal(int, object)
    person_dropped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        set_role(self, Look.CARD)
        self.setAcceptDrops(True)
        self.chips: list[SeatChip] = []
        self.felt = ("", "")
        # What must be done at this table, if anything.
        self.alert = ""
        self._game = ""
        self._seats = 0
        self._size = QSize()
        self.score = button("", role=Look.SMALL)
        self.more = button(tr("Table…"), role=Look.SMALL)
        top = row(STRETCH, self.score, self.more, spacing=4)
        self.setLayout(column(top, STRETCH, margin=_EDGE))

    def show_sitting(self, state: Floor, sitting: Sitting) -> None:
        terms, name = sitting.terms, state.room.name(sitting)
        self._game = game_text(terms.title, terms.stake)
        if terms.neighbours:
            self._game = tr("{game} · neighbours", game=self._game)
        self.setToolTip(tip(f"{name}\n{self._game}"))
        self.score.setText(tr("Count a deal") if terms.own_score else tr("Score"))
        self.score.setAccessibleName(f"{self.score.text()}: {name}")
        self.more.setAccessibleName(tr("Menu of {table}", table=name))
        self.setAccessibleName(name)
        while len(self.chips) < terms.rules.seats:
            self._add_chip()
        for place, chip in enumerate(self.chips):
            if place < len(sitting.seats):
                chip.wear(seat_face(state, sitting, sitting.seats[place]))
            chip.setVisible(place < len(sitting.seats))
        self.felt = words(deal_in_play(sitting)), words(table_status(sitting).alone)
        self.alert = words(table_alert(state, sitting))
        self._seats = terms.rules.seats
        self.setAccessibleDescription(". ".join(filter(None, (self.alert, self._game, *self.felt))))
        self._place_chips()
        self.update()

    def prefer_width(self, width: int) -> None:
        """A preference, not a fixed size, so that the room can become narrower again."""
        seats = max(self._seats, _USUAL_SEATS)
        size = QSize(width, _heading_height() + seats * seat_height() + _EDGE)
        if size != self._size:
            self._size = size
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._size

    def _add_chip(self) -> None:
        chip = SeatChip(self)
        chip.clicked.connect(lambda: self.person_pressed.emit(chip.face.person, chip))
        self.setTabOrder(self.chips[-1] if self.chips else self.more, chip)
        self.chips.append(chip)

    def _place(self, seat: int) -> QRect:
        top = _heading_height() + seat * seat_height()
        return QRect(_EDGE, top, self.width() - 2 * _EDGE, seat_height())

    def _place_chips(self) -> None:
        for seat, chip in enumerate(self.chips):
            chip.setGeometry(self._place(seat))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_chips()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        tones = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(tones.gold if self.alert else tones.felt))
            painter.drawRoundedRect(QRectF(0, 0, self.width(), _heading_height()), 9, 9)
            if self.alert:
                painter.setPen(QPen(QColor(tones.text), 3))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 9, 9)
            painter.setPen(QColor(tones.rail if self.alert else tones.on_felt))
            self._write_heading(painter)
            painter.setPen(QColor(tones.muted))
            painter.setFont(theme.font())
            for seat, chip in enumerate(self.chips[: self._seats]):
                if chip.isHidden():
                    write_line(painter, self._place(seat).adjusted(6, 0, 0, 0), tr("Free seat"))

    def _write_heading(self, painter: QPainter) -> None:
        left, split = _EDGE + 6, self.more.geometry().bottom()
        top = QRect(left, _EDGE, self.score.x() - left - _EDGE, split - _EDGE)
        bottom = QRect(left, split, self.width() - 2 * left, _heading_height() - split - 2)
        painter.setFont(theme.font(1.27, bold=True))
        write_line(painter, top, self.accessibleName())
        top.setLeft(left + painter.fontMetrics().horizontalAdvance(self.accessibleName()) + 8)
        painter.setFont(theme.font())
        deal, progress = self.felt
        if painter.fontMetrics().horizontalAdvance(deal) <= top.width():
            write_line(painter, top, deal)
        else:
            progress = deal
        if self.alert:
            painter.setFont(theme.font(1.13, bold=True))
            write_line(painter, bottom, f"▶ {self.alert}")
            return
        painter.setFont(theme.font(0.87))
        write_line(painter, bottom, progress, side=1)
        bottom.setRight(bottom.right() - painter.fontMetrics().horizontalAdvance(progress) - 8)
        write_line(painter, bottom, self._game)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PERSON_MIME))
        set_role(self, Look.TARGET if event.isAccepted() else Look.CARD)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        set_role(self, Look.CARD)

    def dropEvent(self, event: QDropEvent) -> None:
        set_role(self, Look.CARD)
        event.acceptProposedAction()
        self.person_dropped.emit(int(bytes(event.mimeData().data(PERSON_MIME).data())))
