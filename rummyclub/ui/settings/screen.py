"""The Rules and settings screen: a tab for each of its pages."""

from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import TabbedScreen
from rummyclub.ui.settings.book import BookPage
from rummyclub.ui.settings.club import ClubPage
from rummyclub.ui.settings.house import HousePage
from rummyclub.ui.settings.tariff import TariffPage
from rummyclub.ui.settings.this_desk import DeskPage
from rummyclub.ui.staff.accounts import StaffPage
from rummyclub.ui.words import tr


class SettingsScreen(TabbedScreen):
    def __init__(self, hub: Hub) -> None:
        pages = {
            "book": (tr("Rule book"), BookPage(hub)),
            "club": (tr("The club"), ClubPage(hub)),
            "fees": (tr("Fees and GST"), TariffPage(hub)),
            "house": (tr("House values"), HousePage(hub)),
            "staff": (tr("Staff"), StaffPage(hub)),
            "desk": (tr("This desk"), DeskPage(hub)),
        }
        super().__init__(hub, tr("Rules and settings"), pages)
