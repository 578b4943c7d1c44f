"""Tax on charges, and bills."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0004", "0003"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_index("ix_change_row", "change", ["row_id", "table_name"])
    op.add_column("transfer", sa.Column("tax_rate", _WHOLE))
    op.add_column("transfer", sa.Column("sac", sa.Text()))
    op.add_column("visit", sa.Column("fee_period", sa.Text()))
