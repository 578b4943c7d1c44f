"""The base of every screen in the main window."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Self

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QTabWidget, QWidget

from rummyclub.desk.core.topics import EVERYTHING
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import column, shortcut


class Screen(QWidget):
    """May be built before anyone has signed in. The window gives it its margins."""

    # It is refreshed only by a change to one of these.
    topics = EVERYTHING

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub

    def prepare(self) -> None:
        """Do now what would slow its first use, without taking the keyboard from another."""

    def refresh(self) -> None:
        """Show the club as it now is. Called when shown, and on each change while showing."""

    def arrive(self, **where: Any) -> None:
        """Called after `refresh` when the user comes here, with the arguments of `Hub.go`."""

    def take_over(self, former: Self) -> None:
        """Carry on from the screen that this replaces, which spoke another language."""


class TabbedScreen(Screen):
    """Only the page that is showing reads the database."""

    def __init__(self, hub: Hub, name: str, pages: Mapping[str, tuple[str, Screen]]) -> None:
        super().__init__(hub)
        self.pages = {key: page for key, (_, page) in pages.items()}
        self.topics = frozenset().union(*(page.topics for page in self.pages.values()))
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(name)
        for title, page in pages.values():
            self.tabs.addTab(page, title)
        self.tabs.currentChanged.connect(self.refresh)
        self.setLayout(column(self.tabs))
        # The tabs have these keys of their own, but lose them to a date field.
        for keys, step in (("Ctrl+Tab", 1), ("Ctrl+Shift+Tab", -1)):
            shortcut(self, keys, partial(self._step, step))

    def take_over(self, former: Self) -> None:
        for key, page in self.pages.items():
            page.take_over(former.pages[key])
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(former.tabs.currentIndex())

    def _step(self, step: int) -> None:
        self.arrive(list(self.pages)[(self.tabs.currentIndex() + step) % len(self.pages)])

    @property
    def page(self) -> Screen:
        return list(self.pages.values())[self.tabs.currentIndex()]

    def prepare(self) -> None:
        self.page.prepare()

    def refresh(self) -> None:
        self.page.refresh()

    def arrive(self, tab: str = "", **where: Any) -> None:
        if tab:
            self.tabs.setCurrentWidget(self.pages[tab])
        # The keyboard stays on the tabs unless the page has a better place for it.
        self.tabs.setFocus()
        self.page.arrive(**where)
