"""Finding a person by name, member number or a card scanner that types the number."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from rummyclub.desk.core import people
from rummyclub.desk.core.people import Match, Matches, Person
from rummyclub.errors import BadInput
from rummyclub.text.messages import Message, msg, words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import ENTER, column, label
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


class MatchList(Listing[Match]):
    """The people whom a search finds. A line is chosen unasked only if no other can be meant."""

    def __init__(self, name: str, *more: Column[Match], name_letters: int = 19) -> None:
        columns: list[Column[Match]] = [
            Column(tr("Number"), lambda one: one.member_no or tr("Guest"), 6),
            Column(tr("Name"), lambda one: one.name, name_letters),
            Column(tr("Particulars"), lambda one: one.particulars),
        ]
        super().__init__(name, [*columns, *more])
        self.horizontalHeader().hide()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def offer(self, matches: Matches) -> None:
        self.fill(matches.found)
        self.scrollToTop()
        if matches.certain:
            self.selectRow(0)
        else:
            self.selectionModel().clear()

    def show_rows(self, rows: int) -> None:
        self.setFixedHeight(rows * self.verticalHeader().defaultSectionSize() + 4)


def which_one() -> Message:
    return msg("Which one? Choose with the Down key, then press Enter.")


class PersonPicker(QWidget):
    """`picked` fires on Enter or a double click."""

    picked = Signal(object)

    def __init__(self, hub: Hub, name: str, rows: int = 4) -> None:
        super().__init__()
        self._hub = hub
        self.search = SearchBox(name)
        self.matches = MatchList(name)
        self.matches.show_rows(rows)
        self.matches.setMinimumWidth(36 * theme.font().pixelSize())
        self._advice = label(role=Look.SMALL)
        self.search.textChanged.connect(self._look)
        self.search.stepped.connect(self.matches.step)
        self.search.entered.connect(self._pick)
        self.matches.opened.connect(self._pick)
        self.setLayout(column(self.search, self.matches, self._advice, spacing=4))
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
        found = self._hub.ask(people.matches, text) if text.strip() else Matches()
        self.matches.offer(found)
        self._advice.setText(words(which_one()) if found.found and not found.certain else "")

    def _pick(self) -> None:
        if self.matches.current:
            self.picked.emit(self.matches.current)
        else:
            self.search.selectAll()  # The next card that is scanned replaces it.
