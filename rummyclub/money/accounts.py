"""The two books, as accounts and transfers between them.

A transfer lowers its source and raises its target, so each book always sums to zero. A positive
balance is a claim: a player who is owed, or income earned. Accounts that hold real money (a kitty,
the cash drawer) therefore run negative by the amount they hold.
"""

from typing import NamedTuple


class Account(NamedTuple):
    """`sitting`, `person` and `other` are 0 where they do not apply."""

    kind: str
    sitting: int = 0
    person: int = 0
    other: int = 0

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.sitting}:{self.person}:{self.other}"

    @property
    def book(self) -> str:
        return "table" if self.sitting or self.kind == "iou" else "club"

    @classmethod
    def from_key(cls, key: str) -> "Account":
        kind, *numbers = key.split(":")
        return cls(kind, *map(int, numbers))


class Transfer(NamedTuple):
    """`person` is whom it concerns, and `ref` the action it answers, such as the fine waived."""

    source: Account
    target: Account
    paise: int
    kind: str
    clause: str = ""
    person: int = 0
    note: str = ""
    ref: int = 0

    def reversed(self) -> "Transfer":
        return self._replace(source=self.target, target=self.source)


def play(sitting: int, person: int) -> Account:
    """What a player's counters are worth: bought, plus won, less returned."""
    return Account("play", sitting, person)


def kitty(sitting: int) -> Account:
    return Account("kitty", sitting)


def pot(sitting: int) -> Account:
    return Account("pot", sitting)


def club_share(sitting: int) -> Account:
    """The club's share at a table. It settles like a player."""
    return Account("house", sitting)


def iou(person: int, other: int) -> Account:
    """What `other` owes `person` from past tables; its mirror holds the opposite."""
    return Account("iou", 0, person, other)


def member(person: int) -> Account:
    """A member's account with the club. Dues are negative."""
    return Account("member", 0, person)


CASH = Account("cash")
UPI = Account("upi")
BANK = Account("bank")
OVER_SHORT = Account("over short")
WAIVED = Account("waived")
OPENING = Account("opening")
TABLES = Account("tables")  # The club's share at open tables: earned, but not yet collected.
EXPENSES = Account("expenses")
INCOME = {
    kind: Account(kind) for kind in ("card fee", "guest fee", "fine", "brokerage", "luck check")
}
TILLS = {"cash": CASH, "upi": UPI}
