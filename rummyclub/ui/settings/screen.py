"""The Rules and settings screen: a tab for each of its pages."""

from typing import Any

from PySide6.QtWidgets import QTabWidget

from rummyclub.errors import RummyClubError
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.settings.book import BookPage
from rummyclub.ui.settings.club import ClubPage
from rummyclub.ui.settings.house import HousePage
from rummyclub.ui.settings.this_desk import DeskPage
from rummyclub.ui.staff.accounts import StaffPage
from rummyclub.ui.widgets.basics import column, label
from rummyclub.ui.words import tr


class SettingsScreen(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._book = BookPage(hub)
        self._pages: dict[str, Screen] = {}
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName(tr("Pages"))
        for name, title, page in (
            ("book", tr("Rule book"), self._book),
            ("club", tr("The club"), ClubPage(hub)),
            ("house", tr("House values"), HousePage(hub)),
            ("staff", tr("Staff"), StaffPage(hub)),
            ("desk", tr("This desk"), DeskPage(hub)),
        ):
            self._pages[name] = page
            self._tabs.addTab(page, title)
        self._tabs.currentChanged.connect(self._turned)
        title_line = label(tr("Rules and settings"), "title")
        self.setLayout(column(title_line, self._tabs, grow=self._tabs))

    def refresh(self) -> None:
        list(self._pages.values())[self._tabs.currentIndex()].refresh()

    def arrive(self, page: str = "", search: str | None = None, **where: Any) -> None:
        """`page` is book, club, house, staff or desk. `search` looks something up in the book."""
        if search is not None:
            page = "book"
            self._book.search.setText(search)
        if page:
            self._tabs.setCurrentWidget(self._pages[page])
        on_book = self._tabs.currentWidget() is self._book
        (self._book.search if on_book else self._tabs).setFocus()

    def _turned(self) -> None:
        try:
            self.refresh()
        except RummyClubError as error:
            self.hub.complain(error)
