"""Fields for the net results of players who leave a table that keeps its own score."""

import re
from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit

from rummyclub.desk.core import lookups
from rummyclub.desk.play.final_results import InCounters, ResultsNeeded
from rummyclub.errors import BadInput
from rummyclub.money.amounts import parse_amount
from rummyclub.text.messages import msg
from rummyclub.ui.widgets.fields import Choice, code_field, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class ResultFields:
    """Adds its rows to a form when told to `ask`, or when the desk asks for them."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._unit: Choice[bool] | None = None
        self.fields: dict[int, QLineEdit] = {}
        form.refused.connect(lambda error: self._answer(error))

    def ask(self, people: Sequence[int]) -> None:
        if self._unit is None:
            units = [(tr("Points, such as 120 or -45"), False), (tr("Counters held, in ₹"), True)]
            self._unit = self._form.add(tr("Results in"), Choice(tr("Results in"), units))
        names = self._form.hub.ask(lookups.names, people)
        for person in people:
            if person not in self.fields:
                caption = tr("Result of {name}", name=names[person])
                self.fields[person] = self._form.add(caption, needed(code_field(caption)))
                self.fields[person].show()

    @property
    def results(self) -> dict[int, int]:
        """Those typed so far."""
        typed = {person: field for person, field in self.fields.items() if field.text().strip()}
        if self._unit and self._unit.value:
            return {person: InCounters(parse_amount(f.text())) for person, f in typed.items()}
        for field in typed.values():
            if not re.fullmatch(r"[-+]?\d{1,6}", field.text().strip()):
                raise BadInput(
                    msg("{field}: write points like 120 or -45.", field=field.accessibleName())
                )
        return {person: int(field.text()) for person, field in typed.items()}

    def _answer(self, error: Exception) -> None:
        if isinstance(error, ResultsNeeded):
            self.ask(error.people)
            self.fields[error.people[0]].setFocus()
