"""What each column of a roster is taken to mean, and what the user may say about it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rummyclub.errors import BadInput
from rummyclub.text.messages import Message, msg

IGNORE = "ignore"


class Field(StrEnum):
    """What a column of a roster may hold. The values are stored, and typed after `--column`."""

    MEMBER_NO = "member_no"
    SUFFIX = "suffix"
    NAME = "name"
    FIRST_NAME = "first_name"
    MIDDLE_NAME = "middle_name"
    LAST_NAME = "last_name"
    MOBILE = "mobile"
    EMAIL = "email"
    JOINED = "joined"
    JOINED_MONTH_FIRST = "joined_month_first"
    CATEGORY = "category"
    OPENING = "balance"
    OPENING_IN_CREDIT = "credit_balance"
    DEBIT = "debit"
    CREDIT = "credit"
    SIDE = "side"

    @property
    def label(self) -> Message:
        return _LABELS[self]


MONEY = (Field.OPENING, Field.OPENING_IN_CREDIT, Field.DEBIT, Field.CREDIT)
NAME_PARTS = (Field.FIRST_NAME, Field.NAME, Field.MIDDLE_NAME, Field.LAST_NAME)
_LABELS = {
    Field.MEMBER_NO: msg("Member number"),
    Field.SUFFIX: msg("Suffix of the member number"),
    Field.NAME: msg("Name"),
    Field.FIRST_NAME: msg("First name"),
    Field.MIDDLE_NAME: msg("Middle name"),
    Field.LAST_NAME: msg("Surname"),
    Field.MOBILE: msg("Mobile"),
    Field.EMAIL: msg("Email"),
    Field.JOINED: msg("Date joined"),
    Field.JOINED_MONTH_FIRST: msg("Date joined, month first"),
    Field.CATEGORY: msg("Category"),
    Field.OPENING: msg("Balance (plus means owes)"),
    Field.OPENING_IN_CREDIT: msg("Balance (plus means credit)"),
    Field.DEBIT: msg("Debit (the member owes)"),
    Field.CREDIT: msg("Credit (the club owes)"),
    Field.SIDE: msg("Dr or Cr"),
}


@dataclass(frozen=True)
class Choices:
    """What the user has said about a file. It is stored as JSON."""

    sheet: str = ""
    # From a heading, or a column's letter, to a `Field`'s value or `IGNORE`.
    columns: dict[str, str] = field(default_factory=dict)


class NeedsChoice(BadInput):
    """A question about a file. Any one of `answers`, added to `Choices.columns`, settles it.

    `wording` says what an answer does, by its meaning, where the meaning alone would not tell.
    """

    def __init__(
        self,
        message: Message,
        answers: Iterable[tuple[str, str]],
        wording: Mapping[str, Message] | None = None,
    ) -> None:
        super().__init__(message)
        self.answers = tuple((column, str(meaning)) for column, meaning in answers)
        self.wording = wording or {}


@dataclass(frozen=True)
class Column:
    letter: str
    heading: str
    key: str  # Its name in `Choices`: the heading, or the letter if that is blank or repeated.
    field: Field | None
    cells: tuple[str, ...]  # Those of the first rows.


@dataclass(frozen=True)
class Layout:
    sheet: str
    columns: tuple[Column, ...]
    signature: str  # The same for every file that has these headings.
    questions: tuple[NeedsChoice, ...]
