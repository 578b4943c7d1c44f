"""The Members screen: search on the left, and the chosen person's record on the right."""

from typing import Any

from PySide6.QtWidgets import QStackedWidget

from rummyclub.desk.core import people
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.members import member_history
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.members.files import open_export, open_import
from rummyclub.ui.members.forms import open_member_form
from rummyclub.ui.members.record import RecordPanel
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look, Tone
from rummyclub.ui.widgets.basics import (
    button,
    column,
    empty_state,
    keep_room_for_bar,
    label,
    panel,
    row,
)
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.widgets.picker import SearchBox
from rummyclub.ui.words import tr

_MOST_LISTED = 100


class MembersScreen(Screen):
    topics = frozenset({Topic.PEOPLE, Topic.MONEY, Topic.CASES, Topic.ROOM})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._pinned = self._shown = 0
        self.search = SearchBox(tr("Find a person"), tr("Name, member number or mobile"))
        columns: list[Column[Person]] = [
            Column(tr("Number"), lambda one: one.member_no or tr("Guest"), 7, tone=_tone),
            Column(tr("Name"), _listed_name, tone=_tone),
        ]
        self.found = Listing(tr("People"), columns)
        keep_room_for_bar(self.found)
        self._more = label(
            tr("The first {count} are shown. Type to narrow.", count=_MOST_LISTED), Look.SMALL
        )
        buttons = Flow(
            button(tr("Add…"), self._add, Look.PRIMARY),
            button(tr("Import…"), lambda: open_import(hub)),
            button(tr("Export…"), lambda: open_export(hub)),
            button(tr("Print cards"), lambda: hub.report("member-cards")),
        )
        self._side = panel(column(self.search, self.found, self._more, buttons, grow=self.found))
        self.record = RecordPanel(hub)
        self._no_match = empty_state(
            tr("Nobody matches"), tr("Type less of the name, or add them as a member.")
        )
        self._no_members = empty_state(
            tr("No members yet"),
            tr("Add a member, or import a CSV or Excel file with the columns Member No and Name."),
        )
        self._stack = QStackedWidget()
        for page in (self._no_members, self._no_match, self.record):
            self._stack.addWidget(page)
        self.setLayout(row(self._side, self._stack, spacing=14, grow=self._stack))
        self.search.textChanged.connect(self._typed)
        self.search.stepped.connect(self.found.step)
        self.search.entered.connect(self.record.setFocus)
        self.found.opened.connect(self.record.setFocus)
        self.found.chosen.connect(self._show_chosen)

    def prepare(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        self._side.setFixedWidth(21 * theme.font().pixelSize())
        self._shown = 0
        self._list(from_top=False)

    def arrive(self, person: int = 0, **where: Any) -> None:
        if person:
            self.search.clear()
            self._pinned = person
            self._list(from_top=True)
        self.search.setFocus()
        self.search.selectAll()

    def _typed(self) -> None:
        self._pinned = 0
        self._list(from_top=True)

    def _list(self, *, from_top: bool) -> None:
        found = self.hub.ask(people.search, self.search.text(), limit=_MOST_LISTED, inactive=True)
        self._more.setVisible(len(found) == _MOST_LISTED)
        if self._pinned:
            first = self.hub.ask(member_history.summary, self._pinned).person
            found = [first, *(one for one in found if one.id != first.id)]
        # The record is read once, after the selection has stopped moving.
        self.found.blockSignals(True)
        self.found.fill(found, lambda one: one.id)
        if from_top:
            self.found.selectRow(0)
        self.found.blockSignals(False)
        self._show_chosen()

    def _show_chosen(self) -> None:
        if chosen := self.found.current:
            if chosen.id != self._shown:
                self.record.show_person(chosen.id)
                self._shown = chosen.id
            self._stack.setCurrentWidget(self.record)
        else:
            self._stack.setCurrentWidget(self._no_match if self.search.text() else self._no_members)

    def _add(self) -> None:
        open_member_form(self.hub, then=lambda done: self.arrive(done.id))


def _listed_name(person: Person) -> str:
    return person.name if person.active else tr("{name} (inactive)", name=person.name)


def _tone(person: Person) -> Tone:
    return Tone.TEXT if person.active else Tone.MUTED
