"""The Month's end tab of Settle: a month, and the treasurer's steps for it."""

from datetime import date
from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from rummyclub.desk.billing.bill_contents import Month, Series
from rummyclub.desk.billing.bill_drafts import BillingPreview, preview
from rummyclub.desk.billing.bill_register import Bill, bills_for
from rummyclub.desk.core import lookups
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.reports.bills_apart import saving
from rummyclub.desk.reports.periods import months_to_bill
from rummyclub.document import load_layout
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.month.bill_list import BillList
from rummyclub.ui.month.billing import open_billing, open_cancelling
from rummyclub.ui.month.chore import Chore
from rummyclub.ui.month.tally import tally_buttons
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, row, set_role, show_message
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.files import ask_for_folder
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr, tr_plural

# The reports that are offered as the month's books.
BOOKS = ("bills", "cash-book", "journal", "trial-balance", "gst-summary")


class MonthPage(Screen):
    topics = frozenset({Topic.MONEY, Topic.PEOPLE, Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._preview: BillingPreview | None = None
        self._standing: list[Bill] = []
        self._reading = self._stale = False
        self.month: Choice[tuple[date, date]] = Choice(tr("Month"))
        self.chore = Chore(hub)
        self.bills = BillList(hub, self.chore)
        self._lay_out()
        self.month.currentIndexChanged.connect(self._start_again)
        self.chore.changed.connect(self._start_again)

    def _lay_out(self) -> None:
        self._state = label(wrap=True)
        self._bill = button(tr("Bill the month…"), self._open_billing)
        self._cancel = button(tr("Cancel the month's bills…"), self._open_cancelling)
        self._print = button(tr("Print the bills…"), partial(self._report, "member-bills"))
        self._save = button(tr("Save one PDF each…"), self._choose_folder)
        self._books = {
            name: button(words(load_layout(name).title), partial(self._report, name))
            for name in BOOKS
        }
        headings = (
            tr("1. Preview"),
            tr("2. Bill"),
            tr("3. Print"),
            tr("4. Books"),
            tr("For Tally"),
        )
        first, *others = (label(heading, Look.HEADING) for heading in headings)
        buttons: list[list[QWidget]] = [
            [self._bill, self._cancel],
            [self._print, self._save],
            [*self._books.values()],
            [*tally_buttons(self.hub, lambda: self.days)],
        ]
        steps: list[QBoxLayout] = []
        widest = max(heading.sizeHint().width() for heading in (first, *others))
        for heading, own in zip(others, buttons, strict=True):
            heading.setMinimumWidth(widest + 8)
            steps.append(row(heading, flow := Flow(*own), grow=flow))
        top = row(first, self.month, self._state, spacing=16, grow=self._state)
        self.setLayout(column(top, self.bills, self.chore, *steps, spacing=6, grow=self.bills))
        self._enable()

    @property
    def days(self) -> tuple[date, date]:
        """The first and last of the chosen month."""
        return self.month.value

    def refresh(self) -> None:
        new = not self.month.count()
        self.month.offer((Month(*days).label, days) for days in self.hub.ask(months_to_bill))
        self._books["gst-summary"].setVisible(bool(self.hub.ask(lookups.settings).gstin))
        if new and self.month.count() > 1:
            self.month.setCurrentIndex(1)  # The last whole month.
        else:
            self._read()

    def _start_again(self) -> None:
        self._preview, self._standing = None, []
        self._enable()
        self._read()

    def _read(self) -> None:
        """A large club takes a moment, so there is one reading at a time, in the background."""
        self._stale = self._reading
        if not (self._reading or self.chore.busy):
            self._reading, desk, days = True, self.hub.desk, self.days
            self.hub.background(
                lambda: (desk.ask(preview, days[0]), desk.ask(bills_for, *days)),
                lambda found: self._show(*found),
                self._failed,
            )

    def _failed(self, error: BaseException) -> None:
        self._reading = False
        self.hub.complain(error)

    def _show(self, found: BillingPreview, issued: list[Bill]) -> None:
        self._reading = False
        if found.run.month == self.days:
            self._preview, self._standing = found, [one for one in issued if not one.cancelled]
            self.bills.fill(found, [one for one in issued if one.series == Series.BILL])
            show_message(self._state, *_state(found, billed=bool(self._standing)))
            self._enable()
        if self._stale:
            self._read()

    def _enable(self) -> None:
        found, free = self._preview, not self.chore.busy
        to_bill = bool(free and found and found.drafts and not found.obstacle)
        self._bill.setEnabled(to_bill)
        self.bills.setEnabled(free)
        for one in (self._cancel, self._print, self._save):
            one.setEnabled(free and bool(self._standing))
        set_role(self._bill, Look.PRIMARY if to_bill else Look.PLAIN)
        set_role(self._print, Look.PRIMARY if self._standing and not to_bill else Look.PLAIN)

    def _open_billing(self) -> None:
        if self._preview:
            open_billing(self.hub, self.chore, self._preview)

    def _open_cancelling(self) -> None:
        bills = [one for one in self._standing if one.series == Series.BILL]
        open_cancelling(self.hub, self.chore, bills)

    def _choose_folder(self) -> None:
        title = tr("Choose a folder for the bills")
        ask_for_folder(self.hub.window, title, partial(self._save_in, self._standing))

    def _save_in(self, bills: list[Bill], folder: str) -> None:
        self.chore.start(
            tr("Saving the PDFs…"),
            saving(self.hub.desk, bills, folder, self.hub.zone),
            len(bills),
            lambda count: tr_plural(
                "One PDF is saved in {folder}.",
                "{count} PDFs are saved in {folder}.",
                count,
                folder=folder,
            ),
        )

    def _report(self, name: str) -> None:
        first, last = self.days
        self.hub.report(name, first=first, last=last)


def _state(found: BillingPreview, *, billed: bool) -> tuple[str, Look]:
    if not found.drafts and billed:
        return tr("This month is billed. Print the bills, or save them."), Look.GOOD
    if found.obstacle:
        return found.obstacle, Look.WARN
    if not found.drafts:
        return tr("Nobody has anything to be billed for."), Look.MUTED
    summary = tr_plural(
        "One bill is to be issued, with {due} due.",
        "{count} bills are to be issued, with {due} due.",
        len(found.drafts),
        due=rupees(found.due),
    )
    if found.to_pay != found.due:
        summary = tr(
            "{summary} After later payments and credits, {amount} is still to pay.",
            summary=summary,
            amount=rupees(found.to_pay),
        )
    if found.unfinished:
        return tr("{summary} This month has not ended yet.", summary=summary), Look.WARN
    return summary, Look.PLAIN
