"""CSV as any program saves it, and as Excel opens it safely."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice

from rummyclub.errors import BadInput
from rummyclub.exchange.lines import MOST_COLUMNS, FileLine, collect
from rummyclub.text.messages import msg

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08].*[\x00-\x08]|^\s*(%PDF|\{\\rtf)")
_MARKUP = re.compile(r"\s*(<[?!a-z]|MIME-Version:)", re.IGNORECASE)
# Excel would run such a cell as a formula. A lone dash is safe, and means a player sat out.
# People put the same apostrophe before digits, so one that belongs there is guarded too.
_FORMULA = re.compile(r"'*\s*(?:[=+@]|-.)|'+\d+$", re.DOTALL)
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"')


def read_csv(raw: bytes) -> tuple[FileLine, ...]:
    from bs4 import UnicodeDammit  # It is slow to load, and most commands read no file.

    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    text = re.sub("\r(?:\r*\n)?", "\n", decoded).rstrip("\x00\x1a")
    if _MARKUP.match(text):
        raise BadInput(
            msg(
                "This is a web page or XML, whatever its name says. Open it in Excel, choose "
                "Save As, and save it as an Excel workbook (.xlsx)."
            )
        )
    if _NOT_TEXT.search(text[:4096]):
        raise BadInput(
            msg("This is not a CSV file or a workbook. Save it as .xlsx or as CSV UTF-8.")
        )
    if declared := _DECLARED.match(text):
        return collect(_rows("\n" + text[declared.end() :], declared[1]))
    sample = text.lstrip("\n")[:65_536]
    return collect(_rows(text, max(_SEPARATORS, key=lambda each: _fit(sample, each))))


def write_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """With the byte-order mark by which Excel knows UTF-8."""
    file = StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def as_text(text: str) -> str:
    """`text` with an apostrophe before it if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    if cell[:1] not in ("'", "="):
        return cell
    if cell[0] == "'" and _FORMULA.match(cell):
        return cell[1:]
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return kept[1] if kept else cell


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How well a separator does: the rows it divides, and how alike it divides them."""
    rows = csv.reader(StringIO(sample), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 200) if len(row) > 1)
    width, alike = widths.most_common(1)[0] if widths else (0, 0)
    return widths.total() + alike, min(width, MOST_COLUMNS)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    source = StringIO(text + "\n").readlines()
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    number = start = 0
    try:
        for number, cells in enumerate(reader, 1):
            spanned = source[start : reader.line_num]
            runs_on = len(spanned) > 1 or (cells and cells[-1].endswith("\n"))
            if runs_on and _swallows_rows(spanned, cells, separator):
                raise BadInput(
                    msg(
                        'Row {number} opens a quotation mark (") and does not close it.',
                        number=number,
                    )
                )
            start = reader.line_num
            yield number, [_unguarded(cell) for cell in cells]
    except csv.Error:
        raise BadInput(
            msg(
                "Row {row} has a cell too long to read, or a quotation mark that is not closed.",
                row=number + 1,
            )
        ) from None


def _swallows_rows(spanned: list[str], cells: list[str], separator: str) -> bool:
    """Whether a row of several lines comes of a stray quotation mark, or of two ditto marks."""
    try:
        list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return any(cell[0] in ("\n", separator) and separator in cell for cell in cells if "\n" in cell)
