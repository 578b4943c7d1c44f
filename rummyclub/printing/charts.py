"""Bar charts in one grey: upright over dates and times, lying down beside names."""

from collections.abc import Iterator, Sequence
from math import ceil

from rummyclub.document import ColumnKind, FilledSection, number_in
from rummyclub.printing.cells import cell_text, column_text
from rummyclub.printing.marks import MID, Align, Box, Mark, Strip, Style, placed, wrap
from rummyclub.printing.paper import Paper

_BAR = 0.45
_PLOT_HEIGHT = 110
_WIDEST_BAR = 36
_GAP = 6


def chart_strips(table: FilledSection, paper: Paper, continued: Sequence[Strip]) -> Iterator[Strip]:
    label, value = table.columns
    labels = column_text([row[0] for row in table.rows], label.kind)
    figures = column_text([row[1] for row in table.rows], value.kind)
    numbers = [number_in(row[1]) or 0 for row in table.rows]
    if label.kind in (ColumnKind.DATE, ColumnKind.TIME) and not paper.roll:
        yield _upright(labels, figures, numbers, kind=value.kind, paper=paper)
        return
    for at, strip in enumerate(_lying(labels, figures, numbers, paper), 1):
        strip.header, strip.keep = continued, at < len(labels)
        yield strip


def _lying(
    labels: list[str], figures: list[str], numbers: list[int], paper: Paper
) -> Iterator[Strip]:
    style = paper.body
    label_room = min(max(map(style.width, labels)), paper.room * 0.35)
    figure_room = max(map(style.width, figures))
    left = label_room + figure_room + 3 * _GAP
    low, high = min(0, *numbers), max(0, *numbers)
    scale = (paper.room - left) / (high - low or 1)
    zero = left - low * scale
    for label, figure, number in zip(labels, figures, numbers, strict=True):
        lines = wrap(label, style, label_room)
        height = max(1, len(lines)) * style.leading + 3
        marks = placed(lines, style, x=0, y=1.5, width=label_room)
        marks += placed(
            [figure], style, x=label_room + 2 * _GAP, y=1.5, width=figure_room, align=Align.RIGHT
        )
        marks.append(Box(zero + min(0, number) * scale, 3.5, abs(number) * scale, style.size, _BAR))
        marks.append(Box(zero - 0.25, 0, 0.5, height))
        yield Strip(height, marks)


def _upright(
    labels: list[str], figures: list[str], numbers: list[int], *, kind: ColumnKind, paper: Paper
) -> Strip:
    style = paper.quiet
    ticks = _ticks(min(0, *numbers), max(0, *numbers), 100 if kind == ColumnKind.MONEY else 1)
    left = max(style.width(cell_text(tick, kind)) for tick in ticks) + _GAP
    scale = _PLOT_HEIGHT / (ticks[-1] - ticks[0])
    zero = style.leading + ticks[-1] * scale
    slot = (paper.room - left) / len(numbers)
    bar = min(slot * 0.7, _WIDEST_BAR)
    figures_fit = max(map(style.width, figures)) < slot - 2
    marks: list[Mark] = []
    # Bars that carry their own figures need no scale, whose lines would strike them through.
    if not figures_fit:
        for tick in ticks:
            y = zero - tick * scale
            marks += placed(
                [cell_text(tick, kind)], style, x=0, y=y - 5.5, width=left - _GAP, align=Align.RIGHT
            )
            marks.append(Box(left, y - 0.15, paper.room - left, 0.3, MID))
    for at, number in enumerate(numbers):
        x, top = left + at * slot, zero - max(0, number) * scale
        marks.append(Box(x + (slot - bar) / 2, top, bar, abs(number) * scale, _BAR))
        if figures_fit:
            marks += placed(
                [figures[at]], style, x=x, y=top - style.leading, width=slot, align=Align.CENTRE
            )
    marks.append(Box(left, zero - 0.25, paper.room - left, 0.5))
    foot = style.leading + _PLOT_HEIGHT
    marks += _axis(labels, style, left=left, y=foot, slot=slot)
    return Strip(foot + style.leading + 4, marks)


def _axis(labels: list[str], style: Style, *, left: float, y: float, slot: float) -> Iterator[Mark]:
    """As many of the labels as fit, evenly spaced, each below a tick at its bar."""
    widest = max(map(style.width, labels))
    every = ceil((widest + _GAP) / slot)
    for at in range(0, len(labels), every):
        middle = left + (at + 0.5) * slot
        if widest / 2 <= middle <= left + len(labels) * slot - widest / 2:
            yield Box(middle - 0.25, y, 0.5, 3)
            yield from placed(
                [labels[at]],
                style,
                x=middle - widest / 2,
                y=y + 3,
                width=widest,
                align=Align.CENTRE,
            )


def _ticks(low: int, high: int, unit: int) -> range:
    """Round numbers from `low` or below to `high` or above, about four steps apart."""
    while True:
        for step in (unit, 2 * unit, 5 * unit):
            if high - low <= 4 * step:
                return range(low // step * step, max(high, low + 1) + step, step)
        unit *= 10
