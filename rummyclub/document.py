"""What a report is made of: a layout from `reports/`, and the data that fills it.

A `Document` holds only plain values and messages, so it can be sent to another process and written
as a PDF, a CSV file or a workbook alike. Each writer puts the messages into words, and leaves any
other text, such as a name, as it is.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from enum import StrEnum
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Annotated, Self, assert_never

import msgspec

from rummyclub.errors import BadInput
from rummyclub.text.dates import short_day
from rummyclub.text.messages import Message, from_file, in_sense, msg, verbatim

_NO_WORDS = Message()


class Page(StrEnum):
    PORTRAIT = "portrait"  # A4, as is the next.
    LANDSCAPE = "landscape"
    ROLL = "roll"  # A till printer's 80 mm paper.


class ColumnKind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    POINTS = "points"  # They print with their sign.
    MONEY = "money"
    DATE = "date"
    TIME = "time"


class SectionKind(StrEnum):
    """What a section's columns and rows are."""

    TABLE = "table"  # Any columns; a row has a cell for each.
    CHART = "chart"  # Two columns, label and value; the bars stand upright over dates or times.
    PROSE = "prose"  # Two columns, number and paragraph; a number of None is counted for you.
    FIGURES = "figures"  # Each column is a label; one row holds the values, and None omits one.
    BLANK = "blank"  # A table followed by ruled rows to write in.


class Column(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    heading: Message = _NO_WORDS
    kind: ColumnKind = ColumnKind.TEXT
    width: Annotated[float, msgspec.Meta(gt=0)] = 1  # Its share, beside the other columns'.
    total: bool = False  # Whether it is added up in a last row.
    each_player: bool = False  # Whether it stands for a column under each player's name.

    def __post_init__(self) -> None:
        if self.total and not self.numeric:
            raise ValueError(f"A {self.kind} column cannot be totalled")

    @property
    def numeric(self) -> bool:
        match self.kind:
            case ColumnKind.NUMBER | ColumnKind.POINTS | ColumnKind.MONEY:
                return True
            case ColumnKind.TEXT | ColumnKind.DATE | ColumnKind.TIME:
                return False
        assert_never(self.kind)


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One table, chart or passage of a layout."""

    key: str  # The name under which a document holds its rows.
    columns: Annotated[tuple[Column, ...], msgspec.Meta(min_length=1)]
    heading: Message = _NO_WORDS
    kind: SectionKind = SectionKind.TABLE
    empty: Message = _NO_WORDS  # Shown when there are no rows. With none, the section is left out.
    note: Message = _NO_WORDS  # Printed below it.
    lines: Annotated[int, msgspec.Meta(ge=0)] = 0  # The ruled rows of a blank section.
    each_part: bool = False  # Neighbouring sections marked so repeat together, for each `Part`.

    def __post_init__(self) -> None:
        if self.kind in (SectionKind.CHART, SectionKind.PROSE) and len(self.columns) != 2:
            raise ValueError(f"A {self.kind} section has two columns")
        if self.kind == SectionKind.CHART and not self.columns[1].numeric:
            raise ValueError("A chart's second column holds numbers, points or money")
        if (self.kind == SectionKind.BLANK) != bool(self.lines):
            raise ValueError("A blank section, and no other, gives its number of lines")


class Layout(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A report without its data, as a file in `reports/` gives it."""

    title: Message
    description: Message  # A sentence for whoever is choosing a report.
    sections: tuple[Section, ...]
    page: Page = Page.PORTRAIT
    signatures: tuple[Message, ...] = ()  # Who signs: each has a line.
    page_per_part: bool = False  # Each part is handed out alone, with letterhead and signatures.
    cards: bool = False  # Each part is a card to cut out: its heading, facts and code.
    code_after: str = ""  # The key of the section that a part's code follows, if not its facts.
    no_parts: Message = _NO_WORDS  # Stands in for the `each_part` sections when there is no part.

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
# A label and its value, printed under a title.
Fact = tuple[Message, str]
Facts = Sequence[Fact]


@dataclass(frozen=True)
class Part:
    """One member, table or day of many: the data for the sections marked `each_part`."""

    heading: str  # A name or a message.
    facts: Facts = ()
    rows: Mapping[str, Sequence[ReportRow]] = field(default_factory=dict)  # By section.
    players: Sequence[str] = ()  # The headings of any `each_player` column.
    code: str = ""  # Printed below its facts as a QR code; on a card, as a barcode.
    language: str = ""  # The code of its own, if it is handed out alone and has one.


@dataclass(frozen=True)
class FilledSection:
    """A section with its data, and with a column spread out for each player."""

    section: Section
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]

    def figures(self) -> Iterator[tuple[Column, Cell]]:
        """Each cell that holds something, with its column."""
        for row in self.rows:
            for column, cell in zip(self.columns, row, strict=True):
                if cell is not None:
                    yield column, cell

    def totals(self) -> tuple[Cell, ...] | None:
        """The row of totals, labelled in the first column that has none."""
        if not self.rows or not any(column.total for column in self.columns):
            return None
        cells: list[Cell] = [
            sum(number_in(row[at]) or 0 for row in self.rows) if column.total else None
            for at, column in enumerate(self.columns)
        ]
        if None in cells:
            cells[cells.index(None)] = msg("Total")
        return tuple(cells)


