"""Showing money: a column of amounts, a line of a book, and a count against the book."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QLabel

from rummyclub.errors import BadInput
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.ui.widgets.basics import show_message
from rummyclub.ui.widgets.fields import Amount
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.words import tr

_Item = TypeVar("_Item")


def money_column(heading: str, paise: Callable[[_Item], int]) -> Column[_Item]:
    return Column(heading, lambda item: rupees(paise(item)), 9, right=True)


def entry_text(kind: str, note: str) -> str:
    """A line of a book, such as "Fine: Talking on the phone"."""
    return ": ".join(filter(None, (tr(kind).capitalize(), note)))


def show_difference(place: QLabel, counted: Amount, book: int) -> None:
    """Over or short, as the count is typed."""
    try:
        apart = counted.paise - book
    except BadInput as fault:
        show_message(place, str(fault) if counted.text().strip() else "")
    else:
        words = tr("{} against the book's {}.").format(over_or_short(apart), rupees(book))
        show_message(place, words[0].upper() + words[1:], "warn" if apart else "good")
