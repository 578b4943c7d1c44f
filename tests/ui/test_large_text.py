"""The largest text on the smallest display."""

import pytest
from PySide6.QtWidgets import QLabel

from rummyclub.desk.core import people
from rummyclub.ui.screen import TabbedScreen
from rummyclub.ui.theme import TEXT_SIZES, apply_theme
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.window import SCREENS
from tests.club import Club
from tests.ui.driving import close_window, control, dialog, keys, open_window, settle
from tests.ui.wording import bypassing


@pytest.fixture
def club(tmp_path):
    made = Club(tmp_path / "club.sqlite", stakes=(25, 50, 100, 250, 1000))
    yield made
    made.desk.close()


@pytest.fixture
def window(qtbot, club):
    apply_theme(size=max(TEXT_SIZES))
    made = open_window(club.desk)
    yield made
    close_window(made)
    apply_theme()


@pytest.mark.parametrize(
    "presses", [["<F1>"], ["<Ctrl+O>"], ["<Ctrl+G>"], ["0001", "<Return>", "<End>", "<Return>"]]
)
def test_the_large_forms_fit(window, presses):
    keys(window, *presses)
    assert dialog(window).width() <= 1358
    assert dialog(window).height() <= 700


def test_a_form_too_long_for_the_display_scrolls(window):
    form = Form(window.hub, "Long", "Done")
    fields = [form.add(f"Line {n}", text_field(f"Line {n}")) for n in range(40)]
    form.start(lambda _: None)
    keys(window, "first", *["<Tab>"] * 39, "last")
    assert form.height() <= form.screen().availableGeometry().height()
    assert (fields[0].text(), fields[-1].text()) == ("first", "last")
    assert not fields[-1].visibleRegion().isEmpty()


def test_a_long_name_is_cut_at_its_end_on_the_sheet(window, club):
    club.desk.do(people.save_person, people.Person("Asha Venkataraghavan", "0001", id=club["Asha"]))
    club.open(7)
    keys(window, "<Alt+2>")
    settle()
    [name] = [one for one in window.showing.findChildren(QLabel) if one.text().startswith("Asha")]
    assert name.text().startswith("Asha Ven")
    assert name.text().endswith("…")


def test_the_players_names_keep_their_room_on_settle(window, club):
    club.open(7)
    keys(window, "<Alt+4>")
    assert control(window, "Players").columnWidth(0) > 200


@pytest.mark.parametrize("screen", SCREENS)
def test_no_screen_scrolls_sideways_or_bypasses_the_catalogue(marked, window, club, screen):
    club.deal(club.open(7))
    window.hub.go(screen)
    settle()
    assert window.showing.width() <= window.showing.parentWidget().width()
    found = set(bypassing(window, club))
    for page in window.showing.pages if isinstance(window.showing, TabbedScreen) else ():
        window.hub.go(screen, tab=page)
        settle()
        found.update(bypassing(window, club))
    assert not sorted(found.union(bypassing(window, club, marked)))
