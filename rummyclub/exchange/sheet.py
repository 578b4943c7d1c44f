"""A score sheet from a file: a column for each player and a row for each deal.

The entries are handed on as text. Their look is used only to tell names from deals, and a row
that might be a deal is always handed on or refused, never passed over.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.exchange.files import FilePath
from rummyclub.exchange.grid import grids
from rummyclub.exchange.lines import (
    UNCALCULATED,
    FileLine,
    Grid,
    column_letter,
    is_total,
    key,
    quoted,
    without_point,
)
from rummyclub.exchange.sheet_headings import (
    COUNTER,
    DEAL,
    NOTE,
    NOTE_OR_REMARK,
    doubtful,
    is_aside,
)
from rummyclub.limits import ENTRY, NAME, Limit
from rummyclub.text.messages import Message, msg

_SCORING_WORD = re.compile(
    r"\b(e\.?d|r\.?d|sm|ep|void)\b|doub|dbl|re.?deal|disput|stale|pool|डबल|ડબલ", re.IGNORECASE
)
# This might be a mistyped ED, which would halve the money if it passed as a remark.
_NEARLY_A_NOTE = re.compile(r"[der]\W?\w{0,2}|\w[der]", re.IGNORECASE)
_LABEL = re.compile(r"club|table|date|stake|game|rules|venue|scorekeeper|kitty master|title")
_TOKEN = re.compile(
    r"[-+−]?\d{1,4}(\.0+)?|[-–—]|w|p|mp|dp|(wr|sd|cd)\d*|out|nil|adv|ed|rd|said|j|jk"
    r"|([2-9atjqk]|10)[shdc♠♥♦♣]|[rbko]\d\d?|[shdc][2-9atjqk]*\d[2-9atjqk]*",
    re.IGNORECASE,
)
_FIGURE = re.compile(rf"[-+−–(₹\d,. )]*|=.*|{re.escape(UNCALCULATED)}")


@dataclass(frozen=True)
class SheetRow:
    """One deal, as it was typed."""

    line: int  # The row's number in the file.
    deal: str  # What its Deal column says, if there is one.
    cells: tuple[str, ...]  # An entry for each player.
    note: str  # Whatever in its notes may bear on the score.


@dataclass(frozen=True)
class SheetFile:
    players: tuple[str, ...]
    rows: tuple[SheetRow, ...]

    @property
    def doubtful(self) -> tuple[str, ...]:
        """The headings that may not be players', such as Kitty above nothing but figures."""
        columns = self._columns()
        playing = [name for name, cells in columns.items() if any(map(_is_play, cells))]
        return doubtful({n: cells for n, cells in columns.items() if n not in playing}, playing)

    @property
    def wordy(self) -> tuple[str, ...]:
        """The headings above cells of which none looks like an entry."""
        filled = {name: list(filter(None, cells)) for name, cells in self._columns().items()}
        return tuple(n for n, cells in filled.items() if cells and not any(map(_is_entry, cells)))

    def _columns(self) -> dict[str, list[str]]:
        return {name: [row.cells[at] for row in self.rows] for at, name in enumerate(self.players)}


class NotAPlayer(BadInput):
    """A column that names no player, and may be left out."""

    def __init__(self, message: Message, heading: str) -> None:
        super().__init__(message)
        self.heading = heading


@dataclass(frozen=True)
class _Header:
    line: FileLine
    # The rest are the positions of columns.
    deal: int | None
    notes: tuple[int, ...]
    players: tuple[int, ...]
    ignored: frozenset[int]


def read_sheet(path: FilePath, ignore: Collection[str] = ()) -> SheetFile:
    """The sheet in a CSV file or workbook, or `BadInput` naming the row and the cause.

    `ignore` holds the headings, or the letters, of columns to leave out.
    """
    with grids(path) as sheets:
        scored = [sheet for sheet in sheets if _holds_deals(sheet)] or sheets[:1]
        if len(scored) > 1:
            raise BadInput(
                msg(
                    "The sheets '{first}' and '{second}' both hold deals. Save the one you want as "
                    "a file of its own.",
                    first=scored[0].name,
                    second=scored[1].name,
                )
            )
        lines = scored[0].lines
        header = _header(_header_line(lines), ignore)
        if not (rows := tuple(_rows(lines, header))):
            raise BadInput(
                msg(
                    "There are no deals below the names in row {heading_row}.",
                    heading_row=header.line.number,
                )
            )
        return SheetFile(tuple(_within(NAME, header.line, at) for at in header.players), rows)


