"""Typed rows to the bytes of a CSV file or a workbook."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from io import BytesIO
from typing import Any

from rummyclub.errors import MachineFailure
from rummyclub.exchange.csvfile import as_text, write_csv
from rummyclub.exchange.lines import column_letter
from rummyclub.text.dates import day_and_time, short_day
from rummyclub.text.messages import msg, words

# A Decimal is rupees; an int is a count. A message is written in the language being spoken.
Value = str | int | Decimal | date | time | None

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_WIDEST_COLUMN = 50


@dataclass(frozen=True, slots=True)
class FileRow:
    """A row to write. Bold rows are titles, headings and totals."""

    values: Sequence[Value] = ()
    bold: bool = False


def in_rupees(paise: int) -> Decimal:
    return Decimal(paise).scaleb(-2)


def csv_bytes(records: Iterable[FileRow]) -> bytes:
    return write_csv([_written(value) for value in record.values] for record in records)


def xlsx_bytes(records: Sequence[FileRow], title: str, *, frozen_rows: int = 0) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook = Workbook(write_only=True)
    workbook.properties.creator = "Rummy Club"
    sheet = workbook.create_sheet(re.sub(r"[][:*?/\\']", " ", words(title))[:31])
    for column, width in _widths(records).items():
        sheet.column_dimensions[column_letter(column)].width = width
    if frozen_rows:
        sheet.freeze_panes = f"A{frozen_rows + 1}"
    bold = Font(name="Calibri", size=11, bold=True)
    file = BytesIO()
    try:
        for record in records:
            font = bold if record.bold else None
            sheet.append([_cell(sheet, value, font) for value in record.values])
        workbook.save(file)
    except OSError as error:
        # Left open, openpyxl's temporary file would fail again later, with a traceback.
        with suppress(Exception):
            sheet.close()
        raise MachineFailure(
            msg(
                "The workbook could not be made ({cause}). Free some space on the disk that "
                "holds temporary files, and try again.",
                cause=error.strerror,
            )
        ) from error
    return file.getvalue()


def _written(value: Value) -> str:
    match value:
        case None:
            return ""
        case str():
            return as_text(_CONTROL.sub("", words(value)))
        case datetime():
            return day_and_time(value)
        case date():
            return short_day(value)
        case time():
            return f"{value:%H:%M}"
    return str(value)


def _widths(records: Sequence[FileRow]) -> dict[int, int]:
    """Wide enough that no figure shows as ####. A title alone in its row may overflow."""
    widths: dict[int, int] = {}
    for record in records:
        for column, value in enumerate(record.values):
            if len(record.values) > 1 or not isinstance(value, str):
                need = len(_written(value)) + (8 if isinstance(value, Decimal) else 3)
                widths[column] = max(widths.get(column, 9), min(need, _WIDEST_COLUMN))
    return widths


def _cell(sheet: Any, value: Value, font: Any) -> Any:
    from openpyxl.cell import WriteOnlyCell

    if value is None or value == "":
        return None
    cell: Any = WriteOnlyCell(sheet)
    match value:
        case str():
            text = words(value)
            cell.value = _CONTROL.sub("", text)
            cell.data_type = "s"  # or openpyxl takes "=..." for a formula
            if text.isdigit() or text[0] in "=+-@":
                cell.number_format = "@"  # so that it is still text after someone edits it
        case Decimal():
            cell.value, cell.number_format = value, _rupee_format(value)
        case datetime():
            cell.value, cell.number_format = value.replace(tzinfo=None), "dd/mm/yyyy hh:mm"
        case date():
            cell.value, cell.number_format = value, "dd/mm/yyyy"
        case time():
            cell.value, cell.number_format = value.replace(tzinfo=None), "hh:mm"
        case int():
            cell.value = value
    if font:
        cell.font = font
    return cell


def _rupee_format(amount: Decimal) -> str:
    """Lakhs and crores. Excel has no such grouping, so the commas are written in.

    A format has room for two conditions, which cannot cover both signs: they serve this amount's.
    """
    lakhs, crores = r'"₹"##\,##\,##0.00', r'"₹"##\,##\,##\,##0.00'
    if amount <= -100_000:
        return f'[<=-10000000]-{crores};[<=-100000]-{lakhs};"₹"#,##0.00'
    return f'[>=10000000]{crores};[>=100000]{lakhs};"₹"#,##0.00'
