"""A document as a spreadsheet: its sections one below another, as on paper."""

from collections.abc import Iterator
from datetime import datetime

from rummyclub.document import Cell, ColumnKind, Document, FilledSection, Part, ScoreCell
from rummyclub.exchange.tabular import FileRow, Value, csv_bytes, in_rupees, xlsx_bytes


def document_csv(document: Document) -> bytes:
    return csv_bytes(_records(document))


def document_xlsx(document: Document) -> bytes:
    return xlsx_bytes(list(_records(document)), document.layout.title)


def _records(document: Document) -> Iterator[FileRow]:
    yield from _alone(document.club)
    yield from _alone(document.layout.title, bold=True)
    yield from _alone(document.subtitle)
    yield from map(FileRow, document.facts)
    for item in document.contents():
        yield FileRow()
        if isinstance(item, Part):
            yield from _alone(item.heading, bold=True)
            yield from map(FileRow, item.facts)
        else:
            yield from _alone(item.section.heading, bold=True)
            yield from _table(item)
    yield FileRow()
    yield from _alone(document.footnote)
    yield from _alone(document.imprint)


def _alone(text: str, *, bold: bool = False) -> list[FileRow]:
    return [FileRow([text], bold)] if text else []


def _table(table: FilledSection) -> Iterator[FileRow]:
    if not (table.rows or table.section.lines):
        yield from _alone(table.section.empty)
    elif table.section.kind == "figures":
        for row in table.rows:
            for column, cell in zip(table.columns, row, strict=True):
                if cell is not None:
                    yield FileRow([column.heading, _value(cell, column.kind)])
    else:
        yield from _columns(table)


def _columns(table: FilledSection) -> Iterator[FileRow]:
    """Where there are entries, each player has two columns, so that the points can be summed."""
    entries = any(isinstance(cell, ScoreCell) for row in table.rows for cell in row)
    doubled = [
        (entries and column.each_player)
        or any(isinstance(row[at], ScoreCell) for row in table.rows)
        for at, column in enumerate(table.columns)
    ]

    def values(row: tuple[Cell, ...]) -> Iterator[Value]:
        for cell, column, double in zip(row, table.columns, doubled, strict=True):
            if double:
                yield cell.typed if isinstance(cell, ScoreCell) else None
            yield _value(cell, column.kind)

    headings: list[str] = []
    for column, double in zip(table.columns, doubled, strict=True):
        headings += [column.heading, f"{column.heading} {column.kind}"][: 1 + double]
    yield FileRow(headings, bold=True)
    yield from (FileRow(list(values(row))) for row in table.rows)
    if totals := table.totals():
        yield FileRow(list(values(totals)), bold=True)


def _value(cell: Cell, kind: ColumnKind) -> Value:
    match cell:
        case ScoreCell():
            return _value(cell.points, kind)
        case int() if kind == "money":
            return in_rupees(cell)
        case datetime() if kind in ("date", "time"):
            return cell.date() if kind == "date" else cell.time()
    return cell
