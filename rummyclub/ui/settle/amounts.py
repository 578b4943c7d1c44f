"""Asking for an amount, so that neither a slip of the finger nor a double Enter records it."""

from PySide6.QtCore import Qt

from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, words
from rummyclub.ui.payments import ALL_PAID_KEY
from rummyclub.ui.widgets.basics import button, row, shortcut
from rummyclub.ui.widgets.fields import Amount, needed
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


def add_amount(form: Form, whole: int) -> Amount:
    """It starts blank, and one key fills in the `whole`, if there is one."""
    amount = needed(Amount(tr("Amount")))
    if whole <= 0:
        return form.add(tr("Amount"), amount)

    def fill() -> None:
        amount.setText(rupees(whole))
        amount.setFocus()

    all_of_it = button(tr("All {amount} ({key})", amount=rupees(whole), key=ALL_PAID_KEY), fill)
    # It has its key, and Tab goes on from the amount to the next thing to type.
    all_of_it.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    shortcut(all_of_it, ALL_PAID_KEY, fill)
    form.add(tr("Amount"), row(amount, all_of_it, grow=amount))
    return amount


def confirmed(form: Form, question: Message, amount: Amount | None = None) -> bool:
    """Whether there is no question, or it has been answered. Typing then replaces the amount."""
    if not question or form.query_once(words(question)):
        return True
    if amount:
        amount.setFocus()
        amount.selectAll()
    return False
