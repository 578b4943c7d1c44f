"""The forms of the door: where an arrival goes, and what a party waits for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout

from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core import people
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor import door, players
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.door_offers import (
    JoinQueue,
    OnlyCheckIn,
    TakeSeat,
    WaitForOtherGames,
    WayIn,
    game_of,
    ways_in,
)
from rummyclub.desk.floor.overview import Floor
from rummyclub.desk.floor.proposals import AtTheDoor, at_the_door
from rummyclub.errors import BadInput
from rummyclub.seating.room import Sitting, Want
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, from_file, joined, msg
from rummyclub.ui import theme
from rummyclub.ui.fee_field import FeeField
from rummyclub.ui.floor.guest_fields import GuestName, host_field
from rummyclub.ui.floor.party import Party
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import ENTER, STRETCH, clear, column, label, row
from rummyclub.ui.widgets.fields import Whole, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import day_text, game_text, tr


def votes_field(form: Form, sitting: Sitting, words: str = "") -> Whole:
    words = words or tr("Players who agree (of {players})", players=len(sitting.seats))
    return form.add(words, Whole(words))


class AdmitForm(Form):
    """Enter takes the first proposal, so a known member is seated by a number and two Enters."""

    def __init__(self, hub: Hub, state: Floor, person: Person, at: Sitting | None = None) -> None:
        known = hub.ask(at_the_door, person)
        name = hub.ask(names_in_club, [person.id]).get(person.id, person.name)
        title = tr("Admit {name}", name=name) if person.id else tr("Admit a guest")
        super().__init__(hub, title, tr("Admit"), _notes(hub, person, known))
        self._state, self._person = state, person
        self._name = None if person.id else GuestName(self, person.name)
        self._host = self._ask_host(known) if person.guest and not known.checked_in else None
        columns: list[Column[WayIn]] = [
            Column(tr("Where"), lambda way: way.where, 17),
            Column(tr("Game"), _game, 22),
            Column(tr("Why"), lambda way: way.why),
        ]
        self.ways = self.add("", Listing(tr("Where to"), columns))
        self.ways.fill(ways_in(state.room, known, at))
        size = theme.font().pixelSize()
        in_view = min(len(self.ways.items), 4 if self._host else 7)
        self.ways.setMinimumSize(54 * size, (in_view + 1) * (2 * size + 3))
        self.ways.doubleClicked.connect(self.submit)
        self._next_card = False
        self.ways.installEventFilter(self)
        self._fee = None
        if known.fee or any(known.game_fees.values()):
            usual = Arrival(method=known.usual_method)
            fee = self._fee = self.add(tr("Fee"), FeeField(tr("Fee paid"), known.fee, usual))

            def follow_game() -> None:
                fee.show_amount(known.fee_for(game_of(self.ways.current or self.ways.items[0])))

            self.ways.selectionModel().selectionChanged.connect(follow_game)
            follow_game()
        self.start(self._admit)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The next card, scanned too soon, ends in an Enter that must not admit this person."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in ENTER and self._next_card:
            self._next_card = False
            self.warn(BadInput(msg("Admit this person or cancel, then scan the next card again.")))
            return True
        self._next_card = self._next_card or event.text().isdigit()
        return self._next_card and event.text().isalnum()

    def _ask_host(self, known: AtTheDoor) -> PersonPicker:
        picker = host_field(self, known.host)
        picker.picked.connect(lambda: self.ways.setFocus())
        return picker

    def _admit(self, request: Request) -> Done | None:
        """None where another form takes over."""
        arrival = self._name.arrival if self._name else Arrival(self._person.id)
        if self._host:
            arrival = replace(arrival, host=self._host.person.id)
        if self._fee:
            arrival = self._fee.applied_to(arrival)
        match way := self.ways.current or self.ways.items[0]:
            case TakeSeat():
                if not way.needs_vote:
                    return request.do(players.seat, [arrival], way.sitting.id)
                self._ask_for_votes(arrival, way.sitting)
            case JoinQueue():
                return request.do(players.join_queue, [arrival], (way.terms.want,))
            case OnlyCheckIn():
                return request.do(door.check_in, arrival)
            case WaitForOtherGames():
                open_queue_form(self.hub, self._state, [arrival])
            case _:
                assert_never(way)
        return None

    def _ask_for_votes(self, arrival: Arrival, sitting: Sitting) -> None:
        title = tr("{table} is in its last round (G4)", table=self._state.room.name(sitting))
        form = Form(self.hub, title, tr("Seat"))
        votes = votes_field(form, sitting)
        form.start(lambda request: request.do(players.seat, [arrival], sitting.id, votes.value))


def _game(way: WayIn) -> str:
    match way:
        case TakeSeat():
            return game_text(way.sitting.terms.title, way.sitting.terms.stake)
        case JoinQueue():
            return game_text(way.terms.title, way.terms.stake)
        case OnlyCheckIn():
            return ""
        case WaitForOtherGames():
            return tr("Other games")
        case _:
            assert_never(way)


def _notes(hub: Hub, person: Person, known: AtTheDoor) -> Message:
    notes = []
    if person.member_no:
        particulars = hub.ask(people.described, person.id).particulars
        notes.append(
            tr("Member {number}: {particulars}.", number=person.member_no, particulars=particulars)
        )
    if known.checked_in:
        notes.append(tr("Already in the room."))
    if known.dues:
        notes.append(tr("Owes the club {amount}.", amount=rupees(known.dues)))
    if known.suspended_until:
        notes.append(tr("SUSPENDED until {day}.", day=day_text(known.suspended_until)))
    return joined(notes)


def _game_ticks(state: Floor, wants: Sequence[Want]) -> tuple[QGridLayout, dict[Want, QCheckBox]]:
    """A line for each game, with a tick for each stake."""
    boxes, grid = {}, QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(0)
    for down, (name, rules) in enumerate(state.games.items()):
        grid.addWidget(label(from_file(rules.title)), down, 0)
        for across, stake in enumerate(state.settings.offered_stakes, 1):
            want = Want(name, stake)
            boxes[want] = tick(rupees(stake) if stake else tr("Points only"), on=want in wants)
            boxes[want].setAccessibleName(game_text(rules.title, stake))
            grid.addWidget(boxes[want], down, across)
    return grid, boxes


def open_queue_form(
    hub: Hub, state: Floor, first: Sequence[Arrival], wants: Sequence[Want] = ()
) -> None:
    """Wait for any games, running or not, alone or as a party."""
    form = Form(hub, tr("Wait for a game"), tr("Join the queue"))
    grid, boxes = _game_ticks(state, wants)
    party, listed = Party(form, tr("Add to the party"), first), column(spacing=4)
    who = column(label(tr("With")), party, label(tr("Waiting")), listed, STRETCH)
    form.add("", row(column(grid, STRETCH), who, spacing=24, grow=who))

    def list_party() -> None:
        clear(listed)
        party.game = next((want.game for want, box in boxes.items() if box.isChecked()), "")
        for person, name in party.names.items():
            named = label(name, Look.STRONG, wrap=True)
            listed.addLayout(row(named, party.controls(person, name), grow=named))

    def join(request: Request) -> Done:
        ticked = tuple(want for want, box in boxes.items() if box.isChecked())
        return request.do(players.join_queue, list(party.arrivals.values()), ticked)

    party.changed.connect(list_party)
    for box in boxes.values():
        box.toggled.connect(list_party)
    list_party()
    form.start(join)
