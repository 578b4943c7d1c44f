"""A PDF's pages as pixels, for the preview and for the printer."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import Any

_MOST_PIXELS = 40_000_000
# PDFium must never be entered from two threads at once, even for different files.
_PDFIUM = threading.Lock()


@dataclass(frozen=True)
class PageImage:
    """Rows of red, green and blue bytes, `stride` bytes apart. `points` is the paper's size."""

    width: int
    height: int
    stride: int
    points: tuple[float, float]
    pixels: bytes = field(repr=False)


def page_count(pdf: bytes) -> int:
    with opened(pdf) as file:
        return len(file)


def page_image(pdf: bytes, index: int, scale: float) -> PageImage:
    """Page `index`, from 0, at `scale` pixels to the point; less if that would exhaust memory."""
    with opened(pdf) as file:
        if not 0 <= index < len(file):
            raise IndexError(f"There is no page {index + 1} of {len(file)}")
        page = file[index]
        width, height = page.get_size()
        scale = min(scale, (_MOST_PIXELS / (width * height)) ** 0.5)
        with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
            pixels = bytes(bitmap.buffer)
            return PageImage(bitmap.width, bitmap.height, bitmap.stride, (width, height), pixels)


@contextmanager
def opened(pdf: bytes) -> Iterator[Any]:
    """The only safe way to PDFium, for tests too, while a preview may be drawing."""
    import pypdfium2

    with _PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as file:
        yield file