def _within(limit: Limit, line: FileLine, column: int) -> str:
    if fault := limit.fault(line[column]):
        raise line.fault(column, fault)
    return line.value(column)


def _is_entry(cell: str) -> bool:
    return all(map(_TOKEN.fullmatch, cell.replace(",", " ").replace("|", " ").split()))


def _is_play(cell: str) -> bool:
    """An entry that is more than a figure, such as a win, a pack or a hand of cards."""
    return bool(re.search("[a-z]", cell, re.IGNORECASE)) and _is_entry(cell.split()[0])


def _is_deal(line: FileLine) -> bool:
    filled = line.filled
    return len(filled) > 1 and 2 * sum(map(_is_entry, filled)) > len(filled)


def _is_names(line: FileLine) -> bool:
    filled = line.filled
    names = [cell for cell in filled if re.search(r"[^\W\d]", cell) and not _is_entry(cell)]
    return len(names) > 1 and 2 * len(names) > len(filled)


def _is_labelled(line: FileLine) -> bool:
    """A title such as `Table, 3, Stake, 2` or `Club:, Riverside`."""
    first = line.filled[0]
    return first.endswith(":") or first.startswith("#") or bool(_LABEL.fullmatch(key(first)))


def _holds_deals(sheet: Grid) -> bool:
    return any(map(_is_deal, sheet.lines))


def _deal_column(line: FileLine) -> int | None:
    """`Deal` may stand anywhere. `Round`, `No` and the like count only as the first heading."""
    keys = line.keys
    first = line.cells.index(line.filled[0])
    named = next((at for at, word in enumerate(keys) if DEAL.fullmatch(word)), None)
    return first if named is None and COUNTER.fullmatch(keys[first]) else named


def _is_headed(line: FileLine) -> bool:
    """Whether the row has a Deal heading, which lets the players be initials or numbers."""
    at, filled = _deal_column(line), line.filled
    if len(filled) < 3:
        return False
    names = [cell for cell in filled if not is_aside(cell)]
    # A title pairs each label with its value, as in `Game, Points, Table, 3`.
    plain = len(names) > 1 and not any(re.search(r"\d", cell) for cell in names)
    if plain and len(filled) > 3 and all(map(is_aside, filled[:2])):
        return True
    if at is None:
        return False
    others = [cell for cell in filled if cell != line[at]]
    if any(_LABEL.fullmatch(word) and word != "date" for word in map(key, others)):
        return plain and bool(DEAL.fullmatch(key(line[at])))
    return bool(DEAL.fullmatch(key(line[at]))) or not any(map(str.isdigit, others))


def _header_line(lines: tuple[FileLine, ...]) -> FileLine:
    """Above the first deal: the last row with a Deal heading, or else the last row of names."""
    headed: list[FileLine] = []
    named: list[FileLine] = []
    for line in lines:
        if _is_headed(line):
            headed.append(line)
        elif _is_deal(line) and not _is_labelled(line):
            if not (headed or named):
                raise BadInput(
                    msg(
                        "Row {row} looks like a deal, but no row above it names the players. "
                        "Add a row of names; if it is one, put a first column headed "
                        "Deal before them.",
                        row=line.number,
                    )
                )
            break
        elif _is_names(line):
            named.append(line)
    if headed:
        return next(line for line in headed if line.keys == headed[-1].keys)
    if not named:
        raise BadInput(msg("No row names two or more players, each at the head of a column."))
    return _last_names(named)


def _last_names(named: list[FileLine]) -> FileLine:
    """The last row of names, unless it could as well be a badly typed deal below the names."""
    last = next(line for line in named if line.keys == named[-1].keys)
    for line in named[: named.index(last)]:
        if any(map(NOTE_OR_REMARK.fullmatch, last.keys)) or _is_labelled(line):
            continue
        if any(map(NOTE_OR_REMARK.fullmatch, line.keys)):
            return line
        if len(line.cells) >= len(last.cells):
            raise BadInput(
                msg(
                    "Rows {row} and {other_row} could each be the players' names. Remove the "
                    "title, or add a first column headed Deal.",
                    row=line.number,
                    other_row=last.number,
                )
            )
    return last


