"""A card for each player: typed from the real cut, or drawn by the app."""

from collections.abc import Callable, Mapping
from random import SystemRandom

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from rummyclub.seating.cut import draw
from rummyclub.ui import theme
from rummyclub.ui.widgets.basics import clear, label
from rummyclub.ui.widgets.fields import code_field, needed
from rummyclub.ui.words import tr


class CutFields(QWidget):
    """`beside` makes one more control for each player, such as a volunteer's tick."""

    def __init__(self, beside: Callable[[int, str], QWidget] | None = None) -> None:
        super().__init__()
        self._beside = beside
        self._fields: dict[int, QLineEdit] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)

    def show_players(self, names: Mapping[int, str]) -> None:
        typed = {person: field.text() for person, field in self._fields.items()}
        clear(self._grid)
        self._fields = {}
        rows = len(names) if len(names) <= 8 else (len(names) + 1) // 2
        for at, (person, name) in enumerate(names.items()):
            field = code_field(
                tr("Card of {name}", name=name), typed.get(person, ""), hint=tr("card")
            )
            field.setFixedWidth(5 * theme.font().pixelSize())
            field.textChanged.connect(self._need_all_or_none)
            self._fields[person] = field
            parts = [
                label(name, wrap=True),
                field,
                *([self._beside(person, name)] if self._beside else []),
            ]
            for across, part in enumerate(parts):
                self._grid.addWidget(part, at % rows, at // rows * 4 + across)
                part.show()
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnMinimumWidth(3, 24 if rows < len(names) else 0)
        self._grid.setRowStretch(10, 1)
        self._need_all_or_none()

    @property
    def _begun(self) -> bool:
        return any(field.text().strip() for field in self._fields.values())

    def _need_all_or_none(self) -> None:
        for field in self._fields.values():
            needed(field, self._begun)

    def cut(self) -> dict[int, str]:
        """With every field blank the app draws, and shows what it drew."""
        if not self._begun:
            for person, card in draw(list(self._fields), SystemRandom()).items():
                self._fields[person].setText(card)
        return {person: field.text() for person, field in self._fields.items()}
