"""Showing money: a column of amounts, a ledger entry, and a count against what is expected."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QLabel

from rummyclub.errors import BadInput
from rummyclub.money.accounts import TransferKind
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, joined, msg, words
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import show_message
from rummyclub.ui.widgets.fields import Amount
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.words import tr

_Item = TypeVar("_Item")
# Shorter than the reports' own, to fit a narrow column.
_ENTRY_LABELS: dict[TransferKind, Message] = {
    TransferKind.DEAL: msg("Deal"),
    TransferKind.ENTRY: msg("Entry"),
    TransferKind.PRIZE: msg("Prize"),
    TransferKind.BROKERAGE: msg("Brokerage"),
    TransferKind.LUCK_CHECK: msg("Luck check"),
    TransferKind.BOUGHT: msg("Bought"),
    TransferKind.RETURNED: msg("Returned"),
    TransferKind.SETTLED: msg("Settled"),
    TransferKind.CLOSING: msg("Closing"),
    TransferKind.TABLE_SHARE: msg("Table share"),
    TransferKind.TABLE_DEBT: msg("Table debt"),
    TransferKind.DEBT_PAID: msg("Debt paid"),
    TransferKind.CARD_FEE: msg("Card fee"),
    TransferKind.GUEST_FEE: msg("Guest fee"),
    TransferKind.FINE: msg("Fine"),
    TransferKind.WAIVER: msg("Waiver"),
    TransferKind.WRITE_OFF: msg("Write-off"),
    TransferKind.PAYMENT: msg("Payment"),
    TransferKind.REFUND: msg("Refund"),
    TransferKind.VOID: msg("Void"),
    TransferKind.OPENING: msg("Opening"),
    TransferKind.MERGE: msg("Merge"),
    TransferKind.FLOAT: msg("Float"),
    TransferKind.BANKED: msg("Banked"),
    TransferKind.PAID_OUT: msg("Paid out"),
    TransferKind.OVER_SHORT: msg("Over short"),
}


def money_column(heading: str, paise: Callable[[_Item], int]) -> Column[_Item]:
    return Column(heading, lambda item: rupees(paise(item)), 9, right=True)


def entry_text(kind: TransferKind, note: str) -> str:
    """An entry of a ledger, such as "Fine: Talking on the phone"."""
    return words(joined((_ENTRY_LABELS[kind], note), ": "))


def show_difference(place: QLabel, counted: Amount, expected: int) -> None:
    """Over or short, as the count is typed."""
    try:
        apart = counted.paise - expected
    except BadInput as fault:
        show_message(place, str(fault) if counted.text().strip() else "")
    else:
        show_message(
            place, _difference_text(apart, rupees(expected)), Look.WARN if apart else Look.GOOD
        )


def _difference_text(apart: int, expected: str) -> str:
    if apart == 0:
        return tr("Exact against the book's {expected}.", expected=expected)
    amount = rupees(abs(apart))
    if apart > 0:
        return tr("{amount} over against the book's {expected}.", amount=amount, expected=expected)
    return tr("{amount} short against the book's {expected}.", amount=amount, expected=expected)
