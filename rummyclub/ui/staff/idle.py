"""Noticing that nobody has touched the desk for a while."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QWindow

from rummyclub.desk.admin.present_rights import IDLE_MINUTES

_LOOK_MILLISECONDS = 1000
_TOUCHES = frozenset(
    (QEvent.Type.KeyPress, QEvent.Type.KeyRelease, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel)
)


class IdleWatch(QObject):
    """`lapsed` fires once after each `start`.

    It listens to the app's windows, through which all input passes. A filter on the whole
    application would run Python for every paint and layout event of every widget.
    """

    lapsed = Signal()

    def __init__(self, parent: QObject, clock: Callable[[], int]) -> None:
        super().__init__(parent)
        self._clock = clock
        self._touched = 0
        self._timer = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        app = QGuiApplication.instance()
        if isinstance(app, QGuiApplication):
            app.focusWindowChanged.connect(self._listen_to)

    def start(self) -> None:
        self._touched = self._clock()
        self._timer.start()
        self._listen_to(QGuiApplication.focusWindow())

    def stop(self) -> None:
        self._timer.stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _TOUCHES:
            # The key that wakes a sleeping computer may come before the timer does.
            self._look()
            self._touched = self._clock()
        return False

    def _listen_to(self, window: QWindow | None) -> None:
        if window and self._timer.isActive():
            window.installEventFilter(self)

    def _look(self) -> None:
        # A clock that is put back must not lengthen the time.
        if self._timer.isActive() and abs(self._clock() - self._touched) >= 60 * IDLE_MINUTES:
            self.stop()
            self.lapsed.emit()
