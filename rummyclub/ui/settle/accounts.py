"""A member's money: payments, refunds and write-offs, receipts, and debts between players."""

from rummyclub.desk.billing import member_dues, receipts, unlikely
from rummyclub.desk.billing.member_dues import Debt
from rummyclub.desk.billing.namesakes import names_in_club
from rummyclub.desk.billing.receipts import Receipt, ReceiptKind
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import UseCase
from rummyclub.desk.members import member_history
from rummyclub.money.accounts import Method
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.settle.amounts import add_amount, confirmed
from rummyclub.ui.theme import Tone
from rummyclub.ui.widgets.fields import Choice, needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.listing import Column
from rummyclub.ui.widgets.money import money_column
from rummyclub.ui.widgets.worklist import Worklist
from rummyclub.ui.words import tr


def balance_text(balance: int) -> str:
    if not balance:
        return tr("Nothing is due to the club.")
    if balance > 0:
        return tr("{amount} in credit.", amount=rupees(balance))
    return tr("{amount} is due to the club.", amount=rupees(-balance))


def _name(hub: Hub, person: int) -> str:
    return hub.ask(names_in_club, [person])[person]


def open_payment(hub: Hub, person: int) -> None:
    _open_receipt(hub, receipts.take_payment, person)


def open_refund(hub: Hub, person: int) -> None:
    _open_receipt(hub, receipts.refund, person)


def _open_receipt(hub: Hub, case: UseCase[[int, int, Method, str]], person: int) -> None:
    if not hub.allows(case):
        return
    who, refund = hub.ask(member_history.summary, person), case is receipts.refund
    name, intro = _name(hub, who.person.id), balance_text(who.balance)
    if refund:
        form = Form(hub, tr("Refund to {name}", name=name), tr("Refund"), intro, tr("Reason"))
        form.offer_reasons(ActionKind.REFUND)
    else:
        form = Form(hub, tr("Payment from {name}", name=name), tr("Take payment"), intro)
    amount = add_amount(form, who.balance if refund else -who.balance)
    method = form.add(
        tr("By"), Choice(tr("By"), [(tr("Cash"), Method.CASH), (tr("UPI"), Method.UPI)])
    )
    reference = form.add(tr("UPI reference"), needed(text_field(tr("UPI reference"))))
    reference.setEnabled(False)
    method.currentIndexChanged.connect(lambda: reference.setEnabled(method.value == Method.UPI))
    printed = form.add("", tick(tr("Print the receipt")))

    def then(done: Done) -> None:
        if printed.isChecked():
            hub.report("receipt", action=hub.ask(receipts.issued_by, done.id))

    def upi() -> str:
        return reference.text() if reference.isEnabled() else ""

    def submit(request: Request) -> Done | None:
        if not (refund or confirmed(form, unlikely.payment(amount.paise, -who.balance), amount)):
            return None
        return request.do(case, who.person.id, amount.paise, method.value, upi())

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
    made.offer(
        tr("Void receipt…"),
        lambda one: _open_void(hub, one),
        lambda one: not one.void and one.kind is not ReceiptKind.VOID,
    )
    return made


def _details(receipt: Receipt) -> str:
    kind = "" if receipt.kind is ReceiptKind.PAYMENT else words(receipt.kind.label)
    how = (
        tr("UPI {reference}", reference=receipt.reference)
        if receipt.method == Method.UPI
        else tr("Cash")
    )
    return ", ".join(filter(None, (tr("Void") if receipt.void else "", kind, how)))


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


def debt_list(hub: Hub) -> Worklist[Debt]:
    columns: list[Column[Debt]] = [
        Column(tr("Who owes"), lambda debt: debt.debtor_name),
        Column(tr("To whom"), lambda debt: debt.creditor_name),
        money_column(tr("Amount"), lambda debt: debt.paise),
    ]
    empty = tr("No table debts. A payment left unpaid at a table's close is carried here.")
    made = Worklist(tr("Table debts"), columns, empty)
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
