"""Cards of a bank card's size, side by side within lines to cut along."""

from collections.abc import Iterator, Sequence

from rummyclub.document import Part
from rummyclub.printing.codes import barcode
from rummyclub.printing.marks import MID, Align, Box, Mark, Strip, Style, placed, wrap
from rummyclub.printing.paper import MM, Paper
from rummyclub.text.messages import joined, msg

_WIDTH, _HEIGHT = 85.6 * MM, 54 * MM
_PAD = 12
_ROOM = _WIDTH - 2 * _PAD
_LINE = 0.3
# From the card's top edge.
_RULE, _FACTS, _BARS = 36, 86, 106


def card_strips(club: str, parts: Sequence[Part], paper: Paper) -> Iterator[Strip]:
    """Neighbours share an edge, so that one cut serves both."""
    across = int(paper.room // _WIDTH)
    left = (paper.room - across * _WIDTH) / 2
    for first in range(0, len(parts), across):
        marks: list[Mark] = [Box(0, y, paper.room, _LINE, MID) for y in (0, _HEIGHT)]
        marks += [Box(left + at * _WIDTH, 0, _LINE, _HEIGHT, MID) for at in range(across + 1)]
        for at, part in enumerate(parts[first : first + across]):
            marks += _card(club, part, left + at * _WIDTH + _PAD)
        yield Strip(_HEIGHT, marks)


def _card(club: str, part: Part, x: float) -> Iterator[Mark]:
    facts = joined(msg("{label}: {value}", label=label, value=value) for label, value in part.facts)
    yield from _within(club, Style(11, bold=True), x, 7, _RULE - 1)
    yield Box(x, _RULE, _ROOM, 0.7)
    yield from _within(part.heading, Style(15, bold=True), x, _RULE + 3, _FACTS)
    yield from _within(facts, Style(11), x, _FACTS, _BARS - 3)
    yield from barcode(part.code, x + _ROOM / 2, _BARS, _HEIGHT - _BARS - _PAD)


def _within(text: str, style: Style, x: float, top: float, bottom: float) -> list[Mark]:
    """In the middle of its band, and as much smaller as it must be to fit."""
    while (height := len(lines := wrap(text, style, _ROOM)) * style.leading) > bottom - top:
        style = style._replace(size=style.size * 0.9)
    y = (top + bottom - height) / 2
    return placed(lines, style, x=x, y=y, width=_ROOM, align=Align.CENTRE)
