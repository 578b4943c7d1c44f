"""The two ledgers, as accounts and transfers between them.

A transfer lowers its source and raises its target, so each ledger always sums to zero. A positive
balance is a claim: a player who is owed, or income earned. Accounts that hold real money (a kitty,
the cash drawer) therefore run negative by the amount they hold.
"""

from enum import StrEnum
from typing import NamedTuple

from rummyclub.money.gst import Tax


class Ledger(StrEnum):
    """A transfer never crosses from one ledger to the other."""

    TABLE = "table"  # Money among the players, which the club only records.
    CLUB = "club"  # The club's own money.


class AccountKind(StrEnum):
    """The chart of accounts. The values are stored, as the first part of an account's key."""

    # The table ledger.
    PLAY = "play"
    KITTY = "kitty"
    POT = "pot"
    CLUB_SHARE = "house"
    IOU = "iou"
    # The club's ledger.
    MEMBER = "member"
    CASH = "cash"
    UPI = "upi"
    CHEQUES = "cheques"
    CARD = "card"
    BANK_TRANSFERS = "bank transfers"
    BANK = "bank"
    MAIN_ACCOUNTS = "main accounts"  # Dues passed on to members' accounts with the main club.
    CGST = "cgst"
    SGST = "sgst"
    OVER_SHORT = "over short"
    WAIVED = "waived"
    OPENING = "opening"
    TABLES = "tables"
    EXPENSES = "expenses"
    # The club's income.
    CARD_FEE = "card fee"
    GUEST_FEE = "guest fee"
    FINE = "fine"
    BROKERAGE = "brokerage"
    LUCK_CHECK = "luck check"
    CHARGE = "charge"  # One for each item on the committee's list.


class TransferKind(StrEnum):
    """Why money moved. The values are stored."""

    # Play.
    DEAL = "deal"
    ENTRY = "entry"  # Into a pot, or back out of it.
    PRIZE = "prize"
    BROKERAGE = "brokerage"
    LUCK_CHECK = "luck check"
    # The kitty, and settling a table.
    BOUGHT = "bought"  # Counters.
    RETURNED = "returned"  # Counters.
    SETTLED = "settled"  # With the kitty, by a player who leaves before the close.
    CLOSING = "closing"  # One of the payments that clear a table.
    TABLE_SHARE = "table share"  # The club's share, collected at the close.
    TABLE_DEBT = "table debt"  # A closing payment that was left unpaid.
    DEBT_PAID = "debt paid"
    DEBT_REPLACED = "debt replaced"  # By agreement, with another. No money changes hands.
    # Members' accounts.
    CARD_FEE = "card fee"
    GUEST_FEE = "guest fee"
    FINE = "fine"
    CHARGE = "charge"  # Any other, such as for a pack of cards.
    TAX = "tax"  # The GST within a charge, taken out of the club's income.
    WAIVER = "waiver"  # Of a fine, a fee or another charge.
    WRITE_OFF = "write-off"  # Of dues.
    PAYMENT = "payment"
    REFUND = "refund"
    VOID = "void"  # Of a receipt.
    BOUNCE = "bounce"  # Of a cheque.
    OPENING = "opening"  # A balance brought in with the roster.
    MERGE = "merge"  # A balance moved when two records of one person are merged.
    # The drawer.
    FLOAT = "float"
    BANKED = "banked"
    PAID_OUT = "paid out"
    OVER_SHORT = "over short"  # Found by counting the drawer or a kitty.


# Each of these has a receipt, and is taken back only by another receipt.
RECEIPTED = (TransferKind.PAYMENT, TransferKind.REFUND, TransferKind.VOID, TransferKind.BOUNCE)


class Method(StrEnum):
    """How money is handed over."""

    CASH = "cash"
    UPI = "upi"
    CHEQUE = "cheque"
    CARD = "card"
    BANK_TRANSFER = "bank transfer"
    MAIN_ACCOUNT = "main account"  # Passed on to the member's account with the main club.


class FeeMethod(StrEnum):
    """How a fee at the door is met: at once, or on the member's account."""

    CASH = "cash"
    UPI = "upi"
    ACCOUNT = "account"


class Account(NamedTuple):
    """The numbers are 0 where they do not apply."""

    kind: AccountKind
    sitting: int = 0  # The sitting that it is kept for.
    person: int = 0  # Whose it is.
    # In an IOU, the person on the other side. Otherwise, which of several of its kind.
    other: int = 0

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.sitting}:{self.person}:{self.other}"

    @property
    def ledger(self) -> Ledger:
        return Ledger.TABLE if self.sitting or self.kind == AccountKind.IOU else Ledger.CLUB

    @property
    def book(self) -> Ledger:
        return self.ledger

    @classmethod
    def from_key(cls, key: str) -> "Account":
        kind, *numbers = key.split(":")
        return cls(AccountKind(kind), *map(int, numbers))


