"""Pages of strips to the bytes of a PDF."""

import threading
from collections.abc import Callable, Iterable, Iterator
from gettext import NullTranslations
from io import BytesIO
from typing import Any

from rummyclub.document import Document
from rummyclub.printing.compose import compose, footer
from rummyclub.printing.fonts import Run, runs
from rummyclub.printing.marks import Box, Strip, Style
from rummyclub.printing.paper import PAPERS, height_of
from rummyclub.text.messages import speaking, spoken, words

# A ReportLab font reads its file through one cursor, and the fonts are shared.
_ONE_AT_A_TIME = threading.Lock()


def render_pdf(
    document: Document,
    progress: Callable[[int, int], object] | None = None,
    catalogue_of: Callable[[str], NullTranslations] = lambda _: spoken(),
) -> bytes:
    """The same bytes for the same document.

    `progress(done, pages)` is called after each page, and may raise to cancel.
    `catalogue_of` is asked for the language of any part that has its own.
    """
    paper = PAPERS[document.layout.page]
    with _ONE_AT_A_TIME:
        pages = list(compose(document, paper, catalogue_of))
        file = BytesIO()
        canvas = _canvas(file, document)
        pen = _Pen(canvas)
        for number, (page, catalogue) in enumerate(pages, 1):
            with speaking(catalogue):
                foot = footer(document, paper, number, len(pages))
            height = height_of([*page, *foot]) + 2 * paper.margin if paper.roll else paper.height
            canvas.setPageSize((paper.width, height))
            pen.draw(page, paper.margin, height - paper.margin)
            pen.draw(foot, paper.margin, paper.margin + height_of(foot))
            canvas.showPage()
            if progress:
                progress(number, len(pages))
        canvas.save()
    return file.getvalue()


def _canvas(file: BytesIO, document: Document) -> Any:
    from reportlab import rl_config
    from reportlab.pdfgen.canvas import Canvas

    rl_config.useA85 = 0  # It only makes the file larger, and is slow in pure Python.
    canvas = Canvas(file, invariant=True, pageCompression=1)
    canvas.setTitle(words(document.layout.title))
    canvas.setAuthor(document.club.encode(errors="replace").decode())
    canvas.setSubject(words(document.layout.description))
    canvas.setCreator("Rummy Club")
    return canvas


class _Pen:
    """Writes PDF's drawing operators itself, so that a cell that recurs is encoded only once."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._lines: dict[tuple[str, Style], str] = {}

    def draw(self, strips: Iterable[Strip], left: float, top: float) -> None:
        code = []
        for strip in strips:
            for mark in strip.marks:
                if isinstance(mark, Box):
                    x, y, width, height, grey = mark
                    corner = f"{left + x:.2f} {top - y - height:.2f}"
                    code.append(f"{grey} g {corner} {width:.2f} {height:.2f} re f")
                else:
                    x, y, line, style = mark
                    code.append(f"BT {left + x:.2f} {top - y:.2f} Td {self._line(line, style)} ET")
            top -= strip.height
        self._canvas.addLiteral("\n".join(code))

    def _line(self, line: str, style: Style) -> str:
        if (code := self._lines.get((line, style))) is None:
            shown = (self._run(run, style.size) for run in runs(line, style.bold))
            code = self._lines[line, style] = f"{style.grey} g {' '.join(shown)}"
        return code

    def _run(self, run: Run, size: float) -> str:
        """The run's glyphs, leaving the start of the line at its end."""
        if not run.glyphs:
            return f"{self._show(run.font, run.text, size)} {run.width * size:.2f} 0 Td"
        # ActualText lets a reader search for the word, whose glyphs are no longer its letters.
        spelling = run.text.encode("utf-16-be").hex()
        return f"/Span <</ActualText <feff{spelling}>>> BDC {' '.join(self._glyphs(run, size))} EMC"

    def _glyphs(self, run: Run, size: float) -> Iterator[str]:
        x = y = 0.0
        for glyph in run.glyphs:
            yield f"{(glyph.x - x) * size:.3f} {(glyph.y - y) * size:.3f} Td"
            yield self._show(run.font, glyph.character, size)
            x, y = glyph.x, glyph.y
        yield f"{(run.width - x) * size:.3f} {-y * size:.3f} Td"

    def _show(self, font: Any, text: str, size: float) -> str:
        file = self._canvas._doc
        return " ".join(
            f"{font.getSubsetInternalName(subset, file)} {size:.3f} Tf <{codes.hex()}> Tj"
            for subset, codes in font.splitString(text, file)
        )
