"""A green table on which cards or tiles are drawn, in piles with a caption each."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from rummyclub.text.messages import words
from rummyclub.ui.theme import colours, font

STAR = "★"
# Cards and tiles look the same in both themes, as real ones do.
_IVORY, _JOKER_IVORY, _SHADOW = QColor("#fffdf6"), QColor("#ffe9a8"), QColor(0, 0, 0, 70)
_STAR_INK = QColor("#6b4700")
_MARGIN, _PADDING, _GAP, _FACE_GAP = 10, 7, 8, 3
_WIDEST, _NARROWEST, _TALLNESS = 66, 16, 1.4
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class CardFace:
    """A card or tile: its rank or number, above its suit or colour letter."""

    name: str
    sign: str
    ink: str
    joker: bool = False


@dataclass(frozen=True)
class Pile:
    """Faces that lie together. A pile that is `apart` is in no meld, and is outlined."""

    caption: str
    faces: tuple[CardFace, ...]
    apart: bool = False


class Baize(QWidget):
    """Draws its piles as large as will fit, so that a whole hand is seen without scrolling."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.piles: tuple[Pile, ...] = ()
        self._advice = ""
        self.setAccessibleName(words(name))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(150)

    def sizeHint(self) -> QSize:
        return QSize(800, 240)

    def lay(self, piles: Iterable[Pile], advice: str = "") -> None:
        """Show the piles that hold anything, or `advice` if none does."""
        self.piles = tuple(pile for pile in piles if pile.faces)
        self._advice = words(advice)
        self.setAccessibleDescription("; ".join(map(_spoken, self.piles)) or self._advice)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().rail), 2))
            painter.setBrush(QColor(colours().felt))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 12, 12)
            if not self.piles:
                painter.setPen(QColor(colours().on_felt))
                painter.setFont(font(1.1))
                painter.drawText(self.rect(), _CENTRE | Qt.TextFlag.TextWordWrap, self._advice)
                return
            for width in range(_WIDEST, _NARROWEST - 1, -2):
                places = self._places(width)
                spare = self.height() - _MARGIN - places[-1].bottom()
                if spare >= 0 and max(at.right() for at in places) <= self.width() - _MARGIN:
                    break
            painter.translate(0, max(spare, 0) / 2)
            for pile, place in zip(self.piles, places, strict=True):
                _draw_pile(painter, pile, place, width)

    def _places(self, width: int) -> list[QRectF]:
        """Where each pile goes when a face is `width` wide, with each row centred."""
        metrics = QFontMetricsF(_caption_font())
        height = width * _TALLNESS + metrics.height() + 2 * _PADDING
        room = self.width() - 2 * _MARGIN
        rows: list[list[float]] = []
        for pile in self.piles:
            faces = len(pile.faces) * (width + _FACE_GAP) - _FACE_GAP
            across = max(faces, metrics.horizontalAdvance(words(pile.caption))) + 2 * _PADDING
            if not rows or _across([*rows[-1], across]) > room:
                rows.append([])
            rows[-1].append(across)
        places = []
        for number, row in enumerate(rows):
            left = _MARGIN + max(0, room - _across(row)) / 2
            for across in row:
                places.append(QRectF(left, _MARGIN + number * (height + _GAP), across, height))
                left += across + _GAP
        return places


def _across(row: list[float]) -> float:
    return sum(row) + _GAP * (len(row) - 1)


def _spoken(pile: Pile) -> str:
    return f"{words(pile.caption)}: {' '.join(face.name + face.sign for face in pile.faces)}"


def _caption_font() -> QFont:
    return font(0.87, bold=True)


def _draw_pile(painter: QPainter, pile: Pile, place: QRectF, width: int) -> None:
    ink = QColor(colours().gold if pile.apart else colours().on_felt)
    painter.setPen(QPen(ink, 1.2, Qt.PenStyle.DashLine if pile.apart else Qt.PenStyle.NoPen))
    painter.setBrush(_SHADOW)
    painter.drawRoundedRect(place, 9, 9)
    painter.setPen(ink)
    painter.setFont(_caption_font())
    height = width * _TALLNESS
    top = place.bottom() - _PADDING - height
    painter.drawText(place.adjusted(0, 0, 0, top - place.bottom()), _CENTRE, words(pile.caption))
    left = place.center().x() - (len(pile.faces) * (width + _FACE_GAP) - _FACE_GAP) / 2
    for number, face in enumerate(pile.faces):
        draw_face(painter, face, QRectF(left + number * (width + _FACE_GAP), top, width, height))


def draw_face(painter: QPainter, face: CardFace, place: QRectF) -> None:
    width, height = place.width(), place.height()
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, drop in ((_SHADOW, 2), (_JOKER_IVORY if face.joker else _IVORY, 0)):
        painter.setBrush(colour)
        painter.drawRoundedRect(place.translated(0, drop), width / 9, width / 9)
    ink = QColor(face.ink)
    _write(painter, face.name, ink, width * 0.5, place.adjusted(0, height / 12, 0, -height / 2))
    size = width * (0.36 if face.sign.isalpha() else 0.56)
    _write(painter, face.sign, ink, size, place.adjusted(0, height / 2, 0, -height / 12))
    if face.joker and face.sign != STAR:
        corner = QRectF(place.right() - width * 0.28, place.top(), width * 0.26, width * 0.28)
        _write(painter, STAR, _STAR_INK, width * 0.22, corner)


def _write(painter: QPainter, text: str, ink: QColor, pixels: float, place: QRectF) -> None:
    """Centre the ink itself, since suit signs come from a font with other proportions."""
    chosen = font(bold=True)
    chosen.setPixelSize(round(pixels))
    painter.setFont(chosen)
    painter.setPen(ink)
    bounds = QFontMetricsF(chosen).tightBoundingRect(text)
    if text.isalnum():
        # Letters share a baseline, whatever hangs below it.
        bounds.setBottom(0)
    painter.drawText(place.center() - bounds.center(), text)
