"""The list of keys that F1 shows."""

from PySide6.QtWidgets import QGridLayout

from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label, row
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def _groups() -> list[list[tuple[str, str]]]:
    """Two columns of keys. A row with no key is a heading."""
    return [
        [
            ("", tr("Everywhere")),
            ("Alt+1 … 9, 0", tr("Go to a screen")),
            ("Ctrl+Z", tr("Undo; again for the one before")),
            ("F8", tr("Recent actions, to undo an older one")),
            ("F1", tr("This list")),
            ("F2", tr("Change who is signed in")),
            ("F3", tr("Lobby board")),
            ("F4", tr("Admit someone")),
            ("Ctrl++, Ctrl+-", tr("Larger or smaller text")),
            ("Ctrl+L", tr("Language")),
            ("Ctrl+Tab", tr("Next tab of a screen")),
            ("F9", tr("On a form with payments: all paid")),
            ("Ctrl+P", tr("Print the report in view")),
            ("", tr("Floor")),
            ("F5, F6, F7", tr("The player found: leave, away, move")),
            ("Ctrl+G, Ctrl+O", tr("Admit a guest; open a table")),
            ("Ctrl+N", tr("Attend to the first notice")),
        ],
        [
            ("", tr("Score")),
            ("Enter", tr("Next blank cell; after the last, save")),
            ("PgUp, PgDn", tr("Previous or next table")),
            ("*, /, //, -", tr("Winner, pack, middle pack, sat out")),
            (tr(". then a digit"), tr("Go to that column")),
            ("Ctrl+1 … 9, 0", tr("Go to the table of that number")),
            ("F5, Shift+F5", tr("Clear the entries; bring them back")),
            ("F6, F7", tr("Take back the last deal; move a deal")),
            ("Ctrl+E, Ctrl+R", tr("Entry double; re-deal")),
            ("Ctrl+G, Ctrl+D", tr("Get a ruling; check a declaration")),
            ("Ctrl+H", tr("Count this player's hand")),
            ("Ctrl+O", tr("Read a hand's photograph; see a deal's details")),
            ("Ctrl+M, Ctrl+N", tr("More: rejoin, split, paper sheet; next game")),
            (tr("Up, then Enter"), tr("Correct an earlier deal")),
            ("Del, Ins", tr("Void that deal; add a missed one before it")),
            ("Esc", tr("Give up a correction")),
            ("F12", tr("Rummikub: start the next turn")),
        ],
    ]


def show_keys(hub: Hub) -> None:
    form = Form(hub, tr("Keys"), tr("Close"))
    form.cancel.hide()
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
