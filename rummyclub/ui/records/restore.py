"""Choosing a backup, and restoring it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.desk import Done
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.backups import Backup
from rummyclub.errors import BadInput
from rummyclub.ui.hub import Hub
from rummyclub.ui.records.slow_form import SlowForm
from rummyclub.ui.widgets.basics import button, column, label, row, set_role
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.files import ask_to_open
from rummyclub.ui.widgets.listing import Column, Listing
from rummyclub.ui.words import moment_text, tr


def backup_listing() -> Listing[Backup]:
    """The times are those in the files' names, since there may be no club to give its zone."""
    columns: list[Column[Backup]] = [
        Column(tr("Made"), lambda backup: moment_text(backup.at, None), 18),
        Column(tr("Occasion"), lambda backup: backup.occasion.capitalize()),
        Column(tr("Size"), lambda backup: f"{backup.size / 1e6:.1f} MB", 10, right=True),
    ]
    return Listing(tr("Backups"), columns, tr("This computer holds no backup of this club."))


class BackupChooser(QWidget):
    """One of the club's own backups, or a file from anywhere else."""

    def __init__(self, location: str | Path, chosen: Backup | None = None) -> None:
        super().__init__()
        self._listing = backup_listing()
        self._file = text_field(tr("Backup file"))
        look = button(tr("Browse…"), self._browse)
        self._listing.chosen.connect(self._follow)
        self._listing.fill(backups.backups(location))
        if chosen in self._listing.items:
            self._listing.selectRow(self._listing.items.index(chosen))
        file_row = row(label(tr("Backup file")), self._file, look, grow=self._file)
        self.setLayout(column(self._listing, file_row))

    @property
    def path(self) -> Path:
        if not self._file.text().strip():
            raise BadInput(tr("Choose a backup, or browse to its file."))
        return Path(self._file.text().strip())

    def _browse(self) -> None:
        ask_to_open(self.window(), tr("Backup file"), "", self._file.setText, self._file.text())

    def _follow(self) -> None:
        if backup := self._listing.current:
            self._file.setText(str(backup.path))


class _RestoreForm(SlowForm):
    def __init__(self, hub: Hub, chosen: Backup | None) -> None:
        intro = tr(
            "The club goes back to how it stood when the backup was made, at every desk. "
            "The present records are kept among the backups, so this can be taken back."
        )
        super().__init__(hub, tr("Restore a backup"), tr("Restore"), intro)
        set_role(self.ok, "danger")
        self._chooser = self.add("", BackupChooser(hub.desk.location, chosen))

    def begin(self) -> None:
        hub, desk, path = self.hub, self.hub.desk, self._chooser.path

        def restored(result: restoring.Restored) -> None:
            hub.done(Done(result.summary))

        job = partial(restoring.restore, desk.location, path, desk.caller, desk.clock, desk.close)
        self.work(tr("Checking the backup, and restoring it…"), job, restored)


def open_restore(hub: Hub, chosen: Backup | None = None) -> None:
    form = _RestoreForm(hub, chosen)
    form.start(lambda _: None)
    # Enter, while looking through the list, must not set off a restore.
    form.ok.setDefault(False)
