"""Payments on a form, each unticked until someone says that it was made."""

from collections.abc import Container, Mapping, Sequence
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QWidget

from rummyclub.desk.core import lookups
from rummyclub.desk.play import kitty_prompts, table_ledger
from rummyclub.desk.play.handed_over import PaymentsChanged
from rummyclub.errors import BadInput
from rummyclub.money.settlement import Payment
from rummyclub.scoring.game import KITTY, PARTY_NAMES
from rummyclub.seating.room import Sitting
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.draft_file import half_typed
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel, row, show_message
from rummyclub.ui.widgets.fields import Amount, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr

ALL_PAID_KEY = "F9"
_ROWS_IN_SIGHT = 7


def warn_of_half_typed(form: Form, sitting: Sitting) -> None:
    """The money on the form leaves that deal out."""
    if half_typed(form.hub, sitting):
        warning = tr(
            "A deal at this table is half typed on Score, and is not in these figures. "
            "If it was played, save it first."
        )
        form.add("", label(warning, Look.WARN, wrap=True))


def may_lose_half_typed(form: Form, sitting: Sitting) -> bool:
    """For sending a form that ends the table, after which the deal could not be saved."""
    return not half_typed(form.hub, sitting) or form.query_once(
        tr("The half-typed deal will not be counted. Is that right?")
    )


class _PaymentRow(QWidget):
    """Ticked for paid in full. Unticked, it asks whether any part was paid."""

    changed = Signal()

    def __init__(
        self, payment: Payment, names: Mapping[int, str], paid: int, *, corrective: bool
    ) -> None:
        super().__init__()
        self.payment = payment
        text = tr(
            "{payer} pays {payee} {amount}",
            payer=names[payment.payer],
            payee=names[payment.payee],
            amount=rupees(payment.paise),
        )
        if corrective:
            text = tr("{payment} (after a correction)", payment=text)
        self.in_full = tick(text, on=paid == payment.paise)
        part = paid if 0 < paid < payment.paise else None
        self.part = Amount(tr("Part paid when {payment}", payment=text), part)
        self.part.setPlaceholderText(tr("Part paid, if any"))
        hint = QFontMetrics(theme.font()).horizontalAdvance(self.part.placeholderText())
        self.part.setFixedWidth(max(10 * theme.font().pixelSize(), hint + 28))
        self.part.setDisabled(self.in_full.isChecked())
        self.in_full.toggled.connect(self.part.setDisabled)
        self.in_full.toggled.connect(self.changed)
        self.part.textChanged.connect(self.changed)
        self.setLayout(row(self.in_full, STRETCH, self.part))

    @property
    def paid(self) -> int:
        return self.payment.paise if self.in_full.isChecked() else self.part.paise_if_given or 0


class PaymentTicks(QWidget):
    """Adds itself to a form, and shows the new payments if the desk says that they have changed.

    If the table `closes`, what is unpaid becomes debts. Otherwise it stays on the sheet.
    The payments are each with the kitty, unless they are `direct` from one player to another.
    """

    def __init__(
        self, form: Form, sitting: Sitting, *, closes: bool = False, direct: bool = False
    ) -> None:
        super().__init__()
        self._form, self._sitting, self._closes = form, sitting, closes
        self._direct = direct
        self._names: dict[int, str] = {}
        self._rows: list[_PaymentRow] = []
        self._list = column(spacing=4)
        self._area = basics.scrolling(panel(self._list))
        self._outcome = label(wrap=True)
        self._all = button(tr("All paid ({key})", key=ALL_PAID_KEY), self._tick_all)
        # If it could hold the keyboard, two presses of Enter would record every payment.
        self._all.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        basics.shortcut(self._all, ALL_PAID_KEY, self._tick_all)
        ask = label(tr("Tick each payment that is made."), Look.MUTED)
        self.setLayout(column(row(ask, STRETCH, self._all), self._area, self._outcome))
        form.add("", self)
        form.refused.connect(self._answer)

    def offer(
        self, payments: Sequence[Payment], paid: Sequence[int] = (), corrective: Container[int] = ()
    ) -> None:
        """With no payments, nothing is shown.

        `paid` is what is already marked of each, and `corrective` has the positions of those
        that a correction called for.
        """
        basics.clear(self._list)
        keeper = table_ledger.kitty_keeper(self._sitting)
        parties = {party for payment in payments for party in payment[:2]} - set(PARTY_NAMES)
        names = self._form.hub.ask(lookups.names, {*self._sitting.columns, *parties})
        names |= {party: words(name) for party, name in PARTY_NAMES.items()}
        names[KITTY] = tr("{name}'s kitty", name=names[keeper])
        self._names = names
        marked = zip(payments, paid or [0] * len(payments), strict=True)
        self._rows = [
            _PaymentRow(payment, names, paise, corrective=at in corrective)
            for at, (payment, paise) in enumerate(marked)
        ]
        self.setHidden(not payments)
        if not payments:
            return
        for line in self._rows:
            self._list.addWidget(line)
            line.changed.connect(self._show_outcome)
        height = self._rows[0].sizeHint().height() + self._list.spacing()
        self._area.setFixedHeight(min(len(payments), _ROWS_IN_SIGHT) * height)
        widest = max(line.sizeHint().width() for line in self._rows) + 2 * height
        self._form.setMinimumWidth(max(self._form.minimumWidth(), widest))
        self._show_outcome()

    def offer_kitty_payments(self, people: Sequence[int]) -> None:
        """Those of players who get up. Where a result is yet to be given, the desk will ask."""
        ask, unknown = self._form.hub.ask, self._sitting.terms.own_score
        self.offer([] if unknown else ask(table_ledger.kitty_payments, self._sitting, people))

    @property
    def paid(self) -> dict[Payment, int]:
        return {line.payment: line.paid for line in self._rows}

    @property
    def amounts(self) -> list[int]:
        """In the order offered, in which two payments may be alike."""
        return [line.paid for line in self._rows]

    def _tick_all(self) -> None:
        for line in self._rows:
            line.in_full.setChecked(True)

    def _show_outcome(self) -> None:
        with suppress(BadInput):  # Sending the form says what is wrong with the amount.
            unpaid = [
                line.payment._replace(paise=max(line.payment.paise - line.paid, 0))
                for line in self._rows
            ]
            if self._direct:
                keeper = table_ledger.kitty_keeper(self._sitting)
                left = kitty_prompts.unpaid_as_debts(unpaid, keeper, self._names)
            else:
                left = kitty_prompts.unpaid_with_kitty(unpaid, closes=self._closes)
            if self.isVisible():  # It never shrinks, or the buttons would move with each tick.
                self._outcome.setMinimumHeight(self._outcome.height())
            text = left or tr("Nothing here is left owing.")
            show_message(self._outcome, text, Look.WARN if left else Look.GOOD)

    def _answer(self, error: Exception) -> None:
        if isinstance(error, PaymentsChanged):
            self.offer(error.payments)
            self._form.ignore_typing_ahead()
