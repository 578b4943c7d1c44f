import pytest

from rummyclub.ui import waiting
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


@pytest.fixture(autouse=True)
def nothing_is_slow(monkeypatch):
    """On a busy machine, timers would fire in mid-action at random. test_waiting undoes this."""
    monkeypatch.setattr(waiting, "MOMENT_SECONDS", 60)


@pytest.fixture(autouse=True)
def typing_has_paused(monkeypatch):
    """A test answers a box at once, where a person would read it first. test_forms undoes this."""
    monkeypatch.setattr(typing_pause, "PAUSE_MILLISECONDS", 0)
