"""Closing a table: its results if it kept its own score, then each payment, made or not."""

from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import settling
from rummyclub.desk.play.final_results import Results
from rummyclub.desk.play.kitty_prompts import held_out
from rummyclub.desk.play.settling import TableMoney
from rummyclub.errors import BadInput
from rummyclub.money.settlement import Payment
from rummyclub.scoring.game import KITTY
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, clear, column, label, panel, row, scrolling
from rummyclub.ui.widgets.fields import Amount, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.results import ResultFields
from rummyclub.ui.words import tr

_ROWS_IN_SIGHT = 8


def open_close_table(hub: Hub, sitting_id: int) -> Form:
    money = hub.ask(settling.table_money, sitting_id)
    if not (money.sitting.terms.own_score and money.sitting.people):
        return _PaymentsForm(hub, money, {})
    intro = tr("This table kept its own score. With any entered before, the results sum to zero.")
    form = Form(hub, tr("Results at {table}", table=money.table), tr("Next"), intro)
    fields = ResultFields(form)
    fields.ask(money.sitting.people)

    def check(_: Request) -> None:
        hub.rehearse(sittings.closing_payments, sitting_id, fields.results)

    form.accepted.connect(lambda: _PaymentsForm(hub, money, fields.results))
    return form.start(check)


class _PaymentRow(QWidget):
    """Ticked for paid in full. Unticked, it asks whether any part was paid."""

    def __init__(self, payment: Payment, money: TableMoney) -> None:
        super().__init__()
        self.payment = payment
        kitty = tr("The kitty ({name})", name=money.names[money.keeper])
        payer, payee = (kitty if party == KITTY else money.names[party] for party in payment[:2])
        text = tr(
            "{payer} pays {payee} {amount}", payer=payer, payee=payee, amount=rupees(payment.paise)
        )
        self._paid = tick(text, on=True)
        self._part = Amount(tr("Part paid when {payment}", payment=text))
        self._part.setPlaceholderText(tr("Part paid, if any"))
        self._part.setFixedWidth(10 * theme.font().pixelSize())
        self._part.setEnabled(False)
        self._paid.toggled.connect(self._part.setDisabled)
        self.setLayout(row(self._paid, STRETCH, self._part))

    @property
    def unpaid(self) -> int:
        if self._paid.isChecked():
            return 0
        return self.payment.paise - (self._part.paise_if_given or 0)


class _PaymentsForm(Form):
    def __init__(self, hub: Hub, money: TableMoney, results: Results) -> None:
        payments = hub.rehearse(sittings.closing_payments, money.sitting.id, results)
        intro = tr("Untick any payment that is not made in full. The rest is carried forward.")
        super().__init__(hub, tr("Close {table}", table=money.table), tr("Close the table"), intro)
        self._id, self._results = money.sitting.id, results
        self._list = column(spacing=4)
        self._area = self.add("", scrolling(panel(self._list)))
        if notice := held_out(money):
            self.add("", label(notice, Look.WARN, wrap=True))
        self._print = self.add("", tick(tr("Print the settlement")))
        self._show(payments, money)
        self.start(self._close, self._closed)
        self.ok.setFocus()
        self.warn(hub.objection(sittings.close_table, self._id, None, results))

    def _show(self, payments: list[Payment], money: TableMoney) -> None:
        clear(self._list)
        self._rows = [_PaymentRow(payment, money) for payment in payments]
        lines: list[QWidget] = [*self._rows] or [label(tr("Nobody has anything to pay."))]
        for line in lines:
            self._list.addWidget(line)
        height = lines[0].sizeHint().height() + self._list.spacing()
        self._area.setFixedHeight(min(len(lines), _ROWS_IN_SIGHT) * height)
        widest = max(line.sizeHint().width() for line in lines) + 2 * height
        self.setMinimumWidth(max(self.minimumWidth(), widest))
        self.intro.setVisible(bool(payments))

    def _close(self, request: Request) -> Done:
        payments = self.hub.rehearse(sittings.closing_payments, self._id, self._results)
        if payments != [line.payment for line in self._rows]:
            self._show(payments, self.hub.ask(settling.table_money, self._id))
            raise BadInput(msg("The sheet has just changed. These are the new payments."))
        unpaid = {line.payment: line.unpaid for line in self._rows}
        return request.do(sittings.close_table, self._id, unpaid, self._results)

    def _closed(self, _: Done) -> None:
        if self._print.isChecked():
            self.hub.report("table-settlement", sitting=self._id)
