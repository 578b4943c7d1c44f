"""The chart of accounts as an accountant sees it: each account's name and group, and vouchers.

The names are never translated, since Tally knows a ledger by its name alone.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from rummyclub.money.accounts import CASH, Account, AccountKind
from rummyclub.money.gst import Tax


class Group(StrEnum):
    """Groups that every company in Tally has, spelt as it spells them."""

    CASH = "Cash-in-Hand"
    BANK = "Bank Accounts"
    ASSETS = "Current Assets"
    TAXES = "Duties & Taxes"
    CAPITAL = "Capital Account"
    INCOME = "Direct Incomes"
    EXPENSES = "Indirect Expenses"
    DEBTORS = "Sundry Debtors"


class Head(NamedTuple):
    """An account in the books. Tally calls it a ledger."""

    name: str
    group: Group
    duty: str = ""  # Which GST it holds, in Tally's words.


# None marks the players' own money, which is never in the club's books.
HEADS: dict[AccountKind, Head | None] = {
    AccountKind.CASH: Head("Cash", Group.CASH),
    AccountKind.BANK: Head("Bank", Group.BANK),
    AccountKind.UPI: Head("UPI receipts", Group.BANK),
    AccountKind.CHEQUES: Head("Cheque receipts", Group.BANK),
    AccountKind.CARD: Head("Card receipts", Group.BANK),
    AccountKind.BANK_TRANSFERS: Head("Bank transfer receipts", Group.BANK),
    AccountKind.MAIN_ACCOUNTS: Head("Main club accounts", Group.ASSETS),
    AccountKind.TABLES: Head("Club's share to collect", Group.ASSETS),
    AccountKind.CGST: Head("CGST", Group.TAXES, "CGST"),
    AccountKind.SGST: Head("SGST", Group.TAXES, "SGST/UTGST"),
    AccountKind.OPENING: Head("Opening balances", Group.CAPITAL),
    AccountKind.CARD_FEE: Head("Card fees", Group.INCOME),
    AccountKind.GUEST_FEE: Head("Guest fees", Group.INCOME),
    AccountKind.FINE: Head("Fines", Group.INCOME),
    AccountKind.BROKERAGE: Head("Brokerage", Group.INCOME),
    AccountKind.LUCK_CHECK: Head("Luck checks", Group.INCOME),
    AccountKind.CHARGE: Head("Other charges", Group.INCOME),
    AccountKind.WAIVED: Head("Waived or written off", Group.EXPENSES),
    AccountKind.OVER_SHORT: Head("Cash over or short", Group.EXPENSES),
    AccountKind.EXPENSES: Head("Card room expenses", Group.EXPENSES),
    AccountKind.MEMBER: Head("Members", Group.DEBTORS),
    AccountKind.PLAY: None,
    AccountKind.KITTY: None,
    AccountKind.POT: None,
    AccountKind.CLUB_SHARE: None,
    AccountKind.IOU: None,
}
# The name of each account that every club has.
USUAL_NAMES = {
    Account(kind): head.name for kind, head in HEADS.items() if head and kind != AccountKind.MEMBER
}
Chart = Mapping[Account, Head]

# Tally makes these in every company, and a master of the same name would alter them.
_BUILT_IN = {"Cash": CASH, "Profit & Loss A/c": None}
_NOT_IN_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    r"""
    >>> one_line(" Rao\x04 &\nSons ")
    'Rao & Sons'
    """
    return " ".join(_NOT_IN_XML.sub(" ", text).split())


def name_key(name: str) -> str:
    """Tally takes two names with one key for the same ledger.

    >>> name_key("Anne-Marie (L-1)") == name_key("anne marie (l1)")
    True
    """
    letters = unicodedata.normalize("NFKC", one_line(name)).casefold()
    return "".join(one for one in letters if unicodedata.category(one) not in ("Pd", "Zs", "Cf"))


def chart_of(names: Iterable[tuple[Account, str]]) -> dict[Account, Head]:
    """Of two accounts that want one name, the earlier has it and the later is numbered.

    >>> chart_of([(Account(AccountKind.EXPENSES, other=3), "CASH")]).popitem()[1].name
    'CASH #3'
    """
    owners = {name_key(name): account for name, account in _BUILT_IN.items()}
    chart = {}
    for account, wanted in names:
        if not (head := HEADS[account.kind]):
            raise ValueError(f"{account.key} is not the club's money.")
        name = one_line(wanted) or head.name
        while owners.setdefault(name_key(name), account) != account:
            name = f"{name} #{account.person or account.other}"
        chart[account] = head._replace(name=name)
    return chart


class VoucherType(StrEnum):
    """Spelt as in Tally."""

    RECEIPT = "Receipt"
    PAYMENT = "Payment"
    CONTRA = "Contra"
    JOURNAL = "Journal"


class Voucher(NamedTuple):
    """One transfer in the club's ledger, with the tax within it."""

    id: UUID
    number: str
    day: date
    narration: str
    # Paise, above zero for a credit and below for a debit. They add up to nothing.
    lines: Mapping[Account, int]
    tax: Tax | None

    def type_in(self, chart: Chart) -> VoucherType:
        """Tally lets cash and bank ledgers into any of these but a journal."""
        funds = [
            paise
            for account, paise in self.lines.items()
            if chart[account].group in (Group.CASH, Group.BANK)
        ]
        if not funds:
            return VoucherType.JOURNAL
        if len(funds) == len(self.lines):
            return VoucherType.CONTRA
        return VoucherType.RECEIPT if sum(funds) < 0 else VoucherType.PAYMENT
