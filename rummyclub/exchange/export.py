"""A document as a spreadsheet: its sections one below another, as on paper."""

from collections.abc import Iterator
from datetime import datetime
from typing import assert_never

from rummyclub.document import (
    Cell,
    Column,
    ColumnKind,
    Document,
    FilledSection,
    Part,
    ScoreCell,
    SectionKind,
)
from rummyclub.exchange.tabular import FileRow, Value, csv_bytes, in_rupees, xlsx_bytes
from rummyclub.text.messages import Message, msg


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
        return
    match table.section.kind:
        case SectionKind.FIGURES:
            for column, cell in table.figures():
                yield FileRow([column.heading, _value(cell, column.kind)])
        case SectionKind.TABLE | SectionKind.CHART | SectionKind.PROSE | SectionKind.BLANK:
            yield from _columns(table)
        case _:
            assert_never(table.section.kind)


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
        headings.append(column.heading)
        if double:
            headings.append(_second_heading(column))
    yield FileRow(headings, bold=True)
    yield from (FileRow(list(values(row))) for row in table.rows)
    if totals := table.totals():
        yield FileRow(list(values(totals)), bold=True)


def _second_heading(column: Column) -> Message:
    """For what a player's entries came to."""
    match column.kind:
        case ColumnKind.TEXT:
            return msg("{player} text", player=column.heading)
        case ColumnKind.NUMBER:
            return msg("{player} number", player=column.heading)
        case ColumnKind.POINTS:
            return msg("{player} points", player=column.heading)
        case ColumnKind.MONEY:
            return msg("{player} money", player=column.heading)
        case ColumnKind.DATE:
            return msg("{player} date", player=column.heading)
        case ColumnKind.TIME:
            return msg("{player} time", player=column.heading)
    assert_never(column.kind)


def _value(cell: Cell, kind: ColumnKind) -> Value:
    match cell:
        case ScoreCell():
            return _value(cell.points, kind)
        case int() if kind == ColumnKind.MONEY:
            return in_rupees(cell)
        case datetime() if kind in (ColumnKind.DATE, ColumnKind.TIME):
            return cell.date() if kind == ColumnKind.DATE else cell.time()
    return cell
