"""What the office's screens have in common: tabs, lists with buttons, and counting money."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtWidgets import QLabel, QPushButton, QTabWidget, QWidget

from rummyclub.desk.desk import UseCase
from rummyclub.errors import BadInput, NotAllowed
from rummyclub.money.amounts import over_or_short, rupees
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import button, column, show_message
from rummyclub.ui.widgets.fields import Amount
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr

_Item = TypeVar("_Item")


class TabbedScreen(Screen):
    """Only the page that is showing reads the database."""

    def __init__(self, hub: Hub, name: str, pages: Mapping[str, tuple[str, Screen]]) -> None:
        super().__init__(hub)
        self.pages = {key: page for key, (_, page) in pages.items()}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(name)
        for title, page in pages.values():
            self.tabs.addTab(page, title)
        self.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.tabs))

    @property
    def page(self) -> Screen:
        return list(self.pages.values())[self.tabs.currentIndex()]

    def refresh(self) -> None:
        self.page.refresh()

    def arrive(self, tab: str = "", **where: Any) -> None:
        if tab:
            self.tabs.setCurrentWidget(self.pages[tab])
        self.page.arrive(**where)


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
        self, words: str, act: Callable[[_Item], object], when: Callable[[_Item], bool] = bool
    ) -> QPushButton:
        made = button(words, lambda: self.listing.current and act(self.listing.current))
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


def money_column(heading: str, paise: Callable[[_Item], int]) -> Column[_Item]:
    return Column(heading, lambda item: rupees(paise(item)), 9, right=True)


def entry_text(kind: str, note: str) -> str:
    """A line of a book, such as "Fine: Talking on the phone"."""
    return ": ".join(filter(None, (tr(kind).capitalize(), note)))


def allowed(hub: Hub, case: UseCase[Any]) -> bool:
    """Ask for the role before a form is filled in. The desk checks again when it is sent."""
    try:
        hub.desk.actor.require(*case.roles)
    except NotAllowed as refusal:
        hub.complain(refusal)
        return False
    return True


def print_report(hub: Hub, name: str, **which: Any) -> None:
    # Loading the reports with these screens would make them slow to open.
    from rummyclub.ui.reports import open_report

    open_report(hub, name, **which)


def show_difference(place: QLabel, counted: Amount, book: int) -> None:
    """Over or short, as the count is typed."""
    try:
        apart = counted.paise - book
    except BadInput as fault:
        show_message(place, str(fault) if counted.text().strip() else "")
    else:
        words = tr("{} against the book's {}.").format(over_or_short(apart), rupees(book))
        show_message(place, words[0].upper() + words[1:], "warn" if apart else "good")
