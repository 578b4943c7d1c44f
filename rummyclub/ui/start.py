"""Starting the log and Qt. Nothing here needs Qt in order to say that Qt would not start."""

import ctypes
import logging
import os
import subprocess
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from rummyclub.desk.core.languages import catalogue_of, last_usual_language
from rummyclub.desk.core.places import data_folder
from rummyclub.errors import MachineFailure
from rummyclub.text.messages import msg, speak, words
from rummyclub.ui.display import check_display, missing_library
from rummyclub.ui.loading import loading
from rummyclub.ui.words import tr

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from rummyclub.ui.phones.service import Host

_log = logging.getLogger(__name__)
_TITLE = msg("Rummy Club could not start")
_ERROR_ICON_IN_FRONT = 0x10 | 0x10000


def start(db: str | None, *, demo: bool = False, host: "Host | None" = None) -> int:
    _keep_a_log()
    speak(catalogue_of(last_usual_language()))
    try:
        check_display()
        try:
            with loading():
                from rummyclub.ui.launch import launch
        except ImportError as error:
            raise missing_library(error) from error
    except MachineFailure as failure:
        _announce(str(failure))
        raise
    app = _application()
    with suppress(OSError):
        _note().unlink()
    return launch(app, db, demo=demo, host=host)


def _application() -> "QApplication":
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    qt_messages: list[str] = []

    def on_qt_message(kind: QtMsgType, _context: object, message: str) -> None:
        qt_messages.append(" ".join(message.split()))
        _log.warning("Qt: %s", qt_messages[-1])
        if kind != QtMsgType.QtFatalMsg:
            return
        # Qt aborts the process as soon as this returns, so no exception could be caught.
        try:
            sentence = tr(
                "The window cannot be opened, because Qt did not start ({cause}). "
                "Install Rummy Club again, and remove any QT_ setting from the environment.",
                cause=qt_messages[0].rstrip("."),
            )
            _announce(sentence)
            print(sentence, file=sys.stderr, flush=True)
        finally:
            os._exit(2)

    qInstallMessageHandler(on_qt_message)
    app = QApplication(["rummyclub"])
    qInstallMessageHandler(None)
    return app


def _announce(sentence: str) -> None:
    """Someone who started the app from a menu has no terminal to read."""
    _log.error("%s: %s", _TITLE, sentence)
    if sys.stderr and sys.stderr.isatty():
        return
    text = tr(
        "{failure}\n\nThe club's records have not been touched. The log is {log}.",
        failure=sentence,
        log=_log_file(),
    )
    if sys.platform == "win32":
        if sys.stderr is None:
            ctypes.windll.user32.MessageBoxW(None, text, words(_TITLE), _ERROR_ICON_IN_FRONT)
        return
    with suppress(OSError):
        _note().write_text(f"{words(_TITLE)}.\n\n{text}\n", "utf-8")
        nowhere = subprocess.DEVNULL
        subprocess.Popen(["xdg-open", _note()], stdin=nowhere, stdout=nowhere, stderr=nowhere)


def _note() -> Path:
    """On the desktop it is seen even if no program opens it."""
    desktop = platformdirs.user_desktop_path()
    return (desktop if desktop.is_dir() else data_folder()) / f"{_TITLE}.txt"


def _log_file() -> Path:
    return data_folder() / "rummyclub.log"


def _keep_a_log() -> None:
    logging.raiseExceptions = False  # A full disk would otherwise print a traceback for each line.
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(_log_file(), maxBytes=1_000_000, backupCount=2, encoding="utf-8")
        log.setFormatter(logging.Formatter("%(asctime)s %(name)s %(message)s"))
        logging.getLogger("rummyclub").addHandler(log)
        logging.getLogger("rummyclub").setLevel(logging.INFO)
