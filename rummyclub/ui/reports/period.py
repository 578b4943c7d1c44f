"""Choosing the days that a report covers."""

from datetime import date, timedelta

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from rummyclub.desk.billing.receipts import financial_year
from rummyclub.desk.core.view import View
from rummyclub.desk.reports.scope import latest_day
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import label, row
from rummyclub.ui.widgets.fields import Choice, Day
from rummyclub.ui.words import tr

_APRIL = 4


def _spans(view: View) -> dict[str, tuple[str, date, date]]:
    latest, today = latest_day(view), view.day
    month, year = today.replace(day=1), date(financial_year(today), _APRIL, 1)
    month_before, day_before = month - timedelta(1), latest - timedelta(1)
    return {
        "day": (tr("Latest club day"), latest, latest),
        "day before": (tr("The day before it"), day_before, day_before),
        "week": (tr("Last seven days"), today - timedelta(6), today),
        "month": (tr("This month"), month, today),
        "last month": (tr("Last month"), month_before.replace(day=1), month_before),
        "year": (tr("This financial year"), year, today),
        "last year": (tr("Last financial year"), year.replace(year.year - 1), year - timedelta(1)),
    }


class Period(QWidget):
    """Quick choices, and two dates that can be typed over."""

    changed = Signal()

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._spans = hub, hub.ask(_spans)
        self._by_hand = False
        latest = self._spans["day"][1]
        quick = [(words, name) for name, (words, _, _) in self._spans.items()]
        self._quick = Choice(tr("Period"), [*quick, (tr("Other dates"), "")])
        self._first, self._last = Day(tr("From"), latest), Day(tr("To"), latest)
        self._quick.currentIndexChanged.connect(self._chosen)
        for field in (self._first, self._last):
            field.setKeyboardTracking(False)
            field.dateChanged.connect(self._typed)
        dates = (label(tr("From")), self._first, label(tr("To")), self._last)
        self.setLayout(row(label(tr("Period")), self._quick, *dates))

    @property
    def first(self) -> date:
        return self._first.day

    @property
    def last(self) -> date:
        return self._last.day

    def keep_up(self) -> None:
        """Move the quick choices on, without a signal, as the club's days pass."""
        self._spans = self._hub.ask(_spans)
        self._fill()

    def choose(self, name: str) -> None:
        """One of the quick choices, such as `day` or `month`, unless the user has chosen."""
        if not self._by_hand:
            with QSignalBlocker(self._quick):
                self._quick.choose(name)
            self._fill()

    def _chosen(self) -> None:
        self._by_hand = True
        self._fill()
        self.changed.emit()

    def _fill(self) -> None:
        if self._quick.value:
            days = self._spans[self._quick.value][1:]
            for field, day in zip((self._first, self._last), days, strict=True):
                with QSignalBlocker(field):
                    field.set_day(day)

    def _typed(self) -> None:
        with QSignalBlocker(self._quick):
            self._quick.choose("")
        self._chosen()
