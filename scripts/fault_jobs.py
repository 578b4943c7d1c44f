"""The work that the fault test interrupts, and how to tell from the disk what became of it."""

import shutil
import sqlite3
from contextlib import closing
from http import HTTPStatus

from rummyclub.desk.core.desk import Desk, Request
from rummyclub.desk.play import deals
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify_at
from rummyclub.errors import MachineFailure
from rummyclub.store import migrations, zipped
from rummyclub.text.messages import verbatim
from rummyclub.web.server import Server
from tests.club import EVERY_ROLE, Clock, Club
from tests.databases import spoil
from tests.releases.figures import RELEASES
from tests.web.sending import Line, tokens, typed_on

DONE, UNTOUCHED, SET_ASIDE, SPOILT = "done", "untouched", "set aside", "spoilt"


def rows(path):
    """Every table, read by plain SQLite. A damaged file gives its bytes, and a missing one none."""
    if not path.exists():
        return {}
    try:
        with closing(sqlite3.connect(path)) as connection:
            names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            return {
                name: sorted(connection.execute(f'SELECT * FROM "{name}"'), key=repr)
                for (name,) in names.fetchall()
            }
    except sqlite3.DatabaseError:
        return {"bytes": path.read_bytes()}


def adds_actions(later, earlier, count):
    actions = set(later.get("action", ()))
    return actions >= set(earlier["action"]) and len(actions) == len(earlier["action"]) + count


class Job:
    """`lay_out` runs once. `get_ready` and `run` run in the process that meets the fault."""

    def __init__(self, folder):
        self.path, self.clock = folder / "club.sqlite", Clock()
        self.lay_out()
        self.before = rows(self.path)

    def lay_out(self):
        club = Club(self.path, self.clock)
        self.sitting = club.open(3)
        club.deal(self.sitting)
        self.backup = backups.back_up(club.desk, "test")
        self.backed_up = rows(self.backup)
        club.deal(self.sitting)
        self.line = club.line(Asha="W", Bharat=10, Chitra=20)
        club.desk.close()

    def get_ready(self):
        self.desk = Desk(self.path, EVERY_ROLE, self.clock)

    def run_afresh(self):
        self.get_ready()
        with self.desk:
            self.run()

    def state(self):
        now = rows(self.path)
        return UNTOUCHED if now == self.before else DONE if self.is_done(now) else SPOILT

    def new_backups(self):
        return [rows(one.path) for one in backups.backups(self.path) if one.path != self.backup]

    def problems(self):
        return verify_at(self.path).problems


class Save(Job):
    """The first entry in a new log."""

    kind = "save"

    def run(self):
        Request(self.desk, "the same form").do(deals.record_deal, self.sitting, self.line)

    def is_done(self, now):
        entries = len(now.get("entry", ())) - len(self.before["entry"])
        return adds_actions(now, self.before, 1) and entries == len(self.line.event.entries)


class SaveAndFoldIn(Save):
    """The log is in use, and this entry is the one after which it is folded into the file."""

    def get_ready(self):
        super().get_ready()
        with self.desk.database.connected() as connection:
            connection.exec_driver_sql("PRAGMA user_version=0")
            connection.exec_driver_sql("PRAGMA wal_autocheckpoint=1")


class PhoneSave(Save):
    """A player accepts, through the real server, the deal that another has sent."""

    kind = "phone"

    def lay_out(self):
        super().lay_out()
        self.get_ready()
        with self.desk, self.phone.server, self.phone.http:
            self.token = tokens(self.desk)[self.sitting]
            table = self.phone.ok(self.token, "look")["table"]
            sender, acceptor, *_ = table["began"]["dealt_in"]
            move = {"kind": "deal", "typed": typed_on(table), "by": sender}
            sent = self.phone.ok(self.token, "send", sitting=self.sitting, move=move)
        self.accepting = {"key": "5" * 32, "proposal": sent["id"], "by": acceptor}

    def get_ready(self):
        super().get_ready()
        self.phone = Line(Server(self.desk, "127.0.0.1", 0))

    def run(self):
        answer = self.phone.post(self.token, "accept", sitting=self.sitting, **self.accepting)
        if answer.status_code == HTTPStatus.SERVICE_UNAVAILABLE:
            raise MachineFailure(verbatim(answer.json()["error"]))
        assert answer.is_success, answer.text

    def run_afresh(self):
        self.get_ready()
        with self.desk, self.phone.server, self.phone.http:
            self.run()


