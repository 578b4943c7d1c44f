"""What to do when the club will not open at launch."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QPushButton, QWidget

from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.core.places import default_location
from rummyclub.desk.records import backups, restoring
from rummyclub.errors import BadInput, RummyClubError
from rummyclub.text.messages import msg
from rummyclub.ui import theme
from rummyclub.ui.prefs import Prefs
from rummyclub.ui.records.restore import BackupChooser
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row, show_message
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.words import tr, tr_sense


class Rescue(QDialog):
    """Accepted when opening is worth another try. There is no window yet, and so no hub.

    With no `location`, the desk does not know where its club is. A place that the user chooses is
    put in `prefs`, and is not saved until the club has opened there.
    """

    _ended = Signal(object)

    def __init__(self, location: str | Path | None, error: RummyClubError, prefs: Prefs) -> None:
        super().__init__()
        self._prefs = prefs
        self.place_chosen = False
        self._go_back: QPushButton | None = None
        self.setWindowTitle("Rummy Club")
        self.setMinimumWidth(42 * theme.font().pixelSize())
        self.message = label(str(error), Look.BAD, wrap=True)
        if location and isinstance(error, BadInput):
            self.message.setText(
                tr(
                    "No club is found at the address that this desk was given. {fault}",
                    fault=error.message,
                )
            )
        parts = column(
            label(tr("The club cannot be opened"), Look.HEADING), self.message, margin=18
        )
        buttons = row(STRETCH)
        if location and isinstance(error, restoring.Damaged) and not backups.is_server(location):
            self._location = location
            advice = tr("Restore the newest backup. Whatever is left of the club's file is kept.")
            self._chooser = BackupChooser(backups.backups(location))
            parts.addWidget(label(advice, Look.MUTED, wrap=True))
            parts.addWidget(self._chooser)
            buttons.addWidget(button(tr("Restore"), self._restore, Look.PRIMARY))
        again = button(tr("Try again"), self.accept)
        buttons.addWidget(again)
        if location in (None, prefs.database):
            for way in self._other_places(location):
                parts.addSpacing(8)
                parts.addLayout(way)
            parts.addSpacing(8)
        buttons.addWidget(button(tr("Close"), self.reject))
        parts.addLayout(buttons)
        self.setLayout(parts)
        if location is None and self._go_back:
            self._go_back.setDefault(True)
            self._go_back.setFocus()
        elif location in (None, prefs.database):
            again.setFocus()  # A key pressed too soon must not choose another club.
        self._ended.connect(self._restored, Qt.ConnectionType.QueuedConnection)

    def reject(self) -> None:
        if self.isEnabled():
            super().reject()

    def _other_places(self, location: str | Path | None) -> Iterator[QLayout]:
        last = Prefs.last_good()
        if last and last.database != location:
            yield self._way_back(last)
        address = text_field(
            tr_sense("on a network", "Address"), hint="postgresql://user:password@host/name"
        )
        address.setEchoMode(QLineEdit.EchoMode.PasswordEchoOnEdit)
        address.returnPressed.connect(lambda: self._connect(address.text()))
        connect = button(tr("Connect"), lambda: self._connect(address.text()))
        advice = tr("If the club is on a server, type the server's address again.")
        yield column(label(advice, wrap=True), _offer(address, connect))
        if self._go_back and last and not last.database:
            return  # The way back already leads to this computer's file.
        own_file = button(tr("Use this computer's file"), lambda: self._choose_place(""))
        used = location or (last.database if last else "")
        warning = _own_file_warning(used_server=bool(used) and backups.is_server(used))
        yield _offer(label(warning, Look.MUTED, wrap=True), own_file)

    def _way_back(self, last: Prefs) -> QLayout:
        text = tr(
            "This desk last opened the club at {place}. No entry is affected by opening it there "
            "again: only this desk's settings are put back.",
            place=backups.place_name(last.database or default_location()),
        )
        self._go_back = button(tr("Open the club there"), lambda: self._choose(last), Look.PRIMARY)
        return _offer(label(text, wrap=True), self._go_back)

    def _connect(self, typed: str) -> None:
        try:
            if not backups.is_server(typed.strip()):
                raise BadInput(msg("Write the address as postgresql://user:password@host/name."))
        except BadInput as error:
            show_message(self.message, str(error))
        else:
            self._choose_place(typed.strip())

    def _choose_place(self, database: str) -> None:
        self._choose(replace(Prefs.last_good() or self._prefs, database=database))

    def _choose(self, chosen: Prefs) -> None:
        vars(self._prefs).update(vars(chosen))
        self.place_chosen = True
        self.accept()

    def _restore(self) -> None:
        try:
            path = self._chooser.path
        except RummyClubError as error:
            show_message(self.message, str(error))
            return
        self.setEnabled(False)
        show_message(self.message, tr("Checking the backup, and restoring it…"), Look.INFO)
        worker = ThreadPoolExecutor(1)
        job = worker.submit(copy_context().run, restoring.restore, self._location, path, NOBODY)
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


def _offer(about: QWidget, action: QWidget) -> QLayout:
    return row(about, action, grow=about, spacing=12)


def _own_file_warning(*, used_server: bool) -> str:
    if not default_location().exists():
        return tr("This computer has no club file of its own, so using it begins an empty club.")
    if not used_server:
        return tr(
            "This computer's own file is {place}. If the club has always been kept there, no "
            "entry is affected by opening it.",
            place=default_location(),
        )
    return tr(
        "This computer's own file lacks whatever was entered on a server, and the two cannot be "
        "joined later. Use it only if the club is not on a server, or the server is gone for good."
    )
