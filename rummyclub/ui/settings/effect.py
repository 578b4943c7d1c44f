"""What a house value would do, beside the field in which it is being changed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rummyclub.errors import BadInput
from rummyclub.scoring.samples import Effect
from rummyclub.ui import theme
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, column, label, show_message
from rummyclub.ui.words import tr


class EffectPanel(QWidget):
    """Its room is kept whatever it shows, so that the buttons below stay still."""

    def __init__(self) -> None:
        super().__init__()
        self._story = label(wrap=True)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(18)
        self._grid.setColumnStretch(1, 1)
        self._grid.setColumnStretch(2, 1)
        self.setLayout(column(self._story, self._grid, STRETCH))
        size = theme.font().pixelSize()
        self.setMinimumSize(42 * size, 13 * size)
        self._story.setMinimumHeight(3 * size)

    def follow(self, foresee: Callable[[], Effect]) -> None:
        """Show what `foresee` gives, or why the value as typed so far would be refused."""
        if self.isVisible():
            self.setMinimumHeight(self.height())
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.hide()
                widget.deleteLater()
        try:
            effect = foresee()
        except BadInput as error:
            show_message(self._story, error.message, Look.WARN)
            return
        show_message(self._story, effect.story, Look.INFO)
        if effect.outcomes:
            self._put(0, 1, tr("In force"), Look.MUTED)
            self._put(0, 2, tr("With this value"), Look.MUTED)
        for line, (who, before, after) in enumerate(effect.outcomes, 1):
            self._put(line, 0, who, Look.MUTED)
            self._put(line, 1, before, Look.PLAIN)
            self._put(line, 2, after, Look.PLAIN if after == before else Look.STRONG)

    def _put(self, line: int, place: int, text: str, look: Look) -> None:
        cell = label(text, look, wrap=True)
        cell.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(cell, line, place)
