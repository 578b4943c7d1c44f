"""The field for a day, on the Settle screen. The club's day is 14 March 2026."""

from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QCalendarWidget

from tests.ui.driving import control, keys, settle


@pytest.fixture
def day(window):
    window.hub.go("settle")
    settle()
    field = control(window, "Day of the tables")
    field.setFocus()
    return field


@pytest.mark.parametrize(
    ("presses", "shown"),
    [
        (["2 mar", "<Return>"], "02/03/2026"),
        (["251225", "<Tab>"], "25/12/2025"),
        (["yesterday", "<Return>"], "13/03/2026"),
        (["<Down>", "<Down>"], "12/03/2026"),
    ],
)
def test_typing_replaces_the_day_and_it_is_written_out(window, day, presses, shown):
    changes = []
    day.dateChanged.connect(lambda: changes.append(day.day))
    keys(window, *presses)
    assert day.text() == f"{changes[-1]:%d/%m/%Y}" == shown


def test_what_cannot_be_read_is_said_and_changes_nothing(window, day):
    keys(window, "31.2", "<Return>")
    assert "“31.2” is not a day" in day.toolTip()
    assert (day.text(), day.day) == ("31.2", date(2026, 3, 14))


def test_the_calendar_is_worked_by_keys(qtbot, window, day):
    keys(window, "<Alt+Down>")
    days = QApplication.activePopupWidget().findChild(QCalendarWidget).focusWidget()
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Return):
        qtbot.keyClick(days, key)
    assert day.day == date(2026, 3, 13)
    assert QApplication.activePopupWidget() is None
