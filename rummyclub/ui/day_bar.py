"""The bar which says that today is closed, or that last night is not."""

from datetime import date
from typing import assert_never

from PySide6.QtWidgets import QWidget

from rummyclub.desk.days.day_prompts import DayNotice, DayStatus, day_notice
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub, ScreenName
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row
from rummyclub.ui.words import day_text, tr


class DayBar(QWidget):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._notice: DayNotice | None = None
        self._dismissed: date | None = None
        self._message = label(role=Look.WARN, wrap=True)
        go = button(msg("Go to Day close"), lambda: hub.go(ScreenName.SETTLE, tab="day"))
        self._dismiss = button(msg("Dismiss"), self._dismiss_day)
        self.setLayout(row(self._message, go, self._dismiss, grow=self._message))
        self.hide()

    def refresh(self) -> None:
        signed_in = bool(self._hub.desk.caller.roles)
        self._notice = self._hub.ask(day_notice, self._notice) if signed_in else None
        self._show()

    def _dismiss_day(self) -> None:
        if self._notice:
            self._dismissed = self._notice.day
        self._show()

    def _show(self) -> None:
        notice = self._notice
        text = self._text(notice) if notice else ""
        self._message.setText(text)
        self._dismiss.setVisible(notice is not None and notice.status is DayStatus.EARLIER_UNCLOSED)
        self.setVisible(bool(text))

    def _text(self, notice: DayNotice) -> str:
        match notice.status:
            case DayStatus.USUAL:
                return ""
            case DayStatus.TODAY_CLOSED:
                return tr(
                    "Today is closed. New entries and card fees belong to tomorrow, {day}.",
                    day=day_text(notice.open_day),
                )
            case DayStatus.EARLIER_UNCLOSED:
                if notice.day == self._dismissed:
                    return ""
                return tr(
                    "{day} has not been closed. New entries and card fees belong to today.",
                    day=day_text(notice.day),
                )
            case _:
                assert_never(notice.status)
