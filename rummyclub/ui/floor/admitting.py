"""The forms of the door: where an arrival goes, and what a party waits for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor import door, players
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.overview import Floor
from rummyclub.desk.floor.proposals import AtTheDoor, Proposal, at_the_door
from rummyclub.errors import BadInput
from rummyclub.seating.room import Sitting, Want
from rummyclub.text.amounts import rupees
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import ENTER, STRETCH, column, label, row
from rummyclub.ui.widgets.fields import Choice, Whole, needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import day_text, game_text, tr

NEW_GUEST = Person("", guest=True)


@dataclass(frozen=True)
class _Way:
    """One thing that can be done with an arrival."""

    where: str
    game: str
    why: str
    take: Callable[[Request, Arrival], Done | None]


def votes_field(form: Form, sitting: Sitting, words: str = "") -> Whole:
    words = words or tr("Players who agree (of {})").format(len(sitting.seats))
    return form.add(words, Whole(words))


class AdmitForm(Form):
    """Enter takes the first proposal, so a known member is seated by a number and two Enters."""

    def __init__(self, hub: Hub, state: Floor, person: Person, at: Sitting | None = None) -> None:
        known = hub.ask(at_the_door, person)
        title = tr("Admit {}").format(person.name or tr("a guest"))
        super().__init__(hub, title, tr("Admit"), _notes(person, known))
        self._state, self._person = state, person
        self._name = None if person.id else self.add(tr("Name"), text_field(tr("Guest's name")))
        self._host = self._ask_host(known) if person.guest and not known.checked_in else None
        columns: list[Column[_Way]] = [
            Column(tr("Where"), lambda way: way.where, 17),
            Column(tr("Game"), lambda way: way.game, 22),
            Column(tr("Why"), lambda way: way.why),
        ]
        self.ways = self.add("", Listing(tr("Where to"), columns))
        self.ways.fill(self._ways(known, at))
        size = theme.font().pixelSize()
        in_view = min(len(self.ways.items), 5 if self._host else 7)
        self.ways.setMinimumSize(48 * size, (in_view + 1) * (2 * size + 3))
        self.ways.doubleClicked.connect(self.submit)
        self._next_card = False
        self.ways.installEventFilter(self)
        ways = {"account": tr("On account"), "cash": tr("Cash"), "upi": tr("UPI")}
        self._method = Choice(tr("Fee paid"), [(words, way) for way, words in ways.items()])
        self._method.choose(state.settings.fee_method)
        self._reference = needed(text_field(tr("UPI reference"), hint=tr("UPI reference")))
        self._method.currentIndexChanged.connect(self._follow_method)
        self._follow_method()
        if known.fee:
            self.add(tr("Fee {}").format(rupees(known.fee)), row(self._method, self._reference))
        self.start(self._admit)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The next card, scanned too soon, ends in an Enter that must not admit this person."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() in ENTER and self._next_card:
            self._next_card = False
            self.warn(BadInput(tr("Admit this person or cancel, then scan the next card again.")))
            return True
        self._next_card = self._next_card or event.text().isdigit()
        return self._next_card and event.text().isalnum()

    def _follow_method(self) -> None:
        self._reference.setEnabled(self._method.value == "upi")

    def _ask_host(self, known: AtTheDoor) -> PersonPicker:
        picker = self.add(tr("Host"), PersonPicker(self.hub, tr("Host"), rows=2))
        picker.search.setText(known.host.member_no if known.host else "")
        picker.picked.connect(lambda: self.ways.setFocus())
        needed(picker.search)
        return picker

    def _ways(self, known: AtTheDoor, at: Sitting | None) -> list[_Way]:
        proposed = [Proposal(at.terms, at, tr("chosen by you"))] if at else list(known.proposals)
        for sitting in () if at else self._state.room.sittings:
            if sitting.last_round and sitting.free_seats and sitting.seats:
                proposed.append(Proposal(sitting.terms, sitting, tr("last round: needs a vote")))
        return [
            *map(self._way, proposed),
            _Way(tr("Not playing"), "", tr("in the room (G24)"), _check_in),
            _Way(tr("Wait…"), tr("Other games"), tr("alone, or as a party"), self._wait),
        ]

    def _way(self, proposal: Proposal) -> _Way:
        terms, sitting = proposal.terms, proposal.sitting
        game = game_text(terms.title, terms.stake)
        if sitting is None:
            return _Way(
                tr("Queue"),
                game,
                proposal.why,
                lambda request, one: request.do(players.join_queue, [one], (terms.want,)),
            )
        name = self._state.room.name(sitting)

        def seat(request: Request, one: Arrival) -> Done | None:
            if not sitting.last_round:
                return request.do(players.seat, [one], sitting.id)
            vote = Form(self.hub, tr("{} is in its last round (G4)").format(name), tr("Seat"))
            votes = votes_field(vote, sitting)
            vote.start(lambda asked: asked.do(players.seat, [one], sitting.id, votes.value))
            return None

        return _Way(name, game, tr("{} seated; {}").format(len(sitting.seats), proposal.why), seat)

    def _wait(self, request: Request, arrival: Arrival) -> None:
        open_queue_form(self.hub, self._state, [arrival], self._person.name or arrival.guest_name)

    def _admit(self, request: Request) -> Done | None:
        arrival = Arrival(
            self._person.id,
            self._name.text() if self._name else "",
            self._host.person.id if self._host else 0,
            self._method.value,
            self._reference.text() if self._reference.isEnabled() else "",
        )
        return (self.ways.current or self.ways.items[0]).take(request, arrival)


def _check_in(request: Request, arrival: Arrival) -> Done:
    return request.do(door.check_in, arrival)


def _notes(person: Person, known: AtTheDoor) -> str:
    notes = (
        (person.member_no, tr("Member {}.").format(person.member_no)),
        (known.checked_in, tr("Already in the room.")),
        (known.dues, tr("Owes the club {}.").format(rupees(known.dues))),
        (known.suspended_until, tr("SUSPENDED until {}.").format(day_text(known.suspended_until))),
    )
    return " ".join(words for holds, words in notes if holds)


def _game_ticks(state: Floor, wants: Sequence[Want]) -> tuple[QGridLayout, dict[Want, QCheckBox]]:
    """A line for each game, with a tick for each stake."""
    boxes, grid = {}, QGridLayout()
    grid.setHorizontalSpacing(10)
    grid.setVerticalSpacing(0)
    for down, (name, rules) in enumerate(state.games.items()):
        grid.addWidget(label(rules.title), down, 0)
        for across, stake in enumerate(state.settings.offered_stakes, 1):
            want = Want(name, stake)
            boxes[want] = tick(rupees(stake) if stake else tr("Points only"), on=want in wants)
            boxes[want].setAccessibleName(game_text(rules.title, stake))
            grid.addWidget(boxes[want], down, across)
    return grid, boxes


def open_queue_form(
    hub: Hub, state: Floor, first: Sequence[Arrival], names: str, wants: Sequence[Want] = ()
) -> None:
    """Wait for any games, running or not, alone or as a party."""
    form = Form(hub, tr("Wait for a game"), tr("Join the queue"))
    party = list(first)
    grid, boxes = _game_ticks(state, wants)
    listed, picker = label(names, "strong", wrap=True), PersonPicker(hub, tr("Add to the party"))
    who = column(label(tr("Waiting")), listed, label(tr("With")), picker, STRETCH)
    picker.setMinimumWidth(18 * theme.font().pixelSize())
    form.add("", row(column(grid, STRETCH), who, spacing=24, grow=who))

    def add(person: Person) -> None:
        picker.search.clear()
        if person.id not in [one.person for one in party]:
            party.append(Arrival(person.id))
            listed.setText(f"{listed.text()}, {person.name}")

    picker.picked.connect(add)
    form.start(
        lambda request: request.do(
            players.join_queue, party, tuple(want for want, box in boxes.items() if box.isChecked())
        )
    )
