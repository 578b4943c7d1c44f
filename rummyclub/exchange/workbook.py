"""The sheets of a workbook as rows of text, each cell as the user meant it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from io import BytesIO, StringIO
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

import xlrd

from rummyclub.errors import BadInput
from rummyclub.exchange.files import MEGABYTE
from rummyclub.exchange.lines import FileLine, Grid, file_line, within_limit
from rummyclub.exchange.number_formats import adds_meaning, formatted, plain, prefixed
from rummyclub.exchange.survey import Survey
from rummyclub.exchange.survey_ods import survey_ods
from rummyclub.exchange.survey_xlsx import survey_xlsx
from rummyclub.text.messages import msg

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_UNPACKED_MEGABYTES = 200
_ESCAPED_CONTROL = re.compile("_x00[01][0-9A-F]_")
_MAIN_PART = re.compile(r"xl/workbook\w*\.xml")  # Excel on the web may number it.
_LOCKED = msg("The workbook has a password. Open it, and save a copy without a password.")
_DAMAGED = msg("The workbook is damaged. Open it in Excel and save it again.")
_OTHER_KIND = msg("This is not a workbook that can be read. Save it as .xlsx or as CSV.")


def read_zipped(raw: bytes) -> list[Grid]:
    """Every sheet of an .xlsx or .ods file that is not hidden."""
    # It cannot load under wine 8, where the app must start for the Windows installer's test.
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _explained():
        surveys = _surveys(raw)
        with CalamineWorkbook.from_filelike(BytesIO(raw)) as workbook:
            return [
                _grid(workbook.get_sheet_by_name(sheet.name), surveys[sheet.name])
                for sheet in workbook.sheets_metadata
                if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
            ]


def read_xls(raw: bytes) -> list[Grid]:
    """Every sheet that is not hidden. xlrd gives the formats and errors too, so it reads alone."""
    # An .xlsx file with a password is wrapped in the older kind of file.
    if "EncryptedPackage".encode("utf-16-le") in raw:
        raise BadInput(_LOCKED)
    with _explained():
        try:
            book = xlrd.open_workbook(
                file_contents=raw, formatting_info=True, ragged_rows=True, logfile=StringIO()
            )
        except xlrd.XLRDError as error:
            if "encrypted" in str(error):
                raise BadInput(_LOCKED) from error
            raise BadInput(_OTHER_KIND if "find workbook" in str(error) else _DAMAGED) from error
        return [_xls_grid(book, sheet) for sheet in book.sheets() if not sheet.visibility]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BadInput, KeyboardInterrupt, SystemExit):
        raise
    # A damaged file can raise almost anything, and a panic in calamine is not an `Exception`.
    except BaseException as error:
        raise BadInput(_DAMAGED) from error


def _surveys(raw: bytes) -> dict[str, Survey]:
    with ZipFile(BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * MEGABYTE:
            raise BadInput(
                msg(
                    "The workbook unpacks to more than the limit of {limit} MB.",
                    limit=MOST_UNPACKED_MEGABYTES,
                )
            )
        names = archive.namelist()
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise BadInput(_LOCKED)
        if main := next(filter(_MAIN_PART.fullmatch, names), None):
            return survey_xlsx(archive, main)
        if "mimetype" not in names or b"spreadsheet" not in archive.read("mimetype"):
            raise BadInput(_OTHER_KIND)
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise BadInput(_LOCKED)
        return survey_ods(archive)


def _grid(sheet: "CalamineSheet", survey: Survey) -> Grid:
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (number, column), text in survey.texts.items():
        rows.extend([] for _ in range(number - len(rows)))
        row = rows[number - 1]
        row.extend([""] * (column + 1 - len(row)))
        row[column] = text
    merged = [(a + 1, b, c + 1, d) for (a, b), (c, d) in sheet.merged_cell_ranges or ()]
    return Grid(sheet.name, within_limit(_lines(rows, survey)), (*merged, *survey.merged))


def _xls_grid(book: Any, sheet: Any) -> Grid:
    survey, rows = Survey(), []
    styles = [getattr(book.format_map.get(xf.format_key), "format_str", "") for xf in book.xf_list]
    for at in range(sheet.nrows):
        cells = sheet.row(at)
        rows.append([_xls_value(cell, book.datemode) for cell in cells])
        for column, cell in enumerate(cells):
            if cell.value != "" and adds_meaning(style := styles[cell.xf_index] or ""):
                survey.styles[at + 1, column] = style
    merged = tuple((a + 1, c, b, d - 1) for a, b, c, d in sheet.merged_cells)
    return Grid(sheet.name, within_limit(_lines(rows, survey)), merged)


def _xls_value(cell: Any, datemode: int) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_DATE if 1 <= cell.value < 2_900_000:  # Later years have five digits.
            return xlrd.xldate_as_datetime(cell.value, datemode)
    return cell.value


def _lines(rows: Iterable[Sequence[object]], survey: Survey) -> Iterator[FileLine]:
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):
            cells = [_text(value, survey.styles.get((number, at))) for at, value in enumerate(row)]
            yield file_line(number, cells, [at for at, v in enumerate(row) if isinstance(v, date)])


def _text(value: object, style: str | None) -> str:
    if isinstance(value, str):
        text = _ESCAPED_CONTROL.sub(" ", value)
        return prefixed(text, style) if style else text
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return formatted(value, style) if style else plain(value)
    return value.isoformat()[:10] if isinstance(value, date) else str(value)
