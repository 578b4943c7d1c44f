"""The Settle screen: the tables' money, the club's money, and the ends of the day and month."""

from typing import Any

from rummyclub.ui.hub import Hub
from rummyclub.ui.month.page import MonthPage
from rummyclub.ui.screen import TabbedScreen
from rummyclub.ui.settle.day_close import DayClosePage
from rummyclub.ui.settle.drawer import DrawerPage, DuesPage
from rummyclub.ui.settle.tables import TablesPage
from rummyclub.ui.words import tr


class SettleScreen(TabbedScreen):
    def __init__(self, hub: Hub) -> None:
        pages = {
            "tables": (tr("Tables"), TablesPage(hub)),
            "drawer": (tr("Drawer"), DrawerPage(hub)),
            "dues": (tr("Dues and debts"), DuesPage(hub)),
            "day": (tr("Day close"), DayClosePage(hub)),
            "month": (tr("Month's end"), MonthPage(hub)),
        }
        super().__init__(hub, tr("Settle"), pages)

    def arrive(self, tab: str = "", sitting: int = 0, **where: Any) -> None:
        """`tab` is tables, drawer, dues, day or month."""
        super().arrive("tables" if sitting else tab, sitting=sitting)
