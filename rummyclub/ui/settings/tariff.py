"""The Fees and GST page: dated rates, the list of other charges, and tax."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget, QWidget

from rummyclub.desk.admin import tariff, tariff_words
from rummyclub.desk.admin.tariff_words import TariffLine
from rummyclub.desk.core import lookups
from rummyclub.desk.core.topics import Topic
from rummyclub.money.prices import ChargeItem
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.settings import tariff_forms
from rummyclub.ui.staff.rights import for_committee
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import tr


class TariffPage(Screen):
    topics = frozenset({Topic.SETTINGS, Topic.PEOPLE})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._tabs = QTabWidget()
        self._tabs.tabBar().setAccessibleName(tr("Fees and GST"))
        self._rates = self._dated(tr("Card fees"), tr("For"), tr("Fee"), "")
        self._items = self._item_list()
        no_tax = tr("GST is off. A club that is not registered needs nothing here.")
        self._taxes = self._dated(tr("GST"), tr("Charge"), tr("Tax"), no_tax)
        precedence = tr(
            "One member's rate wins, then a category's, then everybody's. Within each, a game's "
            "rate wins. A fee covers its whole period, at every game."
        )
        self._add_tab(self._rates, tr("Add a rate…"), tariff_forms.open_rate, precedence)
        items = tr("Staff post these from a person's menu on the Floor, or from their record.")
        self._add_tab(self._items, tr("Add an item…"), tariff_forms.open_item, items)
        advice = tr(
            "Ask the club's tax adviser for each rate and SAC. Brokerage and luck checks always "
            "include their GST."
        )
        self._gstin = label()
        self._add_tab(self._taxes, tr("Set GST…"), tariff_forms.open_tax, advice, self._gstin)
        self.setLayout(column(self._tabs, grow=self._tabs))

    def refresh(self) -> None:
        self._rates.listing.fill(self.hub.ask(tariff_words.fee_lines))
        self._items.listing.fill(self.hub.ask(lookups.settings).charge_items, lambda one: one.id)
        self._taxes.listing.fill(self.hub.ask(tariff_words.tax_lines))
        gstin = self.hub.ask(lookups.settings).gstin
        self._gstin.setText(tr("The club's GSTIN is {gstin}.", gstin=gstin) if gstin else "")

    def _dated(self, name: str, subject: str, charge: str, empty: str) -> Worklist[TariffLine]:
        columns: list[Column[TariffLine]] = [
            Column(subject, lambda line: line.subject),
            Column(charge, lambda line: line.charge),
            Column(tr("When"), lambda line: line.when),
        ]
        made = Worklist(name, columns, empty)
        made.offer(
            tr("Withdraw"),
            lambda line: self.hub.do(tariff.withdraw, line.rate),
            lambda line: line.unstarted,
        )
        return made

    def _item_list(self) -> Worklist[ChargeItem]:
        columns: list[Column[ChargeItem]] = [
            Column(tr("Item"), lambda item: item.name),
            money_column(tr("Price"), lambda item: item.paise),
            Column(tr("Offered"), lambda item: tr("Yes") if item.offered else tr("No"), 12),
        ]
        empty = tr("Nothing yet. Add packs of cards or refreshments, for example.")
        made = Worklist(tr("Other charges"), columns, empty)
        made.offer(
            tr("Change…"),
            lambda item: for_committee(self.hub, lambda: tariff_forms.open_item(self.hub, item))(),
        )
        return made

    def _add_tab(
        self,
        listed: Worklist[TariffLine] | Worklist[ChargeItem],
        verb: str,
        open_form: Callable[[Hub], None],
        about: str,
        *beside: QWidget,
    ) -> None:
        add = button(verb, for_committee(self.hub, lambda: open_form(self.hub)))
        parts = (row(add, *beside, STRETCH), label(about, Look.MUTED, wrap=True), listed)
        page = panel(column(*parts, margin=8, grow=listed))
        self._tabs.addTab(page, listed.listing.accessibleName())
