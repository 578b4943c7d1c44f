"""Billing the month, and cancelling bills. A form sends the first batch, and a chore the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from rummyclub.desk.billing import bills
from rummyclub.desk.billing.bill_drafts import USUAL_DAYS_TO_PAY, BillingPreview
from rummyclub.desk.billing.bill_register import Bill
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.reports.bills_apart import Send, Steps, sending
from rummyclub.ui.hub import Hub
from rummyclub.ui.month.chore import Chore
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import set_role
from rummyclub.ui.widgets.fields import Choice, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr, tr_plural

_DAYS_TO_PAY = (7, 10, 15, 21, 30)


def open_billing(hub: Hub, chore: Chore, preview: BillingPreview) -> None:
    if not hub.allows(bills.issue_bills):
        return
    intro = tr_plural(
        "One member gets a numbered bill, dated today. Nothing is sent to anyone.",
        "{count} members each get a numbered bill, dated today. Nothing is sent to anyone.",
        len(preview.drafts),
    )
    if preview.unfinished:
        intro = tr("{summary} This month has not ended yet.", summary=intro)
    form = Form(
        hub, tr("Bill {month}", month=preview.run.month.label), tr("Issue the bills"), intro
    )
    options = [(tr_plural("{count} day", "{count} days", one), one) for one in _DAYS_TO_PAY]
    days = form.add(tr("To be paid within"), Choice(tr("To be paid within"), options))
    days.choose(USUAL_DAYS_TO_PAY)
    _in_batches(
        form,
        chore,
        [draft.person for draft in preview.drafts],
        lambda: partial(bills.send_issue, preview.run._replace(days_to_pay=days.value)),
        tr("Billing…"),
        lambda count: tr_plural("One bill is issued.", "{count} bills are issued.", count),
    )


def open_cancelling(hub: Hub, chore: Chore, chosen: Sequence[Bill]) -> None:
    if not (chosen and hub.allows(bills.cancel_bills)):
        return
    if len(chosen) == 1:
        title = tr("Cancel bill {number}", number=chosen[0].number)
    else:
        title = tr("Cancel the month's bills")
    intro = tr(
        "This is for bills that were issued by mistake. They stay in the register as cancelled, "
        "with any credit notes that were issued with them, and their numbers are not used again. "
        "Nobody's dues change, and the charges can be billed again."
    )
    form = Form(hub, title, tr("Mark as cancelled"), intro, reason=tr("Why"))
    form.cancel.setText(tr("Keep it") if len(chosen) == 1 else tr("Keep them"))
    needed(form.reason)
    set_role(form.ok, Look.DANGER)
    _in_batches(
        form,
        chore,
        [bill.id for bill in reversed(chosen)],
        lambda: bills.send_cancel,
        tr("Cancelling…"),
        lambda count: tr_plural("One bill is cancelled.", "{count} bills are cancelled.", count),
    )


def _in_batches(
    form: Form,
    chore: Chore,
    ids: Sequence[int],
    sender: Callable[[], Send],
    doing: str,
    outcome: Callable[[int], str],
) -> None:
    first, *rest = bills.batches(ids)
    steps: Steps

    def submit(request: Request) -> Done:
        nonlocal steps
        steps = sending(request.desk, request.reason, sender(), rest)
        return sender()(request, first)

    def go_on(done: Done) -> None:
        chore.start(doing, steps, len(rest), lambda count: outcome(done.id + count))

    form.start(submit, go_on if rest else None)
