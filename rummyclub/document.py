"""What a report is made of: a layout from `reports/`, and the data that fills it.

A `Document` holds only plain values, so it can be sent to another process and written as a PDF,
a CSV file or a workbook alike.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Annotated, Literal, Self

import msgspec

from rummyclub.errors import BadInput
from rummyclub.text.dates import short_day

Page = Literal["portrait", "landscape", "roll"]
ColumnKind = Literal["text", "number", "points", "money", "date", "time"]


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`points` print with their sign. With `each_player`, the headings are the players' names."""

    heading: str = ""
    kind: ColumnKind = "text"
    width: Annotated[float, msgspec.Meta(gt=0)] = 1
    total: bool = False
    each_player: bool = False

    def __post_init__(self) -> None:
        if self.total and not self.numeric:
            raise ValueError(f"A {self.kind} column cannot be totalled")

    @property
    def numeric(self) -> bool:
        return self.kind in ("number", "points", "money")


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One part of a layout. Its `kind` says what its columns and rows are.

    table    any columns; a row has a cell for each
    chart    two columns, label and value; the bars stand upright over dates or times
    prose    two columns, number and paragraph; a number of None is counted for you
    figures  each column is a label, and one row holds the values; None leaves a figure out
    blank    a table followed by `lines` ruled rows to write in

    Without rows it shows the sentence `empty`, or is left out if there is none. `note` is a
    sentence printed below it. Neighbouring sections marked `each_part` repeat together.
    """

    key: str
    columns: Annotated[tuple[Column, ...], msgspec.Meta(min_length=1)]
    heading: str = ""
    kind: Literal["table", "chart", "prose", "figures", "blank"] = "table"
    empty: str = ""
    note: str = ""
    lines: Annotated[int, msgspec.Meta(ge=0)] = 0
    each_part: bool = False

    def __post_init__(self) -> None:
        if self.kind in ("chart", "prose") and len(self.columns) != 2:
            raise ValueError(f"A {self.kind} section has two columns")
        if self.kind == "chart" and not self.columns[1].numeric:
            raise ValueError("A chart's second column holds numbers, points or money")
        if (self.kind == "blank") != bool(self.lines):
            raise ValueError("A blank section, and no other, gives its number of lines")


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """With `page_per_part`, each part is handed out alone, with letterhead and signature lines.

    `no_parts` is a sentence that stands in for the `each_part` sections when there is no part.
    """

    title: str
    description: str
    sections: tuple[Section, ...]
    page: Page = "portrait"
    signatures: tuple[str, ...] = ()
    page_per_part: bool = False
    no_parts: str = ""

    def __post_init__(self) -> None:
        if len({section.key for section in self.sections}) < len(self.sections):
            raise ValueError("Two sections have one key")


@dataclass(frozen=True)
class ScoreCell:
    """A cell of a score sheet: what was typed, and the points it came to."""

    typed: str
    points: int | None = None


# Money is whole paise and times are local. Text may stand in any column, and is never totalled.
Cell = str | int | date | time | ScoreCell | None
# Under an `each_player` column a row holds a tuple, with a cell for each player.
ReportRow = Sequence[Cell | tuple[Cell, ...]]
Facts = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Part:
    """One member, table or day of many: the data for the sections marked `each_part`."""

    heading: str
    facts: Facts = ()
    rows: Mapping[str, Sequence[ReportRow]] = field(default_factory=dict)
    players: Sequence[str] = ()


@dataclass(frozen=True)
class FilledSection:
    """A section with its data, and with a column spread out for each player."""

    section: Section
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def totals(self) -> tuple[Cell, ...] | None:
        """The row of totals, labelled in the first column that has none."""
        if not self.rows or not any(column.total for column in self.columns):
            return None
        cells: list[Cell] = [
            sum(number_in(row[at]) or 0 for row in self.rows) if column.total else None
            for at, column in enumerate(self.columns)
        ]
        if None in cells:
            cells[cells.index(None)] = "Total"
        return tuple(cells)


@dataclass(frozen=True, kw_only=True)
class Document:
    """A layout and its data. `rows` is keyed by section; a key left out means no rows."""

    layout: Layout
    printed_at: datetime
    printed_by: str = ""
    club: str = ""
    address: str = ""
    subtitle: str = ""
    facts: Facts = ()
    rows: Mapping[str, Sequence[ReportRow]] = field(default_factory=dict)
    players: Sequence[str] = ()
    parts: Sequence[Part] = ()
    footnote: str = ""

    def __post_init__(self) -> None:
        # A mistyped key would otherwise print as "nothing to report".
        given = {(key, False) for key in self.rows}
        given |= {(key, True) for part in self.parts for key in part.rows}
        for key, each_part in given - {(s.key, s.each_part) for s in self.layout.sections}:
            raise ValueError(f"{self.layout.title} has no section {key!r} with {each_part=}")

    @property
    def imprint(self) -> str:
        """Who printed it, and when."""
        who = f" by {self.printed_by}" if self.printed_by else ""
        return f"Printed{who} on {short_day(self.printed_at)} at {self.printed_at:%H:%M}"

    def on(self, page: Page) -> Self:
        """The same document on other paper."""
        return replace(self, layout=msgspec.structs.replace(self.layout, page=page))

    def contents(self) -> Iterator[Part | FilledSection]:
        """Everything between the title and the signature lines, in reading order."""
        for each_part, group in groupby(self.layout.sections, lambda section: section.each_part):
            sections = list(group)
            if each_part and self.parts:
                for part in self.parts:
                    yield part
                    yield from _tables(sections, part)
            elif each_part and self.layout.no_parts:
                yield FilledSection(Section("", (Column(),), empty=self.layout.no_parts), (), ())
            else:
                yield from _tables(sections, self)


def number_in(cell: Cell) -> int | None:
    """What a cell adds to its column's total."""
    if isinstance(cell, ScoreCell):
        return cell.points
    return cell if isinstance(cell, int) else None


def layout_names() -> list[str]:
    """The name of every report."""
    names = (file.name for file in files("rummyclub.reports").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def load_layout(name: str) -> Layout:
    """The layout in `reports/NAME.toml`."""
    if name not in (names := layout_names()):
        raise BadInput(f"There is no report called {name!r}. The reports are {', '.join(names)}.")
    source = files("rummyclub.reports") / f"{name}.toml"
    return msgspec.toml.decode(source.read_bytes(), type=Layout)


def _tables(sections: Sequence[Section], data: Document | Part) -> Iterator[FilledSection]:
    for section in sections:
        rows = data.rows.get(section.key, ())
        if not (rows or section.empty or section.lines):
            continue
        columns = tuple(
            msgspec.structs.replace(column, heading=heading)
            for column in section.columns
            for heading in (data.players if column.each_player else [column.heading])
        )
        spread = tuple(map(_spread, rows))
        for row in spread:
            if len(row) != len(columns):
                raise ValueError(f"{section.key} has {len(columns)} columns, but a row is {row}")
        if section.kind == "prose":
            spread = tuple((no or f"{at}.", text) for at, (no, text) in enumerate(spread, 1))
        yield FilledSection(section, columns, spread)


def _spread(row: ReportRow) -> tuple[Cell, ...]:
    return tuple(cell for held in row for cell in (held if isinstance(held, tuple) else (held,)))
