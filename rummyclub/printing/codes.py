"""QR codes, as boxes that stay sharp at any size."""

from itertools import groupby

from rummyclub.printing.marks import Box, Mark, Strip
from rummyclub.printing.paper import Paper

_WIDEST = 340


def code_rows(text: str) -> list[list[int]]:
    """1 for each dark square, with the blank border that a camera needs."""
    import segno  # Most runs draw no code.

    return [list(row) for row in segno.make_qr(text, error="m").matrix_iter()]


def code_strip(text: str, paper: Paper) -> Strip:
    rows = code_rows(text)
    side = min(paper.room, _WIDEST) // len(rows)
    boxes: list[Mark] = []
    for down, row in enumerate(rows):
        x = (paper.room - side * len(rows)) / 2
        for dark, run in groupby(row):
            width = side * len(list(run))
            if dark:
                boxes.append(Box(x, down * side, width, side, 0))
            x += width
    return Strip(height=side * len(rows), marks=boxes)
