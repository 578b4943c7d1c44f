"""A listing with buttons that act on its chosen row."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QPushButton, QWidget

from rummyclub.ui.widgets.basics import button, column
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.listing import Column, Listing

_Item = TypeVar("_Item")


class Worklist(QWidget, Generic[_Item]):
    """A listing above buttons that act on its chosen row. Enter presses the first of them."""

    def __init__(self, name: str, columns: Sequence[Column[_Item]], empty: str) -> None:
        super().__init__()
        self.listing = Listing(name, columns, empty)
        self.buttons = Flow()
        self._offers: list[tuple[QPushButton, Callable[[_Item], bool]]] = []
        self.listing.chosen.connect(self._enable)
        self.listing.opened.connect(self._open)
        self.setFocusProxy(self.listing)
        self.setLayout(column(self.listing, self.buttons, grow=self.listing))

    def offer(
        self, text: str, act: Callable[[_Item], object], when: Callable[[_Item], bool] = bool
    ) -> QPushButton:
        made = button(text, lambda: self.listing.current and act(self.listing.current))
        self.buttons.addWidget(made)
        self._offers.append((made, when))
        self._enable()
        return made

    def _enable(self) -> None:
        item = self.listing.current
        for made, when in self._offers:
            made.setEnabled(item is not None and when(item))

    def _open(self) -> None:
        for made, _ in self._offers[:1]:
            made.click()
