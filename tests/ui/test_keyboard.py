"""Keys as they arrive under InScript: each has its place on the keyboard, and an Indian letter."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.ui.driving import control, keys, settle

Held = Qt.KeyboardModifier
# What is printed on a key, with its X11 code and what it gives in Devanagari.
INSCRIPT = {
    "1": (10, "१"),
    "2": (11, "२"),
    "3": (12, "३"),
    "4": (13, "४"),
    "9": (18, "९"),
    "w": (25, "ै"),
    "e": (26, "ा"),
    "p": (33, "ज"),
    "g": (42, "ु"),
    "j": (44, "र"),
    "z": (52, "ॆ"),
    "c": (54, "म"),
    "m": (58, "स"),
}
DEVANAGARI, GUJARATI = 0, 0x180


def press(caps, held=Held.NoModifier, script=DEVANAGARI):
    for cap in caps:
        code, letter = INSCRIPT[cap]
        letter = chr(ord(letter) + script)
        virtual = ord(cap.upper()) if sys.platform == "win32" else 0
        event = QKeyEvent(QEvent.Type.KeyPress, ord(letter), held, code, virtual, 0, letter)
        QApplication.sendEvent(QApplication.focusWindow(), event)
    settle()


@pytest.mark.parametrize("script", [DEVANAGARI, GUJARATI])
def test_a_deal_is_entered_and_undone(window, club, script):
    sitting = club.open(4)
    window.hub.announce()
    press("2", Held.AltModifier, script)
    for entry in ("w", "p", "mp", "34"):
        press(entry, script=script)
        keys(window, "<Return>")
    assert club.points(sitting) == {"Asha": 124, "Bharat": -30, "Chitra": -60, "Dinesh": -34}
    press("z", Held.ControlModifier, script)
    assert set(club.points(sitting).values()) == {0}


def test_cards_are_latin_and_a_name_is_not(window):
    press("3", Held.AltModifier)
    control(window, "Cut card").setFocus()
    press("9c")
    assert control(window, "Cut card").text() == "9c"
    press("1", Held.AltModifier)
    press("g", Held.ControlModifier)
    control(window, "Guest's name").setFocus()
    press("jec")
    assert control(window, "Guest's name").text() == "राम"
