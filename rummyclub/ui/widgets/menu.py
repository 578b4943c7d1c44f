"""A pop-up menu that works from the keyboard and says why an item is greyed out."""

from collections.abc import Callable

from PySide6.QtCore import QElapsedTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from rummyclub.ui.widgets.basics import literal, tip


class Menu(QMenu):
    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(literal(title), parent)
        self.setToolTipsVisible(True)
        self._age = QElapsedTimer()
        self._age.start()

    def item(self, text: str, chosen: Callable[[], object], objection: str = "") -> None:
        action = self.addAction(literal(text))
        action.triggered.connect(lambda: chosen())
        action.setEnabled(not objection)
        action.setToolTip(tip(objection))

    def submenu(self, title: str) -> "Menu":
        self.addMenu(inner := Menu(self, title))
        return inner

    def drop_from(self, widget: QWidget) -> None:
        self.aboutToHide.connect(self.deleteLater)
        self.popup(widget.mapToGlobal(widget.rect().bottomLeft()))
        if self.actions():
            self.setActiveAction(self.actions()[0])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click does not close the menu that the first half opened."""
        inside = self.rect().contains(event.position().toPoint())
        if inside or self._age.hasExpired(QApplication.doubleClickInterval()):
            super().mousePressEvent(event)
