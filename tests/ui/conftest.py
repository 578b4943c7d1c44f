from dataclasses import replace

import pytest
from PySide6.QtGui import QPainter

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.core.desk import Desk
from rummyclub.ui import waiting
from rummyclub.ui.qt_words import word_qt
from rummyclub.ui.theme import apply_theme
from rummyclub.ui.widgets.form import typing_pause
from tests.ui.driving import close_window, open_window


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    apply_theme()


@pytest.fixture
def window(qtbot, club):
    """The real window on the `club`. After changing it behind the window, call `hub.announce()`."""
    made = open_window(club.desk)
    yield made
    close_window(made)


@pytest.fixture
def launch(qtbot):
    opened = []

    def on(desk, **options):
        opened.append(window := open_window(desk, **options))
        return window

    yield on
    for window in opened:
        close_window(window)


@pytest.fixture
def new_desk(location):
    with Desk(location) as desk:
        yield desk


@pytest.fixture(autouse=True)
def nothing_is_slow(monkeypatch):
    """On a busy machine, timers would fire in mid-action at random. test_waiting undoes this."""
    monkeypatch.setattr(waiting, "MOMENT_SECONDS", 60)


@pytest.fixture(autouse=True)
def typing_has_paused(monkeypatch):
    """A test answers a box at once, where a person would read it first. test_forms undoes this."""
    monkeypatch.setattr(typing_pause, "PAUSE_MILLISECONDS", 0)


@pytest.fixture
def marked(club, invented_languages, monkeypatch):
    """Ask for it before `window`. The club speaks `Marked`, and this gathers what is painted."""
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), language="marked"))
    painted, draw = set(), QPainter.drawText

    def noted(painter, *args):
        painted.update(one for one in args if isinstance(one, str))
        return draw(painter, *args)

    monkeypatch.setattr(QPainter, "drawText", noted)
    yield painted
    word_qt(english=True)
