"""A spoilt desk.json, a stale lock, and a Qt that will not start."""

import ctypes
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from rummyclub.desk.core.places import data_folder, default_location
from rummyclub.errors import MachineFailure
from rummyclub.ui import launch, start
from rummyclub.ui.prefs import Prefs, SpoiltPrefs
from tests.club import Club
from tests.databases import needs_postgres, new_database
from tests.ui.driving import click, fill, keys, text

SPOILT = {
    "empty": (b"", "is empty"),
    "zeros": (bytes(90), "is empty"),
    "cut": (b'{"dark":false,"datab', "cut short"),
    "type": (b'{"database":5}', "wrong kind"),
    "list": (b"[]", "wrong kind"),
    "size": (b'{"database":"","text_size":0}', "wrong kind"),
    "misspelt": (b'{"databse":"postgresql://host/club"}', 'no "database"'),
    "latin": (b'{"database":"caf\xe9"}', "not UTF-8"),
    "half": (b'{"database":"\\ud83d"}', "not UTF-8"),
    "deep": (b"[" * 5000, "too deep"),
    "number": (b'{"text_size":' + b"9" * 6000 + b"}", "too long"),
    "address": (b'{"database":"postgre://host/club"}', "makes no sense"),
}


@pytest.fixture
def file():
    data_folder().mkdir()
    return data_folder() / "desk.json"


@pytest.fixture
def answer(qapp, monkeypatch):
    """Opens the club as a launch does, doing `steps` to the dialog. Gives its place and words."""
    monkeypatch.setattr(QApplication, "platformName", lambda: "a real display")

    def open_club(steps):
        shown = []

        def act():
            dialog = QApplication.activeModalWidget()
            shown.append(text(dialog))
            try:
                steps(dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()

        QTimer.singleShot(0, act)
        with launch._club_desk(None, launch._prefs(club_is_named=False)) as desk:
            return str(desk.location), shown[0]

    return open_club


@pytest.mark.parametrize(("raw", "words"), SPOILT.values(), ids=SPOILT)
def test_a_spoilt_file_is_described_and_never_saved_over(qapp, file, raw, words):
    file.write_bytes(raw)
    with pytest.raises(SpoiltPrefs, match=words):
        Prefs.load()
    assert not launch._prefs(club_is_named=True).save()
    assert file.read_bytes() == raw


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_what_notepad_saves_is_read(file, encoding):
    file.write_text('{"database": "postgresql://host/क्लब"}\r\n', encoding)
    assert Prefs.load().database == "postgresql://host/क्लब"


@pytest.mark.parametrize(
    "harm",
    [
        lambda file: file.write_text("{"),
        lambda file: file.unlink(),
        lambda file: (file.unlink(), file.mkdir()),
        lambda file: file.write_text(json.dumps({"database": str(file.with_name("typo"))})),
    ],
    ids=["garbled", "missing", "unreadable", "no club there"],
)
def test_the_last_good_copy_leads_back_to_the_club(file, club, answer, harm):
    # As an earlier release left it, with no copy until the club has opened once.
    file.write_text(json.dumps({"dark": True, "database": str(club.location)}))
    with launch._club_desk(None, Prefs.load()):
        harm(file)
    place, shown = answer(lambda dialog: click(dialog, "Open the club there"))
    assert place == str(club.location)
    assert f"last opened the club at {club.location}" in shown
    assert Prefs.load() == Prefs(dark=True, database=place)
    assert not default_location().exists()
    assert not file.with_name("typo").exists()


def test_closing_changes_nothing_and_this_computers_file_is_a_choice(file, answer):
    file.write_text("{")
    with pytest.raises(MachineFailure, match="cut short"):
        answer(lambda dialog: click(dialog, "Close"))
    assert [(one, one.read_text()) for one in data_folder().iterdir()] == [(file, "{")]
    place, shown = answer(lambda dialog: click(dialog, "Use this computer's file"))
    assert "begins an empty club" in shown
    assert place == str(default_location())
    assert file.with_name("desk-spoilt.json").read_text() == "{"


@needs_postgres
def test_the_servers_address_is_typed_again(file, answer):
    def retype(dialog):
        fill(dialog, "Address", "server/club")
        click(dialog, "Connect")
        assert "Write the address as" in text(dialog)
        fill(dialog, "Address", url)
        click(dialog, "Connect")

    file.write_text("")
    with new_database() as url:
        Club(url).desk.close()
        assert answer(retype)[0] == url == Prefs.load().database


@pytest.mark.parametrize("left", ["", "garbage", "4242\npython\nanother-pc\nits-id\nits-boot\n"])
def test_a_lock_that_nobody_holds_does_not_block(qapp, location, left):
    with launch.one_copy(str(location)):
        (lock,) = data_folder().glob("*.lock")
    lock.write_text(left)
    with launch.one_copy(str(location)):
        assert lock.read_text().startswith(f"{os.getpid()}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="Windows shows a message box")
def test_a_qt_that_aborts_leaves_a_note_and_a_line_in_the_log(tmp_path, qtbot):
    (tmp_path / "Desktop").mkdir()
    (viewer := tmp_path / "xdg-open").write_text('#!/bin/sh\necho "$1" > "$HOME/opened"\n')
    viewer.chmod(0o755)
    menu = {"HOME": tmp_path, "PATH": tmp_path, "RUMMYCLUB_HOME": data_folder()}
    ended = subprocess.run(
        [sys.executable, "-m", "rummyclub"],
        env={**menu, "QT_QPA_PLATFORM": "no-such-plugin"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    note, opened = tmp_path / "Desktop" / "Rummy Club could not start.txt", tmp_path / "opened"
    assert "no-such-plugin" in note.read_text()
    assert "Qt did not start" in (data_folder() / "rummyclub.log").read_text()
    qtbot.waitUntil(lambda: opened.exists() and opened.read_text() == f"{note}\n")


def test_under_pythonw_the_failure_goes_to_a_message_box(monkeypatch):
    boxes = []
    user32 = SimpleNamespace(MessageBoxW=lambda _owner, words, *_: boxes.append(words))
    with monkeypatch.context() as windows:
        windows.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
        windows.setattr(sys, "platform", "win32")
        windows.setattr(sys, "stderr", None)
        start._announce("Qt is missing.")
    assert boxes[0].startswith("Qt is missing.")
    assert "rummyclub.log" in boxes[0]


def test_enter_reopens_the_club_of_a_desk_that_never_used_a_server(file, answer):
    with launch._club_desk(None, Prefs.load()):
        file.write_text("{")
    place, shown = answer(lambda dialog: keys(dialog, "<Return>"))
    assert place == str(default_location())
    assert f"last opened the club at {place}. No entry is affected" in shown
    assert "entered on a server" not in shown
    assert "Use this computer's file" not in shown
