"""Asking whether this computer's date is right, when the club's records put it in doubt."""

from PySide6.QtWidgets import QWidget

from rummyclub.desk.floor import clock
from rummyclub.desk.floor.clock import Question
from rummyclub.errors import RummyClubError
from rummyclub.text.dates import local
from rummyclub.ui.hub import Hub
from rummyclub.ui.widgets.basics import button, label, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr, weekday_text


class ClockBar(QWidget):
    """A bar and not a box, so that no key typed ahead can answer it."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._words = label(role="warn", wrap=True)
        check = button(tr("Check the date (F9)"), self.ask, "primary")
        self.setLayout(row(self._words, check, grow=self._words))
        self.hide()
        hub.clock_check_wanted.connect(self.ask)

    def show_question(self, question: Question | None) -> None:
        self.setVisible(question is not None)
        if question:
            words = tr("{} Nothing can be saved until the clock is set right, or confirmed.")
            self._words.setText(words.format(question.words))

    def ask(self) -> None:
        if not self._hub.allows(clock.accept_clock):
            return
        try:
            if question := self._hub.ask(clock.question):
                _open_form(self._hub, question)
            else:
                self._hub.say(tr("The clock is in step with the club's records."))
                self._hub.announce()
        except RummyClubError as error:
            self._hub.complain(error)


def _open_form(hub: Hub, question: Question) -> None:
    now = local(question.now, hub.zone)
    title = tr("Is it really {}, {:%H:%M}?").format(weekday_text(now), now)
    intro = tr("{} If that is wrong, choose No, and set the computer's clock.")
    form = Form(hub, title, tr("Yes, that is right"), intro.format(question.words))
    form.cancel.setText(tr("No"))
    if question.choices:
        _ask_for_day(form, question)
    else:
        form.start(lambda request: request.do(clock.accept_clock))
    # A wrong yes is dearer than a second look.
    form.cancel.setFocus()


def _ask_for_day(form: Form, question: Question) -> None:
    today, *earlier = question.choices
    days = [(tr("Today, {}").format(weekday_text(today)), today)]
    days += [(weekday_text(day), day) for day in earlier]
    words = tr("The last entry was really made on")
    made_on = form.add(words, Choice(words, days))
    made_on.choose(question.likely)

    def foresee() -> None:
        try:
            form.warn(None, form.hub.foresee(clock.accept_clock, made_on.value))
        except RummyClubError as error:
            form.warn(error)

    made_on.currentIndexChanged.connect(foresee)
    form.start(lambda request: request.do(clock.accept_clock, made_on.value))
    foresee()
