"""The list of keys that F1 shows."""

from PySide6.QtWidgets import QGridLayout

from rummyclub.text.keys import EVERYWHERE, FLOOR, SCORE
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def _groups() -> list[list[tuple[str, str]]]:
    """Two columns of keys. A row with no key is a heading."""
    return [
        [("", tr("Everywhere")), *EVERYWHERE.items(), ("", tr("Floor")), *FLOOR.items()],
        [("", tr("Score")), *SCORE.items()],
    ]


def _show_desk_card(form: Form) -> None:
    form.accept()
    form.hub.report("desk-card")


def show_keys(hub: Hub) -> None:
    form = Form(hub, tr("Keys"), tr("Close"))
    form.cancel.hide()
    form.buttons.insertWidget(0, button(tr("Print a desk card…"), lambda: _show_desk_card(form)))
    grids = []
    for group in _groups():
        grids.append(grid := QGridLayout())
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(0)
        for line, (keys, meaning) in enumerate(group):
            if keys:
                grid.addWidget(label(keys, Look.STRONG), line, 0)
                grid.addWidget(label(meaning), line, 1)
            else:
                grid.addWidget(label(meaning, Look.INFO), line, 0, 1, 2)
    form.add("", row(*grids, spacing=28))
    in_a_form = tr(
        "A form opens in the first field that needs something, and Tab goes through it in reading "
        "order. Enter goes to the next blank that must be filled, and otherwise sends the form. "
        "Esc closes the form, records nothing, and puts you back where you were."
    )
    form.add("", label(in_a_form, Look.SMALL, wrap=True))
    form.start(lambda _: None)
