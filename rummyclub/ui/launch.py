"""Opening the club and its window, once Qt has started."""

import hashlib
import logging
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QLockFile, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.places import data_folder, default_location
from rummyclub.errors import BadInput, MachineFailure, RummyClubError
from rummyclub.text.messages import ENGLISH, msg, spoken
from rummyclub.ui.phones.service import Host
from rummyclub.ui.prefs import Prefs, SpoiltPrefs
from rummyclub.ui.qt_words import word_qt
from rummyclub.ui.theme import Look, apply_theme
from rummyclub.ui.upgrading import open_desk
from rummyclub.ui.window import MainWindow

_log = logging.getLogger(__name__)
_LOCK_SETTLES_MS = 100


def launch(
    app: QApplication, db: str | None, *, demo: bool = False, host: Host | None = None
) -> int:
    app.setApplicationName("Rummy Club")
    app.setDesktopFileName("rummyclub")
    app.setWindowIcon(QIcon(str(files("rummyclub.resources") / "icons" / "app.svg")))
    word_qt(english=spoken() is ENGLISH)
    prefs = _prefs(club_is_named=bool(demo or db))
    apply_theme(dark=prefs.dark, size=prefs.text_size)
    with ExitStack() as stack:
        try:
            opening = _demo_desk() if demo else _club_desk(db, prefs)
            window = MainWindow(stack.enter_context(opening), prefs, demo=demo, host=host)
        except _GivenUp:
            raise
        except RummyClubError as error:
            _tell(str(error))
            raise
        if demo:
            window.hub.say(msg("This club is invented. Press F2 for things to try."), Look.INFO)
        # The window may have moved to another database since.
        stack.callback(lambda: window.hub.desk.close())
        sys.excepthook = lambda _kind, error, _trace: window.hub.complain(error)
        window.showMaximized()
        QTimer.singleShot(1000, window, window.build_ahead)
        return app.exec()


class _GivenUp(MachineFailure):
    """The user has seen why the club will not open, and chose to close."""


def _prefs(*, club_is_named: bool) -> Prefs:
    """Only a desk that needs its preferences to find its club is asked about spoilt ones."""
    while True:
        try:
            return Prefs.load()
        except SpoiltPrefs as failure:
            prefs = Prefs()
            apply_theme()
            if club_is_named or _rescue(None, failure, prefs):
                return prefs


@contextmanager
def _club_desk(db: str | None, prefs: Prefs) -> Iterator[Desk]:
    while True:
        location = db or prefs.database or str(default_location())
        remembered = bool(prefs.database) and not db
        with one_copy(location):
            try:
                # A club was there when the place was saved. If none is, the address is wrong.
                desk = open_desk(location, create=not remembered)
            except (MachineFailure, BadInput) as failure:
                if isinstance(failure, BadInput) and not remembered:
                    raise
                _rescue(location, failure, prefs)
                continue
            with desk:
                if not db:
                    prefs.confirm()
                yield desk
                return


def _rescue(location: str | None, failure: RummyClubError, prefs: Prefs) -> bool:
    """Returns when opening is worth another try, with whether `prefs` now name a chosen place."""
    from rummyclub.ui.records.rescue import Rescue

    _log.warning("The club was not opened: %s", failure)
    rescue = Rescue(location, failure, prefs)
    if QApplication.platformName() == "offscreen" or not rescue.exec():
        raise _GivenUp(failure.message) from failure
    return rescue.place_chosen


def _demo_desk() -> AbstractContextManager[Desk]:
    from rummyclub.desk.demo import throwaway_club

    return throwaway_club()


@contextmanager
def one_copy(location: str) -> Iterator[None]:
    """Refuse a second window on one club at one desk. A crashed copy's lock does not count."""
    place = location if "://" in location else str(Path(location).resolve())
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
    digest = hashlib.sha256(place.encode()).hexdigest()[:12]
    lock = QLockFile(str(data_folder() / f"open-{digest}.lock"))
    # The system guards a living copy's lock, however old. Any other, even an empty one or one
    # under another computer's name, is cleared as soon as it cannot be a copy just starting.
    lock.setStaleLockTime(_LOCK_SETTLES_MS)
    if not lock.tryLock(3 * _LOCK_SETTLES_MS) and lock.error() == lock.LockError.LockFailedError:
        raise MachineFailure(msg("Rummy Club is already open on this computer. Use that window."))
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
