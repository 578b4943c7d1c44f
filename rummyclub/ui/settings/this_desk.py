"""What belongs to this computer alone: its look and its clock."""

from PySide6.QtCore import QSignalBlocker

from rummyclub.desk.core.topics import Topic
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import TEXT_SIZES, Look
from rummyclub.ui.widgets.basics import STRETCH, card, column, label, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.words import moment_text, tr


class DeskPage(Screen):
    topics = frozenset({Topic.SETTINGS})

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._dark = Choice(tr("Colours"), [(tr("Light"), False), (tr("Dark"), True)])
        self._size = Choice(tr("Text size"), [(str(size), size) for size in TEXT_SIZES])
        fields = (self._dark, self._size)
        for field in fields:
            field.currentIndexChanged.connect(self._restyle)
        labelled = (part for field in fields for part in (label(field.accessibleName()), field))
        look = card(
            label(tr("Look"), Look.HEADING),
            row(*labelled, STRETCH, spacing=12),
            label(tr("Ctrl with + or - changes the text size on any screen."), Look.MUTED),
        )
        self._clock = label(wrap=True)
        clock = card(label(tr("Clock"), Look.HEADING), self._clock)
        self.setLayout(column(look, clock, STRETCH, spacing=10))

    def refresh(self) -> None:
        with QSignalBlocker(self._dark), QSignalBlocker(self._size):
            self._dark.choose(self.hub.prefs.dark)
            self._size.choose(self.hub.prefs.text_size)
        self._clock.setText(
            tr(
                "This computer says {time}, in the club's time zone, {zone}.",
                time=moment_text(self.hub.desk.clock(), self.hub.zone),
                zone=self.hub.zone,
            )
        )

    def _restyle(self) -> None:
        self.hub.set_look(dark=self._dark.value, text_size=self._size.value)
