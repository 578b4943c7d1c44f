"""Finding a person by name, member number or a card scanner that types the number."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from rummyclub.desk.core import people
from rummyclub.desk.core.people import Person
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import ENTER, column
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import tr


class SearchBox(QLineEdit):
    """Keeps the keyboard while Up and Down move through the matches.

    With text in it, Enter picks and Escape clears; empty, both pass on to the dialog.
    """

    stepped = Signal(int)
    entered = Signal()

    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(maxLength=100)
        self.setAccessibleName(words(name))
        self.setPlaceholderText(words(hint) or tr("Name or member number"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(-1 if key == Qt.Key.Key_Up else 1)
        elif key in ENTER and self.text():
            self.entered.emit()
        elif key == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


def person_columns() -> list[Column[Person]]:
    return [
        Column(tr("Number"), lambda person: person.member_no or tr("Guest"), 8),
        Column(tr("Name"), lambda person: person.name),
    ]


class PersonPicker(QWidget):
    """`picked` fires on Enter or a double click."""

    picked = Signal(object)

    def __init__(self, hub: Hub, name: str, rows: int = 4) -> None:
        super().__init__()
        self._hub = hub
        self.search = SearchBox(name)
        self.matches = Listing(name, person_columns())
        self.matches.horizontalHeader().hide()
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setFixedHeight(rows * (2 * theme.font().pixelSize() + 2) + 4)
        self.search.textChanged.connect(self._look)
        self.search.stepped.connect(self.matches.step)
        self.search.entered.connect(self._pick)
        self.matches.opened.connect(self._pick)
        self.setLayout(column(self.search, self.matches, spacing=4))
        self._look("")

    @property
    def person(self) -> Person:
        if self.matches.current is None:
            raise BadInput(
                msg("{field}: find and choose someone.", field=self.search.accessibleName())
            )
        return self.matches.current

    def _look(self, text: str) -> None:
        self.matches.empty = tr("Nobody matches.") if text else tr("Type to search.")
        self.matches.fill(self._hub.ask(people.search, text, limit=20) if text.strip() else [])
        self.matches.selectRow(0)

    def _pick(self) -> None:
        if self.matches.current:
            self.picked.emit(self.matches.current)
