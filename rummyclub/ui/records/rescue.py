"""What to do when the club will not open at launch."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog

from rummyclub.desk import backups, restoring
from rummyclub.desk.roles import NOBODY
from rummyclub.errors import RummyClubError
from rummyclub.ui import theme
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.records.restore import BackupChooser
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, show_message
from rummyclub.ui.words import tr


class Rescue(QDialog):
    """Accepted when opening is worth another try. There is no window yet, and so no hub."""

    _ended = Signal(object)

    def __init__(self, location: str | Path, error: RummyClubError, prefs: Prefs) -> None:
        super().__init__()
        self._location, self._prefs = location, prefs
        self.setWindowTitle("Rummy Club")
        self.setMinimumWidth(42 * theme.font().pixelSize())
        self.message = label(str(error), "bad", wrap=True)
        parts = column(label(tr("The club cannot be opened"), "heading"), self.message, margin=18)
        buttons = row(STRETCH)
        if isinstance(error, restoring.Damaged) and not backups.is_server(location):
            advice = tr("Restore the newest backup. Whatever is left of the club's file is kept.")
            self._chooser = BackupChooser(location)
            parts.addWidget(label(advice, "muted", wrap=True))
            parts.addWidget(self._chooser)
            buttons.addWidget(button(tr("Restore"), self._restore, "primary"))
        buttons.addWidget(button(tr("Try again"), self.accept))
        if prefs.database and prefs.database == location:
            warning = tr(
                "This computer's own file lacks whatever was entered on the server, and the two "
                "cannot be joined later. Turn to it only if the server is gone for good."
            )
            parts.addWidget(label(warning, "muted", wrap=True))
            buttons.addWidget(button(tr("Use this computer's file"), self._forget_server))
        buttons.addWidget(button(tr("Close"), self.reject))
        parts.addLayout(buttons)
        self.setLayout(parts)
        self._ended.connect(self._restored, Qt.ConnectionType.QueuedConnection)

    def reject(self) -> None:
        if self.isEnabled():
            super().reject()

    def _forget_server(self) -> None:
        self._prefs.database = ""
        self._prefs.save()
        self.accept()

    def _restore(self) -> None:
        try:
            path = self._chooser.path
        except RummyClubError as error:
            show_message(self.message, str(error))
            return
        self.setEnabled(False)
        show_message(self.message, tr("Checking the backup, and restoring it…"), "info")
        worker = ThreadPoolExecutor(1)
        job = worker.submit(restoring.restore, self._location, path, NOBODY)
        job.add_done_callback(self._ended.emit)
        worker.shutdown(wait=False)

    def _restored(self, job: Future[restoring.Restored]) -> None:
        self.setEnabled(True)
        try:
            job.result()
        except RummyClubError as error:
            show_message(self.message, str(error))
        else:
            self.accept()
