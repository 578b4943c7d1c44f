"""Opening a club behind a small window, which appears only if the club must be upgraded."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from queue import SimpleQueue

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar

from rummyclub import progress
from rummyclub.desk.core.desk import Desk
from rummyclub.text.messages import Message, words
from rummyclub.ui import theme
from rummyclub.ui.widgets.basics import column, label
from rummyclub.ui.words import tr, tr_plural

_LOOK_MILLISECONDS = 50
# What an upgrade says as it goes, and None when the opening has ended.
_Steps = SimpleQueue[Message | None]


def open_desk(location: str, *, create: bool) -> Desk:
    steps = _Steps()
    with progress.heard_by(steps.put), ThreadPoolExecutor(1) as worker:
        opening = worker.submit(copy_context().run, lambda: Desk(location, create=create))
        opening.add_done_callback(lambda _: steps.put(None))
        if first := steps.get():
            _Upgrading(first, steps).exec()
        return opening.result()


class _Upgrading(QDialog):
    def __init__(self, first: Message, steps: _Steps) -> None:
        super().__init__()
        self._steps = steps
        self.setWindowTitle("Rummy Club")
        self.setWindowFlag(Qt.WindowType.WindowCloseButtonHint, on=False)
        self.setMinimumWidth(36 * theme.font().pixelSize())
        self._step, self._taken = label(words(first), wrap=True), label()
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName(tr("Progress"))
        safe = tr("If this is interrupted, nothing is lost, and it begins again at the next start.")
        self.setLayout(column(self._step, bar, self._taken, label(safe, wrap=True), margin=20))
        self._clock = QElapsedTimer()
        self._clock.start()
        timer = QTimer(self, interval=_LOOK_MILLISECONDS)
        timer.timeout.connect(self._look)
        timer.start()

    def reject(self) -> None:
        """Esc must not hide work that goes on."""

    def _look(self) -> None:
        seconds = self._clock.elapsed() // 1000
        self._taken.setText(tr_plural("{count} second so far", "{count} seconds so far", seconds))
        if self._steps.empty():
            return
        if step := self._steps.get():
            self._step.setText(words(step))
        else:
            self.accept()
