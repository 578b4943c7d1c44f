"""Typed cells as they read on paper."""

from collections.abc import Sequence
from datetime import date, datetime, time

from rummyclub.document import Cell, ColumnKind, ScoreCell, number_in
from rummyclub.text.amounts import grouped, rupees
from rummyclub.text.dates import day_and_time, short_day


def column_text(cells: Sequence[Cell], kind: ColumnKind) -> list[str]:
    """A column's cells. If one amount has paise they all show them, so that digits line up."""
    paise = kind == "money" and any((number_in(cell) or 0) % 100 for cell in cells)
    return [cell_text(cell, kind, paise=paise) for cell in cells]


def cell_text(cell: Cell, kind: ColumnKind, *, paise: bool = False) -> str:
    match cell:
        case None:
            return ""
        case str():
            return cell
        case ScoreCell():
            return cell_text(cell.points, kind, paise=paise)
        case int() if kind == "money":
            return rupees(cell) + (".00" if paise and not cell % 100 else "")
        case int() if kind == "points":
            return ("+" if cell > 0 else "") + grouped(cell)
        case int():
            return grouped(cell) if kind == "number" else str(cell)
        case datetime() if kind not in ("date", "time"):
            return day_and_time(cell)
        case date() if kind != "time" or not isinstance(cell, datetime):
            return short_day(cell)
        case date() | time():
            return f"{cell:%H:%M}"
    raise TypeError(f"{cell!r} cannot be a cell")
