"""One desk goes silent while it holds a lock. The relay acknowledges every packet, so neither
side's TCP notices anything, just as on a system that lacks the time-outs."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from threading import Event

import pytest
import sqlalchemy as sa

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.view import read_head
from rummyclub.desk.records import backups, restoring
from rummyclub.desk.records.verify import verify
from rummyclub.errors import MachineFailure
from rummyclub.store.connection import heartbeat, locks
from rummyclub.store.database import Database, driver_of
from tests.club import EVERY_ROLE
from tests.databases import postgres_only
from tests.relay import Relay

pytestmark = postgres_only


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(heartbeat, "SILENT_SECONDS", 0.8)
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", 0.1)


@contextmanager
def lost_desk(club, last_step, *, writing=True):
    """A desk takes its locks, and its cable is pulled during `last_step`."""

    def work():
        begin = database.writing if writing else database.reading
        with suppress(MachineFailure), begin() as connection:
            read_head(connection, lock=writing)
            last_step(connection, relay)
            over.wait()
            read_head(connection)

    over = Event()
    with ThreadPoolExecutor(1) as thread, Relay(club.location) as relay:
        database = Database(relay.url)
        job = thread.submit(work)
        try:
            while relay.state != "silent" and not job.done():
                time.sleep(0.01)
            assert relay.state == "silent"
            yield
        finally:
            over.set()
    database.close()
    job.result()


def between_statements(_, relay):
    relay.state = "silent"


def in_a_statement(connection, relay):
    relay.last_words = b"first half"
    connection.execute(sa.text("SELECT CAST(:words AS text)"), {"words": "first half, second half"})


def in_a_copy(connection, relay):
    connection.exec_driver_sql("CREATE TEMPORARY TABLE notes (words text)")
    relay.last_words = b"first half"
    with driver_of(connection).cursor() as cursor, cursor.copy("COPY notes FROM STDIN") as pipe:
        pipe.write_row(["first half, second half"])


def in_a_long_answer(connection, relay):
    relay.last_words = b"generate_series(1, 50000)\0"
    connection.exec_driver_sql("SELECT repeat('x', 1000) FROM generate_series(1, 50000)")


def test_the_other_desks_go_on_within_twenty_seconds(club, monkeypatch):
    # Every wait is shortened alike, and so are the twenty seconds.
    scale = 1 / 4
    monkeypatch.setattr(heartbeat, "SILENT_SECONDS", heartbeat.SILENT_SECONDS * scale)
    monkeypatch.setattr(heartbeat, "BEAT_SECONDS", heartbeat.BEAT_SECONDS * scale)
    monkeypatch.setattr(locks, "WAIT_SECONDS", locks.WAIT_SECONDS * scale)
    club.restart()
    with lost_desk(club, in_a_statement):
        pulled, before = time.monotonic(), club.desk.latest()
        with pytest.raises(MachineFailure, match=r"Another program or desk.*Nothing was changed"):
            club.desk.do(drawer.add_float, 100)
        while club.desk.latest() == before and time.monotonic() < pulled + 20 * scale:
            with suppress(MachineFailure):
                club.desk.do(drawer.add_float, 100)
        assert time.monotonic() < pulled + 20 * scale
    assert verify(club.desk).problems == ()


@pytest.mark.parametrize("moment", [between_statements, in_a_copy, in_a_long_answer])
def test_a_lost_desk_gives_up_its_lock_wherever_it_stopped(club, impatient, moment):
    before = club.desk.latest()
    with lost_desk(club, moment):
        club.desk.do(drawer.add_float, 100)
    assert club.desk.latest() == before + 1


def test_a_desk_lost_while_reading_does_not_hold_up_a_restore(club, impatient):
    backup = backups.back_up(club.desk, "test")
    with lost_desk(club, in_a_statement, writing=False):
        club.open(3)
        restoring.restore(club.location, backup, EVERY_ROLE, club.clock)
    assert club.room.sittings == ()


def test_a_desk_that_is_only_busy_is_not_cut_off(club, impatient):
    before = club.desk.latest()
    with (
        ThreadPoolExecutor(1) as thread,
        Database(club.location) as database,
        database.reading() as report,
    ):
        read_head(report)
        with database.writing() as long_import:
            read_head(long_import, lock=True)
            waiting = thread.submit(club.desk.do, drawer.add_float, 100)
            time.sleep(2 * heartbeat.SILENT_SECONDS)
            assert read_head(long_import).seq == before
        waiting.result()
        assert read_head(report).seq == before
    assert club.desk.latest() == before + 1
