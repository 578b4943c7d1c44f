"""The cards that await confirmation: in their groups, and marked on their photograph."""

from contextlib import suppress

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from rummyclub.desk.deal_entry.labels import RING, label_places
from rummyclub.desk.deal_entry.photographs import Position
from rummyclub.desk.deal_entry.unconfirmed import Slot, UnconfirmedCards
from rummyclub.errors import BadInput
from rummyclub.rules.cards import parse_card
from rummyclub.ui.checker.cards import faces
from rummyclub.ui.keyboard import for_codes
from rummyclub.ui.theme import colours, font
from rummyclub.ui.widgets.baize import draw_face
from rummyclub.ui.widgets.pictures import PictureView
from rummyclub.ui.words import tr

_MARGIN, _PADDING, _GAP = 8, 5, 4
_WIDEST, _NARROWEST, _TALLNESS = 60, 18, 1.4
_CENTRE, _Key = Qt.AlignmentFlag.AlignCenter, Qt.Key
# They lie on cards and photographs, so they are the same in both themes.
_DOUBT, _EXTRA, _SURE = QColor("#ffc933"), QColor("#ff8f85"), QColor(255, 255, 255, 225)
_CHANGED = QColor("#9be8a8")
_INK, _CHOSEN, _SHADE = QColor("#1c1c1c"), QColor("#59d8ff"), QColor(0, 0, 0, 70)


def _flag(slot: Slot, extra: bool) -> tuple[str, QColor]:
    if extra:
        return "!", _EXTRA
    if slot.doubtful or not slot.card:
        return "?", _DOUBT
    return ("*", _CHANGED) if slot.changed else ("", _SURE)


