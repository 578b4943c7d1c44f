"""The automatic backups, and the age of the last good one on the window's rail."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel, QSizePolicy

from rummyclub.desk.records import backups
from rummyclub.desk.records.backups import BackupStatus
from rummyclub.errors import RummyClubError
from rummyclub.ui.hub import Hub
from rummyclub.ui.theme import Look
from rummyclub.ui.words import duration_text, tr, tr_plural

_DAY_SECONDS = 24 * 60 * 60
# Lets the screen redraw after an action before the watch looks.
_PAUSE_MILLISECONDS = 250


def age_text(seconds: int) -> str:
    if seconds < 60:
        return tr("just now")
    if seconds < 2 * _DAY_SECONDS:
        return tr("{duration} ago", duration=duration_text(seconds))
    return tr_plural("{count} day ago", "{count} days ago", seconds // _DAY_SECONDS)


@dataclass(frozen=True)
class Outcome:
    """`trouble` is why there is no backup, or else why the second folder has no copy."""

    made: bool
    trouble: BaseException | None = None


def take_backup(hub: Hub, occasion: str, then: Callable[[Outcome], object]) -> None:
    """Back up off the UI thread, to the second folder too, and tell of any failure."""
    desk, second = hub.desk, hub.prefs.second_backup_folder

    def work() -> Outcome:
        backups.back_up(desk, occasion)
        try:
            if second:
                backups.copy_latest(desk.location, Path(second))
        except RummyClubError as error:
            return Outcome(made=True, trouble=error)
        return Outcome(made=True)

    def finished(outcome: Outcome) -> None:
        if outcome.made and outcome.trouble:
            hub.say(
                tr("Backed up, but not to the second folder. {fault}", fault=outcome.trouble),
                Look.WARN,
            )
        elif isinstance(outcome.trouble, RummyClubError):
            hub.say(tr("The backup failed. {fault}", fault=outcome.trouble), Look.BAD)
        elif outcome.trouble:
            hub.complain(outcome.trouble)
        if outcome.made:
            drive = Path(second) if second else None
            hub.background(partial(backups.zip_older, desk.location, drive), lambda _: None)
        then(outcome)

    hub.background(work, finished, lambda error: finished(Outcome(made=False, trouble=error)))


class BackupWatch(QLabel):
    def __init__(self, hub: Hub) -> None:
        super().__init__()
        self.hub = hub
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setContentsMargins(8, 2, 8, 2)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setProperty("role", str(Look.SMALL))
        self._schedule: backups.Schedule | None = None
        self._desk = hub.desk
        self._busy = False
        self._failed_after: int | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._look)
        hub.changed.connect(self._look_soon)
        self._look_soon()

    def _look_soon(self) -> None:
        if self.hub.demo:
            self.setText(tr("The demo is not backed up"))
        elif not self._pause.isActive():
            self._pause.start()

    def _look(self) -> None:
        if self._busy:
            self._look_soon()
            return
        self._busy = True
        if self._desk.location != self.hub.desk.location:
            self._desk, self._schedule, self._failed_after = self.hub.desk, None, None
        self.hub.background(
            partial(backups.backup_status, self._desk), self._act, self._unreachable
        )

    def _unreachable(self, _: BaseException) -> None:
        """The hub tells of a lost database, and announces its return."""
        self._busy = False

    def _act(self, status: BackupStatus) -> None:
        self._schedule = self._schedule or backups.Schedule(status)
        self._show(status)
        if occasion := self._schedule.due(status):
            take_backup(self.hub, occasion, partial(self._taken, self._schedule, status))
        else:
            self._busy = False

    def _taken(self, schedule: backups.Schedule, status: BackupStatus, outcome: Outcome) -> None:
        self._busy = False
        schedule.tried(status, made=outcome.made)
        self._failed_after = None if outcome.made else status.backed_up_at
        self._look()

    def _show(self, status: BackupStatus) -> None:
        age = tr("No backup yet")
        if status.backed_up_at:
            age = tr("Backed up {age}", age=age_text(status.now - status.backed_up_at))
        failing = self._failed_after == status.backed_up_at
        self.setText(tr("BACKUP FAILED. {age}", age=age) if failing else age)
