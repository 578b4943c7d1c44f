"""Typed cells as they read on paper."""

from collections.abc import Sequence
from datetime import date, datetime, time
from typing import assert_never

from rummyclub.document import Cell, ColumnKind, ScoreCell, number_in
from rummyclub.text.amounts import grouped, rupees
from rummyclub.text.dates import day_and_time, short_day
from rummyclub.text.messages import words


def column_text(cells: Sequence[Cell], kind: ColumnKind) -> list[str]:
    """A column's cells. If one amount has paise they all show them, so that digits line up."""
    paise = kind == ColumnKind.MONEY and any((number_in(cell) or 0) % 100 for cell in cells)
    return [cell_text(cell, kind, paise=paise) for cell in cells]


def cell_text(cell: Cell, kind: ColumnKind, *, paise: bool = False) -> str:
    match cell:
        case None:
            return ""
        case str():
            return words(cell)
        case ScoreCell():
            return cell_text(cell.points, kind, paise=paise)
        case int():
            return _number_text(cell, kind, paise=paise)
        case datetime() if kind not in (ColumnKind.DATE, ColumnKind.TIME):
            return day_and_time(cell)
        case date() if kind != ColumnKind.TIME or not isinstance(cell, datetime):
            return short_day(cell)
        case date() | time():
            return f"{cell:%H:%M}"
    raise TypeError(f"{cell!r} cannot be a cell")


def _number_text(number: int, kind: ColumnKind, *, paise: bool) -> str:
    match kind:
        case ColumnKind.MONEY:
            return rupees(number) + (".00" if paise and not number % 100 else "")
        case ColumnKind.POINTS:
            return ("+" if number > 0 else "") + grouped(number)
        case ColumnKind.NUMBER:
            return grouped(number)
        case ColumnKind.TEXT | ColumnKind.DATE | ColumnKind.TIME:
            return str(number)
    assert_never(kind)
