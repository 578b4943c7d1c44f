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
from rummyclub.ui.widgets.fields import text_field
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
        "Type a name only where your accountant uses another. If a ledger is already in Tally, "
        "rename it there too."
    )
    form = Form(hub, tr("Names in Tally"), tr("Save"), intro)
    company = text_field(tr("Company"), settings.tally_company, settings.name)
    form.add(tr("Company"), company)
    fields = {
        account.key: form.add(
            usual, text_field(usual, settings.ledger_names.get(account.key, ""), usual)
        )
        for account, usual in usual_names(settings).items()
    }
    form.start(
        lambda request: request.do(
            name_ledgers, company.text(), {key: field.text() for key, field in fields.items()}
        )
    )
