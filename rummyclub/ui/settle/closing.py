"""Closing a table: its results if it kept its own score, then each payment, made or not."""

from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import marking, settling, sheets
from rummyclub.desk.play.final_results import Results
from rummyclub.desk.play.kitty_prompts import held_out
from rummyclub.desk.play.settling import TableMoney
from rummyclub.scoring.formats.own_score import value_cards_reminder
from rummyclub.text.messages import joined
from rummyclub.ui.hub import Hub
from rummyclub.ui.payments import PaymentTicks, may_lose_half_typed, warn_of_half_typed
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label
from rummyclub.ui.widgets.fields import tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.results import ResultFields
from rummyclub.ui.words import tr


def open_close_table(hub: Hub, sitting_id: int) -> Form:
    money = hub.ask(settling.table_money, sitting_id)
    if not (money.sitting.terms.own_score and money.sitting.people):
        return _open_payments(hub, money, {})
    intro = tr("This table kept its own score. With any entered before, the results sum to zero.")
    rules = hub.ask(sheets.sitting_sheets, sitting_id).rules
    intro = joined((intro, value_cards_reminder(rules)))
    form = Form(hub, tr("Results at {table}", table=money.table), tr("Next"), intro)
    fields = ResultFields(form)
    fields.ask(money.sitting.people)

    def check(_: Request) -> None:
        hub.rehearse(sittings.closing_payments, sitting_id, fields.results)

    form.accepted.connect(lambda: _open_payments(hub, money, fields.results))
    return form.start(check)


def _open_payments(hub: Hub, money: TableMoney, results: Results) -> Form:
    sitting = money.sitting
    payments = hub.rehearse(sittings.closing_payments, sitting.id, results)
    intro = (
        tr(
            "A payment that is not ticked is carried forward as a table debt. It can be marked "
            "later."
        )
        if payments
        else tr("Nobody has anything to pay.")
    )
    form = Form(hub, tr("Close {table}", table=money.table), tr("Close the table"), intro)
    warn_of_half_typed(form, sitting)
    ticks = PaymentTicks(form, sitting, closes=True, direct=True)
    ticks.offer(payments)
    if notice := held_out(money):
        form.add("", label(notice, Look.WARN, wrap=True))
    printed = form.add("", tick(tr("Print the settlement")))

    def submit(request: Request) -> Done | None:
        if not may_lose_half_typed(form, sitting):
            return None
        return request.do(sittings.close_table, sitting.id, ticks.paid, results)

    def then(_: Done) -> None:
        if printed.isChecked():
            hub.report("table-settlement", sitting=sitting.id)

    form.start(submit, then)
    form.warn(hub.objection(sittings.close_table, sitting.id, None, results))
    return form


def open_marking(hub: Hub, money: TableMoney) -> Form:
    """A closed table's payments, as they are now marked."""
    intro = tr(
        "Tick what has been paid, and untick what has not. The debts follow what is marked here."
    )
    form = Form(hub, tr("Payments at {table}", table=money.table), tr("Save"), intro)
    ticks = PaymentTicks(form, money.sitting, closes=True, direct=True)
    ticks.offer(
        [one.payment for one in money.made],
        [one.payment.paise - one.unpaid for one in money.made],
        {at for at, one in enumerate(money.made) if one.corrective},
    )

    def submit(request: Request) -> Done:
        paid = dict(zip(money.made, ticks.amounts, strict=True))
        return request.do(marking.mark_payments, money.sitting.id, paid)

    return form.start(submit)
