"""A person's menu: headed by who they are, with a key for each of the common acts."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget, QWidgetAction

from rummyclub.desk.core.people import Match
from rummyclub.text.messages import joined
from rummyclub.ui import theme
from rummyclub.ui.floor.chips import Chip
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import column, label, panel
from rummyclub.ui.widgets.menu import Menu
from rummyclub.ui.words import tr

# None is a letter or a digit, since those begin a search.
LEAVE_KEY, AWAY_KEY, MOVE_KEY = "F5", "F6", "F7"
FINE_KEYS = ("F10", "F11")
PERSON_KEYS = (LEAVE_KEY, AWAY_KEY, MOVE_KEY, *FINE_KEYS)


class PersonMenu(Menu):
    # The first letter of a name, or of a card that was scanned while the menu was open.
    typed = Signal(str)

    def __init__(self, parent: QWidget, who: Match) -> None:
        super().__init__(parent)
        self._keyed: dict[str, QAction] = {}
        number = who.member_no or tr("Guest")
        particulars = label(joined([number, who.particulars], " · "), Look.SMALL)
        heading = QWidgetAction(self)
        heading.setDefaultWidget(
            panel(column(label(who.name, Look.HEADING), particulars, spacing=0, margin=6))
        )
        heading.setEnabled(False)
        self.addAction(heading)
        heading.defaultWidget().setEnabled(True)

    def keyed_item(
        self, text: str, chosen: Callable[[], object], key: str, objection: str = ""
    ) -> None:
        self.item(text, chosen, objection)
        action = self._keyed[key] = self.actions()[-1]
        action.setText(f"{action.text()}\t{key}")
        action.setFont(theme.font(1.13, bold=True))

    def press(self, key: str) -> bool:
        """Do what the key stands for, if this person has such an act."""
        offered = key in self._keyed and self._keyed[key].isEnabled()
        if offered:
            self.hide()
            self._keyed[key].trigger()
        return offered

    def drop_from(self, widget: QWidget) -> None:
        """It opens beside a seat: over it, a double click would choose whatever lay there."""
        super().drop_from(widget)
        if isinstance(widget, Chip):
            seat = widget.mapToGlobal(widget.rect().topLeft())
            right = seat.x() + widget.width()
            fits = right + self.width() <= self.screen().availableGeometry().right()
            self.move(right if fits else seat.x() - self.width(), self.y())
        self.setActiveAction(self.actions()[1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain = event.modifiers() == Qt.KeyboardModifier.NoModifier
        if event.text().isalnum():
            self.hide()
            self.typed.emit(event.text())
        elif not (plain and self.press(QKeySequence(event.key()).toString())):
            super().keyPressEvent(event)
