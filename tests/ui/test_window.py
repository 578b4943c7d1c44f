import gc
import threading
import weakref
from concurrent.futures import wait

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QToolButton,
    QWidget,
)

from rummyclub.desk.core.desk import Desk
from rummyclub.desk.discipline import fines
from rummyclub.money import accounts
from rummyclub.ui.records.screen import RecordsScreen
from rummyclub.ui.theme import apply_theme
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.window import SCREENS
from tests.ui.driving import cells, close_window, control, dialog, keys, open_window, settle, text


@pytest.mark.parametrize("name", SCREENS)
def test_each_screen_fits_a_small_display_and_names_its_controls(window, club, name):
    club.deal(club.open(7))
    window.hub.go(name)
    settle()
    screen = window.showing
    assert screen.size() == screen.parentWidget().size()
    nameless = [
        one
        for one in screen.findChildren(QWidget)
        if one.isVisible()
        and isinstance(one, QAbstractButton | QLineEdit | QComboBox | QAbstractItemView)
        and not isinstance(one, QHeaderView | QToolButton)
        and not (one.accessibleName() or one.parentWidget().accessibleName())
        and not (isinstance(one, QAbstractButton) and one.text())
    ]
    assert nameless == []


def test_f1_lists_the_keys(window):
    keys(window, "<F1>")
    assert "F3\nLobby board" in text(dialog(window))


def test_text_size_is_adjustable_and_remembered(window):
    keys(window, "<Ctrl+=>")
    assert QApplication.font().pixelSize() == type(window.hub.prefs).load().text_size == 16
    apply_theme()


def test_a_double_click_on_a_form_records_once(window, club):
    form = Form(window.hub, "Fine", "Fine")
    form.start(lambda request: request.do(fines.fine, club["Asha"], "G1"))
    form.submit()
    form.show()
    form.submit()
    assert club.balance(accounts.member(club["Asha"])) == -100_00


def test_the_wheel_changes_no_unfocused_field(window):
    keys(window, "<Ctrl+O>")
    game = control(window, "Game")
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase

    def turn():
        turned = QWheelEvent(QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, -120), *plain, False)
        QApplication.sendEvent(game, turned)
        return game.currentIndex()

    assert turn() == 0
    game.setFocus()
    assert turn() == 1


def test_closing_waits_in_words_for_long_work_and_then_closes(qtbot, window):
    finish = threading.Event()
    window.hub.background(lambda: finish.wait(30), lambda _: None)
    window.close()
    assert window.isVisible()
    assert "will then close" in window.message.text()
    finish.set()
    qtbot.waitUntil(window.isHidden, timeout=30_000)


def test_screens_can_be_built_ahead_before_anyone_has_signed_in(qtbot, location, monkeypatch):
    monkeypatch.setattr("rummyclub.ui.window._PAUSE_MILLISECONDS", 0)
    with Desk(location) as desk:
        window = open_window(desk)
        window.build_ahead()
        qtbot.waitUntil(lambda: window.findChild(RecordsScreen) is not None, timeout=30_000)
        assert not any(window.page(name).isVisible() for name in SCREENS)
        close_window(window)


def test_screens_made_ready_unseen_leave_the_keyboard_and_show_what_is_new(
    qtbot, window, club, monkeypatch
):
    monkeypatch.setattr("rummyclub.ui.window._PAUSE_MILLISECONDS", 0)
    monkeypatch.setattr("rummyclub.ui.window.settle_in", lambda: ready.append(True))
    ready, table = [], club.open(3)
    window.hub.announce()
    keys(window, "As")
    window.build_ahead()
    qtbot.waitUntil(lambda: bool(ready), timeout=30_000)
    keys(window, "ha")
    assert window.focusWidget().text() == "Asha"
    assert window.page("score").page is not None

    club.deal(table)
    keys(window, "<Alt+2>")
    assert len(cells(control(window, "Deals so far"))) == 1
    assert window.focusWidget().accessibleName().startswith("Entry of")


def test_a_look_at_other_desks_that_crosses_a_save_does_not_redraw_again(qtbot, window, club):
    hub, heard = window.hub, []
    hub.changed.connect(heard.append)
    hub._poll()
    wait(hub._under_way)  # It has seen the club as it was, and has yet to say so.
    hub.done(club.queue("Asha"))
    qtbot.waitUntil(lambda: hub.idle)
    assert len(heard) == 1


def test_a_jobs_answer_is_freed_without_waiting_for_the_collector(window, qtbot):
    class Page:
        pass

    answers = []
    gc.disable()
    try:
        window.hub.background(Page, lambda page: answers.append(weakref.ref(page)))
        qtbot.waitUntil(lambda: bool(answers) and answers[0]() is None)
    finally:
        gc.enable()
