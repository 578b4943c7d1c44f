"""Choosing a backup, and restoring it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from rummyclub.desk.core.desk import Done
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.backups import Backup
from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.records.slow_form import SlowForm
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import button, column, label, row, set_role
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.files import ask_to_open
from rummyclub.ui.widgets.listing import Column, Listing, moment_column
from rummyclub.ui.words import tr

# By the words in a backup's file name, which never change with the language.
_OCCASIONS = {
    "automatic": msg("Automatic"),
    "day close": msg("Day close"),
    "on request": msg("On request"),
    "before import": msg("Before import"),
    "before restore": msg("Before restore"),
    "before upgrade": msg("Before upgrade"),
}


def _occasion(backup: Backup) -> str:
    """Anyone can rename a file, so other words are shown as they are."""
    return _OCCASIONS.get(backup.occasion, backup.occasion.capitalize())


def backup_listing() -> Listing[Backup]:
    """The times are those in the files' names, since there may be no club to give its zone."""
    columns: list[Column[Backup]] = [
        moment_column(tr("Made"), lambda backup: backup.at, lambda: None),
        Column(tr("Occasion"), _occasion),
        Column(
            tr("Size"),
            lambda backup: tr("{size} MB", size=f"{backup.size / 1e6:.1f}"),
            10,
            right=True,
        ),
    ]
    return Listing(tr("Backups"), columns, tr("This computer holds no backup of this club."))


class BackupChooser(QWidget):
    """One of the club's own backups, or a file from anywhere else."""

    def __init__(self, found: Sequence[Backup], chosen: Backup | None = None) -> None:
        super().__init__()
        self._listing = backup_listing()
        self._file = text_field(tr("Backup file"))
        browse = button(tr("Browse…"), self._browse)
        self._listing.chosen.connect(self._follow)
        self._listing.fill(found)
        self._listing.choose(lambda backup: backup == chosen)
        file_row = row(label(tr("Backup file")), self._file, browse, grow=self._file)
        self.setLayout(column(self._listing, file_row))

    @property
    def path(self) -> Path:
        if not self._file.text().strip():
            raise BadInput(msg("Choose a backup, or browse to its file."))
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
            "The present records are kept among the backups, so this can be taken back. "
            "Any phones must scan new codes afterwards."
        )
        super().__init__(hub, tr("Restore a backup"), tr("Restore"), intro)
        set_role(self.ok, Look.DANGER)
        found = hub.wait_for(partial(backups.backups, hub.desk.location))
        self._chooser = self.add("", BackupChooser(found, chosen))

    def begin(self) -> None:
        hub, desk, path = self.hub, self.hub.desk, self._chooser.path

        def restored(result: restoring.Restored) -> None:
            hub.done(Done(result.summary))

        job = partial(restoring.restore, desk.location, path, desk.caller, desk.clock, desk.close)
        self.work(tr("Checking the backup, and restoring it…"), job, restored)


def open_restore(hub: Hub, chosen: Backup | None = None) -> None:
    _RestoreForm(hub, chosen).start(lambda _: None)
