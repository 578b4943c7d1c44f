"""Input fields. Each has an accessible name, and none is changed by a passing mouse wheel."""

from collections.abc import Iterable
from datetime import date
from typing import Generic, TypeVar

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDateEdit, QLineEdit, QWidget

from rummyclub.errors import BadInput
from rummyclub.money.amounts import parse_amount
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import msg, words
from rummyclub.ui import theme
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import literal

_Value = TypeVar("_Value")
_Line = TypeVar("_Line", bound=QLineEdit)
# Qt silently cuts what is pasted to a field's length. It is for the desk to refuse it, in words.
_UNCUT = 2**31 - 1
_MOST_DIGITS = 9


def text_field(name: str, text: str = "", hint: str = "", role: Look = Look.PLAIN) -> QLineEdit:
    made = QLineEdit(maxLength=_UNCUT)
    made.setText(text)
    made.setAccessibleName(words(name))
    made.setPlaceholderText(words(hint))
    made.setProperty("role", str(role))
    return made


def needed(field: _Line, need: bool = True) -> _Line:
    """While such a field is blank, Enter in its form goes to it and does not send the form."""
    field.setProperty("needed", need)
    return field


def is_wanting(field: QWidget | None) -> bool:
    """Whether this is a needed field that is still blank."""
    if not (isinstance(field, QLineEdit) and field.property("needed")):
        return False
    return field.isVisible() and field.isEnabled() and not field.text().strip()


def tick(text: str, *, on: bool = False) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(on)
    return made


def _steady(field: QWidget, name: str) -> None:
    field.setAccessibleName(words(name))
    field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)


def _takes_wheel(field: QWidget, event: QWheelEvent) -> bool:
    event.setAccepted(field.hasFocus())
    return field.hasFocus()


class Choice(QComboBox, Generic[_Value]):
    """One of several values, each with its words."""

    def __init__(self, name: str, options: Iterable[tuple[str, _Value]] = ()) -> None:
        super().__init__()
        _steady(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: list[tuple[str, _Value]] = []
        self.offer(options)

    def offer(self, options: Iterable[tuple[str, _Value]]) -> None:
        """Replace the options without a signal, keeping the choice if it is still among them."""
        options = list(options)
        if options != self._options:
            kept = [self.value] if self._options else []
            self._options = options
            self.blockSignals(True)
            self.clear()
            self.addItems([words(text) for text, _ in options])
            for value in kept:
                self.choose(value)
            self.blockSignals(False)

    def choose(self, wanted: _Value) -> None:
        for index, (_, value) in enumerate(self._options):
            if value == wanted:
                self.setCurrentIndex(index)

    @property
    def value(self) -> _Value:
        if not self._options:
            raise BadInput(msg("{field}: there is nothing to choose.", field=self.accessibleName()))
        return self._options[self.currentIndex()][1]

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _takes_wheel(self, event):
            super().wheelEvent(event)


class Whole(QLineEdit):
    """Refuses a wrong number in words, where a spin box would silently read 2.5 as 25."""

    def __init__(self, name: str, number: int = 0) -> None:
        super().__init__(str(number))
        self.setAccessibleName(words(name))
        self.setMaxLength(_UNCUT)
        self.setMaximumWidth(7 * theme.font().pixelSize())

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()

    @property
    def value(self) -> int:
        if not self.text().strip().isdecimal():
            raise BadInput(msg("{field}: type a whole number.", field=self.accessibleName()))
        if (digits := len(self.text().strip())) > _MOST_DIGITS:
            raise BadInput(
                msg(
                    "{field}: this has {digits} digits, and the limit is {limit}. Correct it.",
                    field=self.accessibleName(),
                    digits=f"{digits:,}",
                    limit=_MOST_DIGITS,
                )
            )
        return int(self.text())


class Day(QDateEdit):
    def __init__(self, name: str, day: date) -> None:
        super().__init__()
        _steady(self, name)
        self.setCalendarPopup(True)
        self.setDisplayFormat("dd/MM/yyyy")
        self.set_day(day)

    def set_day(self, day: date) -> None:
        self.setDate(QDate(day.year, day.month, day.day))

    @property
    def day(self) -> date:
        chosen = self.date()
        return date(chosen.year(), chosen.month(), chosen.day())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if _takes_wheel(self, event):
            super().wheelEvent(event)


class Amount(QLineEdit):
    """Rupees, typed in any usual way."""

    def __init__(self, name: str, paise: int | None = None) -> None:
        super().__init__("" if paise is None else rupees(paise))
        self.setAccessibleName(words(name))
        self.setMaxLength(_UNCUT)
        self.setPlaceholderText("₹")

    @property
    def paise(self) -> int:
        if not self.text().strip():
            raise BadInput(msg("{field}: enter an amount.", field=self.accessibleName()))
        try:
            return parse_amount(self.text())
        except BadInput as error:
            raise BadInput(
                msg("{field}: {fault}", field=self.accessibleName(), fault=error.message)
            ) from None

    @property
    def paise_if_given(self) -> int | None:
        return self.paise if self.text().strip() else None
