"""Closing a day: what is still open, the count of the drawer, and the ways back."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

from PySide6.QtCore import QSignalBlocker

from rummyclub.desk.billing import unlikely
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.topics import Topic
from rummyclub.desk.days import day_close, day_prompts
from rummyclub.desk.days.day_close import DayClose, DayState
from rummyclub.errors import BadInput
from rummyclub.text.amounts import over_or_short, rupees
from rummyclub.text.messages import joined
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.settle.amounts import confirmed
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, card, column, label, row, show_message
from rummyclub.ui.widgets.fields import Amount, Choice, needed, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.money import show_difference
from rummyclub.ui.words import day_text, tr, weekday_text


class DayClosePage(Screen):
    topics = frozenset({Topic.ROOM, Topic.MONEY, Topic.CASES})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._chosen: date | None = None
        self._title, self._still_open = label(role=Look.HEADING), label(wrap=True)
        self._day: Choice[date] = Choice(tr("Day to close"))
        self._day.currentIndexChanged.connect(self._choose_day)
        self._expected, self._verdict = label(role=Look.STRONG, wrap=True), label(wrap=True)
        self._whole = tick(tr("I counted the whole drawer as it is now"))
        self._whole.toggled.connect(self._compare)
        self.counted = Amount(tr("Cash counted"))
        self.counted.setMaximumWidth(14 * theme.font().pixelSize())
        self.counted.textChanged.connect(self._compare)
        self.counted.returnPressed.connect(self._confirm)
        close = button(tr("Close the day…"), self._confirm, Look.PRIMARY)
        so_far = button(tr("Print the day so far"), lambda: _print(hub, self._state.day))
        self._open_day = card(
            row(self._title, STRETCH, self._day),
            self._still_open,
            self._expected,
            row(label(tr("Cash counted")), self.counted, self._whole, STRETCH),
            self._verdict,
            row(close, so_far, STRETCH),
        )
        self._closed_title, self._closed_cash = label(role=Look.HEADING), label(wrap=True)
        self._print_closed = button(
            tr("Print the day settlement"), lambda: _print(hub, self._last.day)
        )
        ways = (
            self._print_closed,
            button(tr("Count again…"), lambda: _open_recount(hub, self._last)),
            button(
                tr("Reopen the day…"), lambda: _open_reopening(hub, self._last, self._begin_afresh)
            ),
        )
        self._closed_day = card(self._closed_title, self._closed_cash, row(*ways, STRETCH))
        self.setLayout(column(self._open_day, self._closed_day, STRETCH, spacing=12))

    def refresh(self) -> None:
        self._show_open(self.hub.ask(day_close.day_state, self._chosen))
        last = self.hub.ask(day_close.last_day_close)
        self._closed_day.setVisible(last is not None)
        if last:
            self._last = last
            self._closed_title.setText(tr("{day} is closed", day=weekday_text(last.day)))
            self._closed_cash.setText(
                tr(
                    "The cash counted was {amount}: {difference}. Later entries belong to "
                    "a later day.",
                    amount=rupees(last.counted),
                    difference=over_or_short(last.counted - last.expected),
                )
            )

    def arrive(self, **where: Any) -> None:
        self.counted.setFocus()

    def _show_open(self, state: DayState) -> None:
        self._state = state
        self._open_day.setVisible(state.begun)
        self._title.setText(tr("Close {day}", day=weekday_text(state.day)))
        with QSignalBlocker(self._day):
            self._day.offer((weekday_text(day), day) for day in state.unclosed)
            self._day.choose(state.day)
        self._day.setVisible(len(state.unclosed) > 1)
        loose = day_prompts.loose_ends(state)
        text = joined(loose, "\n") or tr(
            "Nothing is still open. Count the drawer and close the day."
        )
        show_message(self._still_open, text, Look.WARN if loose else Look.GOOD)
        self._expected.setText(_expected_text(state))
        self._whole.setVisible(bool(state.since))
        self._compare()

    def _choose_day(self) -> None:
        self._chosen = self._day.value
        self.refresh()

    @property
    def _later_cash(self) -> int:
        """The part of the count that belongs to later days."""
        return self._state.since if self._whole.isChecked() else 0

    def _compare(self) -> None:
        show_difference(self._verdict, self.counted, self._state.expected + self._later_cash)
        with suppress(BadInput):  # The verdict already says what is wrong with the amount.
            if not self._whole.isChecked() and day_prompts.includes_later_cash(
                self._state, self.counted.paise
            ):
                hint = tr(
                    "{difference} That is just what the whole drawer should hold now. If you "
                    "counted all of it, tick “{box}”.",
                    difference=self._verdict.text(),
                    box=self._whole.text(),
                )
                show_message(self._verdict, hint, Look.WARN)

    def _begin_afresh(self) -> None:
        """The button just pressed now acts on another day, so the keyboard must leave it."""
        self._chosen = None
        self.counted.clear()
        self._whole.setChecked(False)
        if self._state.begun:
            self.counted.setFocus()
        else:
            self._print_closed.setFocus()

    def _confirm(self) -> None:
        if not self.hub.allows(day_close.close_day):
            return
        try:
            cash, shown = self.counted.paise - self._later_cash, self._state
        except BadInput as fault:
            show_message(self._verdict, str(fault))
            self.counted.setFocus()
            return
        intro = tr(
            "The cash counted for this day is {amount}: {difference}.",
            amount=rupees(cash),
            difference=over_or_short(cash - shown.expected),
        )
        title = tr("Close {day}", day=weekday_text(shown.day))
        form = Form(self.hub, title, tr("Close the day"), intro)
        printed = form.add("", tick(tr("Print the day settlement"), on=True))

        def submit(request: Request) -> Done | None:
            if not confirmed(form, unlikely.count(cash, shown.expected)):
                return None
            return request.do(day_close.close_day, cash, shown.day, shown.expected)

        def then(_: Done) -> None:
            self._begin_afresh()
            if printed.isChecked():
                _print(self.hub, shown.day)

        objection = self.hub.objection(day_close.close_day, cash, shown.day)
        form.start(submit, then).warn(objection)


def _print(hub: Hub, day: date) -> None:
    hub.report("day-settlement", first=day, last=day)


def _open_recount(hub: Hub, close: DayClose) -> None:
    if not hub.allows(day_close.count_again):
        return
    intro = tr(
        "The drawer should have held {expected} as that day ended, and was counted as {counted}. "
        "The new count takes that one's place. Print the day settlement again afterwards.",
        expected=rupees(close.expected),
        counted=rupees(close.counted),
    )
    title = tr("Count {day} again", day=weekday_text(close.day))
    form = Form(hub, title, tr("Save the count"), intro, tr("Reason"))
    counted = form.add(tr("Cash counted"), needed(Amount(tr("Cash counted"))))
    verdict = form.add("", label(wrap=True))
    show_difference(verdict, counted, close.expected)
    counted.textChanged.connect(lambda: show_difference(verdict, counted, close.expected))
    form.offer_reasons(ActionKind.RECOUNT)

    def submit(request: Request) -> Done | None:
        if not confirmed(form, unlikely.count(counted.paise, close.expected), counted):
            return None
        return request.do(day_close.count_again, close.day, counted.paise)

    form.start(submit)


def _open_reopening(hub: Hub, close: DayClose, then: Callable[[], None]) -> None:
    if hub.allows(day_close.reopen_day):
        intro = tr(
            "Its count is taken back, and whatever was entered that evening after the close "
            "returns to it. Close it again when play has ended."
        )
        title = tr("Reopen {day}", day=weekday_text(close.day))
        form = Form(hub, title, tr("Reopen"), intro, tr("Reason"))
        form.offer_reasons(ActionKind.DAY_REOPENED)
        form.start(lambda request: request.do(day_close.reopen_day, close.day), lambda _: then())


def _expected_text(state: DayState) -> str:
    if not state.since:
        return tr("The drawer should hold {amount}.", amount=rupees(state.expected))
    return tr(
        "The drawer should have held {expected} as {day} ended. "
        "With later cash, it holds {held} now.",
        expected=rupees(state.expected),
        day=day_text(state.day),
        held=rupees(state.expected + state.since),
    )
