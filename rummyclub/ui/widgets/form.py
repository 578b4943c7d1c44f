"""A dialog that asks for one action, and stays open with what was typed if it is refused."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QScrollArea, QStyle, QWidget

from rummyclub.desk.core.clock_doubts import ClockInDoubt, doubt_of
from rummyclub.desk.core.desk import Done, Request, new_key
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.mending import reasons
from rummyclub.errors import Refusal, RummyClubError
from rummyclub.text.messages import words
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import ENTER, STRETCH, button, column, label, row, show_message
from rummyclub.ui.widgets.fields import is_wanting, needed
from rummyclub.ui.widgets.reason import ReasonBox
from rummyclub.ui.words import tr

_Field = TypeVar("_Field", bound=QWidget | QLayout)
_FRAME = QSize(8, 36)  # About what a window manager adds.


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
        self.setWindowTitle(words(title))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fields = QFormLayout(horizontalSpacing=14, verticalSpacing=8)
        self.intro = label(intro, Look.MUTED, wrap=True)
        if not intro:
            self.intro.hide()
        self.message = label(wrap=True)
        self.message.hide()
        self._why = ReasonBox(reason or tr("To go ahead anyway, give the reason"))
        self.reason = needed(self._why.field, bool(reason))
        self._queried = self._confirmed = ""
        self._confirm = button(tr("Yes, that is right (Alt+Y)"), self._confirm_query, Look.DANGER)
        # Out of the reach of Tab and Enter, so that no habit of the fingers can press it.
        self._confirm.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        basics.shortcut(self._confirm, "Alt+Y", self._confirm_query)
        self._confirm.hide()
        self.ok = button(verb, self.submit, Look.PRIMARY)
        self.ok.setDefault(True)
        hub.changed.connect(self._drop_answered_doubt)
        basics.shortcut(self, "F2", self._sign_in_again)
        self.cancel = button(tr("Cancel"), self.reject)
        self._check_date = button(tr("Check the date…"), hub.clock_check_wanted.emit)
        self._check_date.hide()
        self.buttons = row(self._check_date, STRETCH, self.ok, self.cancel)
        heading = label(title, Look.HEADING, wrap=True)
        parts = (heading, self.intro, self.fields, self.message, self._confirm, self._why)
        self._parts = column(*parts, self.buttons, margin=18, spacing=10, grow=self.fields)
        self._scroller: QScrollArea | None = None
        self.setLayout(self._parts)
        self._always_asks_why = bool(reason)
        self._show_reason(self._always_asks_why)
        self.setMinimumWidth(34 * theme.font().pixelSize())

    def add(self, caption: str, field: _Field) -> _Field:
        """A labelled row; with no `caption`, a row of the full width."""
        part: Any = field  # Qt's overloads take a widget or a layout, but not their union.
        if caption:
            self.fields.addRow(label(caption), part)
        else:
            self.fields.addRow(part)
        return field

    def offer_reasons(self, kind: ActionKind) -> None:
        """Offer the usual reasons for this kind of action, beside the field for typing one."""
        self._why.offer(reasons.for_action(kind))

    def query_once(self, question: str) -> bool:
        """Whether the user has confirmed `question`. If not, ask it and keep the form open.

        Call it from `submit`: `if unlikely and not form.query_once(question): return None`.
        Only a click or Alt+Y confirms, and that sends the form again. Put the doubtful figure
        in the question, so that a different figure is queried afresh.
        """
        if question == self._confirmed:
            return True
        self._queried = question
        show_message(self.message, question, Look.WARN)
        self._confirm.show()
        self._fit_display()
        return False

    def _confirm_query(self) -> None:
        self._confirmed = self._queried
        self.submit()

    def start(
        self, submit: Callable[[Request], Done | None], then: Callable[[Done], object] | None = None
    ) -> "Form":
        """Open. `submit` does the action through the request it is given; `then` follows it."""
        self._submit, self._then = submit, then
        order = self._order_tabs()
        self.open()
        if self.focusWidget() in (None, self.reason, self.ok, self.cancel):
            next(w for w in order if w.isVisible() and w.isEnabled()).setFocus()
        self._fit_display(centre=True)
        return self

    def _order_tabs(self) -> list[QWidget]:
        added = [w for w in _widgets(self.fields) if w.focusPolicy() & Qt.FocusPolicy.TabFocus]
        order = [*added, self.reason, self.ok, self.cancel, self._check_date]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        return order

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit_display()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        wanting = [field for field in (*_widgets(self.fields), self.reason) if is_wanting(field)]
        if event.key() in ENTER and wanting and self.focusWidget() not in wanting:
            wanting[0].setFocus()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        if not self.isVisible():
            return
        self._queried = ""
        try:
            done = self._submit(self.hub.request(self._key, self._why.given))
        except RummyClubError as error:
            self.refuse(error)
            return
        if self._queried:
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
        if error is None:
            show_message(self.message, otherwise, Look.GOOD)
        else:
            show_message(
                self.message, self.hub.explain(error), Look.WARN if overridable else Look.BAD
            )
        self._confirm.hide()
        self._check_date.setVisible(isinstance(error, ClockInDoubt))
        if isinstance(error, Refusal) and overridable:
            if not self._always_asks_why:
                self._why.offer(reasons.for_override(error.clause))
            self._show_reason(True)
        elif error is None and not self._always_asks_why:
            self.reason.clear()
            self._show_reason(False)
        self._fit_display()

    def _sign_in_again(self) -> None:
        """A refusal may advise F2, and the window's own keys do not work behind a form."""
        if self.hub.rights_lapsed:
            self.hub.sign_in_wanted.emit()

    def _drop_answered_doubt(self) -> None:
        with suppress(RummyClubError):  # The hub tells of a lost database.
            if self._check_date.isVisible() and not self.hub.ask(doubt_of):
                self.warn(None)
                self.ok.setFocus()

    def _fit_display(self, *, centre: bool = False) -> None:
        """Grow to hold wrapped text, which Qt's own minimum size does not allow for.

        A form never outgrows the display: its fields scroll instead.
        """
        if not self.isVisible():
            return
        display = self.screen().availableGeometry().united(self.hub.window.frameGeometry())
        room = display.size() - _FRAME
        self._parts.activate()
        least = self._parts.totalMinimumSize()
        width = max(self.minimumWidth(), least.width())
        wanted = self._parts.totalHeightForWidth(max(width, self.width()))
        size = QSize(width, max(wanted, least.height()))
        if not self._scroller and (least.width() > room.width() or size.height() > room.height()):
            self._scroll_fields()
            width += self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        self.setMinimumWidth(min(width, room.width()))
        self.resize(size.expandedTo(self.size()).boundedTo(room))
        spare = room - self.size()
        x, y = (
            min(self.x(), display.x() + spare.width()),
            min(self.y(), display.y() + spare.height()),
        )
        if centre:
            middle = self.hub.window.frameGeometry().center() - self.rect().center()
            x = min(max(middle.x(), display.x()), display.x() + spare.width())
            y = min(max(middle.y(), display.y()), display.y() + spare.height())
        if (x, y) != (self.x(), self.y()):
            self.move(x, y)

    def _scroll_fields(self) -> None:
        focus, at = self.focusWidget(), self._parts.indexOf(self.fields)
        self._parts.takeAt(at)
        self.fields.setParent(None)
        self.fields.setContentsMargins(0, 0, 0, 0)
        self._scroller = basics.scrolling(basics.panel(self.fields))
        self._parts.insertWidget(at, self._scroller, 1)
        self._scroller.show()
        self._parts.activate()
        self._order_tabs()
        if focus:
            focus.setFocus()

    def _show_reason(self, shown: bool) -> None:
        self._why.setHidden(not shown)


def _widgets(layout: QLayout) -> list[QWidget]:
    """Every widget in a layout, in reading order."""
    found: list[QWidget] = []
    for item in map(layout.itemAt, range(layout.count())):
        widget = item.widget() if item else None
        if widget:
            found.append(widget)
        holder = widget or item
        if holder and (inner := holder.layout()):
            found += _widgets(inner)
    return found
