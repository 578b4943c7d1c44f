"""The club's list of members, from and to a file."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import TypeVar

from rummyclub.errors import BadInput
from rummyclub.exchange.fields import parse_balance, parse_date, parse_email, parse_mobile
from rummyclub.exchange.files import FilePath
from rummyclub.exchange.grid import grids
from rummyclub.exchange.lines import FileLine, column_letter, is_total, quoted, without_point
from rummyclub.exchange.roster_columns import Columns, columns_in, find_columns, missing_headings
from rummyclub.exchange.tabular import FileRow, Value, csv_bytes, in_rupees, xlsx_bytes

_T = TypeVar("_T")
_HEADINGS = ("Member No", "Name", "Mobile", "Email", "Joined", "Category", "Opening balance")
_NOTHING = re.compile(r"[-–—?]*|n\.?/?a\.?|nil|none|null|nan|\\n", re.IGNORECASE)
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_FAULTS_LISTED = 10


@dataclass(frozen=True)
class RosterRow:
    """A blank cell is "" or None. `opening_paise` is positive when the member owes.

    `line` is the row's number in its file, and takes no part in comparisons.
    """

    line: int = field(compare=False)
    member_no: str
    name: str
    mobile: str = ""
    email: str = ""
    joined: date | None = None
    category: str = ""
    opening_paise: int | None = None


@dataclass(frozen=True)
class Roster:
    """`notes` say what in the file was passed over, and why."""

    members: tuple[RosterRow, ...]
    notes: tuple[str, ...]


def read_roster(path: FilePath) -> Roster:
    """Every member in a CSV file or workbook, or `BadInput` naming the row and the cause."""
    with grids(path) as sheets:
        for sheet in sheets:
            if columns := find_columns(sheet.lines):
                reader = _Reader(columns)
                members = reader.read(sheet.lines)
                unread = [f"The sheet '{s.name}' was not read." for s in sheets if s is not sheet]
                return Roster(members, (*unread, *reader.notes))
        raise missing_headings(sheets[0].lines)


def write_roster(rows: Iterable[RosterRow], suffix: str) -> bytes:
    """A `.csv` or `.xlsx` file. It has a column of opening balances only if some row has one."""
    members = list(rows)
    width = len(_HEADINGS) - all(row.opening_paise is None for row in members)
    records = [FileRow(_HEADINGS[:width], bold=True)]
    records += (FileRow(_values(row)[:width]) for row in members)
    match suffix.lower():
        case ".csv":
            return csv_bytes(records)
        case ".xlsx":
            return xlsx_bytes(records, "Members", frozen_rows=1)
    raise BadInput("Members are written to a file whose name ends in .csv or .xlsx.")


def _values(row: RosterRow) -> list[Value]:
    opening = None if row.opening_paise is None else in_rupees(row.opening_paise)
    return [row.member_no, row.name, row.mobile, row.email, row.joined, row.category, opening]


class _Reader:
    """Reads the rows under one row of headings, noting what it passes over."""

    def __init__(self, columns: Columns) -> None:
        self._header, self._of = columns.header, columns.of
        self._unheaded = {at for at, heading in enumerate(self._header.cells) if not heading}
        self._first_row: dict[str, int] = {}
        self.notes = columns.notes()

    def read(self, lines: tuple[FileLine, ...]) -> tuple[RosterRow, ...]:
        members, faults = [], []
        for line in lines:
            try:
                if reason := self._reason_to_skip(line):
                    self.notes.append(f"Row {line.number} was skipped: {reason}.")
                elif line is not self._header:
                    members.append(self._member(line))
            except BadInput as fault:
                faults.append((line.number, fault))
        if faults:
            raise BadInput(f"{faults[0][1]}{_also([number for number, _ in faults[1:]])}")
        return tuple(members)

    def _reason_to_skip(self, line: FileLine) -> str:
        if line.number <= self._header.number:
            return "" if line is self._header else "it stands above the headings"
        number, filled = line[self._of["member_no"]], line.filled
        if is_total(filled[0]) or is_total(number) or (not number and any(map(is_total, filled))):
            return "it is a total"
        if re.fullmatch(r"[A-Za-z]?\W?\d+", number) and len(filled) > 1:
            return ""
        if again := columns_in(line):
            if again.of != self._of:
                raise BadInput(
                    f"Row {line.number} has other headings than row {self._header.number}."
                )
            return "it repeats the headings"
        if filled == [number] and (number.count(" ") > 1 or not re.search(r"\d", number)):
            return f"it holds only {quoted(number)}"
        if filled == [line[0]] and 0 not in self._of.values():
            return f"it holds only {quoted(line[0])}"
        return ""

    def _member(self, line: FileLine) -> RosterRow:
        self._check_unheaded(line)
        parts = ("first_name", "name", "middle_name", "last_name")
        name = " ".join(filter(None, (line.value(self._of.get(part)) for part in parts)))
        number = self._member_no(line)
        if not name:
            raise BadInput(f"Row {line.number}: member {number} has no name.")
        if re.search(r"\?{3}|\ufffd", name):
            raise BadInput(
                f"Row {line.number}: letters of the name {quoted(name)} were lost when the file "
                "was saved. Save it from the original as CSV UTF-8 or .xlsx."
            )
        side = line[self._of.get("side")]
        return RosterRow(
            line.number,
            number,
            name,
            self._optional(line, "mobile", lambda text: self._mobile(line, text)) or "",
            self._optional(line, "email", parse_email) or "",
            self._optional(line, "joined", _joined),
            self._optional(line, "category", str) or "",
            self._optional(line, "opening", lambda text: parse_balance(f"{text} {side}".strip())),
        )

    def _check_unheaded(self, line: FileLine) -> None:
        # A value past the last heading most often means a comma has pushed the row along.
        for at in range(len(self._header.cells), len(line.cells)):
            if line[at]:
                raise line.stray(at)
        for at in sorted(self._unheaded):
            if line[at]:
                self._unheaded.remove(at)
                self.notes.append(f"Column {column_letter(at)} has no heading and was ignored.")

    def _member_no(self, line: FileLine) -> str:
        at = self._of["member_no"]
        number = without_point(line.value(at))
        if _NOTHING.fullmatch(number):
            raise line.fault(at, "the member number is missing.")
        if re.fullmatch(r"\d(\.\d+)?e\+\d+", number, re.IGNORECASE):
            raise line.fault(at, f"Excel has shortened the member number to {number}.")
        first = self._first_row.setdefault(number.casefold(), line.number)
        if first != line.number:
            raise line.fault(at, f"member number {number} is also in row {first}.")
        return number

    def _mobile(self, line: FileLine, text: str) -> str:
        first, *others = re.split(r"\s*(?:[/;]|,\s|(?<=\d{5}),|\bor\b)\s*", text)
        mobile = parse_mobile(first)
        if any(others):
            self.notes.append(f"Row {line.number}: only the first phone number was kept.")
        return mobile

    def _optional(self, line: FileLine, name: str, parse: Callable[[str], _T]) -> _T | None:
        if _NOTHING.fullmatch(text := line.value(self._of.get(name))):
            return None
        try:
            return parse(text)
        except BadInput as fault:
            raise line.fault(self._of[name], str(fault)) from None


def _joined(text: str) -> date:
    """A date, or the count of days that Excel shows when a date has lost its format."""
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    return parse_date(text)


def _also(rows: list[int]) -> str:
    if not rows:
        return ""
    listed = ", ".join(map(str, rows[:_FAULTS_LISTED]))
    more = f" and {len(rows) - _FAULTS_LISTED:,} more" if len(rows) > _FAULTS_LISTED else ""
    return f" Also correct {'rows' if rows[1:] else 'row'} {listed}{more}."
