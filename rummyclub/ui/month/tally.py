"""Exporting the books to Tally, and what the company and its ledgers are called there."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QPushButton

from rummyclub.desk.core import lookups
from rummyclub.desk.reports.books_export import export_to_tally
from rummyclub.desk.reports.books_names import name_ledgers, usual_names
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import button
from rummyclub.ui.widgets.fields import Choice, text_field
from rummyclub.ui.widgets.files import ask_for_folder
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def tally_buttons(hub: Hub, month: Callable[[], tuple[date, date]]) -> list[QPushButton]:
    """`month` gives the first and last days of the one that is chosen."""
    return [
        button(tr("Export the month to Tally…"), lambda: _ask_where(hub, *month())),
        button(tr("Export it with all earlier months…"), lambda: _ask_where(hub, None, month()[1])),
        button(tr("Names in Tally…"), partial(open_names, hub)),
    ]


def _ask_where(hub: Hub, first: date | None, last: date) -> None:
    def export(folder: str) -> None:
        hub.say(tr("The files for Tally are being written."))
        hub.background(partial(export_to_tally, hub.desk, first, last, folder), hub.say)

    ask_for_folder(hub.window, tr("Choose a folder for masters.xml and vouchers.xml"), export)


def open_names(hub: Hub) -> None:
    if not hub.allows(name_ledgers):
        return
    settings = hub.ask(lookups.settings)
    intro = tr(
        "Type a name only where your accountant uses another. Choose each such ledger in turn, "
        "and then save. If a ledger is already in Tally, rename it there too."
    )
    form = Form(hub, tr("Names in Tally"), tr("Save"), intro)
    company = text_field(tr("Company"), settings.tally_company, settings.name)
    form.add(tr("Company"), company)
    names = dict(settings.ledger_names)
    options = [(usual, account.key) for account, usual in usual_names(settings).items()]
    ledger = form.add(tr("Ledger"), Choice(tr("Ledger"), options))
    name = form.add(tr("Its name in Tally"), text_field(tr("Its name in Tally")))

    def show_ledger() -> None:
        name.setText(names.get(ledger.value, ""))
        name.setPlaceholderText(ledger.currentText())

    show_ledger()
    ledger.currentIndexChanged.connect(show_ledger)
    name.textChanged.connect(lambda typed: names.update({ledger.value: typed}))
    form.start(lambda request: request.do(name_ledgers, company.text(), names))
