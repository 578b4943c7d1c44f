"""The Fines and cases screen."""

from typing import Any

from PySide6.QtWidgets import QHBoxLayout

from rummyclub.desk.core.topics import Topic
from rummyclub.desk.core.use_cases import Query
from rummyclub.desk.discipline import orders, registers
from rummyclub.desk.discipline.registers import Case
from rummyclub.text.amounts import rupees
from rummyclub.ui.cases.forms import open_complaint, open_fine
from rummyclub.ui.cases.lists import case_list, fine_list, other_matters_list
from rummyclub.ui.cases.photographs import CasePictures
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.screen import Screen, TabbedScreen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.words import tr


class CasesScreen(TabbedScreen):
    def __init__(self, hub: Hub) -> None:
        none_open = tr("No open case to show. A complaint or a disputed deal opens one.")
        none_decided = tr("No decided case to show. Decide one under Open cases.")
        pages = {
            "open": (tr("Open cases"), _CasesPage(hub, registers.open_cases, none_open)),
            "decided": (
                tr("Decided cases"),
                _CasesPage(hub, registers.decided_cases, none_decided),
            ),
            "fines": (tr("Fines"), _FinesPage(hub)),
        }
        super().__init__(hub, tr("Fines and cases"), pages)


def _record_buttons(hub: Hub) -> QHBoxLayout:
    fine = button(tr("Record a fine…"), lambda: open_fine(hub))
    complaint = button(
        tr("Record a complaint…"),
        lambda: open_complaint(
            hub, then=lambda done: hub.go(ScreenName.CASES, tab="open", case=done.id)
        ),
    )
    return row(fine, complaint, STRETCH)


class _CasesPage(Screen):
    topics = frozenset({Topic.CASES, Topic.MONEY, Topic.PEOPLE, Topic.SHEETS})

    def __init__(self, hub: Hub, query: Query[[], list[Case]], empty: str) -> None:
        super().__init__(hub)
        self._query = query
        top = _record_buttons(hub)
        self._cut_short = label(tr("Older cases are in Reports."), Look.MUTED)
        self._private = label(tr("Only the committee sees cases about members."), Look.MUTED)
        for note in (self._private, self._cut_short):
            top.addWidget(note)
            note.hide()  # Or a tab that has not been opened would widen the screen.
        self._cases, story = case_list(hub, empty, undecided=query is registers.open_cases)
        self._others = other_matters_list(hub)
        self._pictures = CasePictures(hub, self)
        self._cases.listing.chosen.connect(self._show_beside)
        told = column(story, self._pictures, self._others)
        for place, share in enumerate((2, 4, 1)):
            told.setStretch(place, share)
        both = row(self._cases, told, spacing=12)
        both.setStretch(0, 4)
        both.setStretch(1, 3)
        self.setLayout(column(top, both, grow=both))

    def prepare(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        found = self.hub.ask(self._query)
        self._private.setVisible(not self.hub.may(orders.decide_case))
        self._fill(found)
        self._cut_short.setVisible(len(found) == registers.MOST_DECIDED)
        self._show_beside()

    def _fill(self, found: list[Case]) -> None:
        """The buttons serve a member, so the choice never slips to a case that nobody asked for."""
        listing, user = self._cases.listing, self.hub.desk.caller.name
        chosen, known = listing.current, {case.id for case in listing.items}
        listing.fill(found, lambda case: case.id)
        if known and (chosen is None or all(case.id != chosen.id for case in found)):
            listing.clearSelection()
        if known:
            listing.choose(lambda case: case.id not in known and case.last_actor == user)

    def _show_beside(self) -> None:
        case = self._cases.listing.current
        self._pictures.show_case(case)
        self._others.setVisible(bool(case and case.person))
        self._others.fill(
            self.hub.ask(registers.other_matters, case.id) if case and case.person else []
        )

    def arrive(self, **where: Any) -> None:
        self._cases.listing.choose(lambda case: case.id == where.get("case"))
        self._cases.setFocus()


class _FinesPage(Screen):
    topics = frozenset({Topic.MONEY, Topic.PEOPLE})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        periods = [(tr("Last 30 days"), 30), (tr("Today"), 1), (tr("Last 365 days"), 365)]
        self._period, self._total = Choice(tr("Period"), periods), label(role=Look.STRONG)
        self._period.currentIndexChanged.connect(self.refresh)
        top = row(_record_buttons(hub), STRETCH, self._total, self._period)
        self._fines = fine_list(hub, tr("No fines in this period. Record one here, or on a seat."))
        self.setLayout(column(top, self._fines, grow=self._fines))

    def refresh(self) -> None:
        fines = self.hub.ask(registers.recent_fines, self._period.value)
        self._fines.listing.fill(fines, lambda fine: fine.action)
        total = sum(fine.paise for fine in fines if not fine.waived)
        self._total.setText(tr("{amount} after waivers", amount=rupees(total)))

    def arrive(self, **where: Any) -> None:
        self._fines.setFocus()
