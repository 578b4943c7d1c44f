"""Asking whether this computer's date is right, when the club's records put it in doubt."""

from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.clock_doubts import Doubt, doubt_of
from rummyclub.desk.days import clock
from rummyclub.desk.days.clock import Question
from rummyclub.errors import RummyClubError
from rummyclub.text.dates import local
from rummyclub.text.messages import Message, joined, msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, label, row
from rummyclub.ui.widgets.fields import Choice
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr, weekday_text


class ClockBar(QWidget):
    """A bar and not a box, so that no key typed ahead can answer it."""

    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self._hub = hub
        self._message = label(role=Look.WARN, wrap=True)
        check = button(msg("Check the date (F9)"), self.ask, Look.PRIMARY)
        self.setLayout(row(self._message, check, grow=self._message))
        self.hide()
        hub.clock_check_wanted.connect(self.ask)

    def show_question(self, question: Question | None) -> None:
        self.setVisible(question is not None)
        if question:
            self._message.setText(
                tr(
                    "{doubt} Nothing can be saved until the clock is set right, or confirmed.",
                    doubt=question.words,
                )
            )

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
    title = tr("Is it really {day}, {time}?", day=weekday_text(now), time=f"{now:%H:%M}")
    intro: Message = msg(
        "{doubt} If that is wrong, choose No, and set the computer's clock.", doubt=question.words
    )
    if hub.ask(doubt_of) is Doubt.JUMPED:
        intro = joined(
            [intro, msg("If it is right, a new club day begins, and the queue is emptied.")]
        )
    form = Form(hub, title, tr("Yes, that is right"), intro)
    form.cancel.setText(tr("No"))
    if question.choices:
        _ask_for_day(form, question)
    else:
        form.start(lambda request: request.do(clock.accept_clock))
    # A wrong yes is dearer than a second look.
    form.cancel.setFocus()


def _ask_for_day(form: Form, question: Question) -> None:
    today, *earlier = question.choices
    days = [(tr("Today, {day}", day=weekday_text(today)), today)]
    days += [(weekday_text(day), day) for day in earlier]
    caption = tr("The last entry was really made on")
    made_on = form.add(caption, Choice(caption, days))
    made_on.choose(question.likely)

    def foresee() -> None:
        try:
            form.warn(None, form.hub.foresee(clock.accept_clock, made_on.value))
        except RummyClubError as error:
            form.warn(error)

    made_on.currentIndexChanged.connect(foresee)
    form.start(lambda request: request.do(clock.accept_clock, made_on.value))
    foresee()
