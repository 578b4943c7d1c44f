import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QTableView

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.callers import ATTENDANT, NOBODY, Caller
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import data_folder
from rummyclub.desk.days import day_close
from rummyclub.desk.records import audit, backups
from rummyclub.errors import MachineFailure
from rummyclub.ui import launch
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.records.desks import open_connect
from rummyclub.ui.records.restore import open_restore
from rummyclub.ui.records.watch import BackupWatch
from tests.club import EVERY_ROLE
from tests.databases import needs_postgres, new_database, spoil, tamper
from tests.relay import Relay
from tests.ui.driving import (
    cells,
    choose_file,
    click,
    close_window,
    control,
    dialog,
    fill,
    keys,
    open_window,
    text,
)

PATIENCE = 60_000


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)


def watch_of(window):
    return window.findChild(BackupWatch) or BackupWatch(window.hub)


def test_the_trail_is_searched_and_paged(window, club, until, monkeypatch):
    monkeypatch.setattr(audit, "PAGE", 10)
    club.desk.because("<b>Diwali</b> change").do(drawer.add_float, 50_000)
    window.hub.go("records")
    trail = control(window, "Audit trail", QTableView)
    until(lambda: len(cells(trail)) == 10)
    click(window, "Older")
    until(lambda: [row[0] for row in cells(trail)] == list("987654321"))
    fill(window, "Search", "diwali")
    until(lambda: len(cells(trail)) == 1)
    assert cells(trail)[0] == [
        *("19", "14 Mar 2026, 19:00", "Test desk", club.desk.name),
        *("A float of ₹500 is in the drawer.", "<b>Diwali</b> change"),
    ]


def test_the_check_lists_an_edit(window, club, until):
    window.hub.go("records", tab="check")
    click(window, "Check the records")
    until(lambda: "The records are in order" in text(window))
    tamper(club.location, "UPDATE person SET name = 'X' WHERE id = 2")
    click(window, "Check the records")
    until(lambda: "Problems found: 1." in text(window))
    assert cells(control(window, "Problems")) == [
        ["Row 2 of person was altered outside the app: name."]
    ]


def test_back_up_to_two_folders_and_restore(window, club, until, tmp_path):
    sitting, drive = club.open(3), tmp_path / "usb"
    club.deal(sitting)
    window.hub.go("records", tab="backups")
    click(window, "Second folder")
    keys(window, str(drive), "<Return>")
    assert "Plug its drive in" in dialog(window).message.text()
    drive.mkdir()
    fill(window, "Folder", "")
    click(window, "Browse")
    choose_file(window, drive)
    click(window, "Save")
    assert Prefs.load().second_backup_folder == str(drive)
    click(window, "Back up now")
    until(lambda: window.message.text() == "Backed up, and checked.")
    assert "The last good backup was made just now" in text(window)
    assert len(list(drive.glob("*/*.sqlite"))) == 1

    club.deal(sitting)
    click(window, "Restore")
    keys(window, "<Return>")
    assert dialog(window).ok.isEnabled()
    click(window, "Restore")
    until(lambda: window.message.text().startswith("Restored from"))
    assert club.points(sitting)["Asha"] == 20
    listed = cells(control(window, "Backups", QTableView))
    assert [row[1] for row in listed] == ["Before restore", "On request"]

    click(window, "Back up now")
    until(lambda: len(list(tmp_path.glob("**/000001 * on request.sqlite.zip"))) == 2)


def test_a_refused_restore_keeps_its_form(window, club, until):
    backups.back_up(club.desk, "test")
    window.hub.sign_in(Caller("Door", frozenset({ATTENDANT})))
    open_restore(window.hub)
    click(window, "Restore")
    until(lambda: "This is for the committee" in dialog(window).message.text())


def test_a_new_computer_restores_before_anyone_is_signed_in(qtbot, club, until, tmp_path):
    backup = backups.back_up(club.desk, "test")
    with Desk(tmp_path / "new.sqlite", NOBODY, club.clock) as desk:
        window = open_window(desk)
        open_restore(window.hub)
        click(window, "Browse")
        choose_file(window, backup)
        dialog(window).ok.click()
        until(lambda: window.windowTitle().startswith("Test Club"))
        close_window(window)


