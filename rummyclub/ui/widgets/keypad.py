"""Entering cards or tiles with the mouse, and reading them while they are half typed."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QWidget

from rummyclub.errors import BadInput
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button
from rummyclub.ui.words import tr

_T = TypeVar("_T")
_LAST_WORD = re.compile(r"(\||[^\s,|]+)?[\s,]*$")
_ENDINGS = ("S", "0", "0S", "2")


class Key(NamedTuple):
    shows: str
    types: str
    red: bool = False


def so_far(parse: Callable[[str], _T], text: str) -> _T:
    """What `text` says, passing over a last word that one or two more keys would complete."""
    try:
        return parse(text)
    except BadInput:
        if text[-1].isalnum() and any(_reads(parse, text + ending) for ending in _ENDINGS):
            return parse(_LAST_WORD.sub("", text, count=1))
        raise


def _reads(parse: Callable[[str], object], text: str) -> bool:
    try:
        parse(text)
    except BadInput:
        return False
    return True


class Keypad(QWidget):
    """Four rows of keys that type into whichever of `fields` had the focus last.

    The keys take no focus themselves: at the keyboard it is quicker to type the shorthand.
    """

    def __init__(
        self, rows: Iterable[Iterable[Key]], joker: Key, fields: Sequence[QLineEdit]
    ) -> None:
        super().__init__()
        self.field = fields[0]
        self.keys: dict[str, QPushButton] = {}
        for field in fields:
            field.installEventFilter(self)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for down, keys in enumerate(rows):
            for across, key in enumerate(keys):
                grid.addWidget(self._key(key, partial(self.enter, key.types)), down, across)
                grid.setColumnStretch(across, 1)
        side = grid.columnCount()
        others: tuple[tuple[Key, Callable[[], object]], ...] = (
            (joker, partial(self.enter, joker.types)),
            (Key(tr("| New group"), "|"), partial(self.enter, "|")),
            (Key(tr("Take back"), "back"), self._take_back),
            (Key(tr("Clear"), "clear"), lambda: self.field.clear()),
        )
        for down, (key, pressed) in enumerate(others):
            grid.addWidget(self._key(key, pressed), down, side)
        grid.setColumnStretch(side, 2)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, QLineEdit):
            self.field = watched
        return False

    def enter(self, word: str) -> None:
        self.field.setText(f"{self.field.text().rstrip()} {word} ".lstrip())

    def _take_back(self) -> None:
        self.field.setText(_LAST_WORD.sub("", self.field.text(), count=1))

    def _key(self, key: Key, pressed: Callable[[], object]) -> QPushButton:
        made = button(key.shows, pressed, Look.DANGER if key.red else Look.PLAIN, repeats=True)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setAccessibleName(key.shows)
        made.setStyleSheet("padding: 3px 6px;")
        self.keys[key.types] = made
        return made
