"""Which column of a roster holds what: by the user's word, then its cells, then its heading."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from rummyclub.errors import BadInput
from rummyclub.exchange.fields import is_blank, opposed_sides, side_of
from rummyclub.exchange.lines import FileLine, column_letter, key, quoted
from rummyclub.exchange.roster_headings import BARE_NUMBER, Table
from rummyclub.exchange.roster_layout import IGNORE, MONEY, Choices, Field
from rummyclub.text.messages import Message, msg

_MOBILE = re.compile(r"(?<!\d)(\+?91|0)?[6-9]\d{4}[- ]?\d{5}(?!\d)")
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ]\d\d")
_FIGURE = re.compile(r"\d")
_PAID = re.compile("paid|received", re.IGNORECASE)
SUFFIX = re.compile(r"(?!(?i:[js]r|ii+)\b)[-/]?\w{1,3}")
# Two readings of one column, of which a file has only one.
_SAME_PLACE = {Field.JOINED_MONTH_FIRST: Field.JOINED, Field.OPENING_IN_CREDIT: Field.OPENING}


class Columns:
    """`of` gives the column of each field that the table has."""

    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self.headings = table, table.headings
        self.chosen: dict[int, Field | None] = {}
        self.unknown: list[str] = []  # Chosen headings that the table lacks.
        self.ties: list[tuple[Field, int, int]] = []
        self._values: dict[int, set[str]] = {}
        for name, meaning in choices.columns.items():
            if (at := self._named(name)) is None:
                self.unknown.append(name)
            else:
                self.chosen[at] = _field(meaning)
        self.of = {field: at for at, field in self.chosen.items() if field}
        self._assign()

    @property
    def balance(self) -> int | None:
        return self.of.get(Field.OPENING, self.of.get(Field.OPENING_IN_CREDIT))

    @property
    def spare(self) -> list[int]:
        """The columns that are not read, and of which the user has said nothing."""
        taken = {*self.chosen, *self.of.values()}
        return [at for at in range(len(self.headings)) if at not in taken]

    @cached_property
    def rows(self) -> list[FileLine]:
        """Without repeats of the headings, which say nothing of what a column holds."""
        repeats = {line.cells for line in self.table.heading_lines}
        return [row for row in self.table.rows if row.cells not in repeats]

    def values(self, at: int) -> set[str]:
        if at not in self._values:
            cells = {row[at] for row in self.rows}
            self._values[at] = {cell for cell in cells if not is_blank(cell)}
        return self._values[at]

    def opposed_sides(self, at: int) -> dict[str, int]:
        return opposed_sides({row[at] for row in self.rows})

    def share(self, at: int, pattern: re.Pattern[str]) -> float:
        """How many of the column's values have the pattern, from 0 to 1."""
        values = self.values(at)
        return sum(1 for value in values if pattern.search(value)) / (len(values) or 1)

    def suggestion(self, at: int) -> Field | None:
        found = self.table.suggestions[at]
        return found[0] if found else None

    def key(self, at: int) -> str:
        """The name by which `Choices` knows the column."""
        heading = self.headings[at]
        return heading if heading and self._keys[key(heading)] == 1 else column_letter(at)

    def shown(self, at: int) -> Message:
        column, heading = column_letter(at), self.headings[at]
        if not heading:
            return msg("{column} (no heading)", column=column)
        return msg("{column} ({heading})", column=column, heading=quoted(heading))

    def notes(self) -> Iterator[Message]:
        """The columns not read, and those whose heading does not say how they were read."""
        fields = {at: field for field, at in self.of.items()}
        for at, heading in enumerate(self.headings):
            field, column = fields.get(at), self.shown(at)
            if field is None and (heading or self.values(at)):
                yield msg("Column {column} was ignored.", column=column)
            elif at in self.chosen:
                continue
            elif field is Field.MEMBER_NO and not re.match("[mसસ]", key(heading)):
                yield msg("Column {column} was taken as the member number.", column=column)
            elif field and field is not self.suggestion(at):
                yield msg("Column {column} was read as: {use}.", column=column, use=field.label)

    @cached_property
    def _keys(self) -> Counter[str]:
        return Counter(map(key, self.headings))

    def _named(self, name: str) -> int | None:
        columns = range(len(self.headings))
        exact = (at for at in columns if name == self.key(at))
        alike = (at for at in columns if key(name) and key(name) == key(self.headings[at]))
        lettered = (at for at in columns if name.upper() == column_letter(at))
        return next((at for found in (exact, alike, lettered) for at in found), None)

    def _assign(self) -> None:
        settled = {_SAME_PLACE.get(field, field) for field in self.of}
        rivals: dict[Field, list[tuple[float, int]]] = {}
        for at in self.spare:
            if (found := self._guess(at)) and _SAME_PLACE.get(found[0], found[0]) not in settled:
                rivals.setdefault(found[0], []).append((found[1], at))
        for field, columns in rivals.items():
            if len(columns) > 1:  # An empty column gives way to a filled one of the same name.
                columns.sort(key=lambda one: (one[0], not self.values(one[1])))
            (rank, first), *others = columns
            self.of[field] = first
            if others and others[0][0] == rank:
                second = others[0][1]
                if self.values(second) or not self.values(first):
                    self.ties.append((field, first, second))
        # Beside a surname alone, "Name" is the given name; beside a given name, it is the whole.
        if Field.NAME in self.of and Field.FIRST_NAME in self.of:
            if self.of[Field.FIRST_NAME] in self.chosen:
                self._drop(Field.NAME)
            else:
                self._drop(Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME)
        if self.balance is not None:
            self._drop(Field.DEBIT, Field.CREDIT)
            self._assign_side(self.balance)

    def _drop(self, *fields: Field) -> None:
        for field in fields:
            if self.of.get(field) not in self.chosen:
                self.of.pop(field, None)

    def _guess(self, at: int) -> tuple[Field, float] | None:
        if not (found := self.table.suggestions[at]):
            return None
        field, rank = found
        vague = re.fullmatch(f"m ?(no|num|number)|{BARE_NUMBER}", key(self.headings[at]))
        match field:
            case Field.MEMBER_NO if vague and self.share(at, _MOBILE) > 0.5:
                return Field.MOBILE, 50
            # A web form leaves its own Name blank, and its own Email anonymous, beside the answers.
            case Field.NAME if not any(row[at] for row in self.rows):
                return field, rank + 20
            case Field.EMAIL if not any("@" in row[at] for row in self.rows):
                return field, rank + 400
            case Field.OPENING if self._holds_sides(at):
                return None
            case Field.MOBILE if rank % 100:  # Such as Phone (R) beside Phone (M).
                return field, rank - self.share(at, _MOBILE)
            case Field.JOINED if self._is_month_first(at):
                return Field.JOINED_MONTH_FIRST, rank
            case Field.SUFFIX if not all(map(SUFFIX.fullmatch, self.values(at))):
                return None
            case Field.CATEGORY if self._holds_sides(at, shortest=2):
                return None
            case Field.DEBIT | Field.CREDIT if self.values(at) and not self.share(at, _FIGURE):
                return None
            case Field.SIDE:
                return None  # Placed later, once the balance's column is known.
        return found

    def _is_month_first(self, at: int) -> bool:
        dates = [found for value in self.values(at) if (found := _DAY_AND_MONTH.match(value))]
        return any(12 < int(one[2]) <= 31 for one in dates) and all(
            int(one[1]) <= 12 for one in dates
        )

    def _holds_sides(self, at: int, shortest: int = 1) -> bool:
        if any(_FIGURE.search(row[at]) for row in self.rows):
            return False
        values = self.values(at)
        return bool(values) and all(len(one) >= shortest and side_of(one) for one in values)

    def _assign_side(self, balance: int) -> None:
        if Field.SIDE in self.of:
            return
        # C and D may be categories or wings, and Dr a title, unless they stand by the balance.
        if balance + 1 in (*self.spare, self.of.get(Field.CATEGORY)) and (
            balance + 1 not in self.chosen
            and self._holds_sides(balance + 1)
            and key(self.headings[balance + 1]) in ("", "type")
        ):
            if self.of.get(Field.CATEGORY) == balance + 1:
                del self.of[Field.CATEGORY]
            self.of[Field.SIDE] = balance + 1
            return
        sides = [at for at in self.spare if self._is_side(at)]
        if balance + 1 in sides:
            self.of[Field.SIDE] = balance + 1
        elif len(sides) == 1 and not self.follows_other_money(sides[0]):
            self.of[Field.SIDE] = sides[0]

    def _is_side(self, at: int) -> bool:
        if self.suggestion(at) is Field.SIDE:
            return True
        if self.share(at, _PAID):  # "Advance paid" may also mean that the rest is still due.
            return False
        return self._holds_sides(at, shortest=2) and -1 in map(side_of, self.values(at))

    def follows_other_money(self, at: int) -> bool:
        return at > 0 and at - 1 != self.balance and self.suggestion(at - 1) in MONEY


def _field(meaning: str) -> Field | None:
    try:
        return None if meaning == IGNORE else Field(meaning)
    except ValueError:
        raise BadInput(
            msg(
                "A column cannot be read as {meaning}. Choose from: {meanings}.",
                meaning=quoted(meaning),
                meanings=", ".join([*Field, IGNORE]),
            )
        ) from None
