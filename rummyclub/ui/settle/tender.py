"""The part of a payment or refund form that says how the money changes hands."""

from contextlib import suppress

from rummyclub.desk.billing.methods import METHODS, REFERENCES
from rummyclub.desk.billing.references import payment_link
from rummyclub.desk.core import lookups
from rummyclub.errors import BadInput
from rummyclub.money.accounts import Method
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label, row
from rummyclub.ui.widgets.fields import Amount, Choice, code_field, needed, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.qr import code_picture
from rummyclub.ui.words import tr

_CODE_SIDE = 230


class Tender:
    """Adds its rows to a form. Only a payment `may_be_shared`."""

    def __init__(self, form: Form, *, may_be_shared: bool) -> None:
        self.method = form.add(tr("By"), Choice(tr("By"), [(t, m) for m, t in METHODS.items()]))
        self._reference = form.add(tr("Reference"), needed(code_field(tr("Reference"))))
        self._shared = tick(tr("Shared: one UPI payment covers several members"))
        if may_be_shared:
            form.add("", self._shared)
        self.method.currentIndexChanged.connect(self._follow_method)
        self._follow_method()

    def _follow_method(self) -> None:
        method = self.method.value
        name = words(REFERENCES[method][0]) if method in REFERENCES else ""
        self._reference.setEnabled(bool(name))
        self._reference.setAccessibleName(name or tr("Reference"))
        self._reference.setPlaceholderText(name)
        self._shared.setEnabled(method == Method.UPI)

    @property
    def reference(self) -> str:
        return self._reference.text() if self._reference.isEnabled() else ""

    @property
    def shared(self) -> bool:
        return self._shared.isEnabled() and self._shared.isChecked()


def _typed(amount: Amount) -> int:
    with suppress(BadInput):  # Sending the form says what is wrong with the amount.
        return max(amount.paise, 0)
    return 0


def add_credit_left(form: Form, due: int, amount: Amount) -> None:
    """Says, as it is typed, what an amount above the dues leaves over."""
    note = form.add("", label())

    def show() -> None:
        credit = _typed(amount) - due
        if _typed(amount) > max(due, 0):
            note.setText(tr("This leaves {amount} in credit.", amount=rupees(credit)))
        else:
            note.setText(tr("Anything above the dues is left in credit."))

    amount.textChanged.connect(show)
    show()


def _say_how_to_get_codes(form: Form, tender: Tender) -> None:
    note = form.add("", label(role=Look.MUTED, wrap=True))
    how = tr("To show a code here, give the club's UPI address in Rules and settings.")
    tender.method.currentIndexChanged.connect(
        lambda: note.setText(how if tender.method.value == Method.UPI else "")
    )


def add_payment_code(form: Form, person: int, due: int, amount: Amount, tender: Tender) -> None:
    """For what is typed in `amount`, and until then for what is `due` to the club."""
    if not form.hub.ask(lookups.settings).upi_address:
        _say_how_to_get_codes(form, tender)
        return
    if not form.hub.ask(payment_link, person, due):
        return
    picture, advice = label(), label(wrap=True)
    picture.setAccessibleName(tr("UPI code"))
    picture.setFixedSize(_CODE_SIDE, _CODE_SIDE)
    form.add("", row(picture, advice, spacing=12, grow=advice))

    def show() -> None:
        # The form opens on cash, before the member has said how they will pay. So the button
        # says so, or a payment made by this code would be booked as cash.
        in_cash = tender.method.value == Method.CASH
        form.ok.setText(tr("Take payment in cash") if in_cash else tr("Take payment"))
        if tender.method.value not in (Method.CASH, Method.UPI):
            picture.clear()  # Its room is kept, so that the buttons do not move.
            advice.clear()
            return
        paise = _typed(amount) or due
        if paise > due:
            picture.clear()
            advice.setText(tr("A code is only for what is owed: {amount}.", amount=rupees(due)))
            return
        picture.setPixmap(code_picture(form.hub.ask(payment_link, person, paise), _CODE_SIDE))
        advice.setText(
            tr(
                "To pay {amount} by UPI, the member scans this.\n\nA scan is not a payment. "
                "When the club's bank shows the money, choose UPI above and type its reference.",
                amount=rupees(paise),
            )
        )

    amount.textChanged.connect(show)
    tender.method.currentIndexChanged.connect(show)
    show()
