"""The Floor screen: the door at the top, then notices, the tables and who is waiting."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from rummyclub.desk.core import people
from rummyclub.desk.core.desk import Done
from rummyclub.desk.core.people import Person
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.floor import players
from rummyclub.desk.floor.captions import whereabouts
from rummyclub.desk.floor.offers import remedy_label
from rummyclub.desk.floor.overview import floor
from rummyclub.seating.attention import Notice
from rummyclub.text.messages import Message, words
from rummyclub.ui import theme
from rummyclub.ui.floor import faces
from rummyclub.ui.floor.chips import Chip, Face
from rummyclub.ui.floor.menus import Menus
from rummyclub.ui.floor.room_view import RoomView
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, shortcut
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.widgets.picker import SearchBox, person_columns
from rummyclub.ui.words import tr

_MATCHES = 6
_NOTICES_IN_VIEW = 3


class FloorScreen(Screen):
    topics = frozenset({Topic.ROOM, Topic.PEOPLE, Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.state = hub.ask(floor)
        self.room = RoomView(self._menus, self._open_table)
        self._notices, self._waiting, self._idle = column(spacing=4), column(), column()
        self._shown_notices: tuple[Notice, ...] = ()
        self._notice_area = basics.scrolling(panel(self._notices))
        self._waiting_heading, self._idle_heading = label(role=Look.STRONG), label(role=Look.STRONG)
        people_in = (self._waiting_heading, self._waiting, self._idle_heading, self._idle, STRETCH)
        self._side = basics.scrolling(panel(column(*people_in)))
        tables = basics.scrolling(self.room)
        # A bar that came and went would make the tables change width, and so call it back.
        basics.keep_room_for_bar(tables)
        body = row(tables, self._side, spacing=2, grow=tables)
        self.setLayout(column(self._door(), self.matches, self._notice_area, body, grow=body))
        self.matches.hide()
        shortcut(self, "Ctrl+G", self._admit_guest)
        shortcut(self, "Ctrl+O", self._open_table)
        shortcut(self, "Ctrl+N", lambda: self._attend(0))

    def _door(self) -> QWidget:
        self.search = SearchBox(tr("Door"), tr("Admit: type a name or number, or scan a card"))
        basics.set_role(self.search, Look.LARGE)
        columns = [*person_columns(), Column(tr("Now"), self._whereabouts)]
        self.matches = Listing(
            tr("Matches"), columns, tr("Nobody matches. Add them as a guest or member.")
        )
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.horizontalHeader().hide()
        self.search.textChanged.connect(self._look_up)
        self.search.stepped.connect(self.matches.step)
        self.search.entered.connect(self._take_match)
        self.matches.clicked.connect(self._take_match)
        self._open = button(tr("Open a table…"), self._open_table)
        buttons = (
            button(tr("Guest…"), self._admit_guest),
            button(tr("New member…"), self._add_member),
        )
        return panel(row(self.search, *buttons, self._open, grow=self.search))

    def refresh(self) -> None:
        state = self.state = self.hub.ask(floor)
        self.room.show_floor(state)
        self._show_notices()
        queue = [faces.waiting_face(state, w, n) for n, w in enumerate(state.room.queue, 1)]
        self._show_chips(self._waiting, queue)
        self._show_chips(self._idle, [faces.idle_face(state, person) for person in state.idle])
        waiting, idle = len(state.room.waiting), len(state.idle)
        self._waiting_heading.setText(
            tr("Waiting: {number}", number=waiting) if waiting else tr("Waiting: nobody")
        )
        self._idle_heading.setText(
            tr("Not playing: {number}", number=idle) if idle else tr("Not playing: nobody")
        )
        self._side.setFixedWidth(16 * theme.font().pixelSize())

    def arrive(self, **where: Any) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A card may be scanned, or a name typed, while the keyboard is on a seat or a button."""
        if event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            super().keyPressEvent(event)

    def _menus(self) -> Menus:
        return Menus(self.hub, self.state)

    def _show_notices(self) -> None:
        notices = self.state.notices
        if notices != self._shown_notices:
            self._shown_notices = notices
            basics.clear(self._notices)
            for at, notice in enumerate(notices):
                self._notices.addWidget(self._notice(at, notice))
        high, gap = round(1.4 * theme.font().pixelSize()) + 17, self._notices.spacing()
        for line in self._notice_area.findChildren(QFrame):
            if line.property("role") == Look.NOTICE:
                line.setFixedHeight(high)
        lines = min(len(notices), _NOTICES_IN_VIEW)
        self._notice_area.setFixedHeight(max(lines * (high + gap) - gap, 0))
        self._notice_area.setVisible(bool(notices))

    def _notice(self, at: int, notice: Notice) -> QWidget:
        act = button(remedy_label(notice.kind), lambda: self._attend(at), Look.SMALL)
        line = row(
            label(f"  {words(notice.text)}", Look.STRONG), act, STRETCH, spacing=14, margin=3
        )
        return panel(line, Look.NOTICE)

    def _attend(self, at: int) -> None:
        if at < len(self.state.notices):
            self._menus().attend_to(self.state.notices[at])
        else:
            self.hub.say(tr("Nothing needs attention."), Look.INFO)

    def _show_chips(self, place: QVBoxLayout, shown: Sequence[Face]) -> None:
        """Chips are reused, so that a refresh does not take the keyboard from one."""
        chips = [item.widget() for at in range(place.count()) if (item := place.itemAt(at))]
        for _ in range(len(shown) - len(chips)):
            chips.append(chip := self._chip())
            place.addWidget(chip)
        for at, old in enumerate(chips):
            if isinstance(old, Chip):
                old.setVisible(at < len(shown))
                old.wear(shown[at] if at < len(shown) else Face(0, ""))

    def _chip(self) -> Chip:
        chip = Chip()
        chip.clicked.connect(lambda: self._menus().person(chip.face.person).drop_from(chip))
        return chip

    def _whereabouts(self, person: Person) -> Message:
        return whereabouts(self.state, person.id)

    def _look_up(self, text: str) -> None:
        found = self.hub.ask(people.search, text, limit=_MATCHES) if text.strip() else []
        self.matches.fill(found)
        self.matches.selectRow(0)
        line = self.matches.verticalHeader().defaultSectionSize()
        self.matches.setFixedHeight(_MATCHES * line + 4)
        self.matches.setVisible(bool(text.strip()))

    def _take_match(self) -> None:
        person = self.matches.current
        if person is None:
            self.search.selectAll()
            return
        self.search.clear()
        if self._whereabouts(person):
            self._menus().person(person.id).drop_from(self.search)
        else:
            self._menus().admit(person.id)

    def _admit_guest(self) -> None:
        self._menus().admit(0)

    def _add_member(self) -> None:
        from rummyclub.ui.members import open_member_form

        def admit(done: Done) -> None:
            if self.hub.may(players.seat):
                self._menus().admit(done.id)

        open_member_form(self.hub, then=admit)

    def _open_table(self) -> None:
        self._menus().open_table()
