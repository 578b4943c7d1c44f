"""Telling a desk that is busy from one whose cable was pulled, on a PostgreSQL server.

A desk in a transaction speaks every second or two, however long its own work takes. One that has
been silent for `SILENT_SECONDS` is lost, and its locks are freed. Between statements the server
sees to that. In mid-statement it has no such timer, so a desk that is kept waiting does.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread
from typing import Any

import sqlalchemy as sa

SILENT_SECONDS = 8.0
BEAT_SECONDS = 1.5

_log = logging.getLogger(__name__)

# Only another desk's session: never someone's own tool, or a dump of the database.
_END_SILENT_BLOCKERS = sa.text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE pid = ANY(pg_blocking_pids(:waiting))"
    " AND application_name = current_setting('application_name')"
    " AND wait_event IN ('ClientRead', 'ClientWrite')"
    " AND state_change < clock_timestamp() - make_interval(secs => :silent)"
)


@contextmanager
def beating(connection: sa.Connection) -> Iterator[None]:
    driver: Any = connection.connection.driver_connection
    over = Event()
    work = connection.engine, driver, driver.info.backend_pid, over
    Thread(target=_beat, args=work, name="heartbeat", daemon=True).start()
    try:
        yield
    finally:
        over.set()
        with driver.lock:  # A beat under way ends before the connection can be closed.
            pass


def _beat(engine: sa.Engine, driver: Any, session: int, over: Event) -> None:
    import psycopg

    while not over.wait(BEAT_SECONDS):
        try:
            if not driver.lock.acquire(blocking=False):
                _end_silent_blockers(engine, session)
                continue
            try:
                status = driver.pgconn.transaction_status
                if status == psycopg.pq.TransactionStatus.INTRANS and not over.is_set():
                    driver.pgconn.exec_(b"")
            finally:
                driver.lock.release()
        except (psycopg.Error, sa.exc.SQLAlchemyError):
            # If the connection is lost, its own next statement tells the user.
            _log.info("A heartbeat failed", exc_info=True)


def _end_silent_blockers(engine: sa.Engine, waiting: int) -> None:
    with engine.connect() as other:
        other.detach()  # The desk may have closed by the time that this ends.
        if other.execute(
            _END_SILENT_BLOCKERS, {"waiting": waiting, "silent": SILENT_SECONDS}
        ).all():
            _log.info("Ended the session of a desk that went silent while it held a lock")