class CardBoard(QWidget):
    """A click chooses a card, or a + to add one. A group's heading takes the chosen card."""

    changed = Signal()

    def __init__(self, cards: UnconfirmedCards) -> None:
        super().__init__()
        for_codes(self)
        self.cards = cards
        self.extra: frozenset[Position] = frozenset()
        self._half_typed, self._widest = "", _WIDEST
        self.setAccessibleName(tr("The cards read"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def places(self) -> tuple[list[QRectF], dict[Position, QRectF]]:
        """Of each group and each position, with the cards as large as will fit.

        They never grow, or the next card to be removed would slip from under the pointer.
        """
        for width in range(self._widest, _NARROWEST - 1, -2):
            groups, positions = self._places(width)
            if max(group.bottom() for group in groups) <= self.height() - _MARGIN:
                break
        self._widest = width
        return groups, positions

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._widest = _WIDEST

    def _places(self, width: int) -> tuple[list[QRectF], dict[Position, QRectF]]:
        metrics = QFontMetricsF(font(0.87, bold=True))
        heading, across, down = metrics.height() + _PADDING, width + _GAP, width * _TALLNESS + _GAP
        least = max(map(metrics.horizontalAdvance, (tr("Move here"), tr("New group"))))
        most = max((self.width() - 2 * (_MARGIN + _PADDING)) // across, 1)
        groups: list[QRectF] = []
        positions = {}
        left, top = float(_MARGIN), float(_MARGIN)
        for number, group in enumerate(self.cards.groups):
            wide = max(min(len(group) + 1, most) * across - _GAP, least) + 2 * _PADDING
            if groups and left + wide > self.width() - _MARGIN:
                left, top = _MARGIN, max(one.bottom() for one in groups) + _MARGIN
            groups.append(QRectF(left, top, wide, heading + (len(group) // most + 1) * down))
            for place in range(len(group) + 1):
                line, at = divmod(place, most)
                x, y = left + _PADDING + at * across, top + heading + line * down
                positions[number, place] = QRectF(x, y, width, width * _TALLNESS)
            left += wide + _MARGIN
        return groups, positions

    def mousePressEvent(self, event: QMouseEvent) -> None:
        groups, positions = self.places()
        hit = [position for position, at in positions.items() if at.contains(event.position())]
        headings = [
            number
            for number, at in enumerate(groups)
            if at.contains(event.position()) and event.position().y() < positions[number, 0].top()
        ]
        if hit:
            self.cards.chosen = hit[0]
        elif headings and self._takes_card(headings[0]):
            self.cards.move_to(headings[0])
        self._half_typed = ""
        self.changed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have moved the groups, so the second is not acted on."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cards, key, typed = self.cards, event.key(), event.text()
        before, self._half_typed = self._half_typed, ""
        if key in (_Key.Key_Left, _Key.Key_Right):
            by = -1 if key == _Key.Key_Left else 1
            if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                cards.step(by)
            elif cards.chosen:
                cards.move_to(cards.chosen[0] + by)
        elif key == _Key.Key_Delete:
            cards.remove()
        elif typed in ("|", ","):
            cards.split_or_join()
        elif typed.isalnum():
            self._type(before + typed)
        else:
            self._half_typed = "" if typed else before  # Shift may come in the middle of a card.
            super().keyPressEvent(event)
            return
        self.changed.emit()

    def _type(self, typed: str) -> None:
        """A slip is passed over, since only the last keys need name a card."""
        self._half_typed = typed[-2:]
        for ending in (typed[-3:], typed[-2:]):
            with suppress(BadInput):
                self.cards.put(parse_card(ending))
                self._half_typed = ""
                return

    def _takes_card(self, number: int) -> bool:
        return bool(self.cards.slot and self.cards.chosen and self.cards.chosen[0] != number)

    def paintEvent(self, event: QPaintEvent) -> None:
        groups, positions = self.places()
        slots = self.cards.slots
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().gold if self.hasFocus() else colours().rail), 2))
            painter.setBrush(QColor(colours().felt))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)
            for number, place in enumerate(groups):
                self._draw_group(painter, number, place, positions[number, 0].top())
            for position, place in positions.items():
                _draw_slot(painter, slots.get(position), place, position in self.extra)
            if self.cards.chosen:
                painter.setPen(QPen(_CHOSEN, 4))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(positions[self.cards.chosen].adjusted(-2, -2, 2, 2), 6, 6)

    def _draw_group(self, painter: QPainter, number: int, place: QRectF, cards_top: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_SHADE)
        painter.drawRoundedRect(place, 8, 8)
        heading = tr("Group {number}", number=number + 1)
        if not self.cards.groups[number]:
            heading = tr("New group")
        takes = self._takes_card(number)
        painter.setPen(QColor(colours().on_felt))
        chosen = font(0.87, bold=True)
        chosen.setUnderline(takes)
        painter.setFont(chosen)
        above = place.adjusted(0, 0, 0, cards_top - place.bottom())
        painter.drawText(above, _CENTRE, tr("Move here") if takes else heading)


def _draw_slot(painter: QPainter, slot: Slot | None, place: QRectF, extra: bool) -> None:
    if slot and slot.card:
        draw_face(painter, faces([slot.card])[0], place)
    else:
        painter.setPen(QPen(_DOUBT if slot else QColor(colours().on_felt), 1, Qt.PenStyle.DashLine))
        painter.setBrush(_DOUBT if slot else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(place, 5, 5)
        painter.setPen(_INK if slot else QColor(colours().on_felt))
        painter.setFont(font(1.5, bold=True))
        painter.drawText(place, _CENTRE, "?" if slot else "+")
        return
    sign, colour = _flag(slot, extra)
    if sign:
        painter.setPen(QPen(colour, 4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(place.adjusted(1, 1, -1, -1), 5, 5)
        _draw_tag(painter, sign, colour, place.topRight() + QPointF(-3, 3))


def _tag_size(text: str) -> tuple[float, float]:
    metrics = QFontMetricsF(font(0.8, bold=True))
    return max(metrics.horizontalAdvance(text) + 4, 15), metrics.capHeight() + 8


def _draw_tag(painter: QPainter, text: str, colour: QColor, centre: QPointF) -> None:
    painter.setFont(font(0.8, bold=True))
    metrics = QFontMetricsF(painter.font())
    tag = QRectF(0, 0, *_tag_size(text))
    tag.moveCenter(centre)
    painter.setPen(QPen(_INK, 1))
    painter.setBrush(colour)
    painter.drawRoundedRect(tag, 4, 4)
    baseline = centre + QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2)
    painter.drawText(baseline, text)


class MarkedPicture(PictureView):
    """Each reading is written near its corner, which stays in sight. A click chooses the card."""

    def __init__(self, jpeg: bytes, board: CardBoard) -> None:
        super().__init__(jpeg)
        self._board = board

    def marks(self) -> dict[Position, tuple[QPointF, float]]:
        """The centre and the radius of each."""
        frame = self.frame
        return {
            position: (
                frame.topLeft() + QPointF(one.x * frame.width(), one.y * frame.height()),
                max(one.size * max(frame.width(), frame.height()) * RING, 7),
            )
            for position, slot in self._board.cards.slots.items()
            if (one := slot.found)
        }

    def _labels(self) -> dict[Position, QPointF]:
        cards, frame = self._board.cards, self.frame
        places = label_places(cards.reading, (frame.width(), frame.height()), _tag_size("10♥"))
        return {
            position: frame.topLeft() + QPointF(*places[slot.found])
            for position, slot in cards.slots.items()
            if slot.found
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spots = [*self._labels().items(), *((p, at) for p, (at, _) in self.marks().items())]
        if spots:
            nearest = min(spots, key=lambda spot: QLineF(spot[1], event.position()).length())
            self._board.cards.chosen = nearest[0]
            self._board.setFocus()
            self._board.changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        cards, marks = self._board.cards, self.marks()
        slots = cards.slots
        flags = {p: _flag(slots[p], p in self._board.extra) for p in marks}
        labels = self._labels()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for position, (centre, radius) in marks.items():
                tie = QLineF(centre, labels[position])
                tie.setLength(radius)
                for pen in (QPen(_INK, 3), QPen(flags[position][1], 1.5)):
                    painter.setPen(pen)
                    painter.drawLine(tie.p2(), labels[position])
            # What needs attention is drawn last, so that nothing covers it.
            for position in sorted(marks, key=lambda p: (p == cards.chosen, flags[p][0])):
                (centre, radius), (sign, colour) = marks[position], flags[position]
                colour = _CHOSEN if position == cards.chosen else colour
                if colour != _SURE:
                    painter.setPen(QPen(colour, 3))
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawEllipse(centre, radius, radius)
                card = slots[position].card
                _draw_tag(painter, (card.pretty if card else "") + sign, colour, labels[position])
            if cards.chosen and cards.chosen in marks:
                self._magnify(painter, *marks[cards.chosen])

    def inset(self, centre: QPointF) -> QRectF:
        """The magnifier for a mark lies where it hides the fewest others, and far from that one."""
        side = min(self.width(), self.height()) / 3
        spots = [*self._labels().values(), *(at for at, _ in self.marks().values())]
        places = [
            QRectF(x * (self.width() - side), y * (self.height() - side), side, side)
            for x in (0, 0.5, 1)
            for y in (0, 0.5, 1)
        ]

        def harm(place: QRectF) -> tuple[bool, int, float]:
            near = place.adjusted(-15, -10, 15, 10)
            away = QLineF(place.center(), centre).length()
            return near.contains(centre), sum(near.contains(spot) for spot in spots), -away

        return min(places, key=harm)

    def _magnify(self, painter: QPainter, centre: QPointF, radius: float) -> None:
        """The chosen card's corner, unmarked."""
        inset = self.inset(centre)
        scale = self.image.width() / self.frame.width()
        corner = QRectF(0, 0, 5 * radius * scale, 5 * radius * scale)
        corner.moveCenter((centre - self.frame.topLeft()) * scale)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(inset, self.image, corner)
        painter.setPen(QPen(_CHOSEN, 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(inset.adjusted(1, 1, -1, -1))