class Backup(Job):
    kind = "backup"

    def run(self):
        backups.back_up(self.desk, "test")

    def state(self):
        made = self.new_backups()
        whole = all(copy == self.before for copy in (rows(self.path), *made))
        if not whole or rows(self.backup) != self.backed_up:
            return SPOILT
        return DONE if made else UNTOUCHED


class Zip(Job):
    """It reports no failure, so all that it may claim is that each backup is still whole."""

    kind = "zip"

    def lay_out(self):
        super().lay_out()
        Job.get_ready(self)
        with self.desk:
            backups.back_up(self.desk, "test")

    def run(self):
        backups.zip_older(self.path)

    def state(self):
        newest, older = backups.backups(self.path)
        with zipped.unzipped(older.path) as plain:
            whole = [rows(newest.path), rows(plain)] == [self.before, self.backed_up]
        return DONE if whole else SPOILT

    def problems(self):
        return ["The older backup was not zipped."] if self.backup.exists() else []


class Restore(Job):
    """Over a club that another desk has open."""

    kind = "restore"

    def run(self):
        restoring.restore(self.path, self.backup, EVERY_ROLE, self.clock)

    def is_done(self, now):
        return adds_actions(now, self.backed_up, 1) and self.former_records_are_kept()

    def former_records_are_kept(self):
        return self.before in self.new_backups()


class RestoreMissing(Restore):
    def lay_out(self):
        super().lay_out()
        self.path.unlink()

    def get_ready(self):
        pass

    def run_afresh(self):
        self.run()

    def former_records_are_kept(self):
        return True


class RestoreDamaged(RestoreMissing):
    def lay_out(self):
        Job.lay_out(self)
        spoil(self.path)

    def state(self):
        if not rows(self.path) and self.former_records_are_kept():
            return SET_ASIDE
        return super().state()

    def former_records_are_kept(self):
        return self.before in map(rows, self.backup.parent.glob("damaged */club.sqlite"))


class Upgrade(Job):
    """Of a released club that keeps a log."""

    kind, release, journal, backup = "upgrade", "1.0.0-four-days/club.sqlite", "WAL", None

    def lay_out(self):
        self.path.parent.mkdir()
        shutil.copy(RELEASES / self.release, self.path)
        with closing(sqlite3.connect(self.path)) as connection:
            connection.execute(f"PRAGMA journal_mode={self.journal}")

    def get_ready(self):
        pass

    def run(self):
        Desk(self.path, EVERY_ROLE, create=False).close()

    run_afresh = run

    def is_done(self, now):
        return (
            now.get(migrations.VERSION_TABLE) == [(migrations.latest(),)]
            and all(self.is_kept(name, now) for name in ("action", "transfer"))
            and self.before in self.new_backups()
        )

    def is_kept(self, table, now):
        """An upgrade may add columns, which come last."""
        width = len(self.before[table][0])
        return {row[:width] for row in now[table]} >= set(self.before[table])


class UpgradeBackup(Upgrade):
    """Of a released backup, which has no log, opened as a club."""

    release, journal = "1.0.0.sqlite", "DELETE"


JOBS = (
    Save,
    SaveAndFoldIn,
    PhoneSave,
    Backup,
    Zip,
    Restore,
    RestoreMissing,
    RestoreDamaged,
    Upgrade,
    UpgradeBackup,
)
