"""Choosing the days that a report covers."""

from datetime import date

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from rummyclub.desk.reports.periods import usual_periods
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import label, row
from rummyclub.ui.widgets.fields import Choice, Day
from rummyclub.ui.words import tr


class Period(QWidget):
    """Quick choices, and two dates that can be typed over."""

    changed = Signal()

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._spans = hub, hub.ask(usual_periods)
        self._by_hand = False
        latest = self._spans["day"][1]
        quick = [(title, name) for name, (title, _, _) in self._spans.items()]
        self._quick = Choice(tr("Period"), [*quick, (tr("Other dates"), "")])
        self._first, self._last = Day(tr("From"), latest), Day(tr("To"), latest)
        self._quick.currentIndexChanged.connect(self._chosen)
        for field in (self._first, self._last):
            field.dateChanged.connect(self._typed)
        dates = (label(tr("From")), self._first, label(tr("To")), self._last)
        self.setLayout(row(label(tr("Period")), self._quick, *dates))

    @property
    def first(self) -> date:
        return self._first.day

    @property
    def last(self) -> date:
        return self._last.day

    def follow_open_day(self) -> None:
        """Move the quick choices on, without a signal, as the club's days pass."""
        self._spans = self._hub.ask(usual_periods)
        for field in (self._first, self._last):
            field.set_today(self._spans["day"][1])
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
