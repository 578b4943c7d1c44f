"""Long work done in short steps, with a bar and Cancel, while the rest of the window goes on."""

import threading
from collections.abc import Callable
from contextlib import closing

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from rummyclub.desk.reports.bills_apart import Steps
from rummyclub.text.messages import words
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row
from rummyclub.ui.words import tr


class Chore(QWidget):
    """It shows only while it is `busy`, and sends `changed` as it begins and ends."""

    changed = Signal()
    _stepped = Signal(int)

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub, self._stop, self.busy = hub, threading.Event(), False
        self._doing, self._bar = label(), QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._stepped.connect(self._bar.setValue)
        cancel = button(tr("Cancel"), self._stop.set)
        self.setLayout(row(self._doing, self._bar, cancel, grow=self._bar))
        self.hide()
        hub.window.installEventFilter(self)

    def start(self, doing: str, steps: Steps, count: int, outcome: Callable[[int], str]) -> None:
        """Each of the `count` steps gives how many things it made. `outcome` is told their sum."""
        self._stop.clear()
        self._doing.setText(words(doing))
        self._bar.setRange(0, count)
        self._bar.setValue(0)
        self._set_busy(True)

        def ended(result: tuple[int, int]) -> None:
            made, done = result
            self._set_busy(False)
            if done < count:
                self._hub.say(tr("Stopped part-way. {outcome}", outcome=outcome(made)), Look.WARN)
            else:
                self._hub.say(outcome(made))

        self._hub.background(lambda: self._work(steps), ended, self._failed)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self._stop.set()
        return False

    def _work(self, steps: Steps) -> tuple[int, int]:
        made = done = 0
        with closing(steps):
            for step in steps:
                made, done = made + step, done + 1
                self._stepped.emit(done)
                if self._stop.is_set():
                    break
        return made, done

    def _failed(self, error: BaseException) -> None:
        self._set_busy(False)
        self._hub.complain(error)

    def _set_busy(self, busy: bool) -> None:
        self.busy = busy
        self.setVisible(busy)
        self.changed.emit()
