"""People gathered for a new table or for the queue, each with the fee that they will be charged."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.core import people
from rummyclub.desk.core.people import Person
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.proposals import at_the_door
from rummyclub.errors import Refusal
from rummyclub.ui import theme
from rummyclub.ui.fee_field import FeeField
from rummyclub.ui.floor.guest_fields import open_guest_form
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, panel, row, shortcut
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.picker import PersonPicker
from rummyclub.ui.words import tr


class Party(QWidget):
    """Draws only the search. Its form lists `names`, with `controls` beside each."""

    changed = Signal()

    def __init__(
        self,
        form: Form,
        name: str,
        first: Sequence[Arrival],
        objection: Callable[[int], Refusal | None] = lambda _: None,
    ) -> None:
        super().__init__()
        self._form, self._hub, self._objection = form, form.hub, objection
        # The game that they are gathered for, which may have a fee of its own.
        self.game = ""
        # By person, or under 0 for a guest who is not yet on record.
        self.arrivals = {arrival.person: arrival for arrival in first}
        self.picker = PersonPicker(form.hub, name, rows=3)
        if theme.font().pixelSize() > theme.USUAL_SIZE:  # Or its form would outgrow the display.
            self.picker.matches.setMinimumWidth(18 * theme.font().pixelSize())
        self.picker.picked.connect(self._take)
        guest = button(tr("Add a guest… (Ctrl+G)"), self._new_guest, Look.SMALL)
        shortcut(form, "Ctrl+G", self._new_guest)
        self.setLayout(column(self.picker, row(guest, STRETCH), spacing=2))

    @property
    def names(self) -> dict[int, str]:
        known = self._hub.ask(names_in_club, list(self.arrivals))
        return {person: known.get(person, one.guest_name) for person, one in self.arrivals.items()}

    def controls(self, person: int, name: str) -> QWidget:
        remove = button(tr("Remove"), lambda: self._remove(person), Look.SMALL)
        remove.setAccessibleName(tr("Remove {name}", name=name))
        who = self._hub.ask(people.person, person) if person else Person(name, guest=True)
        due = self._hub.ask(at_the_door, who).fee_for(self.game)
        if not due:
            return panel(row(STRETCH, remove, spacing=0))
        fee = FeeField(tr("Fee of {name}", name=name), due, self.arrivals[person])

        def keep() -> None:
            self.arrivals[person] = fee.applied_to(self.arrivals[person])

        fee.changed.connect(keep)
        return panel(row(fee, remove, spacing=4))

    def _new_guest(self) -> None:
        self._admit_guest(Person(self.picker.search.text().strip(), guest=True))

    def _admit_guest(self, guest: Person) -> None:
        self.picker.search.clear()
        if refusal := self._objection(guest.id):
            self._form.warn(refusal)
        else:
            open_guest_form(self._hub, guest, self.game, lambda done: self._add(Arrival(done.id)))

    def _take(self, person: Person) -> None:
        known = self._hub.ask(at_the_door, person)
        if person.guest and not known.checked_in:
            self._admit_guest(person)
        else:
            self._add(Arrival(person.id, method=known.usual_method))

    def _add(self, arrival: Arrival) -> None:
        self.picker.search.clear()
        refusal = self._objection(arrival.person)
        self._form.warn(refusal)
        if refusal is None:
            self.arrivals.setdefault(arrival.person, arrival)
            self.changed.emit()
        self.picker.search.setFocus()

    def _remove(self, person: int) -> None:
        del self.arrivals[person]
        self.changed.emit()
        self.picker.search.setFocus()
