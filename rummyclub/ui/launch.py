"""Starting the desktop app."""

import hashlib
import logging
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources import files
from logging.handlers import RotatingFileHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QLockFile, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from rummyclub.desk.backups import check_not_lost
from rummyclub.desk.desk import Desk, data_folder, default_location
from rummyclub.desk.roles import Actor, Role
from rummyclub.errors import MachineFailure, RummyClubError
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.theme import apply_theme
from rummyclub.ui.window import MainWindow


def launch(db: str | None, *, demo: bool = False) -> int:
    _keep_a_log()
    app = QApplication(["rummyclub"])
    app.setApplicationName("Rummy Club")
    app.setDesktopFileName("rummyclub")
    app.setWindowIcon(QIcon(str(files("rummyclub.resources") / "icons" / "app.svg")))
    prefs = Prefs.load()
    apply_theme(dark=prefs.dark, size=prefs.text_size)
    with ExitStack() as stack:
        try:
            opening = _demo_desk() if demo else _club_desk(db, prefs)
            window = MainWindow(stack.enter_context(opening), prefs, demo=demo)
        except _GivenUp:
            raise
        except RummyClubError as error:
            _tell(str(error))
            raise
        # The window may have moved to another database since.
        stack.callback(lambda: window.hub.desk.close())
        sys.excepthook = lambda _kind, error, _trace: window.hub.complain(error)
        window.showMaximized()
        QTimer.singleShot(1000, window, window.build_ahead)
        return app.exec()


class _GivenUp(MachineFailure):
    """The user has seen why the club will not open, and chose to close."""


@contextmanager
def _club_desk(db: str | None, prefs: Prefs) -> Iterator[Desk]:
    while True:
        location = db or prefs.database or str(default_location())
        with one_copy(location):
            try:
                check_not_lost(location)
                desk = Desk(location)
            except MachineFailure as failure:
                _rescue(location, failure, prefs)
                continue
            with desk:
                yield desk
                return


def _rescue(location: str, failure: MachineFailure, prefs: Prefs) -> None:
    """Returns when opening is worth another try."""
    from rummyclub.ui.records.rescue import Rescue

    if QApplication.platformName() == "offscreen" or not Rescue(location, failure, prefs).exec():
        raise _GivenUp(str(failure)) from failure


@contextmanager
def _demo_desk() -> Iterator[Desk]:
    from rummyclub.desk.demo import fill

    with (
        TemporaryDirectory(prefix="rummyclub-demo-", ignore_cleanup_errors=True) as folder,
        Desk(Path(folder) / "demo.sqlite", Actor("Demo", frozenset(Role)), durable=False) as desk,
    ):
        fill(desk)
        yield desk


@contextmanager
def one_copy(location: str) -> Iterator[None]:
    """Refuse a second window on one club at one desk. A crashed copy's lock does not count."""
    place = location if "://" in location else str(Path(location).resolve())
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256(place.encode()).hexdigest()[:12]
    lock = QLockFile(str(data_folder() / f"open-{digest}.lock"))
    lock.setStaleLockTime(0)
    if not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError:
        raise MachineFailure("Rummy Club is already open on this computer. Use that window.")
    try:
        yield
    finally:
        lock.unlock()


def _tell(sentence: str) -> None:
    """Someone who started the app from a menu has no terminal to read."""
    if QApplication.platformName() != "offscreen":
        box = QMessageBox(QMessageBox.Icon.Warning, "Rummy Club", sentence)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()


def _keep_a_log() -> None:
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(data_folder() / "rummyclub.log", "a", 1_000_000, 2, "utf-8")
        log.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
        logging.getLogger("rummyclub").addHandler(log)
        logging.getLogger("rummyclub").setLevel(logging.INFO)
