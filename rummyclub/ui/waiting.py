"""Running the desk's work off the window's thread, without losing or misdirecting a key.

The code that asked gets its answer as from a plain call. If that takes more than a moment, the
event loop goes on meanwhile, so the window still draws. Keys pressed in that time are held, and
played in order to whatever has the keyboard afterwards: exactly where they would have gone had
the work been instant. Clicks are dropped, since what they aimed at may be about to change.
"""

from collections import deque
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from rummyclub.ui.keyboard import deliver

_Answer = TypeVar("_Answer")
_Type = QEvent.Type

# Most work ends within this, and the loop need not be entered at all.
MOMENT_SECONDS = 0.025
_SLOW_MILLISECONDS = 500
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_DROPPED = {_Type.MouseButtonPress, _Type.MouseButtonDblClick, _Type.Wheel, _Type.Drop, _Type.Close}


class Waiter(QObject):
    # The wait has become long enough to be mentioned; and, with False, it has ended.
    slow = Signal(bool)
    # Nothing is being waited for any more.
    freed = Signal()
    _ended = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._depth = 0
        self._held: deque[QKeyEvent] = deque()
        self._playing: QKeyEvent | None = None
        self._after_write = False

    @property
    def busy(self) -> bool:
        return self._depth > 0

    def result(self, job: Future[_Answer], *, write: bool = False) -> _Answer:
        if wait([job], MOMENT_SECONDS).not_done:
            self._after_write |= write
            self._go_on_until(job)
        return job.result()

    def drop_keys(self) -> int:
        """Forget the held keys, which were meant to follow a success. Returns how many."""
        count = sum(key.type() == _Type.KeyPress for key in self._held)
        self._held.clear()
        return count

    def _go_on_until(self, job: Future[Any]) -> None:
        loop, notice = QEventLoop(), QTimer(singleShot=True, interval=_SLOW_MILLISECONDS)
        notice.timeout.connect(lambda: self.slow.emit(True))
        notice.start()
        self._ended.connect(loop.quit, Qt.ConnectionType.QueuedConnection)
        job.add_done_callback(lambda _: self._ended.emit())
        self._depth += 1
        _application().installEventFilter(self)
        while not job.done():
            loop.exec()
        self._depth -= 1
        self._ended.disconnect(loop.quit)
        if not notice.isActive():
            self.slow.emit(False)
        notice.stop()
        if not (self._held or self.busy):
            _application().removeEventFilter(self)
        QTimer.singleShot(0, self, self._play_next)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _DROPPED:
            if self.busy:
                event.ignore()
            return self.busy
        if not isinstance(event, QKeyEvent) or (self._playing is not None and not self.busy):
            return False
        # Accepting the override makes a shortcut arrive as an ordinary key, to be held like one.
        event.accept()
        pressed_again = self._after_write and not self._held and event.key() in _ENTER
        if kind != _Type.ShortcutOverride and not pressed_again:
            self._held.append(event.clone())
        return True

    def _play_next(self) -> None:
        """One key in each turn of the loop, so that a form opened by one is there for the next."""
        if self.busy:
            return
        self._after_write = False
        if not self._held:
            _application().removeEventFilter(self)
            self.freed.emit()
            return
        self._playing = key = self._held.popleft()
        front = QApplication.activeModalWidget() or self._window
        target = QApplication.activePopupWidget() or front.focusWidget() or front
        try:
            deliver(key, target)
        finally:
            self._playing = None
        QTimer.singleShot(0, self, self._play_next)


def _application() -> QObject:
    application = QApplication.instance()
    assert application is not None
    return application
