"""The club's zone, entries given another day, closes taken back, keys' content, and deeper undo."""

import sqlalchemy as sa
from alembic import op

from rummyclub.store.zones import computer_zone

revision, down_revision = "0002", "0001"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("action", sa.Column("content", sa.Text()))
    op.add_column("head", sa.Column("zone", sa.Text(), nullable=False, server_default=""))
    op.execute(sa.text("UPDATE head SET zone = :zone").bindparams(zone=computer_zone()))
    op.create_table(
        "redated",
        sa.Column("id", _WHOLE, _entry(), primary_key=True, autoincrement=False),
        sa.Column("club_day", sa.Text(), nullable=False, index=True),
        sa.Column("at", _WHOLE, nullable=False),
        sqlite_strict=True,
    )
    # There was one row, for the last floor action. Now there is one for each action.
    op.execute("DELETE FROM undo WHERE action = 0")
    op.execute("UPDATE undo SET id = action")
    op.execute("ALTER TABLE undo DROP COLUMN action")
    op.add_column("undo", sa.Column("roles", sa.Text(), nullable=False, server_default="attendant"))
    if op.get_bind().dialect.name == "sqlite":
        _rebuild_day_close()
    else:
        op.add_column("day_close", sa.Column("reopened", _WHOLE))
        op.drop_constraint("day_close_pkey", "day_close")
        op.create_primary_key("day_close_pkey", "day_close", ["day", "action"])


def _entry() -> sa.ForeignKey:
    return sa.ForeignKey("action.seq", deferrable=True, initially="DEFERRED")


def _rebuild_day_close() -> None:
    """SQLite cannot change a key. The rows keep their values, and so their hashes."""
    guards = "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'day_close'"
    triggers = op.get_bind().scalars(sa.text(guards)).all()
    op.drop_index("ix_day_close_action")
    op.rename_table("day_close", "former_day_close")
    op.create_table(
        "day_close",
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("action", _WHOLE, _entry(), primary_key=True, index=True),
        sa.Column("expected", _WHOLE, nullable=False),
        sa.Column("counted", _WHOLE, nullable=False),
        sa.Column("reopened", _WHOLE),
        sqlite_strict=True,
    )
    op.execute("INSERT INTO day_close SELECT *, NULL FROM former_day_close")
    op.drop_table("former_day_close")
    for trigger in triggers:
        op.execute(trigger)
