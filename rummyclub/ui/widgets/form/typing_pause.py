"""Keeping keys that were meant for something else out of a box that appeared unasked."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

# Longer than the gap between the keys of someone who types with two fingers.
PAUSE_MILLISECONDS = 900
_Type = QEvent.Type


class TypingPause(QObject):
    """After `wait`, keys aimed at the box are dropped until there is a pause, or a click."""

    dropped = Signal()

    def __init__(self, box: QWidget) -> None:
        super().__init__(box)
        self._box = box
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._end)

    def wait(self) -> None:
        if PAUSE_MILLISECONDS and (application := QCoreApplication.instance()):
            application.installEventFilter(self)
            self._timer.start(PAUSE_MILLISECONDS)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == _Type.MouseButtonRelease:
            self._end()
        elif (
            kind in (_Type.KeyPress, _Type.ShortcutOverride)
            and isinstance(watched, QWidget)
            and watched.window() is self._box
        ):
            # Accepting the override makes a shortcut arrive as an ordinary key, to be dropped too.
            event.accept()
            if kind == _Type.KeyPress:
                self._timer.start()
                self.dropped.emit()
            return True
        return False

    def _end(self) -> None:
        self._timer.stop()
        if application := QCoreApplication.instance():
            application.removeEventFilter(self)