def _ignored(line: FileLine, heading: str) -> list[int]:
    found = [at for at, cell in enumerate(line.cells) if cell and key(cell) == key(heading)]
    if not found and re.fullmatch("[A-Z]", heading):
        return [ord(heading) - ord("A")]
    if not found:
        raise BadInput(
            msg(
                "No column is headed {heading}. The headings are: {headings}.",
                heading=quoted(heading),
                headings=", ".join(line.filled),
            )
        )
    return found


def _has_heading(line: FileLine, column: int) -> bool:
    """The app's blank sheet has a rule on which to write each spare name."""
    return bool(line[column].strip("_"))


def _header(line: FileLine, ignore: Collection[str]) -> _Header:
    ignored = frozenset(at for heading in ignore for at in _ignored(line, heading))
    deal = None if _deal_column(line) in ignored else _deal_column(line)
    named = (at for at in range(len(line.cells)) if _has_heading(line, at))
    kept = [at for at in named if at != deal and at not in ignored]
    notes = tuple(at for at in kept if NOTE_OR_REMARK.fullmatch(key(line[at])))
    players = tuple(at for at in kept if at not in notes and not is_aside(line[at]))
    seen: dict[str, int] = {}
    for at in players:
        name = line[at]
        first = seen.setdefault(name.casefold(), at)
        if first != at:
            raise line.fault(
                at,
                msg(
                    "{text} also heads column {column}. Rename one of them.",
                    text=quoted(name),
                    column=column_letter(first),
                ),
            )
    if len(players) < 2:
        raise BadInput(msg("Row {row} must name two or more players.", row=line.number))
    return _Header(line, deal, notes, players, ignored)


def _rows(lines: tuple[FileLine, ...], header: _Header) -> Iterator[SheetRow]:
    start = lines.index(header.line)
    # A sheet typed from several pages repeats its title and its headings.
    repeats = {tuple(line.keys) for line in lines[: start + 1]}
    for line in lines[start + 1 :]:
        if tuple(line.keys) in repeats or _is_totals(line, header):
            continue
        if DEAL.fullmatch(key(line[header.deal])):
            raise BadInput(
                msg(
                    "Row {row} has other headings than row {heading_row}. Keep one column for each "
                    "player.",
                    row=line.number,
                    heading_row=header.line.number,
                )
            )
        for at, cell in enumerate(line.cells):
            if cell and not _has_heading(header.line, at) and at not in header.ignored:
                raise line.stray(at)
        cells = tuple(without_point(_within(ENTRY, line, at)) for at in header.players)
        note = _note(line, header)
        if any(cells) or note:
            yield SheetRow(line.number, without_point(line[header.deal]), cells, note)
        elif header.deal is not None and _is_crammed(line[header.deal]):
            raise line.fault(header.deal, msg("a whole deal seems to be in this one cell."))


def _note(line: FileLine, header: _Header) -> str:
    """A Remarks column is free text, unless it may bear on the score."""
    own = [at for at in header.notes if NOTE.fullmatch(key(header.line[at]))]
    read = [
        at
        for at in header.notes
        if at in own
        or _SCORING_WORD.search(line[at])
        or (not own and _NEARLY_A_NOTE.fullmatch(line[at]))
    ]
    return " ".join(filter(None, map(line.value, read)))


def _is_totals(line: FileLine, header: _Header) -> bool:
    """A row called Total that holds only figures, and has no deal number."""
    label = next((cell for cell in line.cells if is_total(cell)), None)
    if label is None or line[header.deal] not in ("", label):
        return False
    return all(line[at] == label or _FIGURE.fullmatch(line[at]) for at in header.players)


def _is_crammed(cell: str) -> bool:
    words = re.split(r"[\s,;|]+", cell)
    return len(words) > 2 and 2 * sum(map(_is_entry, words)) > len(words)
