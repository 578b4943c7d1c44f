"""The demo's things to try."""

import socket
from functools import partial
from urllib.request import urlopen

import pytest
from PySide6.QtGui import QDesktopServices

from rummyclub.cli.phone_host import WebHost
from rummyclub.desk.phones import links
from rummyclub.ui import tour
from rummyclub.ui.prefs import PhonePrefs
from tests.ui.driving import click, close_window, dialog, keys, open_window, pick, text


@pytest.fixture
def window(qtbot, club):
    made = open_window(club.desk, demo=True, host=WebHost())
    yield made
    close_window(made)


def choose(window, thing):
    keys(window, "<F2>")
    pick(window, thing)


def test_a_tables_page_opens_on_this_computer_alone(window, club, qtbot, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    monkeypatch.setattr(tour, "PhonePrefs", partial(PhonePrefs, port=port))
    opened, table = [], club.open(4)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toString()))
    choose(window, "Open a table's phone page")
    qtbot.waitUntil(lambda: "No browser opened" in window.message.text())
    window.phones.checked.emit()
    [(address, token)] = [link.split("#") for link in opened]
    assert address == f"http://127.0.0.1:{port}/"
    assert club.desk.ask(links.admit, token).number == table
    assert urlopen(address).status == 200


def test_the_sample_photograph_is_read_and_judged(window, qtbot):
    choose(window, "Read a hand from a sample photograph")
    qtbot.waitUntil(lambda: dialog(window) is not None, timeout=20_000)
    click(window, "These are the cards")
    assert "Not a valid declaration" in text(window.showing)


def test_the_whole_rail_follows_a_change_of_language(window):
    choose(window, "Change the language")
    pick(window, "हिन्दी")
    assert "भाषा" in text(window)
    assert "not backed up" not in text(window)


@pytest.mark.parametrize(
    ("thing", "seen"),
    [
        ("Score a deal", "Save the deal"),
        ("Make the month's bills", "Tally"),
        ("Hear a complaint", "Record a fine"),
    ],
)
def test_each_other_thing_leads_to_its_screen(window, club, thing, seen):
    club.open(4)
    choose(window, thing)
    assert seen in text(window.showing)