@dataclass(frozen=True, kw_only=True)
class Document:
    """A layout and its data."""

    layout: Layout
    printed_at: datetime  # By the club's clock.
    printed_by: str = ""
    club: str = ""  # With `address`, the letterhead.
    address: str = ""
    subtitle: Message = _NO_WORDS  # Usually the days that it covers.
    facts: Facts = ()
    # By section; a key left out means no rows.
    rows: Mapping[str, Sequence[ReportRow]] = field(default_factory=dict)
    players: Sequence[str] = ()  # The headings of any `each_player` column.
    parts: Sequence[Part] = ()
    footnote: Message = _NO_WORDS  # At the foot of every page.

    def __post_init__(self) -> None:
        # A mistyped key would otherwise print as "nothing to report".
        given = {(key, False) for key in self.rows}
        given |= {(key, True) for part in self.parts for key in part.rows}
        if unknown := given - {(s.key, s.each_part) for s in self.layout.sections}:
            key, each_part = min(unknown)
            raise ValueError(f"{self.layout.title} has no section {key!r} with {each_part=}")

    @property
    def imprint(self) -> Message:
        """Who printed it, and when."""
        day, at = short_day(self.printed_at), f"{self.printed_at:%H:%M}"
        if self.printed_by:
            return msg(
                "Printed by {name} on {day} at {time}", name=self.printed_by, day=day, time=at
            )
        return msg("Printed on {day} at {time}", day=day, time=at)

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
        raise BadInput(
            msg(
                "There is no report called {name}. The reports are {names}.",
                name=repr(name),
                names=", ".join(names),
            )
        )
    source = files("rummyclub.reports") / f"{name}.toml"
    return msgspec.toml.decode(source.read_bytes(), type=Layout, dec_hook=_layout_words)


def _layout_words(_: type, text: object) -> Message:
    if not isinstance(text, str):
        raise TypeError(f"Expected `str`, got {text!r}")
    sense, marked, word = text.rpartition("::")
    return in_sense(sense, word) if marked else from_file(text)


def _tables(sections: Sequence[Section], data: Document | Part) -> Iterator[FilledSection]:
    for section in sections:
        rows = data.rows.get(section.key, ())
        if not (rows or section.empty or section.lines):
            continue
        columns = tuple(
            msgspec.structs.replace(column, heading=heading)
            for column in section.columns
            for heading in (map(verbatim, data.players) if column.each_player else [column.heading])
        )
        spread = tuple(map(_spread, rows))
        for row in spread:
            if len(row) != len(columns):
                raise ValueError(f"{section.key} has {len(columns)} columns, but a row is {row}")
        if section.kind == SectionKind.PROSE:
            spread = tuple((no or f"{at}.", text) for at, (no, text) in enumerate(spread, 1))
        yield FilledSection(section, columns, spread)


def _spread(row: ReportRow) -> tuple[Cell, ...]:
    return tuple(cell for held in row for cell in (held if isinstance(held, tuple) else (held,)))
