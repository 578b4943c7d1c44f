"""A dialog that asks for one action, and stays open with what was typed if it is refused."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QLayout, QLineEdit, QScrollArea, QStyle, QWidget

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
from rummyclub.ui.widgets.fields import Day, is_browsed, is_wanting, needed
from rummyclub.ui.widgets.form import order, placing
from rummyclub.ui.widgets.form.reason import ReasonBox
from rummyclub.ui.widgets.form.typing_pause import TypingPause
from rummyclub.ui.words import tr

_Field = TypeVar("_Field", bound=QWidget | QLayout)


class Form(QDialog):
    """`reason` labels a reason field that is always shown. Without it, one appears when staff
    may override a refusal. The action's key is made here, so a double click records once.

    Whatever comes and goes is below the buttons, so that no control moves. docs/keys.md gives
    the keys. For a form that Enter must not send, give `ok` the look `Look.DANGER`.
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
        hub.changed.connect(self._drop_answered_doubt)
        basics.shortcut(self, "F2", self._sign_in_again)
        self.cancel = button(tr("Cancel"), self.reject)
        self._check_date = button(tr("Check the date…"), hub.clock_check_wanted.emit)
        self._check_date.hide()
        self.buttons = row(self._check_date, STRETCH, self.ok, self.cancel)
        heading = label(title, Look.HEADING, wrap=True)
        self._unused_keys = label(
            tr("Keys typed as this appeared were not used. Pause, then answer."), Look.SMALL
        )
        self._unused_keys.setWordWrap(True)
        self._unused_keys.hide()
        self._pause = TypingPause(self)
        self._pause.dropped.connect(self._unused_keys.show)
        asked: list[basics.Part] = [self.intro, self.fields]
        answered: list[basics.Part] = [self.message, self._confirm]
        (asked if reason else answered).append(self._why)
        parts = (heading, *asked, self.buttons, *answered, self._unused_keys, STRETCH)
        self._parts = column(*parts, margin=18, spacing=10)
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

    def query_once(self, question: str | None) -> bool:
        """Whether the user has confirmed `question`. If not, ask it and keep the form open.

        Call it from `submit`: `if unlikely and not form.query_once(question): return None`.
        Only a click or Alt+Y confirms, and that sends the form again. Put the doubtful figure
        in the question, so that a different figure is queried afresh. With None there is no doubt.
        """
        if question is None or question == self._confirmed:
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
        chosen = self.focusWidget()
        # A window manager chooses a place of its own for a window that appears without one.
        self.adjustSize()
        self._place(centre=True)
        self.open()
        order.chain_tabs(order.controls(self._parts))
        if chosen is None:
            self.focus_first()
        self._place(centre=True)
        return self

    def focus_first(self) -> None:
        """Put the keyboard in the first field that needs something, ready to be typed over."""
        if fields := order.controls(self.fields):
            first = order.first_to_fill(fields)
        elif self.reason.isVisible():
            first = self.reason
        else:
            first = self.cancel if self._dangerous else self.ok
        first.setFocus()
        if isinstance(first, QLineEdit):
            first.selectAll()

    def ignore_typing_ahead(self) -> None:
        """For a form that appears unasked: it takes no key until the typing has paused.

        An override, and a form that follows on from sending another, do so by themselves.
        """
        self._pause.wait()

    @property
    def _dangerous(self) -> bool:
        return bool(self.ok.property("role") == Look.DANGER)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Worked out at each Tab, since a form may gain rows while it is open.
        order.chain_tabs(order.controls(self._parts))
        return super().focusNextPrevChild(forward)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit_display()
        return handled

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._enter()

    def _enter(self) -> None:
        focus = self.focusWidget()
        blank = order.next_blank(order.controls(self._parts), focus)
        # In a needed blank itself the form is sent, so that the desk says what is missing.
        if blank and not is_wanting(focus):
            blank.setFocus()
        elif self._dangerous or is_browsed(focus):
            if self.message.isHidden() and self.ok.isEnabled():
                advice = tr(
                    "To go ahead, click “{verb}”, or Tab to it and press Enter.",
                    verb=self.ok.text(),
                )
                show_message(self.message, advice, Look.INFO)
        elif self.ok.isVisible():
            self.ok.click()

    def submit(self) -> None:
        if not self.isVisible():
            return
        self._queried = ""
        open_before = self._open_forms()
        try:
            for field in order.controls(self._parts):
                if isinstance(field, Day):
                    field.read()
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
        for sequel in self._open_forms() - open_before:
            sequel.ignore_typing_ahead()

    def _open_forms(self) -> set["Form"]:
        return {form for form in self.hub.window.findChildren(Form) if form.isVisible()}

    def refuse(self, error: RummyClubError) -> None:
        self.warn(error)
        if isinstance(error, Refusal) and error.overridable:
            self.reason.setFocus()
            self.ignore_typing_ahead()
        self.refused.emit(error)

    def warn(self, error: RummyClubError | None, otherwise: str = "") -> None:
        """Show what `Hub.objection` foresees, or `otherwise` if it foresees nothing."""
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

    def _fit_display(self) -> None:
        if self.isVisible():
            self._place(centre=False)

    def _place(self, *, centre: bool) -> None:
        """Grow to hold wrapped text, which Qt's own minimum size does not allow for.

        A form never outgrows the display: its fields scroll instead.
        """
        bounds = placing.bounds(self.hub.window)
        room = bounds.size()
        self._parts.activate()
        least = self._parts.totalMinimumSize()
        width = max(self.minimumWidth(), least.width())
        wanted = self._parts.totalHeightForWidth(max(width, self.width()))
        size = QSize(width, max(wanted, least.height()))
        if not self._scroller and (least.width() > room.width() or size.height() > room.height()):
            self._scroll_fields()
            width += self.style().pixelMetric(QStyle.PixelMetric.PM_ScrollBarExtent)
        self.setMinimumWidth(min(width, room.width()))
        height = max(size.height(), self.height()) if self._scroller else size.height()
        size = QSize(max(size.width(), self.width()), height).boundedTo(room)
        place = QRect(self.geometry().topLeft(), size)
        if centre:
            place = placing.centred(size, self.hub.window)
        if (place := placing.within(place, bounds)) != self.geometry():
            self.setGeometry(place)

    def _scroll_fields(self) -> None:
        focus, at = self.focusWidget(), self._parts.indexOf(self.fields)
        self._parts.takeAt(at)
        self.fields.setParent(None)
        self.fields.setContentsMargins(0, 0, 0, 0)
        self._scroller = basics.scrolling(basics.panel(self.fields))
        self._parts.insertWidget(at, self._scroller, 1)
        self._parts.setStretch(self._parts.count() - 1, 0)
        self._scroller.show()
        self._parts.activate()
        if focus:
            focus.setFocus()

    def _show_reason(self, shown: bool) -> None:
        self._why.setHidden(not shown)
