"""The audit trail, a page at a time."""

from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from rummyclub.desk.core import lookups
from rummyclub.desk.records import audit
from rummyclub.desk.records.audit import TrailEntry, TrailPage
from rummyclub.text.messages import words
from rummyclub.text.recalling import recalled, recalled_reason
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, card, column, label, row
from rummyclub.ui.widgets.fields import Day, text_field, tick
from rummyclub.ui.widgets.listing import Column, Listing, moment_column
from rummyclub.ui.words import tr

_TYPING_PAUSE_MILLISECONDS = 200


class AuditPage(Screen):
    """A search may read years of entries, so it runs off the UI thread."""

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._pages_turned: list[int] = []
        self._searching = self._stale = False
        self._search = text_field(
            tr("Search"), hint=tr("Search for a name, a desk, a seal or any words")
        )
        self._bounded = tick(tr("Up to"))
        self._day = Day(tr("Last day"), hub.ask(lookups.open_day))
        self._newer = button(tr("Newer"), self._turn_back, repeats=True)
        self._older = button(tr("Older"), self._turn_on, repeats=True)
        self.listing = Listing(tr("Audit trail"), _columns(hub), tr("No entry matches."))
        self._heading, self._detail = label(role=Look.MUTED, wrap=True), label(wrap=True)
        pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        pause.timeout.connect(self._start_again)
        self._search.textChanged.connect(lambda: pause.start())
        self._bounded.toggled.connect(lambda: self._day.set_today(hub.ask(lookups.open_day)))
        self._bounded.toggled.connect(self._start_again)
        self._day.dateChanged.connect(self._start_again)
        self.listing.chosen.connect(self._show_entry)
        controls = self._search, self._bounded, self._day, self._newer, self._older
        parts = row(*controls, grow=self._search), self.listing, card(self._heading, self._detail)
        self.setLayout(column(*parts, grow=self.listing))

    def arrive(self, **where: Any) -> None:
        self._search.setFocus()

    def refresh(self) -> None:
        self._day.setEnabled(self._bounded.isChecked())
        self._stale = self._searching
        if self._searching or not self.hub.desk.caller.roles:
            return
        self._searching = True
        search = partial(
            self.hub.ask,
            audit.trail,
            self._search.text(),
            last_day=self._day.day if self._bounded.isChecked() else None,
            before=self._pages_turned[-1] if self._pages_turned else None,
        )
        self.hub.background(search, self._show, self._failed)

    def _show(self, page: TrailPage) -> None:
        self._searching = False
        self.listing.fill(page.entries, key=lambda entry: entry.seq)
        self._newer.setEnabled(bool(self._pages_turned))
        self._older.setEnabled(page.more)
        if self._stale:
            self.refresh()

    def _failed(self, error: BaseException) -> None:
        self._searching = False
        self.hub.complain(error)

    def _start_again(self) -> None:
        self._pages_turned.clear()
        self.refresh()

    def _turn_on(self) -> None:
        if self.listing.items and (last := self.listing.items[-1].seq) not in self._pages_turned:
            self._pages_turned.append(last)
            self.refresh()

    def _turn_back(self) -> None:
        del self._pages_turned[-1:]
        self.refresh()

    def _show_entry(self) -> None:
        entry = self.listing.current
        heading = detail = ""
        if entry:
            heading = tr(
                "Entry {number} ({kind}), by {name} at {desk}. Seal {seal}.",
                number=entry.seq,
                kind=entry.label,
                name=entry.actor,
                desk=entry.desk,
                seal=entry.seal,
            )
            detail = words(recalled(entry.summary))
            if entry.reason:
                detail = tr(
                    "{summary} Reason: {reason}",
                    summary=detail,
                    reason=recalled_reason(entry.reason),
                )
        self._heading.setText(heading)
        self._detail.setText(detail)


def _columns(hub: Hub) -> list[Column[TrailEntry]]:
    return [
        Column(tr("Entry"), lambda entry: str(entry.seq), 6, right=True),
        moment_column(tr("When"), lambda entry: entry.at, lambda: hub.zone),
        Column(tr("Who"), lambda entry: entry.actor, 12),
        Column(tr("Desk or device"), lambda entry: entry.desk, 16),
        Column(tr("What"), lambda entry: recalled(entry.summary) or entry.label),
        Column(tr("Reason"), lambda entry: recalled_reason(entry.reason), 18),
    ]
