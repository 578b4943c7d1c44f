"""What goes on during the crash test: in the window, and in a second process beside it."""

import io
import itertools
import re
import signal
import sqlite3
import sys
import time
import traceback
from contextlib import closing, redirect_stderr, redirect_stdout

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QTabBar

from rummyclub.cli import main as command_line
from rummyclub.desk.core.desk import Desk
from rummyclub.web.server import Server
from tests.club import EVERY_ROLE
from tests.ui.driving import choose_file, click, control, dialog, keys, open_window, settle

PLAYERS = 4
PATIENCE_SECONDS = 60
SAVED = re.compile(r"deal (\d+) saved")


def entries(number):
    """What the deal of this number holds, so that the checker knows it without being told."""
    return [
        "W" if seat == number % PLAYERS else str(10 + number * (seat + 1) % 50)
        for seat in range(PLAYERS)
    ]


def list_of_one(path, member):
    listed = path.parent / f"{member}.csv"
    listed.write_text(f"Member No,Name\n{member},Player {member}\n")
    return listed


class Staff:
    """Works the real window by its keys and words, and tells what its message line calls saved."""

    def __init__(self, path, life, deals, chance, tell):
        self._path, self._deals, self._chance, self._tell = path, deals, chance, tell
        self._members = (f"W{life}N{n}" for n in itertools.count())
        self._said = []
        self._app = QApplication([])
        qInstallMessageHandler(lambda *_: None)
        sys.excepthook = lambda *error: tell("broke", "".join(traceback.format_exception(*error)))
        self._window = open_window(Desk(path, EVERY_ROLE))
        self._window.hub.said.connect(self._read)
        self._server = Server(self._window.hub.desk, "127.0.0.1", 0)
        tell("port", self._server.port)

    def _read(self, words, _):
        self._said.append(words)
        if saved := SAVED.search(words):
            self._deals = int(saved[1])
            self._tell("deal", self._deals)
        if "fault in this program" in words:
            self._tell("broke", words)

    def _until(self, ready):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not ready():
            assert time.monotonic() < deadline, f"Stuck after the messages {self._said[-3:]}"
            time.sleep(0.002)
            settle()

    def _until_said(self, pattern, since):
        self._until(lambda: re.search(pattern, "\n".join(self._said[since:])))

    def save_a_deal(self):
        number = self._deals + 1
        keys(self._window, "<Alt+2>")
        for entry in entries(number):
            keys(self._window, entry, "<Return>")
        self._until(lambda: self._deals == number)

    def _open_the_file_dialog(self):
        keys(self._window, "<Alt+5>")
        click(self._window, "Import")
        chooser = dialog(self._window)
        assert isinstance(chooser, QFileDialog)
        return chooser

    def browse(self):
        """Qt opens each file that it lists, to learn its kind."""
        chooser = self._open_the_file_dialog()
        chooser.selectNameFilter(chooser.nameFilters()[-1])
        chooser.findChild(QLineEdit, "fileNameEdit").setFocus()
        keys(self._window, f"{self._path.parent}/", "<Return>")
        shown_until = time.monotonic() + 0.05
        self._until(lambda: time.monotonic() > shown_until)
        chooser.reject()
        settle()

    def import_the_clubs_own_file(self):
        since, name = len(self._said), self._path.name + self._chance.choice(("", "-wal", "-shm"))
        self._open_the_file_dialog()
        choose_file(self._window, self._path.with_name(name))
        self._until(lambda: any(not words.startswith("Reading") for words in self._said[since:]))
        self._until(lambda: not dialog(self._window))  # A backup or a phone may have spoken first.

    def import_a_member(self):
        since, member = len(self._said), next(self._members)
        self._open_the_file_dialog()
        choose_file(self._window, list_of_one(self._path, member))
        self._until(lambda: dialog(self._window) and control(self._window, "Import").isEnabled())
        click(self._window, "Import")
        self._until_said(": 1 new, 0 changed", since)
        self._tell("member", member)

    def start_a_backup(self):
        keys(self._window, "<Alt+9>")
        (tabs,) = (bar for bar in self._window.findChildren(QTabBar) if bar.isVisible())
        tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index("Backups"))
        settle()
        control(self._window, "Back up now", QAbstractButton).click()

    def start_a_report(self):
        keys(self._window, "<Alt+7>")

    def make_a_report(self):
        self.start_a_report()
        self._until(lambda: control(self._window, "Save PDF", QAbstractButton).isEnabled())


# With how often each is chosen. Waiting for a whole report takes longer than all the rest.
STEPS = {
    Staff.save_a_deal: 50,
    Staff.browse: 15,
    Staff.import_the_clubs_own_file: 10,
    Staff.import_a_member: 7,
    Staff.start_a_backup: 13,
    Staff.start_a_report: 3,
    Staff.make_a_report: 2,
}


def in_the_window(path, life, deals, steps, chance, tell):
    staff = Staff(path, life, deals, chance, tell)
    # A message box would otherwise hold the window, and so the test, for ever.
    signal.signal(signal.SIGALRM, lambda *_: tell("broke", "".join(traceback.format_stack())))
    for number, step in enumerate(steps):
        signal.alarm(2 * PATIENCE_SECONDS)
        tell("step", number)
        step(staff)
        tell("did", step.__name__)
    while True:
        staff.save_a_deal()


def beside_the_window(path, life, chance, tell):
    """Each command opens and closes the club, as does a program that is not ours."""
    signal.alarm(10 * PATIENCE_SECONDS)  # In case the parent has gone.
    for number in itertools.count():
        time.sleep(chance.uniform(0, 0.15))
        member = f"C{life}N{number}"
        command = chance.choice(("import", "verify", "backup", "report", "other program"))
        if command == "other program":
            with closing(sqlite3.connect(path)) as connection:
                connection.execute("SELECT * FROM head").fetchall()
        elif command == "import":
            _run(path, "members", "import", list_of_one(path, member))
            tell("member", member)
        elif command == "backup":
            _run(path, "backup", path.with_name("copy.sqlite"))
        elif command == "report":
            _run(path, "report", "day-settlement", "--out", path.with_name("day.csv"))
        else:
            _run(path, "verify")
        tell("did", f"second process: {command}")


def _run(path, *arguments):
    with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        status = command_line(["--db", str(path), *map(str, arguments)])
    assert status == 0, f"{arguments[0]} said: {said.getvalue()}"
