"""The club's list of members, from and to a file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import msgspec

from rummyclub.errors import BadInput
from rummyclub.exchange.files import FilePath
from rummyclub.exchange.grid import grids
from rummyclub.exchange.lines import column_letter, key, quoted
from rummyclub.exchange.roster_columns import Columns
from rummyclub.exchange.roster_headings import Table, table_of
from rummyclub.exchange.roster_layout import Choices, Column, Layout, NeedsChoice
from rummyclub.exchange.roster_questions import questions
from rummyclub.exchange.roster_rows import Progress, RosterRow, RowReader
from rummyclub.exchange.tabular import FileRow, Value, csv_bytes, in_rupees, xlsx_bytes
from rummyclub.text.messages import Message, msg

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
_ROWS_SHOWN = 8
_UNSAID = Choices()


@dataclass(frozen=True)
class Roster:
    """`notes` say what in the file was passed over, and why."""

    # A request is known by the fields that `repr` shows, and spelling out every member is slow.
    members: tuple[RosterRow, ...] = field(repr=False)
    notes: tuple[Message, ...]
    file_name: str = field(default="", compare=False)
    digest: str = field(init=False, compare=False)

    def __post_init__(self) -> None:
        digest = sha256()
        for member in self.members:
            digest.update(msgspec.json.encode(member))
        object.__setattr__(self, "digest", digest.hexdigest())


class RosterFile:
    """A file of members, which can be read under one set of choices after another."""

    def __init__(self, name: str, tables: list[Table]) -> None:
        self._name, self._tables = name, tables
        self.sheets = tuple(table.grid.name for table in self._tables)
        self._latest: tuple[Choices, Columns] | None = None  # It takes a pass over every row.

    def layout(self, choices: Choices) -> Layout:
        columns = self._columns(choices)
        table, fields = columns.table, {at: held for held, at in columns.of.items()}
        rows = table.rows[:_ROWS_SHOWN]
        shown = (
            Column(
                column_letter(at),
                heading,
                columns.key(at),
                fields.get(at),
                tuple(row[at] for row in rows),
            )
            for at, heading in enumerate(table.headings)
        )
        signature = "\n".join(map(key, table.headings))
        return Layout(table.grid.name, tuple(shown), signature, tuple(questions(columns)))

    def members(self, choices: Choices, progress: Progress | None = None) -> Roster:
        """Raises `NeedsChoice` if a choice is wanted, and `BadInput` if the file needs mending."""
        columns = self._columns(choices)
        if columns.unknown:
            lacking = msg("No column is headed {heading}.", heading=quoted(columns.unknown[0]))
            raise BadInput(self._in_file(lacking))
        if question := next(questions(columns), None):
            raise NeedsChoice(self._in_file(question.message), question.answers)
        reader = RowReader(columns)
        members = reader.read(progress)
        if reader.faults:
            raise BadInput(self._in_file(reader.refusal()))
        unread = (
            msg("The sheet '{sheet}' was not read.", sheet=table.grid.name)
            for table in self._tables
            if table is not columns.table
        )
        return Roster(members, (*unread, *columns.notes(), *reader.notes), self._name)

    def _columns(self, choices: Choices) -> Columns:
        """Of the chosen sheet, or else of the first that is most like a roster."""
        if (latest := self._latest) and latest[0] == choices:
            return latest[1]
        table = max(
            self._tables,
            key=lambda one: (
                one.grid.name == choices.sheet,
                one.is_roster,
                one.is_roster or any(one.suggestions),
            ),
        )
        columns = Columns(table, choices)
        self._latest = choices, columns
        return columns

    def _in_file(self, fault: Message) -> Message:
        return msg("{file}: {fault}", file=self._name, fault=fault)


def open_roster(path: FilePath, progress: Progress | None = None) -> RosterFile:
    tables: list[Table] = []
    with grids(path) as sheets:
        for sheet in sheets:
            if progress:
                progress(len(tables), len(sheets))
            tables.append(table_of(sheet))
    # The name goes into the records, which cannot hold a byte that is not a character.
    return RosterFile(Path(path).name.encode(errors="replace").decode(), tables)


def read_roster(path: FilePath, choices: Choices = _UNSAID) -> Roster:
    """Every member in a CSV file or workbook, or `BadInput` naming the row and the cause."""
    return open_roster(path).members(choices)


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