class Transfer(NamedTuple):
    """One movement of money, within one ledger."""

    source: Account  # Its balance falls.
    target: Account  # Its balance rises.
    paise: int
    kind: TransferKind
    clause: str = ""  # The rule that called for it.
    person: int = 0  # Whom it concerns, or 0.
    note: str = ""  # Stored beside it: a reason, or a receipt's number.
    ref: int = 0  # The action that it answers, such as the fine waived, or 0.
    tax: Tax | None = None  # Within `paise`. Whatever takes a charge back must carry its tax.

    def reversed(self) -> "Transfer":
        return self._replace(source=self.target, target=self.source)

    def with_its_tax(self) -> list["Transfer"]:
        """The payer's side holds the whole charge, and the tax then leaves the club's income.

        >>> fee = Transfer(member(1), income_account(TransferKind.FINE), 118, TransferKind.FINE)
        >>> posted = fee._replace(tax=Tax(1800)).with_its_tax()
        >>> [(one.target.kind.name, one.paise) for one in posted]
        [('FINE', 118), ('CGST', 9), ('SGST', 9)]
        """
        if not self.tax:
            return [self]
        is_charge = self.source.kind in (AccountKind.MEMBER, AccountKind.TABLES)
        income, charged = (self.target, self.paise) if is_charge else (self.source, -self.paise)
        split, due = self.tax.within(charged), self._replace(kind=TransferKind.TAX, tax=None)
        return [
            self,
            due._replace(source=income, target=CGST, paise=split.cgst),
            due._replace(source=income, target=SGST, paise=split.sgst),
        ]


def play(sitting: int, person: int) -> Account:
    """What a player's counters are worth: bought, plus won, less returned."""
    return Account(AccountKind.PLAY, sitting, person)


def kitty(sitting: int) -> Account:
    return Account(AccountKind.KITTY, sitting)


def pot(sitting: int) -> Account:
    return Account(AccountKind.POT, sitting)


def club_share(sitting: int) -> Account:
    """The club's share at a table. It settles like a player."""
    return Account(AccountKind.CLUB_SHARE, sitting)


def iou(person: int, other: int) -> Account:
    """What `other` owes `person` from past tables; its mirror holds the opposite."""
    return Account(AccountKind.IOU, 0, person, other)


def member(person: int) -> Account:
    """A member's account with the club. Dues are negative."""
    return Account(AccountKind.MEMBER, 0, person)


CASH = Account(AccountKind.CASH)
UPI = Account(AccountKind.UPI)
CGST = Account(AccountKind.CGST)
SGST = Account(AccountKind.SGST)
OVER_SHORT = Account(AccountKind.OVER_SHORT)
WAIVED = Account(AccountKind.WAIVED)
OPENING = Account(AccountKind.OPENING)
# The club's share at open tables: earned, but not yet collected.
TABLES = Account(AccountKind.TABLES)
EXPENSES = Account(AccountKind.EXPENSES)
INCOME = {
    TransferKind.CARD_FEE: Account(AccountKind.CARD_FEE),
    TransferKind.GUEST_FEE: Account(AccountKind.GUEST_FEE),
    TransferKind.FINE: Account(AccountKind.FINE),
    TransferKind.BROKERAGE: Account(AccountKind.BROKERAGE),
    TransferKind.LUCK_CHECK: Account(AccountKind.LUCK_CHECK),
}
# Where the money of a receipt lies until it is banked.
TILLS = {
    Method.CASH: CASH,
    Method.UPI: UPI,
    Method.CHEQUE: Account(AccountKind.CHEQUES),
    Method.CARD: Account(AccountKind.CARD),
    Method.BANK_TRANSFER: Account(AccountKind.BANK_TRANSFERS),
    Method.MAIN_ACCOUNT: Account(AccountKind.MAIN_ACCOUNTS),
}


def income_account(kind: TransferKind) -> Account:
    """Where the club's gain or loss of this kind is posted. To ask for any other kind is a bug.

    >>> income_account(TransferKind.BROKERAGE).key
    'brokerage:0:0:0'
    """
    if kind == TransferKind.OVER_SHORT:
        return OVER_SHORT
    if kind not in INCOME:
        raise ValueError(f"The chart of accounts has no income of the kind '{kind}'.")
    return INCOME[kind]
