import pytest
from PySide6.QtWidgets import QApplication

from rummyclub.errors import BadInput
from rummyclub.ui.members.forms import open_member_form
from rummyclub.ui.widgets.fields import Amount, Whole
from tests.ui.driving import click, fill, keys


def test_a_pasted_page_is_refused_whole_and_not_saved_cut_short(window):
    form = open_member_form(window.hub)
    QApplication.clipboard().setText("x" * 40_000)
    keys(window, "<Ctrl+V>")
    fill(window, "Member number", "Z1")
    click(window, "Save")
    assert form.message.text().startswith("The name has 40,000 characters, and the limit is 200.")


def test_a_long_number_is_refused_by_its_fields_name(qapp):
    votes, cash = Whole("Votes"), Amount("Cash")
    votes.setText("9" * 6000)
    cash.setText("9" * 6000)
    with pytest.raises(BadInput, match="Votes: this has 6,000 digits"):
        _ = votes.value
    with pytest.raises(BadInput, match="Cash: The amount has 6,000 characters"):
        _ = cash.paise
