"""What the tables' phones have to tell a scorekeeper who is not looking at the Floor."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rummyclub.desk.floor.calls import answer_calls
from rummyclub.seating.attention import Notice
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row, show_message
from rummyclub.ui.words import tr


class PhoneNews(QWidget):
    """One line: the call that has waited longest, or else an entry that awaits acceptance."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._line = hub, label(wrap=True)
        self._call: Notice | None = None
        self._answered = button(tr("Answered"), self._answer)
        self._answered.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self._line, self._answered, grow=self._line))
        self.hide()

    def show_news(self, calls: list[Notice], *, waiting: bool) -> None:
        self._call = calls[0] if calls else None
        if self._call:
            show_message(self._line, self._call.text, Look.WARN)
        elif waiting:
            advice = tr("An entry from a phone at this table is waiting for a player to accept it.")
            show_message(self._line, advice, Look.INFO)
        self._answered.setVisible(bool(calls))
        self.setVisible(waiting or bool(calls))

    def _answer(self) -> None:
        if self._call:
            self._hub.do(answer_calls, self._call.sitting)
