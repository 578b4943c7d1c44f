"""Asking for the two figures of a count that was announced too low (G15)."""

from collections.abc import Callable

from rummyclub.errors import BadInput
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import show_message
from rummyclub.ui.widgets.fields import Whole, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class MiscountForm(Form):
    """`typed` is the figure already in the cell, which may be either of the two."""

    def __init__(
        self, hub: Hub, name: str, typed: int | None, write: Callable[[int, int], None]
    ) -> None:
        intro = tr("A count announced two or more too low pays twice what was due (Rule G15).")
        super().__init__(hub, tr("{name} miscounted", name=name), tr("Write it"), intro)
        self._announced = self._figure(tr("Announced count"), typed)
        self._true = self._figure(tr("True count"), None)
        self.start(lambda _: write(self._true.value, self._announced.value))
        (self._announced if typed is None else self._true).setFocus()

    def _figure(self, caption: str, number: int | None) -> Whole:
        field = self.add(caption, needed(Whole(caption)))
        field.setText("" if number is None else str(number))
        return field

    def submit(self) -> None:
        """Figures that are the wrong way round are changed over, and shown before they are used."""
        try:
            announced, true = self._announced.value, self._true.value
        except BadInput as error:
            self.refuse(error)
            return
        if announced <= true:
            super().submit()
            return
        self._announced.setText(str(true))
        self._true.setText(str(announced))
        changed = tr(
            "The announced count is the lower one, so this is now {said} announced for a true "
            "{count}. Enter writes that. If too much was announced, cancel, "
            "and type only the true count.",
            said=true,
            count=announced,
        )
        show_message(self.message, changed, Look.WARN)
