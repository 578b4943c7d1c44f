"""The screens in the languages that are shipped, on the smallest display."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea, QTabWidget, QWidget

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.discipline import fines
from rummyclub.ui.qt_words import word_qt
from rummyclub.ui.widgets.listing import Listing
from rummyclub.ui.window import SCREENS
from rummyclub.ui.words import moment_text
from tests.ui.driving import cells, close_window, open_window, settle, text


def _width_of_words(widget):
    return widget.fontMetrics().size(0, widget.text()).width()


def cut_short(window):
    """Whatever is showing with less room than its words need."""
    for one in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if isinstance(one, QScrollArea) and one.widget().width() > one.viewport().width():
            yield one.widget()
        elif isinstance(one, QLabel) and one.wordWrap():
            if one.text() and one.height() < one.heightForWidth(one.width()):
                yield one.text()
        elif isinstance(one, QLabel | QPushButton) and one.width() < _width_of_words(one):
            yield one.text()


@pytest.mark.parametrize(
    ("language", "game"), [("hi", "21 पत्ते"), ("mr", "21 पाने"), ("gu", "21 પત્તાં")]
)
def test_the_screens_fit(qtbot, club, request, language, game):
    club.deal(club.open(7))
    club.desk.do(fines.fine, club["Asha"], "G1")
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), language=language))
    window = open_window(club.desk)
    request.addfinalizer(lambda: (close_window(window), word_qt(english=True)))

    def fits():
        assert not list(cut_short(window))

    for screen in sorted(SCREENS.keys() - {"reports"}):  # That one starts another process.
        window.hub.go(screen)
        tabs = window.showing.findChild(QTabWidget)
        for tab in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(tab)
            settle()
            qtbot.waitUntil(fits)  # Some pages are filled by a thread, and then laid out again.
            assert "21 cards" not in text(window)
    assert (window.width(), window.height()) == (1366, 700)

    window.hub.go("settle", tab="tables")
    assert game in text(window)
    window.hub.go("cases")
    [fined] = [one for one in window.showing.findChildren(Listing) if one.isVisible()]
    assert "vibrate" not in cells(fined)[0][2]
    for month in range(1, 13):
        when = moment_text(int(datetime(2026, month, 20, tzinfo=UTC).timestamp()), UTC)
        assert fined.fontMetrics().horizontalAdvance(when) + 18 <= fined.columnWidth(0), when
