"""Closing the day: what is still open, the drawer against the book, and the lock."""

from datetime import date
from typing import Any

from rummyclub.desk import club_book, drawer
from rummyclub.desk.club_book import DayState
from rummyclub.desk.desk import Done, Request
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.amounts import over_or_short, rupees
from rummyclub.ui import theme
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import STRETCH, button, card, column, label, row, show_message
from rummyclub.ui.widgets.fields import Amount, tick
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.widgets.money import show_difference
from rummyclub.ui.words import day_text, tr


class DayClosePage(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._title, self._still_open = label(role="heading"), label(wrap=True)
        self._expected, self._verdict = label(role="strong"), label(wrap=True)
        self.counted = Amount(tr("Cash counted"))
        self.counted.setMaximumWidth(14 * theme.font().pixelSize())
        self.counted.textChanged.connect(self._compare)
        self.counted.returnPressed.connect(self._confirm)
        lock = button(tr("Lock the day…"), self._confirm, "primary")
        so_far = button(tr("Print the day so far"), lambda: self._print(self._state.day))
        self._open_day = card(
            self._title,
            self._still_open,
            self._expected,
            row(label(tr("Cash counted")), self.counted, STRETCH),
            self._verdict,
            row(lock, so_far, STRETCH),
        )
        self._closed_title, self._closed_cash = label(role="heading"), label(wrap=True)
        reprint = button(tr("Print the day settlement"), lambda: self._print(self._last_day))
        self._closed_day = card(self._closed_title, self._closed_cash, row(reprint, STRETCH))
        self.setLayout(column(self._open_day, self._closed_day, STRETCH, spacing=12))

    def refresh(self) -> None:
        state = self._state = self.hub.ask(club_book.day_state)
        self._open_day.setVisible(state.begun)
        self._title.setText(tr("Close {}").format(day_text(state.day)))
        loose = _loose_ends(state)
        words = "\n".join(loose) or tr("Nothing is still open. Count the drawer and lock the day.")
        show_message(self._still_open, words, "warn" if loose else "good")
        self._expected.setText(tr("The drawer should hold {}.").format(rupees(state.expected)))
        self._compare()
        last = self.hub.ask(drawer.last_day_close)
        self._closed_day.setVisible(last is not None)
        if last:
            self._last_day = last.day
            self._closed_title.setText(tr("{} is closed").format(day_text(last.day)))
            self._closed_cash.setText(
                tr("The cash counted was {}: {}. Later entries belong to a later day.").format(
                    rupees(last.counted), over_or_short(last.counted - last.expected)
                )
            )

    def arrive(self, **where: Any) -> None:
        self.counted.setFocus()

    def _compare(self) -> None:
        show_difference(self._verdict, self.counted, self._state.expected)

    def _confirm(self) -> None:
        if not self.hub.allows(club_book.close_day):
            return
        try:
            cash, shown = self.counted.paise, self._state
        except BadInput as fault:
            show_message(self._verdict, str(fault))
            self.counted.setFocus()
            return
        intro = tr("The cash counted is {}: {}. A locked day cannot be opened again.").format(
            rupees(cash), over_or_short(cash - shown.expected)
        )
        form = Form(self.hub, tr("Lock {}").format(day_text(shown.day)), tr("Lock the day"), intro)
        printed = form.add("", tick(tr("Print the day settlement"), on=True))

        def submit(request: Request) -> Done:
            now = self.hub.ask(club_book.day_state)
            if (now.day, now.expected) != (shown.day, shown.expected):
                raise Refusal(tr("The book has just changed. Cancel, and check the count again."))
            return request.do(club_book.close_day, cash)

        def then(_: Done) -> None:
            self.counted.clear()
            if printed.isChecked():
                self._print(shown.day)

        form.start(submit, then).warn(self.hub.desk.objection(club_book.close_day, cash))

    def _print(self, day: date) -> None:
        self.hub.report("day-settlement", first=day, last=day)


def _loose_ends(state: DayState) -> list[str]:
    lines = (
        (tr("Still in play: {}. Settle under Tables."), ", ".join(state.open_tables)),
        (tr("Waiting for a seat: {}. Locking the day empties the queue."), state.waiting),
        (tr("In the room: {}. Those not seated will be checked out."), state.in_room),
        (tr("Open cases: {}. They stay open."), state.open_cases),
        (tr("Disputed deals: {}. Each is settled on the day it is decided."), state.disputed),
    )
    return [words.format(found) for words, found in lines if found]
