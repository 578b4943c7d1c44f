"""What the tables' phones have to tell a scorekeeper who is not looking at the Floor."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rummyclub.desk.floor.calls import answer_calls
from rummyclub.desk.phones import proposals
from rummyclub.desk.phones.at_the_desk import ShownTable
from rummyclub.desk.phones.table_page import Waiting
from rummyclub.text.messages import joined
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row, show_message
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class PhoneNews(QWidget):
    """One line: the call that has waited longest, or else an entry that awaits acceptance."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._line = hub, label(wrap=True)
        self._shown: ShownTable
        self._button = button("", self._attend)
        self._button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self._line, self._button, grow=self._line))
        self.hide()

    def show_news(self, shown: ShownTable) -> None:
        self._shown = shown
        if shown.calls:
            show_message(self._line, shown.calls[0].text, Look.WARN)
            self._button.setText(tr("Answered"))
        elif shown.waiting:
            advice = tr("An entry from a phone at this table is waiting for a player to accept it.")
            show_message(self._line, advice, Look.INFO)
            self._button.setText(tr("Check and accept it…"))
        self.setVisible(bool(shown.calls or shown.waiting))

    def _attend(self) -> None:
        shown = self._shown
        if shown.calls:
            self._hub.do(answer_calls, shown.calls[0].sitting)
        elif shown.waiting and self._hub.allows(proposals.accept):
            self._offer_acceptance(shown, shown.waiting)

    def _offer_acceptance(self, shown: ShownTable, waiting: Waiting) -> None:
        intro = tr(
            "{name} entered this. If it is wrong, press Cancel and type the right deal, which "
            "takes its place.",
            name=shown.names[waiting.by],
        )
        title = joined((shown.scores.table, waiting.title), ", ")
        form = Form(self._hub, title, tr("It is right: accept"), intro)
        for player in dict.fromkeys((*waiting.cells, *waiting.prices)):
            parts = (waiting.cells.get(player, ""), waiting.prices.get(player, ""))
            form.add(shown.names[player], label(joined(parts, ", "), Look.STRONG))
        if remarks := joined((waiting.remark, *waiting.hands), "\n"):
            form.add("", label(remarks, wrap=True))
        sitting = shown.scores.sitting.id
        form.start(lambda request: request.do(proposals.accept, sitting, waiting.id))
