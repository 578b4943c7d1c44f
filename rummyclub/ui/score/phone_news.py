"""What the tables' phones have to tell a scorekeeper who is not looking at the Floor."""

from PySide6.QtWidgets import QWidget

from rummyclub.desk.phones.at_the_desk import table_news
from rummyclub.desk.play.sheets import SittingSheets
from rummyclub.text.messages import joined
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import column, label, show_message
from rummyclub.ui.words import tr


class PhoneNews(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._line = hub, label(wrap=True)
        self._calls: list[str] = []
        self.setLayout(column(self._line))
        self.hide()

    def refresh(self, scores: SittingSheets) -> None:
        calls, waiting = self._hub.ask(table_news, scores)
        if fresh := [call for call in calls if call not in self._calls]:
            self._hub.say(joined(fresh, " "), Look.WARN)
        self._calls = calls
        if waiting:
            advice = tr("An entry from a phone at this table is waiting for a player to accept it.")
            show_message(self._line, advice, Look.INFO)
        self.setVisible(waiting)
