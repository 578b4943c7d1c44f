"""Reading and writing CSV and Excel files. openpyxl loads on first use."""

from rummyclub.exchange.export import document_csv, document_xlsx
from rummyclub.exchange.fields import parse_date, parse_email, parse_mobile
from rummyclub.exchange.files import save
from rummyclub.exchange.roster import (
    Roster,
    RosterFile,
    open_roster,
    read_roster,
    write_roster,
)
from rummyclub.exchange.roster_layout import IGNORE, Choices, Column, Field, Layout, NeedsChoice
from rummyclub.exchange.roster_rows import RosterRow
from rummyclub.exchange.sheet import SheetFile, SheetRow, read_sheet

__all__ = [
    "IGNORE",
    "Choices",
    "Column",
    "Field",
    "Layout",
    "NeedsChoice",
    "Roster",
    "RosterFile",
    "RosterRow",
    "SheetFile",
    "SheetRow",
    "document_csv",
    "document_xlsx",
    "open_roster",
    "parse_date",
    "parse_email",
    "parse_mobile",
    "read_roster",
    "read_sheet",
    "save",
    "write_roster",
]
