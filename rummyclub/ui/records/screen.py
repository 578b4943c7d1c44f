"""The Records screen: four pages on whether the books can be trusted."""

from typing import Any

from PySide6.QtWidgets import QTabWidget

from rummyclub.ui.hub import Hub
from rummyclub.ui.records.backups import BackupsPage
from rummyclub.ui.records.check import CheckPage
from rummyclub.ui.records.desks import DesksPage
from rummyclub.ui.records.trail import TrailPage
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import column
from rummyclub.ui.words import tr


class RecordsScreen(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.pages: dict[str, Screen] = {
            "trail": TrailPage(hub),
            "check": CheckPage(hub),
            "backups": BackupsPage(hub),
            "desks": DesksPage(hub),
        }
        self._tabs = QTabWidget()
        self._tabs.setAccessibleName(tr("Records"))
        titles = tr("Audit trail"), tr("Check"), tr("Backups"), tr("Desks")
        for page, title in zip(self.pages.values(), titles, strict=True):
            self._tabs.addTab(page, title)
        self._tabs.currentChanged.connect(lambda: hub.announce())
        self.setLayout(column(self._tabs))

    @property
    def _showing(self) -> Screen:
        return list(self.pages.values())[self._tabs.currentIndex()]

    def refresh(self) -> None:
        self._showing.refresh()

    def arrive(self, **where: Any) -> None:
        """`page` is trail, check, backups or desks."""
        if "page" in where:
            self._tabs.setCurrentWidget(self.pages[where["page"]])
        self._showing.arrive()
