"""The list of backups, and what staff can do about them."""

from functools import partial
from pathlib import Path
from typing import Any

from rummyclub.desk.core.callers import COMMITTEE
from rummyclub.desk.core.desk import Done, Request
from rummyclub.desk.records import backups
from rummyclub.errors import MachineFailure
from rummyclub.text.messages import msg
from rummyclub.ui.hub import Hub
from rummyclub.ui.records.restore import backup_listing, open_restore
from rummyclub.ui.records.watch import Outcome, age_text, take_backup
from rummyclub.ui.screen import Screen
from rummyclub.ui.theme import Look
from rummyclub.ui.widgets.basics import STRETCH, button, column, label, row
from rummyclub.ui.widgets.fields import text_field
from rummyclub.ui.widgets.files import ask_for_folder
from rummyclub.ui.widgets.form import Form
from rummyclub.ui.words import tr


class BackupsPage(Screen):
    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._age, self._where = label(role=Look.HEADING), label(role=Look.MUTED, wrap=True)
        self._now = button(tr("Back up now"), self._back_up, Look.PRIMARY)
        self.listing = backup_listing()
        second = button(tr("Second folder…"), self._choose_second_folder)
        restore = button(tr("Restore…"), lambda: open_restore(hub, self.listing.current))
        parts = row(self._age, STRETCH, self._now, second, restore), self._where, self.listing
        self.setLayout(column(*parts, grow=self.listing))

    def arrive(self, **where: Any) -> None:
        self._now.setFocus()

    def refresh(self) -> None:
        desk, second = self.hub.desk, self.hub.prefs.second_backup_folder
        found = self.hub.wait_for(lambda: backups.backups(desk.location))
        folder = self.hub.wait_for(lambda: backups.backup_folder_of(desk.location).folder)
        self.listing.fill(found)
        self._age.setText(
            tr("The last good backup was made {age}", age=age_text(desk.clock() - found[0].at))
            if found
            else tr("There is no backup yet")
        )
        lines = (
            tr("One is made every 30 minutes while there is work, and at day close."),
            tr("They are kept in {folder}", folder=folder),
            tr("Each is also copied to {folder}", folder=second)
            if second
            else tr("Choose a second folder, on a USB drive, in case this computer is lost."),
        )
        self._where.setText("\n".join(lines))

    def _back_up(self) -> None:
        self._now.setEnabled(False)
        self.hub.say(tr("Backing up…"), Look.INFO)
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
        browse = button(
            tr("Browse…"), lambda: ask_for_folder(form, tr("Folder"), folder.setText, folder.text())
        )
        form.add(tr("Folder"), row(folder, browse, grow=folder))

        def save(_: Request) -> Done:
            self.hub.desk.caller.require(COMMITTEE)
            chosen = folder.text().strip()
            if chosen:
                chosen = self.hub.wait_for(partial(_checked_folder, self.hub.desk.location, chosen))
            prefs.second_backup_folder = chosen
            if not self.hub.wait_for(prefs.save):
                raise MachineFailure(msg("The choice holds for now, but could not be saved."))
            return Done(msg("Second folder saved.") if chosen else msg("No second folder is used."))

        form.start(save)


def _checked_folder(location: str | Path, typed: str) -> str:
    folder = backups.full_path(typed)
    backups.second_backup_folder(location, folder)
    return str(folder)