def test_the_watch_backs_up_after_change_and_at_day_close(window, club, until):
    def occasions():
        return [backup.occasion for backup in backups.backups(club.location)]

    watch = watch_of(window)
    until(lambda: watch.text() == "No backup yet")
    assert occasions() == []
    club.clock.advance(minutes=5)
    until(lambda: watch.text() == "Backed up just now")
    club.clock.advance(minutes=12)
    until(lambda: watch.text() == "Backed up 12 min ago")
    window.hub.do(day_close.close_day, 0)
    until(lambda: occasions() == ["day close", "automatic"])


def test_the_watch_tells_of_failures(window, club, until, tmp_path):
    watch = watch_of(window)
    until(watch.text)
    window.hub.prefs.second_backup_folder = str(tmp_path / "unplugged")
    club.clock.advance(minutes=5)
    until(lambda: "not to the second folder" in window.message.text())
    tamper(club.location, "UPDATE person SET name = 'X' WHERE id = 2")
    window.hub.do(day_close.close_day, 0)
    until(lambda: watch.text().startswith("BACKUP FAILED"))
    assert window.message.text().startswith("The backup failed.")


def test_the_demo_is_neither_backed_up_nor_moved(qtbot, club):
    window = open_window(club.desk, demo=True)
    assert watch_of(window).text() == "The demo is not backed up"
    open_connect(window.hub)
    click(window, "Connect")
    assert "stays where it is" in dialog(window).message.text()
    close_window(window)


@needs_postgres
def test_a_deal_half_typed_after_a_move_outlasts_a_restart(qtbot, club, until):
    club.open(3)
    window = open_window(club.desk)
    with new_database() as url:
        keys(window, "<Alt+2>")
        open_connect(window.hub)
        fill(window, "Address", url)
        click(window, "Move this club there")
        click(window, "Connect")
        until(lambda: dialog(window) is None)
        keys(window, "<Alt+2>", "34")
        moved = window.hub.desk
        close_window(window)
        with moved:
            window = open_window(moved)
            keys(window, "<Alt+2>")
            assert control(window, "Entry of Asha").text() == "34"
            close_window(window)


@needs_postgres
def test_a_club_is_moved_shared_cut_off_and_brought_back(window, club, until):
    hub, sitting = window.hub, club.open(3)
    with new_database() as url, Relay(url) as relay:
        hub.go("records", tab="desks")
        click(window, "Use a PostgreSQL server")
        keys(window, "server/club", "<Return>")
        assert "Write the address as" in dialog(window).message.text()
        fill(window, "Address", relay.url)
        click(window, "Move this club there")
        click(window, "Connect")
        until(lambda: "on a server that desks can share" in text(window))
        assert Prefs.load().database == relay.url

        relay.state = "down"
        until(lambda: "cannot be reached" in window.message.text())
        relay.state = "up"
        until(lambda: window.message.text() == "The database is back.")

        hub.go("records", tab="trail")
        trail = control(window, "Audit trail", QTableView)
        with Desk(url, EVERY_ROLE, club.clock) as other:
            other.because("At the other desk").do(drawer.add_float, 100)
        until(lambda: cells(trail) and cells(trail)[0][-1] == "At the other desk")

        hub.go("records", tab="desks")
        click(window, "Use this computer's file")
        click(window, "Use the file")
        until(lambda: "in a file on this computer" in text(window))
        assert Prefs.load().database == ""
        assert hub.ask(day_close.day_state).expected == 100
        assert hub.desk.read(lambda view: view.room.sitting(sitting).people) == (1, 2, 3)
        hub.close()
        hub.desk.close()


@pytest.mark.parametrize("harm", [spoil, lambda path: path.unlink()], ids=["damaged", "missing"])
def test_a_club_that_will_not_open_is_restored_at_launch(qapp, club, monkeypatch, harm):
    club.deal(club.open(3))
    backups.back_up(club.desk, "test")
    club.desk.close()
    harm(club.location)
    monkeypatch.setattr(QApplication, "platformName", lambda: "a real display")
    QTimer.singleShot(0, lambda: click(QApplication.activeModalWidget(), "Restore"))
    with launch._club_desk(str(club.location), Prefs()):
        assert club.points(1)["Asha"] == 20


def test_a_second_copy_is_refused_but_a_dead_ones_lock_is_not(qapp, location):
    holder = (
        "import os, sys; from rummyclub.ui.launch import one_copy\n"
        "with one_copy(sys.argv[1]): print(flush=True); input(); os._exit(9)"
    )
    command = [sys.executable, "-c", holder, location]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        with pytest.raises(MachineFailure, match="already open"), launch.one_copy(str(location)):
            pass
        first.communicate(b"\n")
    assert list(data_folder().glob("*.lock"))
    with launch.one_copy(str(location)):
        pass
