"""The order in which the keyboard goes through a form."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFormLayout,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QTextEdit,
    QWidget,
)

from rummyclub.ui.widgets.fields import is_wanting


def controls(layout: QLayout) -> list[QWidget]:
    """Everything in a layout that Tab can reach just now, in reading order."""
    return [
        widget
        for widget in _widgets(layout)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.isVisible()
        and widget.isEnabled()
    ]


def chain_tabs(order: list[QWidget]) -> None:
    """Make Tab go through these in turn. None of them may keep the key for itself."""
    for widget in order:
        if isinstance(widget, QPlainTextEdit | QTextEdit):
            widget.setTabChangesFocus(True)
        elif isinstance(widget, QAbstractItemView):
            widget.setTabKeyNavigation(False)
    for first, second in pairwise(order):
        QWidget.setTabOrder(first, second)


def first_to_fill(fields: list[QWidget]) -> QWidget:
    """The first empty box if something must be typed, and otherwise the first field."""
    if not any(map(is_wanting, fields)):
        return fields[0]
    return next(
        field
        for field in fields
        if is_wanting(field) or (isinstance(field, QLineEdit) and field.text() in ("", "0"))
    )


def next_blank(order: list[QWidget], focus: QWidget | None) -> QWidget | None:
    """The needed blank that follows `focus`, going round to any that was passed over."""
    at = order.index(focus) + 1 if focus in order else 0
    return next(filter(is_wanting, order[at:] + order[:at]), None)


def _widgets(layout: QLayout) -> list[QWidget]:
    places = list(range(layout.count()))
    if isinstance(layout, QFormLayout):  # It counts its rows in the order they were made.
        places.sort(key=lambda place: layout.getItemPosition(place)[0])  # type: ignore[index]
    found: list[QWidget] = []
    for item in map(layout.itemAt, places):
        widget = item.widget() if item else None
        if widget:
            found.append(widget)
        holder = widget.widget() if isinstance(widget, QScrollArea) else widget or item
        if holder and (inner := holder.layout()):
            found += _widgets(inner)
    return found
