"""Showing money: a column of amounts, a ledger entry, and a count against what is expected."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QLabel

from rummyclub.desk.reports.reading.ledger import entry_words
from rummyclub.errors import BadInput
from rummyclub.money.accounts import TransferKind
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import show_message
from rummyclub.ui.widgets.fields import Amount
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.words import tr

_Item = TypeVar("_Item")


def money_column(heading: str, paise: Callable[[_Item], int]) -> Column[_Item]:
    return Column(heading, lambda item: rupees(paise(item)), 9, right=True)


def entry_text(kind: TransferKind, note: str, clause: str = "") -> str:
    """An entry of a ledger, such as "Fine: Talking on the phone"."""
    return words(entry_words(kind, note, clause))


def show_difference(place: QLabel, counted: Amount, expected: int) -> None:
    """Over or short, as the count is typed. With no count yet, the line keeps its room."""
    if not counted.text().strip():
        show_message(place, " ", Look.QUIET)
        return
    try:
        apart = counted.paise - expected
    except BadInput as fault:
        show_message(place, str(fault))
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
