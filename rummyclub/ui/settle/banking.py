"""Choosing a named account, and the forms for money that reaches the bank or bounces."""

from collections.abc import Callable

from rummyclub.desk.billing import banking, named_accounts
from rummyclub.desk.billing.methods import METHODS
from rummyclub.desk.billing.receipts import Receipt
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.settings import NamedAccount
from rummyclub.money.accounts import AccountKind
from rummyclub.text.amounts import rupees
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import button, row
from rummyclub.ui.widgets.fields import Amount, Choice, needed, text_field, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def _offered(hub: Hub, kind: AccountKind) -> list[tuple[str, int]]:
    names = named_accounts.names(hub.ask(lookups.settings), kind)
    return [(name, number) for number, name in names.items()]


def add_account_choice(form: Form, kind: AccountKind) -> Choice[int]:
    caption = tr("Bank account") if kind == AccountKind.BANK else tr("Expense account")
    choice = Choice(caption, _offered(form.hub, kind))

    def follow(done: Done) -> None:
        choice.offer(_offered(form.hub, kind))
        if done.id:
            choice.choose(done.id)

    edit = button(tr("Add or rename…"), lambda: open_accounts(form.hub, kind, follow))
    form.add(caption, row(choice, edit, grow=choice))
    return choice


def open_accounts(hub: Hub, kind: AccountKind, then: Callable[[Done], object]) -> None:
    if not hub.allows(named_accounts.save_accounts):
        return
    title = tr("Bank accounts") if kind == AccountKind.BANK else tr("Expense accounts")
    form = Form(
        hub, title, tr("Save"), tr("An account that is no longer offered keeps its entries.")
    )
    new = form.add(tr("New account"), text_field(tr("New account")))
    rows = {
        one: (text_field(one.name, one.name), tick(tr("Offered"), on=not one.retired))
        for one in named_accounts.listed(hub.ask(lookups.settings), kind)
    }
    for name, offered in rows.values():
        form.add("", row(name, offered, grow=name))

    def save(request: Request) -> Done:
        typed = (
            NamedAccount(one.id, name.text(), retired=not offered.isChecked())
            for one, (name, offered) in rows.items()
        )
        # Only what was altered is sent, so that another desk's change is kept.
        changed = [one for one in typed if one not in rows]
        return request.do(named_accounts.save_accounts, kind, changed, new.text())

    form.start(save, then)


def open_reach_bank(hub: Hub) -> None:
    if not hub.allows(banking.reach_bank):
        return
    intro = tr("Enter what the bank's statement shows. Cash is banked with “Bank cash”.")
    title, waiting = tr("Money that reached the bank"), hub.ask(banking.waiting)
    form = Form(hub, title, tr("Record"), intro, reason=tr("Note, if any"))
    needed(form.reason, False)
    options = [
        (tr("{how}: {amount} waiting", how=METHODS[method], amount=rupees(paise)), method)
        for method, paise in waiting.items()
    ]
    method = form.add(tr("Paid by"), Choice(tr("Paid by"), options))
    method.choose(max(waiting, key=lambda one: abs(waiting[one])))
    bank = add_account_choice(form, AccountKind.BANK)
    amount = form.add(tr("Amount"), needed(Amount(tr("Amount"))))
    charges = form.add(tr("Charges kept by the bank"), Amount(tr("Charges kept by the bank")))
    back = form.add("", tick(tr("It came out of the bank: a refund, or a correction")))

    def submit(request: Request) -> Done:
        given = method.value, amount.paise, bank.value, charges.paise_if_given or 0
        return request.do(banking.reach_bank, *given, back=back.isChecked())

    form.start(submit)


def open_bounce(hub: Hub, receipt: Receipt) -> None:
    if not hub.allows(banking.bounce_cheque):
        return
    intro = tr(
        "{name} will owe {amount} again, and receipt {number} will be marked as bounced.",
        name=receipt.name,
        amount=rupees(receipt.paise),
        number=receipt.number,
    )
    title = tr("Cheque {reference} bounced", reference=receipt.reference)
    form = Form(hub, title, tr("Record"), intro, tr("The bank's reason"))
    form.offer_reasons(ActionKind.BOUNCE)
    options: list[tuple[str, int | None]] = [(tr("No"), None)]
    for name, number in _offered(hub, AccountKind.BANK):
        options.append((tr("Yes, in {account}", account=name), number))
    question = tr("Already recorded as banked?")
    bank = form.add(question, Choice(question, options))
    form.start(lambda request: request.do(banking.bounce_cheque, receipt.id, bank.value))
