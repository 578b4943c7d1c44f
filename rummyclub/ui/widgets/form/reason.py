"""The field for a reason, with the usual ones to pick."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rummyclub.text.messages import Message, words
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, clear, column, label, shortcut
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.flow import Flow
from rummyclub.ui.words import tr

_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class ReasonBox(QWidget):
    """A click or Alt and its number picks a usual reason; Down and Up go through them."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.field = text_field(caption)
        self._usual: Sequence[Message] = ()
        self._buttons = Flow()
        self.setLayout(column(label(caption), self.field, self._buttons, spacing=6))

    def offer(self, usual: Sequence[Message]) -> None:
        if usual == self._usual:
            return
        self._usual = usual
        self.field.setPlaceholderText(tr("Press ↓ for a usual reason, or type your own"))
        clear(self._buttons)
        for number, reason in enumerate(usual, 1):
            keys = f"Alt+{number}"
            text = tr("{reason} ({keys})", reason=reason, keys=keys)
            made = button(text, partial(self._pick, reason), Look.SMALL)
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            shortcut(made, keys, made.click)
            self._buttons.addWidget(made)
            made.show()

    @property
    def given(self) -> str:
        """A usual reason is kept in English, whatever language it was shown in."""
        typed = self.field.text()
        return next((str(usual) for usual in self._usual if words(usual) == typed), typed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(event.key())
        if not (step and self._usual):
            super().keyPressEvent(event)
        elif self.given in self._usual:
            self._pick(self._usual[(self._usual.index(self.given) + step) % len(self._usual)])
        elif not self.given.strip():  # An arrow never wipes out what was typed.
            self._pick(self._usual[0 if step > 0 else -1])

    def _pick(self, reason: Message) -> None:
        self.field.setText(words(reason))
        self.field.setFocus()
