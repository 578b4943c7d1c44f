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
from rummyclub.exchange.roster_columns import (
    Columns,
    columns_in,
    find_columns,
    missing_headings,
)
from rummyclub.exchange.roster_layout import Choices, Column, Field, Layout
from rummyclub.exchange.tabular import FileRow, Value, csv_bytes, in_rupees, xlsx_bytes
from rummyclub.text.messages import Message, joined, msg, plural

_T = TypeVar("_T")
# These stay in English, so that the file can be read back.
_HEADINGS = (
    "Member No",
    "Name",
    "Mobile",
    "Email",
    "Joined",
    "Category",
    "Opening balance",  # not shown
)
_NOTHING = re.compile(r"[-–—?]*|n\.?/?a\.?|nil|none|null|nan|\\n", re.IGNORECASE)
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_FAULTS_LISTED = 10


@dataclass(frozen=True)
class RosterRow:
    """One member. A blank cell is "" or None."""

    line: int = field(compare=False)  # The row's number in its file.
    member_no: str
    name: str
    mobile: str = ""
    email: str = ""
    joined: date | None = None
    category: str = ""
    opening_paise: int | None = None  # Positive when the member owes.


@dataclass(frozen=True)
class Roster:
    """`notes` say what in the file was passed over, and why."""

    members: tuple[RosterRow, ...]
    notes: tuple[Message, ...]


Progress = Callable[[int, int], None]


class RosterFile:
    """A file of members, before its columns have been given their meanings."""

    def __init__(self, path: FilePath) -> None:
        self._path = path
        with grids(path) as sheets:
            self._grids = sheets
        self.sheets = tuple(grid.name for grid in sheets)

    def layout(self, choices: Choices) -> Layout:
        grid = self._grids[0]
        found = find_columns(grid.lines) or Columns(grid.lines[0], {})
        fields = {at: name for name, at in found.of.items()}
        rows = grid.lines[grid.lines.index(found.header) + 1 :][:5]
        columns = tuple(
            Column(column_letter(at), text, text, fields.get(at), tuple(row[at] for row in rows))
            for at, text in enumerate(found.header.cells)
        )
        return Layout(grid.name, columns, "|".join(found.header.keys), ())

    def members(self, choices: Choices, progress: Progress | None = None) -> Roster:
        return read_roster(self._path, choices)


def open_roster(path: FilePath, progress: Progress | None = None) -> RosterFile:
    return RosterFile(path)


def read_roster(path: FilePath, choices: Choices | None = None) -> Roster:
    """Every member in a CSV file or workbook, or `BadInput` naming the row and the cause."""
    with grids(path) as sheets:
        for sheet in sheets:
            if columns := find_columns(sheet.lines):
                reader = _Reader(columns)
                members = reader.read(sheet.lines)
                unread = [
                    msg("The sheet '{sheet}' was not read.", sheet=s.name)
                    for s in sheets
                    if s is not sheet
                ]
                return Roster(members, (*unread, *reader.notes))
        raise missing_headings(sheets[0].lines)


