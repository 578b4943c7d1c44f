"""The sheets of an Excel workbook as rows of text, each cell as the user meant it."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime
from io import BytesIO
from typing import Any

from rummyclub.errors import BadInput
from rummyclub.exchange.files import MEGABYTE
from rummyclub.exchange.lines import MOST_ROWS, TOO_MANY_ROWS, UNCALCULATED, Grid, collect
from rummyclub.text.messages import msg

MOST_UNPACKED_MEGABYTES = 100
# One formatted cell far to the right makes a row of thousands from a few bytes.
_MOST_CELLS = 10_000_000
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")


def read_workbook(raw: bytes) -> list[Grid]:
    """Every sheet that is not hidden."""
    try:
        has_formulas = _inspect(raw)
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions, none of which affects a value.
            warnings.filterwarnings("ignore", module="openpyxl")
            formulas = _formula_cells(raw) if has_formulas else set()
            with closing(_open(raw, results=True)) as workbook:
                return [Grid(s.title, collect(_rows(s, formulas))) for s in _sheets(workbook)]
    except BadInput:
        raise
    except Exception as error:  # A damaged file can raise almost anything inside openpyxl.
        raise BadInput(
            msg("The workbook is damaged. Open it in Excel and save it again.")
        ) from error


def _inspect(raw: bytes) -> bool:
    """Refuse what is too big before the slow parsing starts; say whether there are formulas."""
    with zipfile.ZipFile(BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise BadInput(
                msg(
                    "The workbook unpacks to more than the limit of {limit} MB.",
                    limit=MOST_UNPACKED_MEGABYTES,
                )
            )
        names = archive.namelist()
        if not any(re.fullmatch(r"xl/workbook\w*\.xml", name) for name in names):
            raise BadInput(msg("This is not an Excel workbook. Save it as .xlsx or as CSV."))
        has_formulas = False
        for name in names:
            if name.startswith("xl/worksheets/"):
                sheet = archive.read(name)
                if sheet.count(b"</c></row>") > MOST_ROWS and not _FORMULA.search(sheet):
                    raise BadInput(TOO_MANY_ROWS)
                has_formulas = has_formulas or bool(_FORMULA.search(sheet))
        return has_formulas


def _open(raw: bytes, *, results: bool) -> Any:
    from openpyxl import load_workbook

    return load_workbook(BytesIO(raw), read_only=True, data_only=results, keep_links=False)


def _sheets(workbook: Any) -> list[Any]:
    return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _cells(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Some programs state too small a size, which would lose rows.
    seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row) + 1
        if seen > _MOST_CELLS:
            raise BadInput(
                msg("The sheet has more than the limit of {limit} cells.", limit=f"{_MOST_CELLS:,}")
            )
        yield number, row


def _formula_cells(raw: bytes) -> set[tuple[str, int, int]]:
    with closing(_open(raw, results=False)) as workbook:
        return {
            (sheet.title, number, column)
            for sheet in _sheets(workbook)
            for number, row in _cells(sheet)
            for column, cell in enumerate(row)
            if cell.data_type == "f"
        }


def _rows(sheet: Any, formulas: set[tuple[str, int, int]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in _cells(sheet):
        cells = [_text(cell) for cell in row]
        if formulas:
            for column, cell in enumerate(row):
                # A formula never calculated has no result, which must not pass for a blank cell.
                missing = cell.value is None and cell.data_type == "n"
                if missing and (sheet.title, number, column) in formulas:
                    cells[column] = UNCALCULATED
        yield number, cells


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case str():
            return _ESCAPED_CONTROL.sub(" ", value)
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format or "")
        case datetime() | date():
            return f"{value.day:02}/{value.month:02}/{value.year:04}"
    return str(value)


def _number(value: float, style: str) -> str:
    """Without a float's noise, and with the zeros, letters or Cr that its format shows."""
    digits = f"{value:.15g}"
    if padded := re.fullmatch(r'(?:"([^"]*)"|((?:\\.)*))(0{2,})', style):
        prefix = padded[1] or (padded[2] or "").replace("\\", "")
        return prefix + digits.zfill(len(padded[3]))
    # Tally exports every balance as positive, and puts its side in the format.
    side = re.search(r'" ?([DC]r)"$', style) if ";" not in style else None
    return f"{digits} {side[1]}" if side else digits
