"""Rows of text, as both kinds of file give them."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import islice

from rummyclub.errors import BadInput
from rummyclub.text.messages import Message, msg
from rummyclub.text.spelling import indian_script, latin_digits

# Room for 100,000 members, with their titles and totals.
MOST_ROWS = 110_000
MOST_COLUMNS = 256
TOO_MANY_ROWS = msg("The file has more than the limit of {limit} rows.", limit=f"{MOST_ROWS:,}")
UNCALCULATED = "#FORMULA?"

_NO_DATES: frozenset[int] = frozenset()
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|#{3,})")
_LOOSE_SPACE = re.compile(r" [ |]|\| ")
_RULED = re.compile(r":?[-=_`]{3,}:?")
_TOTAL = re.compile(
    r"(grand |sub ?|running |page |final |net )?totals?( \d+)*"
    r"( (points|members|dues|amount|outstanding|balance|rs))?( \d+)*"
    r"|sum|net|(carried|brought) (over|forward)|कुल( योग)?|योग|एकूण( बेरीज)?|કુલ( સરવાળો)?"
)


@dataclass(frozen=True, slots=True)
class FileLine:
    """A row that holds something: its number as the user sees it, and its cells, tidied."""

    number: int
    cells: tuple[str, ...]
    dates: frozenset[int] = frozenset()  # The columns whose cell was a real date.

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def keys(self) -> list[str]:
        return [key(cell) for cell in self.cells]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def value(self, column: int | None) -> str:
        """The cell, unless the spreadsheet left an error where its value should be."""
        cell = self[column]
        if column is None or cell[:1] != "#":
            return cell
        if cell == UNCALCULATED:
            raise self.fault(
                column, msg("this formula has no result. Open the file in Excel and save it.")
            )
        if _ERROR.fullmatch(cell):
            raise self.fault(
                column, msg("{cell} is a spreadsheet's error, not a value.", cell=cell)
            )
        return cell

    def fault(self, column: int, cause: Message) -> BadInput:
        return BadInput(
            msg(
                "Row {row}, column {column}: {cause}",
                row=self.number,
                column=column_letter(column),
                cause=cause,
            )
        )

    def stray(self, column: int) -> BadInput:
        return self.fault(column, msg("{text} stands under no heading.", text=quoted(self[column])))


@dataclass(frozen=True)
class Grid:
    """A CSV file, or one sheet of a workbook."""

    name: str  # The sheet's; a CSV file has none.
    lines: tuple[FileLine, ...]  # Only those that hold something.
    # Each is the first row's number, the first column, the last row's number and the last column.
    merged: tuple[tuple[int, int, int, int], ...] = ()


def collect(rows: Iterable[tuple[int, list[str]]]) -> tuple[FileLine, ...]:
    """The numbered rows that are not blank, within the limits."""
    return within_limit(file_line(number, cells) for number, cells in rows if any(cells))


def within_limit(found: Iterable[FileLine]) -> tuple[FileLine, ...]:
    lines = tuple(islice((line for line in found if line.cells), MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise BadInput(TOO_MANY_ROWS)
    return lines


def key(cell: str) -> str:
    """A heading without its case and punctuation: `Member_No.` is `member no`."""
    return " ".join(re.sub(r"[-_.:/()\[\]*'’,₹]", " ", cell.casefold()).split())


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(key(cell)))


def without_point(cell: str) -> str:
    """`34` for `34.0`, as a program that keeps numbers as floats writes it."""
    return re.sub(r"^([-+]?\d+)\.0+$", r"\1", cell) if "." in cell else cell


def quoted(cell: str) -> str:
    return f"'{cell}'" if len(cell) <= 60 else f"'{cell[:57]}...'"


def column_letter(column: int) -> str:
    """A for 0, AA for 26."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def too_many_columns(number: int) -> BadInput:
    return BadInput(
        msg(
            "Row {number} has more than the limit of {limit} columns.",
            number=number,
            limit=MOST_COLUMNS,
        )
    )


def file_line(number: int, raw: list[str], dates: Collection[int] = ()) -> FileLine:
    whole = "|".join(raw)
    is_tidy = whole.isascii() and whole.isprintable() and not _LOOSE_SPACE.search(f"|{whole}|")
    cells = list(raw) if is_tidy else [cell and _tidy(cell) for cell in raw]
    while cells and not cells[-1]:
        cells.pop()
    if len(cells) > MOST_COLUMNS:
        raise too_many_columns(number)
    # A line of dashes under the headings is only a rule.
    ruled = all(_RULED.fullmatch(cell) for cell in cells if cell)
    return FileLine(number, () if ruled else tuple(cells), frozenset(dates) or _NO_DATES)


def _tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
        # Digits among Indian letters are part of a name or a remark, which is kept as written.
        figures = latin_digits(cell)
        cell = cell if indian_script(figures) else figures
    return " ".join(cell.split())
