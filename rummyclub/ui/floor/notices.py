"""What needs doing next. It has a place of its own, so that a new notice moves nothing else."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from rummyclub.desk.floor.offers import remedy_label
from rummyclub.seating.attention import Notice
from rummyclub.ui import theme
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets import basics
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, panel
from rummyclub.ui.words import tr

_HEIGHT_IN_LETTERS = 17


class NoticeBoard(QWidget):
    def __init__(self, attend: Callable[[Notice], object]) -> None:
        super().__init__()
        self._attend = attend
        self.notices: list[Notice] = []
        self._heading = label(role=Look.HEADING)
        self._lines = column(spacing=6)
        area = basics.scrolling(panel(column(self._lines, STRETCH, spacing=0)))
        self.setLayout(column(self._heading, area, spacing=4))

    def show_notices(self, notices: Sequence[Notice]) -> None:
        ordered = list(notices)
        if self.underMouse():  # The button that is about to be pressed stays where it is.
            places = {notice.subject: at for at, notice in enumerate(self.notices)}
            ordered.sort(key=lambda notice: places.get(notice.subject, len(places)))
        if ordered != self.notices:
            self.notices = ordered
            basics.clear(self._lines)
            for at, notice in enumerate(ordered):
                self._lines.addWidget(self._line(notice, first=at == 0))
        self._heading.setText(
            tr("To do: {number}", number=len(ordered)) if ordered else tr("Nothing to do")
        )
        self.setFixedHeight(_HEIGHT_IN_LETTERS * theme.font().pixelSize())

    def _line(self, notice: Notice, *, first: bool) -> QWidget:
        remedy = remedy_label(notice.kind)
        act = button(
            tr("{remedy} (Ctrl+N)", remedy=remedy) if first else remedy,
            lambda: self._attend(notice),
            Look.PRIMARY if first else Look.SMALL,
        )
        text = label(notice.text, Look.HEADING if first else Look.STRONG, wrap=True)
        return panel(column(text, act, spacing=4, margin=7), Look.NEXT if first else Look.NOTICE)
