import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from rummyclub.rules.ruleset import TileRules
from rummyclub.ui.referee import RefereePanel, TurnTimer
from rummyclub.ui.referee.panel import TileQuestion


@pytest.fixture
def panel(qtbot):
    made = RefereePanel()
    qtbot.addWidget(made)
    return made


def test_a_first_lay_is_clicked_in(panel):
    for key in ("R9", "R10", "J"):
        panel.keypad.keys[key].click()
    assert panel.answer.text() == "A valid first lay: 3 tiles from the rack, worth 30."
    assert [face.sign for face in panel.baize.piles[0].faces] == ["R", "R", "★"]


def test_a_turn_lists_its_faults(qtbot, panel):
    panel.question.choose(TileQuestion.TURN)
    qtbot.keyClicks(panel.before, "R4 R5 J")
    qtbot.keyClicks(panel.tiles, "R4 R5 | O10 J O12 | b")
    assert "R4 R5 is not a meld" in panel.answer.text()
    assert "A joker stood for R6" in panel.answer.text()


def test_loose_tiles_are_arranged(panel):
    panel.question.choose(TileQuestion.LOOSE_TILES)
    panel.tiles.setText("R1 B7 R3 K7 R2 O7")
    assert [pile.caption for pile in panel.baize.piles] == ["Run", "Group"]
    panel.tiles.setText("R1 B7")
    assert panel.answer.text() == "These tiles cannot all be arranged."
    panel.tiles.setText("R1 R1 R1")
    assert "3 copies of R1" in panel.answer.text()


def test_the_timer_sounds_and_states_the_penalty_when_time_runs_out(qtbot, monkeypatch):
    now, beeps = [0], []
    monkeypatch.setattr(QApplication, "beep", lambda: beeps.append(now[0]))
    timer = TurnTimer(TileRules(), lambda: now[0])
    qtbot.addWidget(timer)
    timer.turn_button.click()
    now[0] = 119
    qtbot.waitUntil(lambda: timer.dial.text == "0:01")
    assert timer.penalty.isHidden()
    for now[0] in range(120, 126):
        timer.tick()
    assert beeps == [120, 121, 122]
    assert "draws 3" in timer.penalty.text()
    assert not timer.grab().isNull()
    timer.stop_button.click()
    assert (timer.dial.text, timer.penalty.isHidden()) == ("2:00", True)


def test_one_key_starts_a_turn(qtbot):
    timer = TurnTimer(TileRules())
    qtbot.addWidget(timer)
    with qtbot.waitActive(timer):
        timer.show()
    qtbot.keyClick(timer, Qt.Key.Key_F12)
    assert timer.turn_button.text() == "Next turn (F12)"
