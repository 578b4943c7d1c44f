"""Input fields. Each has an accessible name, and none is changed by a passing mouse wheel."""

from collections.abc import Iterable
from datetime import date, timedelta
from importlib.resources import files
from typing import Generic, TypeVar

from PySide6.QtCore import QDate, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QMenu,
    QSizePolicy,
    QStyledItemDelegate,
    QToolTip,
    QWidget,
    QWidgetAction,
)

from rummyclub.errors import BadInput
from rummyclub.money.amounts import parse_amount
from rummyclub.text.amounts import rupees
from rummyclub.text.dates import short_day
from rummyclub.text.messages import msg, words
from rummyclub.text.typed_days import typed_day
from rummyclub.ui import theme
from rummyclub.ui.keyboard import for_codes
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import ENTER, literal, set_role, tip
from rummyclub.ui.widgets.calendar import Calendar
from rummyclub.ui.words import tr

_Value = TypeVar("_Value")
_Widget = TypeVar("_Widget", bound=QWidget)
# Qt silently cuts what is pasted to a field's length. It is for the desk to refuse it, in words.
_UNCUT = 2**31 - 1
_MOST_DIGITS = 9
_MOST_ROWS = 12


def text_field(name: str, text: str = "", hint: str = "", role: Look = Look.PLAIN) -> QLineEdit:
    made = QLineEdit(maxLength=_UNCUT)
    made.setText(text)
    made.setAccessibleName(words(name))
    made.setPlaceholderText(words(hint))
    made.setProperty("role", str(role))
    return made


def code_field(name: str, text: str = "", hint: str = "", role: Look = Look.PLAIN) -> QLineEdit:
    """For what is always in Latin letters and digits, whatever the keyboard's layout."""
    return for_codes(text_field(name, text, hint, role))


def needed(field: _Widget, need: bool = True) -> _Widget:
    """While such a field is blank, Enter in its form goes to it and does not send the form.

    A `Choice` is blank while its value is None.
    """
    field.setProperty("needed", need)
    return field


def is_wanting(field: QWidget | None) -> bool:
    """Whether this is a needed field that is still blank."""
    if not (field and field.property("needed") and field.isVisible() and field.isEnabled()):
        return False
    if isinstance(field, Choice):
        return field.count() > 0 and field.value is None
    return isinstance(field, QLineEdit) and not field.text().strip()


def browsed(view: _Widget) -> _Widget:
    """A list or text that is there to be read. Enter in it does not send its form."""
    view.setProperty("browsed", True)
    return view


def is_browsed(view: QWidget | None) -> bool:
    return bool(view and view.property("browsed"))


def tick(text: str, *, on: bool = False) -> QCheckBox:
    made = QCheckBox(literal(text))
    made.setChecked(on)
    return made


class Choice(QComboBox, Generic[_Value]):
    """One of several values, each with its words."""

    def __init__(self, name: str, options: Iterable[tuple[str, _Value]] = ()) -> None:
        super().__init__()
        self.setAccessibleName(words(name))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaxVisibleItems(_MOST_ROWS)
        # Qt's own delegate for a drop-down ignores the style sheet's padding.
        self.setItemDelegate(QStyledItemDelegate(self))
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
        event.setAccepted(self.hasFocus())
        if self.hasFocus():
            super().wheelEvent(event)


class Whole(QLineEdit):
    """Refuses a wrong number in words, where a spin box would silently read 2.5 as 25."""

    def __init__(self, name: str, number: int = 0) -> None:
        super().__init__(str(number))
        for_codes(self)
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


class Day(QLineEdit):
    """A day, typed in any usual way or picked from a calendar. Up and Down step by a day.

    What is typed is read on Enter or on leaving the field, and `day` is the last that made sense.
    `today` is `day` unless given. With `ahead`, a day typed without its year is one to come.
    """

    dateChanged = Signal()

    def __init__(
        self, name: str, day: date, *, today: date | None = None, ahead: bool = False
    ) -> None:
        super().__init__(short_day(day))
        self._day, self._today, self._ahead = day, today or day, ahead
        self._just_clicked = False
        self.setAccessibleName(words(name))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        icon = QIcon(str(files("rummyclub.resources") / "icons" / "calendar.svg"))
        opener = self.addAction(icon, QLineEdit.ActionPosition.TrailingPosition)
        opener.setText(tr("Calendar (Alt+↓)"))
        opener.triggered.connect(self._open_calendar)

    @property
    def day(self) -> date:
        return self._day

    def set_day(self, day: date) -> None:
        before, self._day = self._day, day
        if self.text() != short_day(day):
            self.setText(short_day(day))
        set_role(self, Look.PLAIN)
        self.setToolTip("")
        if day != before:
            self.dateChanged.emit()

    def set_today(self, today: date) -> None:
        self._today = today

    def read(self) -> None:
        """Take up what has been typed, or raise `BadInput`."""
        day = typed_day(self.text(), self._today, ahead=self._ahead)
        if day is None:
            fault = msg(
                "{field}: “{text}” is not a day. Type the day first, like 25/12/2026 or 25 Dec.",
                field=self.accessibleName(),
                text=self.text().strip(),
            )
            set_role(self, Look.UNREAD)
            self.setToolTip(tip(fault))
            raise BadInput(fault)
        self.set_day(day)

    def sizeHint(self) -> QSize:
        height = super().sizeHint().height()
        return QSize(self.fontMetrics().horizontalAdvance("00/00/0000") + 3 * height // 2, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.selectAll()
        # The click that brings the keyboard here would otherwise drop the selection again.
        self._just_clicked = event.reason() == Qt.FocusReason.MouseFocusReason

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._just_clicked:
            super().mousePressEvent(event)
        self._just_clicked = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason and self.isVisible():
            self._read_or_tell()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._open_calendar()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if self._read_or_tell():
                self.set_day(self._day + timedelta(1 if key == Qt.Key.Key_Up else -1))
                self.selectAll()
        else:
            if key in ENTER:
                self._read_or_tell()
                self.selectAll()
            super().keyPressEvent(event)

    def _read_or_tell(self) -> bool:
        try:
            self.read()
        except BadInput:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), self.toolTip(), self)
            return False
        return True

    def _open_calendar(self) -> None:
        menu, calendar = QMenu(self), Calendar(self._day)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def pick(chosen: QDate) -> None:
            menu.close()
            self.set_day(date(chosen.year(), chosen.month(), chosen.day()))

        calendar.clicked.connect(pick)
        calendar.activated.connect(pick)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        calendar.setFocus()


class Amount(QLineEdit):
    """Rupees, typed in any usual way."""

    def __init__(self, name: str, paise: int | None = None) -> None:
        super().__init__("" if paise is None else rupees(paise))
        for_codes(self)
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
