"""The window while the database keeps it waiting."""

import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.discipline import fines
from rummyclub.store.connection import locks
from rummyclub.store.database import Database
from rummyclub.ui import hub as hub_module
from rummyclub.ui import waiting
from rummyclub.ui.window import SCREENS
from tests.ui.driving import click, dialog, keys

pytestmark = pytest.mark.on_both


@pytest.fixture(autouse=True)
def nothing_is_slow():
    assert waiting.MOMENT_SECONDS < 0.05


@contextmanager
def locked(club, window, *meanwhile, let_go=True):
    """Another desk holds the club until the window has waited, and `meanwhile` has been typed."""
    holding, done = threading.Event(), threading.Event()

    def hold():
        with Database(club.location) as other, other.writing() as connection:
            connection.exec_driver_sql("UPDATE head SET seq = seq")
            holding.set()
            done.wait(20)

    def type_ahead():
        if window.hub.waiter.busy and "Waiting for the database" in window.message.text():
            timer.stop()
            for press in meanwhile:
                target = (dialog(window) or window).focusWidget()
                if isinstance(press, str):
                    QTest.keyClicks(target, press)
                else:
                    QTest.keyClick(target, *press)
            if let_go:
                done.set()

    holder = threading.Thread(target=hold)
    holder.start()
    holding.wait()
    timer = QTimer(interval=20)
    timer.timeout.connect(type_ahead)
    timer.start()
    try:
        yield
        assert not timer.isActive(), "The window's event loop did not run during the wait"
    finally:
        done.set()
        holder.join()


ENTER = (Qt.Key.Key_Return,)


def test_the_next_deal_typed_during_a_save_goes_to_the_next_deal(qtbot, club, window):
    table = club.open(3)
    window.hub.go("score")
    keys(window, "W", "<Return>", "10", "<Return>", "20")
    with locked(club, window, ENTER, "5", ENTER, "W", ENTER, "7", ENTER):
        keys(window, "<Return>")
    qtbot.waitUntil(lambda: "deal 2 saved" in window.message.text())
    assert club.points(table) == {"Asha": 25, "Bharat": 2, "Chitra": -27}


def test_a_form_pressed_twice_saves_once_and_later_keys_reach_the_screen(qtbot, club, window):
    window.hub.go("settle", tab="drawer")
    click(window, "Add a float")
    keys(window, "500")
    floor = Qt.Key.Key_1, Qt.KeyboardModifier.AltModifier
    with locked(club, window, ENTER, ENTER, floor, "Hema"):
        keys(window, "<Return>")
    qtbot.waitUntil(lambda: window.page("floor").search.text() == "Hema")
    assert club.desk.ask(drawer.cash_held) == 500_00


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(hub_module, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(locks, "WAIT_SECONDS", 1.5)


@pytest.mark.usefixtures("impatient")
def test_keys_meant_to_follow_a_save_that_failed_do_not_spoil_it(qtbot, club, window):
    table = club.open(3)
    window.hub.go("score")
    keys(window, "W", "<Return>", "10", "<Return>", "20")
    with locked(club, window, "99", let_go=False):
        keys(window, "<Return>")
    qtbot.waitUntil(lambda: "The 2 keys pressed meanwhile were not used" in window.message.text())
    assert "Another program or desk is holding" in window.message.text()
    keys(window, "<Return>")
    assert club.points(table) == {"Asha": 30, "Bharat": -10, "Chitra": -20}


def test_only_a_screen_that_shows_what_changed_is_refreshed(club, window, monkeypatch):
    refreshed = []
    for name in ("floor", "cases"):
        window.hub.go(name)
        monkeypatch.setattr(window.showing, "refresh", lambda name=name: refreshed.append(name))
        window.hub.do(fines.fine, club["Asha"], "G1")
    assert refreshed == ["cases"]


def test_every_screen_can_be_built_before_anyone_signs_in(window):
    window.hub.sign_in(NOBODY)
    assert all(window.page(name).hub is window.hub for name in SCREENS)


def test_a_slow_read_leaves_the_word_that_something_was_saved(club, window):
    saved = window.hub.do(drawer.add_float, 500_00).summary
    mentioned = threading.Event()
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: "Waiting for" in window.message.text() and mentioned.set())
    timer.start()
    assert window.hub.wait_for(lambda: mentioned.wait(20))
    timer.stop()
    assert window.message.text() == saved
