"""Showing a verdict on cards or tiles."""

from collections.abc import Iterable

from PySide6.QtWidgets import QLabel

from rummyclub.text.messages import Message, words
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import show_message


def show_verdict(
    place: QLabel, summary: Message, faults: Iterable[Message] = (), *, valid: bool
) -> None:
    lines = (words(summary), *(f"• {words(fault)}" for fault in faults))
    show_message(place, "\n".join(lines), Look.GOOD if valid else Look.WARN)
