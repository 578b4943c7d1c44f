"""A dialog that asks for one action, and stays open with what was typed if it is refused."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QWidget

from rummyclub.desk.desk import Done, Request, new_key
from rummyclub.errors import Refusal, RummyClubError
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, show_message
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.words import tr

_Field = TypeVar("_Field", bound=QWidget | QLayout)


class Form(QDialog):
    """`reason` labels a reason field that is always shown. Without it, one appears when staff
    may override a refusal. The action's key is made here, so a double click records once.
    """

    refused = Signal(object)

    def __init__(self, hub: Hub, title: str, verb: str, intro: str = "", reason: str = "") -> None:
        super().__init__(hub.window)
        self.hub = hub
        self._key = new_key()
        self._submit: Callable[[Request], Done | None] = lambda _: None
        self._then: Callable[[Done], object] | None = None
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        self.intro = label(intro, "muted", wrap=True)
        if not intro:
            self.intro.hide()
        self.message = label(wrap=True)
        self.message.hide()
        self._reason_label = label(reason or tr("To go ahead anyway, give the reason"))
        self.reason = text_field(self._reason_label.text())
        self.ok = button(verb, self.submit, "primary")
        self.ok.setDefault(True)
        self.cancel = button(tr("Cancel"), self.reject)
        self.buttons = row(STRETCH, self.ok, self.cancel)
        heading = label(title, "heading", wrap=True)
        parts = (heading, self.intro, self.fields, self.message, self._reason_label, self.reason)
        self.setLayout(column(*parts, self.buttons, margin=18, spacing=10, grow=self.fields))
        self._show_reason(bool(reason))
        self.setMinimumWidth(34 * theme.font().pixelSize())

    def add(self, words: str, field: _Field) -> _Field:
        """A labelled row; with no `words`, a row of the full width."""
        part: Any = field  # Qt's overloads take a widget or a layout, but not their union.
        if words:
            self.fields.addRow(label(words), part)
        else:
            self.fields.addRow(part)
        return field

    def start(
        self, submit: Callable[[Request], Done | None], then: Callable[[Done], object] | None = None
    ) -> "Form":
        """Open. `submit` does the action through the request it is given; `then` follows it."""
        self._submit, self._then = submit, then
        inside = [self.reason, self.ok, self.cancel]
        added = [w for w in _widgets(self.fields) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for first, second in zip(added + inside, (added + inside)[1:], strict=False):
            self.setTabOrder(first, second)
        self.open()
        if self.focusWidget() in (None, *inside):
            next(w for w in added + inside if w.isVisible() and w.isEnabled()).setFocus()
        self.fit()
        return self

    def submit(self) -> None:
        if not self.isVisible():
            return
        try:
            done = self._submit(self.hub.request(self._key, self.reason.text()))
        except RummyClubError as error:
            self.refuse(error)
            return
        self.accept()
        if done:
            self.hub.done(done)
            if self._then:
                self._then(done)

    def refuse(self, error: RummyClubError) -> None:
        self.warn(error)
        if isinstance(error, Refusal) and error.overridable:
            self.reason.setFocus()
        self.refused.emit(error)

    def warn(self, error: RummyClubError | None, otherwise: str = "") -> None:
        """Show what `Desk.objection` foresees, or `otherwise` if it foresees nothing."""
        overridable = isinstance(error, Refusal) and error.overridable
        role = "warn" if overridable else "bad" if error else "good"
        show_message(self.message, str(error or otherwise), role)
        if overridable:
            self._show_reason(True)
        self.fit()

    def fit(self) -> None:
        """Grow to hold wrapped text, which Qt's own minimum size does not allow for."""
        if self.isVisible() and (layout := self.layout()):
            layout.activate()
            self.setMinimumWidth(max(self.minimumWidth(), layout.totalMinimumSize().width()))
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))

    def _show_reason(self, shown: bool) -> None:
        self._reason_label.setHidden(not shown)
        self.reason.setHidden(not shown)


def _widgets(layout: QLayout) -> list[QWidget]:
    """Every widget in a layout, in reading order."""
    found: list[QWidget] = []
    for item in map(layout.itemAt, range(layout.count())):
        widget = item.widget() if item else None
        inner = widget.layout() if widget else item.layout() if item else None
        found += ([widget] if widget else []) + (_widgets(inner) if inner else [])
    return found
