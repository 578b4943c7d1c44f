"""One table in play, drawn with its seats round the felt."""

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
from PySide6.QtWidgets import QFrame, QSizePolicy

from rummyclub.desk.floor.overview import Floor
from rummyclub.seating.progress import deal_in_play, table_progress
from rummyclub.seating.room import Sitting
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.floor.chips import PERSON_MIME, Chip, chip_height
from rummyclub.ui.floor.faces import seat_face
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, set_role, tip
from rummyclub.ui.words import game_text, tr

_GAP = 8


def card_size(width: int) -> QSize:
    return QSize(width, 3 * chip_height() + 3 * theme.font().pixelSize() + 4 * _GAP)


class TableCard(QFrame):
    person_pressed = Signal(int, object)
    person_dropped = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        set_role(self, Look.CARD)
        self.setAcceptDrops(True)
        self.chips: list[Chip] = []
        self.felt = ("", "")
        self._seats = 0
        self._size = card_size(400)
        self._title, self._game = label(role=Look.HEADING), label(role=Look.MUTED)
        self._game.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.score = button("", role=Look.SMALL)
        self.more = button(tr("Table…"), role=Look.SMALL)
        top = row(self._title, self._game, self.score, self.more, grow=self._game, spacing=6)
        self.setLayout(column(top, STRETCH, margin=_GAP))

    def show_sitting(self, state: Floor, sitting: Sitting) -> None:
        terms, name = sitting.terms, state.room.name(sitting)
        self._title.setText(name)
        game = game_text(terms.title, terms.stake)
        if terms.neighbours:
            game = tr("{game} · neighbours", game=game)
        self._game.setText(game)
        self._game.setToolTip(tip(game))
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
        self.felt = words(deal_in_play(sitting)), words(table_progress(sitting).alone)
        self._seats = terms.rules.seats
        self.setAccessibleDescription(". ".join(self.felt))
        self._place_chips()
        self.update()

    def resize_to(self, size: QSize) -> None:
        """A preference, not a fixed size, so that the room can become narrower again."""
        if size != self._size:
            self._size = size
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        return self._size

    def _add_chip(self) -> None:
        chip = Chip(self)
        chip.clicked.connect(lambda: self.person_pressed.emit(chip.face.person, chip))
        self.setTabOrder(self.chips[-1] if self.chips else self.more, chip)
        self.chips.append(chip)

    def _area(self) -> QRect:
        high = 3 * chip_height() + 2 * _GAP
        return QRect(_GAP, self.height() - high - _GAP, self.width() - 2 * _GAP, high)

    def _places(self) -> list[QRect]:
        """Clockwise from the top left. Seats beyond six take the ends of the table first."""
        area, high = self._area(), chip_height()
        ends = min(max(self._seats - 6, 0), 2)
        top, bottom = (self._seats - ends + 1) // 2, (self._seats - ends) // 2
        wide = area.width() // max(top, 3)

        def along(count: int, y: int) -> list[QRect]:
            left = area.center().x() - count * wide // 2
            return [QRect(left + n * wide + 1, y, wide - 1, high) for n in range(count)]

        middle = area.top() + high + _GAP
        right, left = (QRect(x, middle, wide - 1, high) for x in (area.right() - wide, area.left()))
        places = along(top, area.top())
        if ends:
            places.append(right)
        places += reversed(along(bottom, area.bottom() - high))
        if ends == 2:
            places.append(left)
        return places

    def _place_chips(self) -> None:
        for chip, place in zip(self.chips, self._places(), strict=False):
            chip.setGeometry(place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_chips()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        tones, high = theme.colours(), chip_height()
        felt = QRectF(self._area()).adjusted(_GAP, high / 2, -_GAP, -high / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(tones.felt))
            painter.drawRoundedRect(felt, high, high)
            for chip, place in zip(self.chips, self._places(), strict=False):
                if chip.isHidden():
                    painter.setPen(QPen(QColor(tones.muted), 1, Qt.PenStyle.DashLine))
                    painter.setBrush(QColor(tones.window))
                    painter.drawRoundedRect(QRectF(place).adjusted(2, 2, -2, -2), 8, 8)
                    painter.drawText(place, Qt.AlignmentFlag.AlignCenter, tr("Free seat"))
            middle = felt.adjusted(0, high / 2 + _GAP, 0, -high / 2 - _GAP)
            painter.setPen(QColor(tones.on_felt))
            for text, font, side in (
                (self.felt[0], theme.font(1.25, bold=True), Qt.AlignmentFlag.AlignTop),
                (self.felt[1], theme.font(0.92), Qt.AlignmentFlag.AlignBottom),
            ):
                painter.setFont(font)
                side = side if self.felt[1] else Qt.AlignmentFlag.AlignVCenter
                painter.drawText(middle, Qt.AlignmentFlag.AlignHCenter | side, text)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(PERSON_MIME))
        set_role(self, Look.TARGET if event.isAccepted() else Look.CARD)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        set_role(self, Look.CARD)

    def dropEvent(self, event: QDropEvent) -> None:
        set_role(self, Look.CARD)
        event.acceptProposedAction()
        self.person_dropped.emit(int(bytes(event.mimeData().data(PERSON_MIME).data())))
