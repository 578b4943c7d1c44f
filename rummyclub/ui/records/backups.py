"""The list of backups, and what staff can do about them."""

from pathlib import Path
from typing import Any

from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.records import backups
from rummyclub.errors import MachineFailure
from rummyclub.ui.hub import Hub
from rummyclub.ui.records.restore import backup_listing, open_restore
from rummyclub.ui.records.watch import Outcome, age_text, take_backup
from rummyclub.ui.screen import Screen
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.files import ask_for_folder
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class BackupsPage(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._age, self._where = label(role="heading"), label(role="muted", wrap=True)
        self._now = button(tr("Back up now"), self._back_up, "primary")
        self.listing = backup_listing()
        second = button(tr("Second folder…"), self._choose_second_folder)
        restore = button(tr("Restore…"), lambda: open_restore(hub, self.listing.current))
        parts = row(self._age, STRETCH, self._now, second, restore), self._where, self.listing
        self.setLayout(column(*parts, grow=self.listing))

    def arrive(self, **where: Any) -> None:
        self._now.setFocus()

    def refresh(self) -> None:
        desk, second = self.hub.desk, self.hub.prefs.second_backup_folder
        found = backups.backups(desk.location)
        self.listing.fill(found)
        self._age.setText(
            tr("The last good backup was made {}").format(age_text(desk.clock() - found[0].at))
            if found
            else tr("There is no backup yet")
        )
        lines = (
            tr("One is made every 30 minutes while there is work, and at day close."),
            tr("They are kept in {}").format(backups.backup_folder_of(desk.location).folder),
            tr("Each is also copied to {}").format(second)
            if second
            else tr("Choose a second folder, on a USB drive, in case this computer is lost."),
        )
        self._where.setText("\n".join(lines))

    def _back_up(self) -> None:
        self._now.setEnabled(False)
        self.hub.say(tr("Backing up…"), "info")
        take_backup(self.hub, "on request", self._backed_up)

    def _backed_up(self, outcome: Outcome) -> None:
        self._now.setEnabled(True)
        if not outcome.trouble:
            self.hub.say(tr("Backed up, and checked."))
        self.hub.announce()

    def _choose_second_folder(self) -> None:
        prefs = self.hub.prefs
        intro = tr("Each backup made at this desk is copied there too. Leave it blank for none.")
        form = Form(self.hub, tr("A second folder for backups"), tr("Save"), intro)
        folder = text_field(tr("Folder"), prefs.second_backup_folder)
        look = button(
            tr("Browse…"), lambda: ask_for_folder(form, tr("Folder"), folder.setText, folder.text())
        )
        form.add(tr("Folder"), row(folder, look, grow=folder))

        def save(_: Request) -> Done:
            self.hub.desk.caller.require(COMMITTEE)
            chosen = folder.text().strip()
            if chosen:
                chosen = str(backups.full_path(chosen))
                backups.second_backup_folder(self.hub.desk.location, Path(chosen))
            prefs.second_backup_folder = chosen
            if not prefs.save():
                raise MachineFailure(tr("The choice holds for now, but could not be saved."))
            return Done(tr("Second folder saved.") if chosen else tr("No second folder is used."))

        form.start(save)
