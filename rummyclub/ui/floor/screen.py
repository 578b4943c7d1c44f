"""The Floor screen: the door at the top, the tables, and beside them what to do and who waits."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from rummyclub.desk.core import people
from rummyclub.desk.core.people import Match, Matches
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.floor.captions import whereabouts
from rummyclub.desk.phones.on_the_floor import floor_with_phones
from rummyclub.text.messages import Message, words
from rummyclub.ui import theme
from rummyclub.ui.floor import faces
from rummyclub.ui.floor.chips import Chip, Face
from rummyclub.ui.floor.notices import NoticeBoard
from rummyclub.ui.floor.person_menu import PERSON_KEYS
from rummyclub.ui.floor.room_view import RoomView
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, shortcut
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.picker import MatchList, SearchBox, which_one
from rummyclub.ui.words import tr

if TYPE_CHECKING:
    from rummyclub.ui.floor.menus import Menus

_MATCHES_IN_VIEW = 8


class FloorScreen(Screen):
    topics = frozenset({Topic.ROOM, Topic.PEOPLE, Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self.state = hub.ask(floor_with_phones)
        self.room = RoomView(self._menus, self._open_table)
        self.notices = NoticeBoard(lambda notice: self._menus().attend_to(notice))
        self._waiting, self._idle = column(spacing=2), column(spacing=2)
        self._waiting_heading, self._idle_heading = (
            label(role=Look.HEADING),
            label(role=Look.STRONG),
        )
        people_in = (self._waiting_heading, self._waiting, self._idle_heading, self._idle, STRETCH)
        self._side = panel(
            column(self.notices, basics.scrolling(panel(column(*people_in, spacing=4))))
        )
        tables = basics.scrolling(self.room)
        # A bar that came and went would make the tables change width, and so call it back.
        basics.keep_room_for_bar(tables)
        body = row(tables, self._side, spacing=2, grow=tables)
        self.setLayout(column(self._door(), body, grow=body))
        self._lay_matches_over()
        shortcut(self, "Ctrl+G", self._admit_guest)
        shortcut(self, "Ctrl+O", self._open_table)
        shortcut(self, "Ctrl+N", self._attend_to_first)
        for key in PERSON_KEYS:
            shortcut(self, key, partial(self._act_by_key, key)).setAutoRepeat(False)
        hub.changed.connect(self._prepare_search)
        self._prepare_search(self.topics)

    def _prepare_search(self, topics: frozenset[Topic]) -> None:
        if Topic.PEOPLE in topics:
            # If it fails, so will the search itself, which then says why.
            prepare = partial(self.hub.desk.ask, people.prepare_search)
            self.hub.background(prepare, lambda _: None, lambda _: None)

    def _lay_matches_over(self) -> None:
        """They cover the tables, which would otherwise be pushed down by every search."""
        now = Column(tr("Now"), self._whereabouts, 14)
        self.matches = MatchList(tr("Matches"), now, name_letters=30)
        self.matches.empty = tr("Nobody matches. Add them as a guest or member.")
        self.matches.clicked.connect(self._take_match)
        self.search.stepped.connect(self.matches.step)
        self._advice = label(role=Look.STRONG)
        self.matches.chosen.connect(self._advise)
        self._found = panel(column(self.matches, self._advice, margin=8), Look.TARGET)
        self._found.setParent(self)
        self._found.hide()

    def _door(self) -> QWidget:
        self.search = SearchBox(tr("Door"), tr("Type a name or number, or scan a card"))
        basics.set_role(self.search, Look.LARGE)
        self.search.textChanged.connect(self._look_up)
        self.search.entered.connect(self._take_match)
        self._open = button(tr("Open a table…"), self._open_table)
        buttons = (
            button(tr("Guest…"), self._admit_guest),
            button(tr("New member…"), self._add_member),
        )
        return panel(row(self.search, *buttons, self._open, grow=self.search))

    def refresh(self) -> None:
        state = self.state = self.hub.ask(floor_with_phones)
        self.room.show_floor(state)
        self.notices.show_notices(state.notices)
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
        self._side.setFixedWidth(17 * theme.font().pixelSize())

    def arrive(self, **where: Any) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A card may be scanned, or a name typed, while the keyboard is on a seat or a button."""
        if event.text().isalnum():
            self._begin_search(event.text())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_matches()

    def _begin_search(self, text: str) -> None:
        self.search.setFocus()
        self.search.setText(text)

    def prepare(self) -> None:
        self._menus()

    def _menus(self) -> "Menus":
        """With all their forms, they would slow the launch."""
        from rummyclub.ui.floor.menus import Menus

        return Menus(self.hub, self.state, self._begin_search)

    def _attend_to_first(self) -> None:
        if self.notices.notices:
            self._menus().attend_to(self.notices.notices[0])
        else:
            self.hub.say(tr("Nothing needs attention."), Look.INFO)

    def _act_by_key(self, key: str) -> None:
        """On the seat that has the keyboard, or else on the chosen match."""
        focus, match = self.focusWidget(), self.matches.current
        person = focus.face.person if isinstance(focus, Chip) else match.id if match else 0
        if not person:
            advice = which_one() if self.matches.items else tr("First type the player's name.")
            self.hub.say(advice, Look.WARN)
        elif not whereabouts(self.state, person):
            self.hub.say(tr("That person has not been admitted."), Look.WARN)
        else:
            self.search.clear()
            menu = self._menus().person(person)
            if menu.press(key):
                menu.deleteLater()
            else:
                menu.drop_from(focus or self.search)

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

    def _whereabouts(self, match: Match) -> Message:
        return whereabouts(self.state, match.id)

    def _look_up(self, text: str) -> None:
        self.matches.offer(self.hub.ask(people.matches, text) if text.strip() else Matches())
        self._advise()
        self._place_matches()
        self._found.setVisible(bool(text.strip()))

    def _advise(self) -> None:
        match = self.matches.current
        if not self.matches.items:
            advice = tr("Ctrl+G admits a guest.")
        elif match is None:
            advice = which_one()
        elif self.state.room.sitting_of(match.id):
            advice = tr("Enter: menu · F5: leave · F6: away or back · F7: move · F10, F11: fine")
        else:
            advice = tr("Enter: menu") if self._whereabouts(match) else tr("Enter: admit")
        self._advice.setText(words(advice))

    def _place_matches(self) -> None:
        self.matches.show_rows(min(max(len(self.matches.items), 2), _MATCHES_IN_VIEW))
        wide, high = self.width() - self._side.width() - 8, self._found.sizeHint().height()
        self._found.setGeometry(0, self.search.height() + 4, wide, high)

    def _take_match(self) -> None:
        person = self.matches.current
        if person is None:
            self.search.selectAll()
            return
        self.search.clear()
        if whereabouts(self.state, person.id):
            self._menus().person(person.id).drop_from(self.search)
        else:
            self._menus().admit(person.id)

    def _admit_guest(self) -> None:
        typed = self.search.text().strip()
        name = "" if any(map(str.isdigit, typed)) else typed
        self.search.clear()
        self._menus().admit_guest(name)

    def _add_member(self) -> None:
        from rummyclub.ui.members import open_member_form

        open_member_form(self.hub, then=lambda done: self._menus().admit_new_member(done.id))

    def _open_table(self) -> None:
        self._menus().open_table()
