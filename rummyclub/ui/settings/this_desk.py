"""What belongs to this computer alone: its look and its clock."""

from PySide6.QtCore import QSignalBlocker

from rummyclub.desk import setup
from rummyclub.ui.hub import Hub
from rummyclub.ui.screen import Screen
from rummyclub.ui.staff.rights import for_committee
from rummyclub.ui.widgets.basics import STRETCH, button, card, column, label, row, show_message
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.window import TEXT_SIZES
from rummyclub.ui.words import moment_text, tr


class DeskPage(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._dark = Choice(tr("Colours"), [(tr("Light"), False), (tr("Dark"), True)])
        self._size = Choice(tr("Text size"), [(str(size), size) for size in TEXT_SIZES])
        fields = (self._dark, self._size)
        for field in fields:
            field.currentIndexChanged.connect(self._restyle)
        labelled = (part for field in fields for part in (label(field.accessibleName()), field))
        look = card(
            label(tr("Look"), "heading"),
            row(*labelled, STRETCH, spacing=12),
            label(tr("Ctrl with + or - changes the text size on any screen."), "muted"),
        )
        self._clock = label(wrap=True)
        self._accept = button(tr("Accept this clock…"), for_committee(hub, self._accept_clock))
        clock = card(label(tr("Clock"), "heading"), self._clock, row(self._accept, STRETCH))
        self.setLayout(column(look, clock, STRETCH, spacing=10))

    def refresh(self) -> None:
        with QSignalBlocker(self._dark), QSignalBlocker(self._size):
            self._dark.choose(self.hub.prefs.dark)
            self._size.choose(self.hub.prefs.text_size)
        now, ahead = moment_text(self.hub.desk.clock()), self.hub.ask(setup.clock_behind)
        self._accept.setVisible(ahead is not None)
        if ahead is None:
            words = tr("This computer says {}, which is in step with the club's records.")
            show_message(self._clock, words.format(now), "")
        else:
            words = tr(
                "This computer says {}, but the last entry was made at {}, so nothing can be "
                "saved. Set the clock right; or if it is right now, accept it."
            )
            show_message(self._clock, words.format(now, moment_text(ahead)), "warn")

    def _restyle(self) -> None:
        self.hub.set_look(dark=self._dark.value, text_size=self._size.value)

    def _accept_clock(self) -> None:
        intro = tr("Is it really {}? Earlier entries keep their times; closed days stay closed.")
        now = moment_text(self.hub.desk.clock())
        form = Form(self.hub, tr("Accept this clock"), tr("Accept"), intro.format(now))
        form.start(lambda request: request.do(setup.accept_clock))
