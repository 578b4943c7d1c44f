"""A form's usual reasons, and the query that it puts once."""

from gettext import NullTranslations

import pytest

from rummyclub.desk.core.kinds import ActionKind
from rummyclub.errors import Refusal
from rummyclub.text.messages import msg, speaking
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.form import Form
from tests.ui.driving import click, dialog, fill, keys, text


def asking_why(window):
    given = []
    form = Form(window.hub, "Undo", "Undo", reason="Why?")
    form.offer_reasons(ActionKind.UNDO)
    form.start(lambda request: given.append(request.reason))
    return given


@pytest.mark.parametrize(
    ("presses", "reason"),
    [
        (["<Down>"], "Entered by mistake"),
        (["<Down>", "<Down>"], "Wrong person"),
        (["<Alt+3>"], "Wrong table"),
        (["My own", "<Down>"], "My own"),
    ],
)
def test_a_reason_is_picked_with_one_key_or_typed(window, presses, reason):
    given = asking_why(window)
    keys(window, *presses, "<Return>")
    assert given == [reason]


def test_a_picked_reason_is_kept_in_english(window):
    class Shouting(NullTranslations):
        def gettext(self, message):
            return message if "{" in message else message.upper()

    with speaking(Shouting()):
        given = asking_why(window)
        click(window, "WRONG PERSON")
        assert dialog(window).reason.text() == "WRONG PERSON"
        keys(window, "<Return>")
    assert given == ["Wrong person"]


@pytest.mark.parametrize(
    ("clause", "usual"), [("21.3", "Those waiting agreed"), ("G22", "Unwell"), ("", "Checked")]
)
def test_an_override_offers_the_reasons_for_its_clause(window, clause, usual):
    form = Form(window.hub, "Seat", "Seat").start(lambda _: None)
    form.refuse(Refusal(msg("No."), clause, overridable=True))
    click(window, usual)
    assert form.reason.text().startswith(usual)


def test_a_query_is_not_answered_by_habit_and_a_new_figure_is_queried_afresh(window):
    form, sent = Form(window.hub, "Count", "Save"), []
    count = form.add("Count", text_field("Count"))

    def submit(_):
        if form.query_once(f"Is {count.text()} right?"):
            sent.append(count.text())

    form.start(submit)
    keys(window, "100", "<Return>", "<Return>", "y", "<Backspace>", "<Tab>", "<Return>", " ")
    assert "Is 100 right?" in text(form)
    fill(window, "Count", "10")
    keys(window, "<Alt+Y>")
    assert not sent
    assert "Is 10 right?" in text(form)
    keys(window, "<Alt+Y>")
    assert sent == ["10"]
    assert dialog(window) is None
