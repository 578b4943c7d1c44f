import pytest

from rummyclub.ui.theme import apply_theme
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
