"""The month's bills, and those still to be issued, with what can be done for one member."""

from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from rummyclub.desk.billing.bill_contents import Contents, Month
from rummyclub.desk.billing.bill_drafts import BillingPreview
from rummyclub.desk.billing.bill_register import Bill
from rummyclub.desk.billing.bill_reminders import whatsapp_link
from rummyclub.errors import Refusal
from rummyclub.text.amounts import rupees
from rummyclub.ui.hub import Hub
from rummyclub.ui.month.billing import open_cancelling
from rummyclub.ui.month.chore import Chore
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import tr


class Row(NamedTuple):
    person: int
    month: Month
    contents: Contents
    charged: int
    due: int
    bill: Bill | None = None

    @property
    def status(self) -> str:
        if not self.bill:
            return tr("To be billed")
        return tr("Cancelled") if self.bill.cancelled else self.bill.number


class BillList(Worklist[Row]):
    def __init__(self, hub: Hub, chore: Chore) -> None:
        columns: list[Column[Row]] = [
            Column(tr("Bill"), lambda one: one.status, 13),
            Column(tr("Number"), lambda one: one.contents.member_no, 7),
            Column(tr("Name"), lambda one: one.contents.name),
            Column(
                tr("Brought forward"), lambda one: rupees(one.contents.brought_forward), 14, True
            ),
            money_column(tr("Charges"), lambda one: one.charged),
            money_column(tr("Paid"), lambda one: one.contents.paid),
            money_column(tr("Due"), lambda one: one.due),
            money_column(tr("Still to pay"), lambda one: one.contents.left_of(one.due)),
        ]
        super().__init__(tr("Bills"), columns, tr("There is nothing to bill for this month."))
        self._hub = hub
        self.offer(tr("Look at it…"), self._show)
        self.offer(tr("WhatsApp the dues…"), self._remind)
        self.offer(
            tr("Cancel this bill…"),
            lambda one: open_cancelling(hub, chore, [one.bill] if one.bill else []),
            lambda one: bool(one.bill and not one.bill.cancelled),
        )

    def fill(self, preview: BillingPreview, bills: list[Bill]) -> None:
        month = preview.run.month
        rows = [
            Row(one.person, month, one.contents, one.charged, one.due) for one in preview.drafts
        ]
        rows += [
            Row(one.person, month, one.contents, one.contents.charged, one.contents.due, one)
            for one in sorted(bills, key=lambda bill: bill.cancelled)
        ]
        self.listing.fill(rows, lambda one: one.person)

    def _show(self, one: Row) -> None:
        """Until there is a bill, the statement lists the month's entries."""
        name = "member-bills" if one.bill else "member-statements"
        self._hub.report(name, person=one.person, first=one.month.first, last=one.month.last)

    def _remind(self, one: Row) -> None:
        try:
            link = self._hub.ask(whatsapp_link, one.person)
        except Refusal as refusal:
            self._hub.complain(refusal)
            return
        if QDesktopServices.openUrl(QUrl(link)):
            self._hub.say(tr("WhatsApp is opening with the message. Read it, and send it there."))
        else:
            self._hub.say(tr("This computer has no browser to open WhatsApp in."), Look.BAD)
