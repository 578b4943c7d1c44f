"""Shortcuts and codes under an Indian keyboard layout, where the W key gives ै.

Such a key stands for what is printed on it if Ctrl or Alt is down, or if it is typed into a
widget marked `for_codes`. Anywhere else it is left alone, so that names can be typed.
"""

import sys
from string import ascii_lowercase, digits
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShortcut, QWindow
from PySide6.QtWidgets import QApplication, QWidget

from rummyclub.text.spelling import indian_script

_Widget = TypeVar("_Widget", bound=QWidget)
_Type, _Modifier = QEvent.Type, Qt.KeyboardModifier
_COMMAND = _Modifier.ControlModifier | _Modifier.AltModifier

_X11_ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}
# Wayland numbers its keys as X11 does.
_BY_SCAN_CODE = {
    code: cap for first, caps in _X11_ROWS.items() for code, cap in enumerate(caps, first)
}
_BY_VIRTUAL_KEY = {
    **{ord(cap.upper()): cap for cap in ascii_lowercase + digits},
    **dict(enumerate(";=,-./`", 0xBA)),
    **dict(enumerate("[\\]'", 0xDB)),
}
_SHIFTED = str.maketrans("1234567890-=[];'`\\,./", '!@#$%^&*()_+{}:"~|<>?')


def for_codes(widget: _Widget) -> _Widget:
    """It takes figures, entries or cards, and never a name."""
    widget.setProperty("for_codes", True)
    return widget


class Keyboard(QObject):
    """Listens to each window that gets the keyboard, which is far cheaper than to every object."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        cast(QGuiApplication, QGuiApplication.instance()).focusWindowChanged.connect(self._listen)

    def _listen(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == _Type.KeyPress):
            return False
        popup = QApplication.activePopupWidget()
        target = popup or QApplication.focusWidget() or QApplication.activeWindow()
        if not (target and (meant := _as_printed(event, target))):
            return False
        if meant.modifiers() & _COMMAND:
            deliver(meant, target)
        else:
            QApplication.sendEvent(watched, meant)
        return True


def deliver(key: QKeyEvent, target: QWidget) -> None:
    """Qt looks for a shortcut only when a key comes from the keyboard, so that is done here."""
    key = _as_printed(key, target) or key
    if key.type() == _Type.KeyPress:
        claim = QKeyEvent(_Type.ShortcutOverride, key.key(), key.modifiers(), key.text())
        claim.ignore()
        QApplication.sendEvent(target, claim)
        pressed = QKeySequence(key.keyCombination())
        for shortcut in () if claim.isAccepted() else target.window().findChildren(QShortcut):
            owner = cast(QWidget, shortcut.parent())
            if (
                shortcut.key() == pressed
                and owner.isVisible()
                and owner.isEnabled()
                and owner.window() is target.window()
            ):
                shortcut.activated.emit()
                return
    QApplication.sendEvent(target, key)


def _as_printed(event: QKeyEvent, target: QWidget) -> QKeyEvent | None:
    """The same key on an English keyboard, if that is what was meant."""
    held, command = event.modifiers(), event.modifiers() & _COMMAND
    # Windows gives AltGr, which reaches further letters, as Ctrl with Alt.
    if command == _COMMAND or not (command or target.property("for_codes")):
        return None
    if sys.platform == "win32":
        cap = _BY_VIRTUAL_KEY.get(event.nativeVirtualKey())
    else:
        cap = _BY_SCAN_CODE.get(event.nativeScanCode())
    if not (cap and _is_indian(event)):
        return None
    if held & _Modifier.ShiftModifier:
        cap = cap.upper().translate(_SHIFTED)
    if command and not cap.isalpha():
        held &= ~_Modifier.ShiftModifier  # It has gone into making the + of Ctrl++.
    text = "" if command else cap
    return QKeyEvent(event.type(), ord(cap.upper()), held, text, event.isAutoRepeat())


def _is_indian(event: QKeyEvent) -> bool:
    """A key that gives nothing counts too: Tamil has fewer letters than there are keys."""
    if event.key() in (0, Qt.Key.Key_unknown) and not event.text():
        return True
    letter = chr(event.key()) if event.key() <= sys.maxunicode else ""
    return bool(indian_script(event.text() + letter))
