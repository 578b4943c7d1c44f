"""What a bill says. It is stored whole, by these names: add with a default, and rename none."""

from calendar import monthrange
from datetime import date
from enum import StrEnum
from typing import NamedTuple

import msgspec

from rummyclub.money.accounts import RECEIPTED, TransferKind
from rummyclub.text.dates import month_name
from rummyclub.text.messages import Message, msg


class Month(NamedTuple):
    first: date
    last: date

    @classmethod
    def of(cls, day: date) -> "Month":
        return cls(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))

    @property
    def label(self) -> Message:
        return msg("{month} {year}", month=month_name(self.first), year=self.first.year)


class Series(StrEnum):
    """Each is numbered from 1 in every financial year."""

    BILL = "B"
    CREDIT_NOTE = "C"

    def numbered(self, year: int, number: int) -> str:
        """Rule 46 allows sixteen characters.

        >>> Series.BILL.numbered(2026, 7)
        'B/26-27/00007'
        """
        return f"{self}/{year % 100:02}-{(year + 1) % 100:02}/{number:05}"


class BillLine(msgspec.Struct, frozen=True, omit_defaults=True):
    """Amounts are paise, and below zero for what lessens the member's dues."""

    day: date
    kind: TransferKind
    note: str
    paise: int  # With its tax.
    rate: int = 0
    sac: str = ""
    cgst: int = 0
    sgst: int = 0
    credit_note: str = ""  # The number of the one that this line stands for.
    # Of a waiver: its clause, which says what kind of charge it waives, and that charge's day.
    clause: str = ""
    charged_on: date | None = None

    @property
    def is_payment(self) -> bool:
        return self.kind in RECEIPTED


class Issuer(msgspec.Struct, frozen=True):
    name: str
    address: str
    gstin: str
    upi_address: str


class Contents(msgspec.Struct, frozen=True, kw_only=True):
    """Of a bill or a credit note."""

    club: Issuer
    name: str
    member_no: str
    records: tuple[int, ...]  # The member's own, and any that had been merged into it.
    dated: date
    lines: tuple[BillLine, ...]
    brought_forward: int = 0
    due_by: date | None = None
    against: str = ""  # On a credit note, the number and date of the invoice that it corrects.
    # Between the month's end and `dated`. The entries themselves are lines of a later bill.
    paid_since: int = 0
    credited_since: int = 0
    # The member's when it was issued, so that a copy reads as the original did.
    language: str = "en"

    @property
    def charged(self) -> int:
        return sum(line.paise for line in self.lines if not line.is_payment)

    @property
    def paid(self) -> int:
        return -sum(line.paise for line in self.lines if line.is_payment)

    @property
    def tax(self) -> int:
        return sum(line.cgst + line.sgst for line in self.lines)

    @property
    def taxed(self) -> bool:
        return any(line.rate for line in self.lines)

    @property
    def due(self) -> int:
        return self.brought_forward + self.charged - self.paid

    def left_of(self, due: int) -> int:
        return max(due - self.paid_since - self.credited_since, 0)

    @property
    def to_pay(self) -> int:
        """What the member is asked for, where `due` is as at the month's end."""
        return self.left_of(self.due)


decode = msgspec.json.Decoder(Contents).decode
