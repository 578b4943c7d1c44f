"""The window at one of several desks on a PostgreSQL server."""

import pytest

from rummyclub.desk.core.desk import Desk
from tests.club import EVERY_ROLE
from tests.databases import postgres_only
from tests.relay import Relay
from tests.ui.driving import cells, close_window, control, keys, open_window

pytestmark = postgres_only
SITTING = 1
PATIENCE = 30_000


@pytest.fixture
def relay(club):
    with Relay(club.location) as made:
        yield made


@pytest.fixture
def window(qtbot, club, relay):
    """On the Score screen, behind the relay. The `club` is another desk."""
    club.open(3)
    with Desk(relay.url, EVERY_ROLE, club.clock) as desk:
        made = open_window(desk)
        keys(made, "<Alt+2>")
        yield made
        close_window(made)


def test_a_deal_saved_at_another_desk_appears_unasked(qtbot, window, club):
    before = len(cells(control(window, "Deals so far")))
    club.deal(SITTING)
    qtbot.waitUntil(lambda: len(cells(control(window, "Deals so far"))) > before, timeout=PATIENCE)


def test_a_typed_deal_outlasts_a_lost_connection(qtbot, window, club, relay):
    keys(window, "W", "<Tab>", "10", "<Tab>")
    relay.state = "down"
    qtbot.waitUntil(lambda: "cannot be reached" in window.message.text(), timeout=PATIENCE)
    keys(window, "20", "<Return>")
    assert club.record(SITTING).sheet.lines == ()
    relay.state = "up"
    qtbot.waitUntil(lambda: window.message.text() == "The database is back.", timeout=PATIENCE)
    keys(window, "<Return>")
    assert club.points(SITTING) == {"Asha": 30, "Bharat": -10, "Chitra": -20}


@pytest.mark.parametrize("cut", ["cut before commit", "cut after commit"])
def test_a_deal_cut_off_while_saving_is_recorded_once(qtbot, window, club, relay, cut):
    said = []
    window.hub.said.connect(lambda words, _: said.append(words))
    keys(window, "W", "<Tab>", "10", "<Tab>", "20")
    relay.state, relay.after_cut = cut, "down"
    keys(window, "<Return>")
    assert "may or may not have been saved" in said[0]
    qtbot.waitUntil(lambda: len(said) > 1, timeout=PATIENCE)
    assert "Nothing was changed" not in " ".join(said)
    relay.state = "up"
    qtbot.waitUntil(lambda: window.message.text() == "The database is back.", timeout=PATIENCE)
    keys(window, "<Return>")
    assert window.message.text() == "Table 1: deal 1 saved."
    assert club.points(SITTING) == {"Asha": 30, "Bharat": -10, "Chitra": -20}