def write_roster(rows: Iterable[RosterRow], suffix: str) -> bytes:
    """A `.csv` or `.xlsx` file. It has a column of opening balances only if some row has one."""
    members = list(rows)
    has_balances = any(row.opening_paise is not None for row in members)
    width = len(_HEADINGS) if has_balances else len(_HEADINGS) - 1
    records = [FileRow(_HEADINGS[:width], bold=True)]
    records += (FileRow(_values(row)[:width]) for row in members)
    match suffix.lower():
        case ".csv":
            return csv_bytes(records)
        case ".xlsx":
            return xlsx_bytes(records, msg("Members"), frozen_rows=1)
    raise BadInput(msg("Members are written to a file whose name ends in .csv or .xlsx."))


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
                if note := self._note_if_skipped(line):
                    self.notes.append(note)
                elif line is not self._header:
                    members.append(self._member(line))
            except BadInput as fault:
                faults.append((line.number, fault))
        if faults:
            (_, first), *others = faults
            raise BadInput(joined([first.message, _also([number for number, _ in others])]))
        return tuple(members)

    def _note_if_skipped(self, line: FileLine) -> Message | None:
        if line is self._header:
            return None
        if line.number <= self._header.number:
            return msg("Row {row} was skipped: it stands above the headings.", row=line.number)
        number, filled = line[self._of[Field.MEMBER_NO]], line.filled
        if is_total(filled[0]) or is_total(number) or (not number and any(map(is_total, filled))):
            return msg("Row {row} was skipped: it is a total.", row=line.number)
        if re.fullmatch(r"[A-Za-z]?\W?\d+", number) and len(filled) > 1:
            return None
        if again := columns_in(line):
            if again.of != self._of:
                raise BadInput(
                    msg(
                        "Row {row} has other headings than row {heading_row}.",
                        row=line.number,
                        heading_row=self._header.number,
                    )
                )
            return msg("Row {row} was skipped: it repeats the headings.", row=line.number)
        is_caption = filled == [number] and (number.count(" ") > 1 or not re.search(r"\d", number))
        if is_caption or (filled == [line[0]] and 0 not in self._of.values()):
            return msg(
                "Row {row} was skipped: it holds only {text}.",
                row=line.number,
                text=quoted(filled[0]),
            )
        return None

    def _member(self, line: FileLine) -> RosterRow:
        self._check_unheaded(line)
        parts = (Field.FIRST_NAME, Field.NAME, Field.MIDDLE_NAME, Field.LAST_NAME)
        name = " ".join(filter(None, (line.value(self._of.get(part)) for part in parts)))
        number = self._member_no(line)
        if not name:
            raise BadInput(
                msg("Row {row}: member {number} has no name.", row=line.number, number=number)
            )
        if re.search(r"\?{3}|\ufffd", name):
            raise BadInput(
                msg(
                    "Row {row}: letters of the name {text} were lost when the file was saved. Save "
                    "it from the original as CSV UTF-8 or .xlsx.",
                    row=line.number,
                    text=quoted(name),
                )
            )
        side = line[self._of.get(Field.SIDE)]
        return RosterRow(
            line=line.number,
            member_no=number,
            name=name,
            mobile=self._optional(line, Field.MOBILE, lambda text: self._mobile(line, text)) or "",
            email=self._optional(line, Field.EMAIL, parse_email) or "",
            joined=self._optional(line, Field.JOINED, _date_joined),
            category=self._optional(line, Field.CATEGORY, str) or "",
            opening_paise=self._optional(
                line, Field.OPENING, lambda text: parse_balance(f"{text} {side}".strip())
            ),
        )

    def _check_unheaded(self, line: FileLine) -> None:
        # A value past the last heading most often means a comma has pushed the row along.
        for at in range(len(self._header.cells), len(line.cells)):
            if line[at]:
                raise line.stray(at)
        for at in sorted(self._unheaded):
            if line[at]:
                self._unheaded.remove(at)
                self.notes.append(
                    msg("Column {column} has no heading and was ignored.", column=column_letter(at))
                )

    def _member_no(self, line: FileLine) -> str:
        at = self._of[Field.MEMBER_NO]
        number = without_point(line.value(at))
        if _NOTHING.fullmatch(number):
            raise line.fault(at, msg("the member number is missing."))
        if re.fullmatch(r"\d(\.\d+)?e\+\d+", number, re.IGNORECASE):
            raise line.fault(
                at, msg("Excel has shortened the member number to {number}.", number=number)
            )
        first = self._first_row.setdefault(number.casefold(), line.number)
        if first != line.number:
            raise line.fault(
                at,
                msg("member number {number} is also in row {first}.", number=number, first=first),
            )
        return number

    def _mobile(self, line: FileLine, text: str) -> str:
        first, *others = re.split(r"\s*(?:[/;]|,\s|(?<=\d{5}),|\bor\b)\s*", text)
        mobile = parse_mobile(first)
        if any(others):
            self.notes.append(
                msg("Row {row}: only the first phone number was kept.", row=line.number)
            )
        return mobile

    def _optional(self, line: FileLine, name: Field, parse: Callable[[str], _T]) -> _T | None:
        if _NOTHING.fullmatch(text := line.value(self._of.get(name))):
            return None
        try:
            return parse(text)
        except BadInput as fault:
            raise line.fault(self._of[name], fault.message) from None


def _date_joined(text: str) -> date:
    """A date, or the count of days that Excel shows when a date has lost its format."""
    if re.fullmatch(r"[1-5]\d{4}(\.\d+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    return parse_date(text)


def _also(rows: list[int]) -> Message:
    if not rows:
        return Message()
    shown = ", ".join(map(str, rows[:_FAULTS_LISTED]))
    if (more := len(rows) - _FAULTS_LISTED) > 0:
        return msg("Also correct rows {rows} and {more} more.", rows=shown, more=f"{more:,}")
    return plural("Also correct row {rows}.", "Also correct rows {rows}.", len(rows), rows=shown)
