"""The first start after release 1.0.0 was killed in mid-evening, with two deals half typed."""

import shutil
from hashlib import sha256
from threading import Event

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.places import data_folder
from rummyclub.store.backup_folder import BackupFolder
from rummyclub.ui import launch
from rummyclub.ui.prefs import Prefs
from tests.releases.test_four_days import KEPT, NOW
from tests.ui.driving import close_window, control, keys, open_window, text
from tests.ui.playing import totals, type_deal
from tests.zones import computer_in, needs_zones


@needs_zones
def test_the_upgrade_is_shown_and_the_half_typed_deals_can_be_saved(qtbot, monkeypatch):
    data_folder().mkdir()
    club = shutil.copy(KEPT / "club.sqlite", data_folder())
    shutil.copy(KEPT / "desk.json", data_folder())
    named = f"drafts-{sha256(club.encode()).hexdigest()[:12]}.json"
    shutil.copy(KEPT / "drafts.json", data_folder() / named)

    # The backup lasts until the window has shown that it is alive.
    seen, shown, take = Event(), [], BackupFolder.take
    monkeypatch.setattr(BackupFolder, "take", lambda *given: seen.wait(30) and take(*given))

    def look():
        waiting = QApplication.activeModalWidget()
        waiting.close()
        shown.append(text(waiting) if waiting.isVisible() else "")
        seen.set()

    QTimer.singleShot(0, look)
    prefs = launch._prefs(club_is_named=False)
    assert prefs == Prefs(dark=True, text_size=18, second_backup_folder="E:/Rummy backups")
    with computer_in("Asia/Kolkata"), launch._club_desk(None, prefs) as desk:
        assert "step 1 of 2: making and checking a backup" in shown[0]
        desk.clock = lambda: NOW
        window = open_window(desk.for_caller(COMMAND_LINE), prefs)
        keys(window, "<Alt+2>")
        before = totals(window)
        typed = [control(window, f"Entry of {name}").text() for name in list(before)[:4]]
        assert [one.upper() for one in typed] == ["W", "34", "1", ""]
        control(window, "Entry of Mohan Thakkar").setFocus()
        type_deal(window, 10, 20, 30)
        assert "Harish Patil: no card counts 1" in text(window)
        keys(window, "<Return>")
        gained = [now - before[name] for name, now in totals(window).items()]
        assert gained == [95, -34, -1, -10, -20, -30, 0]
        keys(window, "<Ctrl+2>")
        assert control(window, "Entry of Hema Pandit").text().upper() == "P"
        close_window(window)
