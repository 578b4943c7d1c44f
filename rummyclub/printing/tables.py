"""Tables: columns sized to what they hold, wrapped rows, totals and rows to write in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from rummyclub.document import Cell, Column, FilledSection, ScoreCell
from rummyclub.printing.cells import column_text
from rummyclub.printing.marks import BLACK, MID, PALE, Align, Box, Mark, Strip, Style, placed, wrap
from rummyclub.printing.paper import Paper
from rummyclub.text.messages import words

_SMALLEST_TYPE = 6.5
_PAD = 0.4  # at each side of a cell, in ems
_GAP = 0.4  # between an entry and its points, in ems
_BREATH = 0.8  # in ems: what a column keeps beyond its text when it lends room
_LONGEST_WORD = 12  # in ems; a longer one is set smaller sooner than squeeze its neighbours
_ENTRY_WIDTH = 4.6  # in ems: a usual entry beside its points
_LINES_IN_STRIP = 8
_WRITING_HEIGHT = 23
_SHORT_TABLE = 12


@dataclass(frozen=True)
class _ColumnText:
    """A column as text, with the total last if there is one. `typed` is what its entries say."""

    column: Column
    cells: list[str]
    typed: list[str]

    def least_width(self, totalled: bool) -> float:
        """In ems: what it takes to divide no figure, and no word of ordinary length."""
        plain, bold = Style(1), Style(1, bold=True)
        needs = [min(_widest_word(words(self.column.heading), bold), _LONGEST_WORD)]
        needs += (min(_widest_word(text, plain), _LONGEST_WORD) for text in set(self.cells))
        if any(self.typed):
            needs.append(_ENTRY_WIDTH)
        if totalled:
            needs.append(bold.width(self.cells[-1]))
        return max(needs) + 2 * _PAD

    def full_width(self) -> float:
        """In ems: what it takes to wrap nothing."""
        heading = Style(1, bold=True).width(words(self.column.heading))
        return max([heading, *map(Style(1).width, set(self.cells))]) + 2 * _PAD


def table_strips(table: FilledSection, paper: Paper, continued: Sequence[Strip]) -> Iterator[Strip]:
    """The table, in further blocks if it has more players than fit across the page."""
    totals = table.totals()
    rows = (*table.rows, totals) if totals else table.rows
    columns = [
        _column_text(column, [row[at] for row in rows]) for at, column in enumerate(table.columns)
    ]
    players = [at for at, column in enumerate(table.columns) if column.each_player]
    blocks = ceil(len(players) / paper.players) or 1
    for block in range(blocks):
        shown = players[len(players) * block // blocks : len(players) * (block + 1) // blocks]
        chosen = [each for at, each in enumerate(columns) if at in shown or at not in players]
        if block:
            yield Strip(14, keep=True)
            yield from continued
        grid = _Grid(
            chosen, paper, totalled=bool(totals), ruled=bool(players or table.section.lines)
        )
        yield from grid.strips(len(table.rows), table.section.lines, continued)


class _Grid:
    """One block of columns, fitted to the paper."""

    def __init__(
        self, columns: list[_ColumnText], paper: Paper, *, totalled: bool, ruled: bool
    ) -> None:
        least = [each.least_width(totalled) for each in columns]
        size = max(_SMALLEST_TYPE, min(paper.body.size, paper.room / (sum(least) or 1)))
        wishes = [each.column.width for each in columns]
        self.widths = _share(paper.room, wishes, [ems * size for ems in least])
        if not ruled:
            full = (max(each.full_width(), ems) for each, ems in zip(columns, least, strict=True))
            self.widths = _lend(self.widths, [(ems + _BREATH) * size for ems in full])
        self.edges = [0.0, *accumulate(self.widths)]
        self.columns, self.paper, self.totalled, self.ruled = columns, paper, totalled, ruled
        self.plain, self.bold = Style(size), Style(size, bold=True)
        self.quiet = Style(size - 1, grey=paper.quiet.grey)
        self.pad = size * _PAD

    def strips(self, rows: int, blank: int, continued: Sequence[Strip]) -> Iterator[Strip]:
        headings = self._headings()
        header = [*continued, *headings]
        yield from headings
        for at in range(rows):
            # Neither a short table, nor a total from the row above it, is parted by a page's end.
            keep = (rows <= _SHORT_TABLE and at < rows - 1) or (self.totalled and at == rows - 1)
            for strip in self._row([(w.cells[at], w.typed[at]) for w in self.columns], self.plain):
                strip.header, strip.keep = header, keep
                yield strip
        for _ in range(blank):
            yield Strip(_WRITING_HEIGHT, self._rules(_WRITING_HEIGHT), header=header)
        if self.totalled:
            strips = self._row([(each.cells[-1], "") for each in self.columns], self.bold)
            strips[0].marks.append(Box(0, -0.4, self.paper.room, 0.7))
            strips[0].header = header
            yield from strips

    def _headings(self) -> list[Strip]:
        strips = self._row([(each.column.heading, "") for each in self.columns], self.bold)
        for strip in strips:
            strip.keep = True
            if self.paper.roll:
                strip.marks.append(Box(0, strip.height - 0.7, self.paper.room, 0.7, BLACK))
            else:
                strip.marks.insert(0, Box(0, 0, self.paper.room, strip.height, PALE))
        return strips

    def _row(self, cells: list[tuple[str, str]], style: Style) -> list[Strip]:
        """One strip, or several for a row so tall that it may have to cross pages."""
        pieces: list[tuple[list[str], Style, float, float, Align]] = []
        for at, (text, typed) in enumerate(cells):
            x, room = self.edges[at] + self.pad, self.widths[at] - 2 * self.pad
            align: Align = Align.RIGHT if self.columns[at].column.numeric else Align.LEFT
            pieces.append((wrap(text, style, room), style, x, room, align))
            if typed:
                # An entry too long to stand beside its points goes below them.
                fits = self.quiet.width(typed) + style.width(text) + style.size * _GAP <= room
                entry = [*([] if fits or not text else [""]), *wrap(typed, self.quiet, room)]
                pieces.insert(-1, (entry, self.quiet, x, room, Align.LEFT))
        lines = max([1, *(len(piece[0]) for piece in pieces)])
        strips = []
        for first in range(0, lines, _LINES_IN_STRIP):
            last = min(lines, first + _LINES_IN_STRIP)
            top = 0 if first else 2
            strip = Strip(top + (last - first) * style.leading + (2 if last == lines else 0))
            for wrapped, look, x, room, align in pieces:
                drop = style.size - look.size  # puts smaller type on the same baseline
                strip.marks += placed(
                    wrapped[first:last], look, x=x, y=top + drop, width=room, align=align
                )
            strip.marks += self._rules(strip.height, below=last == lines)
            strips.append(strip)
        return strips

    def _rules(self, height: float, *, below: bool = True) -> list[Mark]:
        rules: list[Mark] = [Box(0, height - 0.3, self.paper.room, 0.3, MID)] if below else []
        if self.ruled:
            rules += [Box(edge, 0, 0.3, height, MID) for edge in self.edges[1:-1]]
        return rules


def _column_text(column: Column, cells: list[Cell]) -> _ColumnText:
    typed = [words(cell.typed) if isinstance(cell, ScoreCell) else "" for cell in cells]
    return _ColumnText(column, column_text(cells, column.kind), typed)


def _widest_word(text: str, style: Style) -> float:
    return max(map(style.width, text.split()), default=0)


def _share(room: float, wishes: list[float], least: list[float]) -> list[float]:
    """`room` in proportion to `wishes`, with no column below its least.

    If even the least is too much, the widest columns give way, for they hold words, not figures.
    """
    crowded = sum(least) > room
    weights = [1.0] * len(wishes) if crowded else wishes
    free = set(range(len(wishes)))
    while free:
        spare = room - sum(width for at, width in enumerate(least) if at not in free)
        unit = spare / sum(weights[at] for at in free)
        pinned = {at for at in free if (least[at] < unit * weights[at]) == crowded}
        if not pinned:
            return [unit * weights[at] if at in free else width for at, width in enumerate(least)]
        free -= pinned
    return least


def _lend(widths: list[float], wanted: list[float]) -> list[float]:
    """Columns with room to spare give it to those that would wrap, such as one of long names."""
    spare = [width - want for width, want in zip(widths, wanted, strict=True)]
    offered, needed = sum(one for one in spare if one > 0), -sum(one for one in spare if one < 0)
    lent = min(offered, needed)
    if not lent:
        return widths
    return [
        width - one * lent / (offered if one > 0 else needed)
        for width, one in zip(widths, spare, strict=True)
    ]
