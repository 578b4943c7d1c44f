"""Kill the upgrade of one club again and again, each time at a later step, until it finishes.

python -m tests.releases.killing CLUB [PATTERN]

A step is a statement or a commit, on the club or its backup, that matches the pattern.
"""

import os
import re
import signal
import sys
from itertools import count

import alembic.command  # noqa: F401 - loaded once here, and not in every child
import sqlalchemy as sa

from rummyclub.desk.core.desk import Desk
from rummyclub.store import migrations, opening
from rummyclub.store.database import Database


def rows_of(connection, table):
    return sorted(map(repr, connection.exec_driver_sql(f'SELECT * FROM "{table}"').mappings()))


def every_row(location):
    """With the names of its columns, at whatever schema the club has."""
    with Database(location, read_only=True) as database, database.reading() as connection:
        return {one: rows_of(connection, one) for one in sa.inspect(connection).get_table_names()}


def open_and_die(location, pattern, step):
    reached = count(1)

    def at(statement):
        if re.search(pattern, statement) and next(reached) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sa.event.listen(sa.Engine, "after_cursor_execute", lambda *sent: at(sent[2]))
    sa.event.listen(sa.Engine, "commit", lambda _: at("COMMIT"))
    Desk(location, create=False).close()


def main(location, pattern=""):
    """Prints how many kills left the club exactly as it was."""
    before = every_row(location)
    for step in count(1):
        if not (child := os.fork()):
            open_and_die(location, pattern, step)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status == 0 or opening.examine(location) == migrations.latest():
            print(step - 1)
            return
        assert status == -signal.SIGKILL, status
        assert every_row(location) == before, step


if __name__ == "__main__":
    main(*sys.argv[1:])
