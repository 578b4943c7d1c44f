"""The Month's end tab of Settle: a month, and the treasurer's steps for it."""

from datetime import date
from functools import partial

from rummyclub.desk.core.topics import Topic
from rummyclub.desk.reports.periods import months_to_bill
from rummyclub.document import load_layout
from rummyclub.text.dates import month_name
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.month.tally import tally_buttons
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr

# The reports that are offered as the month's books.
BOOKS = ("cash-book", "journal", "trial-balance", "gst-summary")


class MonthPage(Screen):
    topics = frozenset({Topic.MONEY, Topic.PEOPLE, Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.month = Choice(tr("Month"), [])
        books = [button(words(load_layout(one).title), partial(self._report, one)) for one in BOOKS]
        self.setLayout(
            column(
                row(label(tr("Month")), self.month, STRETCH),
                label(tr("Check the books"), Look.HEADING),
                Flow(*books),
                label(tr("Send to Tally"), Look.HEADING),
                Flow(*tally_buttons(hub, lambda: self.days)),
                STRETCH,
            )
        )

    @property
    def days(self) -> tuple[date, date]:
        """The first and last of the chosen month."""
        return self._months[self.month.currentIndex()]

    def refresh(self) -> None:
        if not self.month.count():
            self._months = self.hub.ask(months_to_bill)
            for first, _ in self._months:
                self.month.addItem(tr("{month} {year}", month=month_name(first), year=first.year))
            self.month.setCurrentIndex(1)

    def _report(self, name: str) -> None:
        first, last = self.days
        self.hub.report(name, first=first, last=last)
