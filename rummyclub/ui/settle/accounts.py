"""A member's money: payments, refunds and write-offs, receipts, and debts between players."""

from rummyclub.desk.billing import member_dues, receipts, unlikely
from rummyclub.desk.billing.member_dues import Debt
from rummyclub.desk.billing.methods import paid_by
from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.billing.receipts import Receipt, ReceiptKind
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.members import member_history
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.settle.amounts import add_amount, confirmed
from rummyclub.ui.settle.banking import open_bounce
from rummyclub.ui.settle.tender import Tender, add_credit_left, add_payment_code
from rummyclub.ui.theme import Tone
from rummyclub.ui.widgets.fields import tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import tr, tr_sense


def balance_text(balance: int) -> str:
    if not balance:
        return tr("Nothing is due to the club.")
    if balance > 0:
        return tr("{amount} in credit.", amount=rupees(balance))
    return tr("{amount} is due to the club.", amount=rupees(-balance))


def _name(hub: Hub, person: int) -> str:
    return hub.ask(names_in_club, [person])[person]


def open_payment(hub: Hub, person: int) -> None:
    if hub.allows(receipts.take_payment):
        _open_receipt(hub, person, refund=False)


def open_refund(hub: Hub, person: int) -> None:
    if hub.allows(receipts.refund):
        _open_receipt(hub, person, refund=True)


def _open_receipt(hub: Hub, person: int, *, refund: bool) -> None:
    who = hub.ask(member_history.summary, person)
    name, intro = _name(hub, who.person.id), balance_text(who.balance)
    if refund:
        form = Form(
            hub,
            tr("Refund to {name}", name=name),
            tr_sense("to do it", "Refund"),
            intro,
            tr("Reason"),
        )
        form.offer_reasons(ActionKind.REFUND)
    else:
        form = Form(hub, tr("Payment from {name}", name=name), tr("Take payment"), intro)
    amount = add_amount(form, who.balance if refund else -who.balance)
    if not refund:
        add_credit_left(form, -who.balance, amount)
    tender = Tender(form, may_be_shared=not refund)
    printed = form.add("", tick(tr("Print the receipt")))
    if not refund:
        add_payment_code(form, who.person.id, -who.balance, amount, tender)

    def then(done: Done) -> None:
        if printed.isChecked():
            hub.report("receipt", action=hub.ask(receipts.issued_by, done.id))

    def submit(request: Request) -> Done | None:
        given = who.person.id, amount.paise, tender.method.value, tender.reference
        if refund:
            return request.do(receipts.refund, *given)
        if not confirmed(form, unlikely.payment(amount.paise, -who.balance), amount):
            return None
        return request.do(receipts.take_payment, *given, shared=tender.shared)

    form.start(submit, then)


def open_write_off(hub: Hub, person: int) -> None:
    if hub.allows(member_dues.write_off):
        who = hub.ask(member_history.summary, person)
        title = tr("Write off dues of {name}", name=_name(hub, who.person.id))
        form = Form(hub, title, tr("Write off"), balance_text(who.balance), tr("Reason"))
        form.offer_reasons(ActionKind.WRITE_OFF)
        amount = add_amount(form, -who.balance)
        form.start(lambda request: request.do(member_dues.write_off, who.person.id, amount.paise))


def receipt_list(hub: Hub, which: Column[Receipt], empty: str) -> Worklist[Receipt]:
    """`which` tells them apart: whose each is, or when it was issued."""
    columns: list[Column[Receipt]] = [
        Column(tr("Receipt"), lambda one: one.number, 12),
        which,
        money_column(tr("Amount"), lambda one: one.paise),
        Column(tr("Details"), _details, tone=lambda one: Tone.BAD if one.void else Tone.TEXT),
    ]
    made = Worklist(tr("Receipts"), columns, empty)
    made.offer(tr("Print receipt"), lambda one: hub.report("receipt", action=one.action))
    made.offer(tr("Void receipt…"), lambda one: _open_void(hub, one), lambda one: one.stands)
    made.offer(tr("Cheque bounced…"), lambda one: open_bounce(hub, one), lambda one: one.may_bounce)
    return made


def _details(receipt: Receipt) -> str:
    kind = "" if receipt.kind is ReceiptKind.PAYMENT else words(receipt.kind.label)
    how = words(paid_by(receipt.method, receipt.reference, shared=receipt.shared))
    fate = tr("Bounced") if receipt.bounced else tr("Void")
    return ", ".join(filter(None, (fate if receipt.void else "", kind, how)))


def _open_void(hub: Hub, receipt: Receipt) -> None:
    if hub.allows(receipts.void_receipt):
        intro = tr(
            "{name}, {amount}. The number stays used, and a new receipt reverses it.",
            name=receipt.name,
            amount=rupees(receipt.paise),
        )
        title = tr("Void receipt {number}", number=receipt.number)
        form = Form(hub, title, tr("Make it void"), intro, tr("Reason"))
        form.offer_reasons(ActionKind.VOID_RECEIPT)
        form.start(lambda request: request.do(receipts.void_receipt, receipt.id))


def debt_columns() -> list[Column[Debt]]:
    return [
        Column(tr("Who owes"), lambda debt: debt.debtor_name),
        Column(tr("To whom"), lambda debt: debt.creditor_name),
        money_column(tr("Amount"), lambda debt: debt.paise),
    ]


def debt_list(hub: Hub) -> Worklist[Debt]:
    empty = tr("No table debts. A payment left unpaid at a table's close is carried forward here.")
    made = Worklist(tr("Table debts"), debt_columns(), empty)
    made.offer(tr("Record debt paid…"), lambda debt: _open_debt_paid(hub, debt))
    return made


def _open_debt_paid(hub: Hub, debt: Debt) -> None:
    title = tr("{payer} pays {payee}", payer=debt.debtor_name, payee=debt.creditor_name)
    intro = tr(
        "{amount} is owed. It passes between the players, not through the club's drawer.",
        amount=rupees(debt.paise),
    )
    form = Form(hub, title, tr("Record"), intro)
    amount = add_amount(form, debt.paise)
    form.start(lambda ask: ask.do(member_dues.pay_debt, debt.debtor, debt.creditor, amount.paise))
