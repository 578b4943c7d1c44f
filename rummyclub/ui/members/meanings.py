"""A file's first rows, side by side under the meaning that each column has been given."""

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea

from rummyclub.exchange.roster_layout import IGNORE, Column, Field, Layout, NeedsChoice
from rummyclub.ui import theme
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import label, panel, set_role, tip
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.words import tr

_ROWS_SHOWN = 3


class Meanings(QScrollArea):
    """`chosen` gives a column's key and the meaning that the user wants for it."""

    chosen = Signal(str, str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._grid = QGridLayout()
        self._built: list[tuple[str, tuple[str, ...]]] = []
        self._boxes: dict[str, Choice[str]] = {}
        self._headings: dict[str, QLabel] = {}
        self.setFixedHeight(_em(11))

    def display(self, layout: Layout, question: NeedsChoice | None) -> None:
        """The same columns keep their boxes, and so the keyboard keeps its place."""
        if (shape := [(one.key, one.cells) for one in layout.columns]) != self._built:
            self._built = shape
            self._build(layout)
        answers = [one for one in question.answers if one[0] in self._boxes] if question else []
        for one in layout.columns:
            box = self._boxes[one.key]
            with QSignalBlocker(box):
                box.choose(one.field.value if one.field else IGNORE)
            needed = box.fontMetrics().horizontalAdvance(box.currentText()) + _em(3.5)
            box.setFixedWidth(max(box.minimumWidth(), needed))
            set_role(self._headings[one.key], Look.WARN if one.key in dict(answers) else Look.MUTED)
        if answers:  # Qt lays the columns out only later.
            asked = self._boxes[answers[0][0]]
            QTimer.singleShot(0, asked, lambda: self.ensureWidgetVisible(asked, 0, 0))

    def _build(self, layout: Layout) -> None:
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(10)
        self._grid.setVerticalSpacing(3)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._boxes, self._headings = {}, {}
        for at, one in enumerate(layout.columns):
            self._add(at, one)
        self._grid.setRowStretch(_ROWS_SHOWN + 2, 1)
        self._grid.setColumnStretch(len(layout.columns), 1)
        self.setWidget(panel(self._grid))

    def _add(self, at: int, one: Column) -> None:
        options = [(_wording(meaning), str(meaning)) for meaning in (IGNORE, *Field)]
        box = Choice(tr("Meaning of {heading}", heading=one.key), options)
        box.view().setMinimumWidth(box.sizeHint().width())
        box.setMinimumWidth(_em(9))
        box.currentIndexChanged.connect(lambda _: self.chosen.emit(one.key, box.value))
        heading = _clipped(heading_of(one))
        self._boxes[one.key], self._headings[one.key] = box, heading
        for line, part in enumerate((box, heading, *map(_clipped, one.cells[:_ROWS_SHOWN]))):
            self._grid.addWidget(part, line, at)


def heading_of(one: Column) -> str:
    return one.heading or tr("Column {letter}", letter=one.letter)


def _wording(meaning: str) -> str:
    return tr("Not used") if meaning == IGNORE else Field(meaning).label


def _clipped(text: str) -> QLabel:
    made = label()
    made.setFont(theme.font())
    one_line = " ".join(text.split())
    made.setText(made.fontMetrics().elidedText(one_line, Qt.TextElideMode.ElideMiddle, _em(13)))
    made.setToolTip(tip(text))
    return made


def _em(count: float) -> int:
    return round(count * theme.font().pixelSize())
