"""Working the real window as a user does: by its keys, and by the words on its controls."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QMenu,
    QWidget,
)

from rummyclub.ui.prefs import Prefs
from rummyclub.ui.window import MainWindow
from tests.printing.languages import unmarked


def open_window(desk, prefs=None, **options):
    window = MainWindow(desk, prefs or Prefs(), **options)
    window.show()
    window.activateWindow()
    settle()
    return window


def close_window(window):
    for open_dialog in window.findChildren(QDialog):
        open_dialog.done(0)
    window.hub.close()
    window.close()
    window.deleteLater()
    settle()


def settle():
    """Let layouts, focus changes and deletions happen."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def dialog(window):
    """The topmost open dialog, or None."""
    shown = [one for one in window.findChildren(QDialog) if one.isVisible()]
    return shown[-1] if shown else None


def _front(window):
    front = dialog(window) or window
    if QApplication.activeWindow() is not front:
        front.activateWindow()
        settle()
    return front


def keys(window, *presses):
    """Each press is text to type, or a key in angle brackets: `<Return>`, `<Ctrl+E>`.

    They go wherever the focus is. Returns how many keys that took.
    """
    count = 0
    for press in presses:
        for key in [press] if press.startswith("<") and press.endswith(">") else press:
            front = _front(window)
            target = QApplication.activePopupWidget() or front.focusWidget() or front
            if len(key) > 1:
                combination = QKeySequence(key[1:-1])[0]
                QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            elif key.isascii():
                QTest.keyClicks(target, key)
            else:
                typed = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, key)
                QApplication.sendEvent(target, typed)
            count += 1
        settle()
    return count


def control(window, name, kind=QWidget):
    """The visible control whose accessible name or text is, or else begins with, `name`."""
    shown = [w for w in _front(window).findChildren(kind) if w.isVisible()]

    def words(widget):
        text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else ""
        return unmarked(widget.accessibleName() or text)

    found = [w for w in shown if words(w) == name] or [
        w for w in shown if words(w).startswith(name)
    ]
    assert found, f"No {name!r} among {[words(w) for w in shown if words(w)]}"
    return found[0]


def click(window, name):
    target = control(window, name, QAbstractButton)
    assert target.isEnabled(), f"{name!r} is greyed out"
    if target.focusPolicy() & Qt.FocusPolicy.ClickFocus:
        target.setFocus()
    target.click()
    settle()


def fill(window, name, text):
    """Replace what a field holds, or choose the option that begins with `text`."""
    field = control(window, name)
    field.setFocus()
    if isinstance(field, QComboBox):
        options = [unmarked(field.itemText(n)) for n in range(field.count())]
        found = [one for one in options if one.casefold().startswith(text.casefold())]
        assert found, f"No {text!r} among {options}"
        field.setCurrentIndex(options.index(found[0]))
        settle()
    else:
        keys(window, "<Ctrl+A>", "<Delete>", text)


def pick(window, words):
    """Choose from the menu that is open, or one of its submenus."""
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu), "No menu is open"
    actions = [a for one in (menu, *menu.findChildren(QMenu)) for a in one.actions()]
    found = [a for a in actions if unmarked(a.text()).startswith(words)]
    assert found, f"No {words!r} among {[a.text() for a in actions]}"
    assert found[0].isEnabled(), f"{words!r} is greyed out"
    menu.hide()
    found[0].trigger()
    settle()


def choose_file(window, path):
    """Answer the file dialog that is open."""
    chooser = dialog(window)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    settle()


def text(widget):
    """All the words that a widget's visible labels and buttons show."""
    shown = [w for w in widget.findChildren(QWidget) if w.isVisible()]
    return "\n".join(w.text() for w in shown if isinstance(w, QLabel | QAbstractButton))


def cells(view):
    """What a table view shows, row by row."""
    model = view.model()
    columns = range(model.columnCount())
    return [[model.index(r, c).data() or "" for c in columns] for r in range(model.rowCount())]
