"""Schema versions. Alembic is imported only when there is something to migrate."""

from pathlib import Path
from threading import Lock

import sqlalchemy as sa

from rummyclub.errors import MachineFailure
from rummyclub.store.failures import Cause, failure
from rummyclub.text.messages import msg

FOLDER = Path(__file__).parent
VERSIONS: tuple[str, ...] = ("0001", "0002", "0003", "0004", "0005", "0006")
# Our own name for Alembic's table, so that another program's database is never taken for ours.
VERSION_TABLE = "rummyclub_version"

# Alembic keeps the running migration in a global.
_one_at_a_time = Lock()


def latest() -> str:
    return VERSIONS[-1]


def version_of(connection: sa.Connection, name: str) -> str | None:
    """None for an empty database. One that is not ours, or is too new, is refused."""
    found = sa.inspect(connection).get_table_names()
    if not found:
        return None
    if VERSION_TABLE not in found:
        raise MachineFailure(
            msg("{name} is not a Rummy Club database. It was left untouched.", name=name)
        )
    version = str(connection.scalar(sa.text(f"SELECT * FROM {VERSION_TABLE}")))
    if version in VERSIONS:
        return version
    if not version.isdecimal():
        raise failure(Cause.DAMAGED, name)
    raise MachineFailure(
        msg(
            "{name} was written by a newer Rummy Club. Install that version to open it. It "
            "was left untouched.",
            name=name,
        )
    )


def upgrade(connection: sa.Connection, version: str) -> None:
    """Run the missing migrations inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        # Two desks may open a new or an old database at the same moment.
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock(hashtext('{VERSION_TABLE}'))")
        if sa.inspect(connection).has_table("head"):
            # Every desk that is at work takes this first, so none can deadlock with the upgrade.
            connection.exec_driver_sql("LOCK TABLE head")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    with _one_at_a_time:
        command.upgrade(config, version)
