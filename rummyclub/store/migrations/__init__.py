"""Schema versions. Alembic is imported only when there is something to migrate."""

from pathlib import Path

import sqlalchemy as sa

from rummyclub.errors import MachineFailure

VERSIONS = ("0001",)
LATEST = VERSIONS[-1]
# Our own name for Alembic's table, so that another program's database is never taken for ours.
VERSION_TABLE = "rummyclub_version"


def version_of(connection: sa.Connection, name: str) -> str | None:
    """None for an empty database. One that is not ours, or is too new, is refused."""
    found = sa.inspect(connection).get_table_names()
    if not found:
        return None
    if VERSION_TABLE not in found:
        raise MachineFailure(f"{name} is not a Rummy Club database. It was left untouched.")
    version: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if version not in VERSIONS:
        raise MachineFailure(
            f"{name} was written by a newer Rummy Club. Install that version to open it. "
            "It was left untouched."
        )
    return version


def upgrade(connection: sa.Connection) -> None:
    """Run the missing migrations inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, LATEST)
