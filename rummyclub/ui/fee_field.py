"""How a fee is met. Every form that lets someone in shows this, so no payment is assumed."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rummyclub.desk.floor.door import Arrival
from rummyclub.money.accounts import FeeMethod
from rummyclub.text.amounts import rupees
from rummyclub.ui.widgets.basics import row
from rummyclub.ui.widgets.fields import Choice, code_field, needed
from rummyclub.ui.words import tr


class FeeField(QWidget):
    changed = Signal()

    def __init__(self, name: str, paise: int, arrival: Arrival) -> None:
        super().__init__()
        self._method = Choice[tuple[FeeMethod, bool]](name)
        self.show_amount(paise)
        self._method.choose((arrival.method, arrival.shared))
        self._method.setToolTip(tr("Choose shared UPI when one payment covers several people."))
        hint = tr("UPI reference")
        self._reference = needed(code_field(hint, arrival.reference, hint))
        self._method.currentIndexChanged.connect(self._follow_method)
        self._reference.textChanged.connect(self.changed)
        self.setLayout(row(self._method, self._reference, spacing=4))
        self._follow_method()

    def show_amount(self, paise: int) -> None:
        amount = rupees(paise)
        methods = [
            (tr("{amount} on account", amount=amount), (FeeMethod.ACCOUNT, False)),
            (tr("{amount} paid in cash", amount=amount), (FeeMethod.CASH, False)),
            (tr("{amount} paid by UPI", amount=amount), (FeeMethod.UPI, False)),
            (tr("{amount} by shared UPI", amount=amount), (FeeMethod.UPI, True)),
        ]
        self._method.offer(methods)
        self.setEnabled(paise > 0)

    def _follow_method(self) -> None:
        self._reference.setEnabled(self._method.value[0] is FeeMethod.UPI)
        self.changed.emit()

    def applied_to(self, arrival: Arrival) -> Arrival:
        method, shared = self._method.value
        reference = self._reference.text() if method is FeeMethod.UPI else ""
        return replace(arrival, method=method, reference=reference, shared=shared)
