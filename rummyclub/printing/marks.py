"""What goes on paper, measured in points from the top left of the strip that holds it."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, assert_never

from rummyclub.printing.fonts import ems
from rummyclub.text.messages import words


class Align(StrEnum):
    LEFT = "left"
    CENTRE = "centre"
    RIGHT = "right"


BLACK, DARK, MID, PALE = 0.0, 0.3, 0.7, 0.92
_JOINER = "\u200d"
_VIRAMA = 9  # Its combining class, in every script.
_SLACK = 0.01
_SMALLEST_WORD = 4.5  # in points; a word that would have to be smaller still is divided


class Style(NamedTuple):
    size: float
    bold: bool = False
    grey: float = BLACK

    @property
    def leading(self) -> float:
        return self.size * 1.4

    def width(self, line: str) -> float:
        return ems(line, self.bold) * self.size


class Text(NamedTuple):
    x: float
    baseline: float
    line: str
    style: Style


class Box(NamedTuple):
    """A filled rectangle. A thin one is a rule."""

    x: float
    y: float
    width: float
    height: float
    grey: float = BLACK


Mark = Text | Box


@dataclass(slots=True)
class Strip:
    """A band across the page that is never divided.

    `keep` holds it on the same page as the next. `header` goes above it if it begins a page.
    """

    height: float
    marks: list[Mark] = field(default_factory=list)
    keep: bool = False
    header: Sequence["Strip"] = ()


def placed(
    lines: Sequence[str],
    style: Style,
    *,
    x: float,
    y: float,
    width: float,
    align: Align = Align.LEFT,
) -> list[Mark]:
    """`lines` one below another, in a space whose top left corner is at `x`, `y`.

    A line that is too wide, as a single long word may be, is set in smaller type.
    """
    marks: list[Mark] = []
    baseline = y + style.size * 1.05
    for line in lines:
        if line:
            look = _fitted(line, style, width)
            marks.append(Text(x + _indent(line, look, width, align), baseline, line, look))
        baseline += style.leading
    return marks


def _fitted(line: str, style: Style, width: float) -> Style:
    needed = style.width(line)
    return style._replace(size=style.size * width / needed) if needed > width + _SLACK else style


def _indent(line: str, style: Style, width: float, align: Align) -> float:
    match align:
        case Align.LEFT:
            return 0
        case Align.CENTRE:
            return (width - style.width(line)) / 2
        case Align.RIGHT:
            return width - style.width(line)
    assert_never(align)


def paragraph(
    text: str, style: Style, width: float, align: Align = Align.LEFT, *, keep: bool = False
) -> list[Strip]:
    """A strip for each line of `text`."""
    return [
        Strip(style.leading, placed([line], style, x=0, y=0, width=width, align=align), keep)
        for line in wrap(text, style, width)
    ]


def wrap(text: str, style: Style, width: float) -> list[str]:
    """`text` in lines for `placed`. A word wider than `width` has a line to itself."""
    text = words(text)
    width += _SLACK
    if text.isprintable() and style.width(text) <= width:
        return [text] if text else []
    lines = []
    space = style.width(" ")
    for given in text.splitlines():
        line: list[str] = []
        used = 0.0
        for word in (piece for whole in given.split() for piece in _pieces(whole, style, width)):
            if line and used + style.width(word) > width:
                lines.append(" ".join(line))
                line, used = [], 0.0
            line.append(word)
            used += style.width(word) + space
        lines.append(" ".join(line))
    return lines


def _pieces(word: str, style: Style, width: float) -> Iterator[str]:
    if style._replace(size=min(style.size, _SMALLEST_WORD)).width(word) <= width:
        yield word
        return
    piece = ""
    for syllable in _syllables(word):
        if piece and style.width(piece + syllable) > width:
            yield piece
            piece = ""
        piece += syllable
    yield piece


def _syllables(word: str) -> Iterator[str]:
    """A vowel sign or a half letter stays with its consonant."""
    start = 0
    for at in range(1, len(word)):
        joined = word[at - 1] == _JOINER or unicodedata.combining(word[at - 1]) == _VIRAMA
        if not joined and unicodedata.category(word[at])[0] not in "MC":
            yield word[start:at]
            start = at
    yield word[start:]
