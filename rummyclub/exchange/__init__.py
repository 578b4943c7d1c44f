"""Reading and writing CSV and Excel files. openpyxl loads on first use."""

from rummyclub.exchange.export import document_csv, document_xlsx
from rummyclub.exchange.fields import parse_date, parse_email, parse_mobile
from rummyclub.exchange.files import save
from rummyclub.exchange.roster import Roster, RosterRow, read_roster, write_roster
from rummyclub.exchange.sheet import SheetFile, SheetRow, read_sheet

__all__ = [
    "Roster",
    "RosterRow",
    "SheetFile",
    "SheetRow",
    "document_csv",
    "document_xlsx",
    "parse_date",
    "parse_email",
    "parse_mobile",
    "read_roster",
    "read_sheet",
    "save",
    "write_roster",
]
