"""QR codes and barcodes, as boxes that stay sharp at any size."""

from itertools import groupby
from typing import Any

from rummyclub.printing.marks import Box, Mark, Strip
from rummyclub.printing.paper import Paper

_WIDEST = 340
_WIDEST_TO_PAY = 150  # It is scanned in the hand, and shares its page with a bill.
_NARROW_BAR = 1.2  # in points: five dots of an ordinary printer


def code_rows(text: str) -> list[list[int]]:
    """1 for each dark square, with the blank border that a camera needs."""
    import segno  # Most runs draw no code.

    return [list(row) for row in segno.make_qr(text, error="m").matrix_iter()]


def code_strip(text: str, paper: Paper) -> Strip:
    rows = code_rows(text)
    widest = _WIDEST_TO_PAY if text.startswith("upi:") else _WIDEST
    side = min(paper.room, widest) // len(rows)
    boxes: list[Mark] = []
    for down, row in enumerate(rows):
        x = (paper.room - side * len(rows)) / 2
        for dark, run in groupby(row):
            width = side * len(list(run))
            if dark:
                boxes.append(Box(x, down * side, width, side, 0))
            x += width
    return Strip(height=side * len(rows), marks=boxes)


def barcode(text: str, centre: float, y: float, height: float) -> list[Box]:
    """In Code 128. A scanner needs ten narrow bars' width of blank paper at each end."""
    from reportlab.graphics.barcode.code128 import Code128

    code: Any = Code128(text)
    code.validate()
    code.encode()
    # A letter for each stripe, from A for the narrowest. Capitals are bars, and the rest are gaps.
    stripes = [
        (one.isupper(), (ord(one.upper()) - ord("A") + 1) * _NARROW_BAR) for one in code.decompose()
    ]
    x, bars = centre - sum(width for _, width in stripes) / 2, []
    for dark, width in stripes:
        if dark:
            bars.append(Box(x, y, width, height))
        x += width
    return bars
