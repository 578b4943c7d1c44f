"""Paper sizes, and strips laid out on pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rummyclub.document import Page
from rummyclub.printing.marks import DARK, Strip, Style

MM = 72 / 25.4


@dataclass(frozen=True)
class Paper:
    """Lengths are in points."""

    width: float
    height: float
    margin: float  # On every side.
    players: int  # How many players' columns fit side by side.
    roll: bool = False  # Whether each page is cut to its content.

    @property
    def room(self) -> float:
        return self.width - 2 * self.margin

    @property
    def body(self) -> Style:
        return Style(8.5 if self.roll else 9.5)

    @property
    def quiet(self) -> Style:
        # A till printer has no greys: it would print this as scattered dots.
        return Style(7.5) if self.roll else Style(8, grey=DARK)


PAPERS: dict[Page, Paper] = {
    Page.PORTRAIT: Paper(210 * MM, 297 * MM, 14 * MM, players=9),
    Page.LANDSCAPE: Paper(297 * MM, 210 * MM, 14 * MM, players=13),
    # A roll is cut to its content. The height is the most that a PDF page may have.
    Page.ROLL: Paper(80 * MM, 14_400, 5 * MM, players=3, roll=True),
}


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def paginate(strips: Iterable[Strip], room: float, top: list[Strip]) -> Iterator[list[Strip]]:
    """Pages of at most `room` in height. Each after the first begins with `top`."""
    page: list[Strip] = []
    used = 0.0
    for group in _kept_together(strips, room / 2):
        if page and used + height_of(group) > room:
            yield page
            while group and not group[0].marks:
                del group[0]
            page = [*top, *(group[0].header if group else ())]
            used = height_of(page)
        page += group
        used += height_of(group)
    yield page


def _kept_together(strips: Iterable[Strip], most: float) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        if len(group) > 1 and height_of(group) + strip.height > most:
            yield group[:-1]
            group = group[-1:]
        group.append(strip)
        if not strip.keep:
            yield group
            group = []
    if group:
        yield group
