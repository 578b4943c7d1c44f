"""The longest time for which the window's event loop stands still while the database is away.

    uv run python -m benchmarks.stalls

With RUMMYCLUB_TEST_POSTGRES set to a throwaway server's URL, it also measures a server that has
fallen silent and one that refuses connections.
"""

import gc
import os
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

from PySide6.QtCore import Qt, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rummyclub.desk.core.desk import Desk
from rummyclub.store.database import Database
from rummyclub.ui.theme import apply_theme
from tests.club import EVERY_ROLE, Club
from tests.databases import SERVER, new_database
from tests.relay import Relay
from tests.ui.driving import close_window, keys, open_window

AWAY_SECONDS, AFTERWARDS_SECONDS, TARGET_MILLISECONDS = 10, 2, 50
DEAL = ("W", "<Return>", "34", "<Return>", "P", "<Return>", "12", "<Return>", "46", "<Return>", "5")


@contextmanager
def scoring(club, location):
    """The Score screen, with a six-player deal typed but for its last Enter."""
    club.open(6)
    with Desk(location, EVERY_ROLE, club.clock) as desk:
        window = open_window(desk, demo=True)
        window.hub.go("score")
        keys(window, *DEAL)
        gc.collect()
        gc.freeze()  # As the app does once its screens are built.
        yield window
        close_window(window)
    club.desk.close()


def longest_stall(window, come_back):
    """Enter is pressed, and then a key every half second, while a timer ticks each 2 ms."""
    app, ticks = QApplication.instance(), []

    def press(key):
        QTest.keyClick(window.focusWidget() or window, key)

    ticker = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    typist = QTimer(interval=500)
    typist.timeout.connect(lambda: press(Qt.Key.Key_Right))
    ticker.start()
    typist.start()
    QTimer.singleShot(100, lambda: press(Qt.Key.Key_Return))
    QTimer.singleShot(1000 * AWAY_SECONDS, come_back)
    QTimer.singleShot(1000 * (AWAY_SECONDS + AFTERWARDS_SECONDS), lambda: app.exit(0))
    app.exec()
    ticker.stop()
    typist.stop()
    return 1000 * max(later - earlier for earlier, later in pairwise(ticks))


def locked(location):
    club, holding, done = Club(location), Event(), Event()

    def hold():
        with Database(location) as other, other.writing() as connection:
            connection.exec_driver_sql("UPDATE head SET seq = seq")
            holding.set()
            done.wait()

    with scoring(club, location) as window:
        (holder := Thread(target=hold)).start()
        holding.wait()
        stall = longest_stall(window, done.set)
        holder.join()
        assert club.points(1)["Asha"] == 34 + 30 + 12 + 46 + 5, "The deal was not saved"
    return stall


def unreachable(url, state):
    club = Club(url)
    with Relay(url) as relay, scoring(club, relay.url) as window:
        relay.state = state
        return longest_stall(window, lambda: setattr(relay, "state", "down"))


def measures(folder):
    yield "A file locked by another program", locked(folder / "club.sqlite")
    if SERVER:
        with new_database() as url:
            yield "A server locked by another desk", locked(url)
        for state, words in (("silent", "has fallen silent"), ("down", "drops every connection")):
            with new_database() as url:
                yield f"A server that {words}", unreachable(url, state)


def main():
    with TemporaryDirectory() as folder:
        os.environ.update(QT_QPA_PLATFORM="offscreen", RUMMYCLUB_HOME=folder)
        app = QApplication([])
        app.setQuitOnLastWindowClosed(False)
        qInstallMessageHandler(lambda *_: None)
        apply_theme()
        print("| For ten seconds | Longest stall | Target |\n|---|---|---|")
        for words, stall in measures(Path(folder)):
            missed = " **missed**" if stall > TARGET_MILLISECONDS else ""
            print(f"| {words} | {stall:.0f} ms | {TARGET_MILLISECONDS} ms{missed} |", flush=True)


if __name__ == "__main__":
    main()
