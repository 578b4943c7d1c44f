"""Who a guest is and who brings them: for the door, a party, and putting either right."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from rummyclub.desk.core import people
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor import door
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.proposals import at_the_door
from rummyclub.desk.mending import guests
from rummyclub.ui.fee_field import FeeField
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.fields import needed, text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import MatchList, PersonPicker
from rummyclub.ui.words import tr


class GuestName(QObject):
    """Earlier guests of that name are listed, so that none is entered twice."""

    def __init__(self, form: Form, name: str) -> None:
        super().__init__(form)
        self._hub = form.hub
        self._typed = form.add(tr("Name"), needed(text_field(tr("Guest's name"))))
        self._earlier = form.add(tr("Came before?"), MatchList(tr("Earlier guests")))
        self._earlier.empty = tr("If an earlier guest is listed here, Down chooses them.")
        self._earlier.show_rows(2)
        self._typed.textChanged.connect(self._look)
        self._typed.installEventFilter(self)
        self._typed.setText(name)
        self._typed.selectAll()

    def _look(self, text: str) -> None:
        found = self._hub.ask(people.matches, text, only_guests=True).found
        self._earlier.offer(people.Matches(found))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() == Qt.Key.Key_Down:
            self._earlier.step(1)
        elif event.key() == Qt.Key.Key_Up:
            self._earlier.selectionModel().clear()
        return event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up)

    @property
    def arrival(self) -> Arrival:
        earlier = self._earlier.current
        return Arrival(earlier.id) if earlier else Arrival(guest_name=self._typed.text())


def host_field(form: Form, host: Person | None) -> PersonPicker:
    picker = form.add(tr("Host"), PersonPicker(form.hub, tr("Host"), rows=2))
    picker.search.setText(host.member_no if host else "")
    needed(picker.search)
    return picker


def open_guest_form(hub: Hub, guest: Person, game: str, then: Callable[[Done], object]) -> None:
    """Let a guest into the room, on the way to a new table or a party."""
    known = hub.ask(at_the_door, guest)
    title = tr("Admit {name}", name=guest.name) if guest.id else tr("Admit a guest")
    form = Form(hub, title, tr("Admit"))
    name = None if guest.id else GuestName(form, guest.name)
    host = host_field(form, known.host)
    host.picked.connect(lambda: form.ok.setFocus())
    fee = None
    if due := known.fee_for(game):
        usual = Arrival(method=known.usual_method)
        fee = form.add(tr("Fee"), FeeField(tr("Fee paid"), due, usual))

    def admit(request: Request) -> Done:
        arrival = replace(
            name.arrival if name else Arrival(guest.id), host=host.person.id, game=game
        )
        return request.do(door.check_in, fee.applied_to(arrival) if fee else arrival)

    form.start(admit, then)


def open_guest_correction(hub: Hub, guest_id: int) -> None:
    if not hub.allows(guests.correct_guest):
        return
    guest = hub.ask(people.person, guest_id)
    intro = tr("Today's fee goes to the new host. Any fine stays with the first host.")
    form = Form(hub, tr("Correct the guest {name}", name=guest.name), tr("Save"), intro)
    name = form.add(tr("Name"), needed(text_field(tr("Guest's name"), guest.name)))
    name.selectAll()
    host = host_field(form, hub.ask(at_the_door, guest).host)
    host.picked.connect(lambda: form.ok.setFocus())
    form.start(
        lambda request: request.do(guests.correct_guest, guest_id, name.text(), host.person.id)
    )
