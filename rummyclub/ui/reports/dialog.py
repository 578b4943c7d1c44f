"""One report in a dialog, opened from wherever it is wanted."""

from dataclasses import replace
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from rummyclub.desk.reports.catalogue import REPORTS
from rummyclub.desk.reports.scope import Order
from rummyclub.document import load_layout
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.reports.period import Period
from rummyclub.ui.reports.preview import Preview
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.words import tr


class ReportDialog(QDialog):
    """It offers a choice of period unless the order has already settled what is covered."""

    def __init__(self, hub: Hub, order: Order) -> None:
        super().__init__(hub.window)
        self._order, title = order, words(load_layout(order.name).title)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._period, self.preview = Period(hub), Preview(hub)
        close = button(tr("Close"), self.reject)
        top = row(label(title, Look.HEADING), STRETCH, self._period, close, spacing=16)
        self.setLayout(column(top, self.preview, margin=14, grow=self.preview))
        self.resize(hub.window.width() * 4 // 5, hub.window.height() * 9 // 10)
        self.preview.pages.setFocus()
        usual = REPORTS[order.name].period
        if usual and not (order.sitting or order.action or order.case or order.first or order.last):
            self._period.choose(usual)
            self._period.changed.connect(self._show_period)
            self._show_period()
        else:
            self._period.hide()
            self.preview.show_report(order)

    def _show_period(self) -> None:
        self.preview.show_report(
            replace(self._order, first=self._period.first, last=self._period.last)
        )


def open_report(
    hub: Hub,
    name: str,
    *,
    sitting: int = 0,
    person: int = 0,
    action: int = 0,
    case: int = 0,
    first: date | None = None,
    last: date | None = None,
) -> ReportDialog:
    """Show a report, with Print and Save."""
    dialog = ReportDialog(
        hub,
        Order(
            name, first=first, last=last, sitting=sitting, person=person, action=action, case=case
        ),
    )
    dialog.open()
    return dialog
