"""Tax on charges, and bills."""

import sqlalchemy as sa
from alembic import op

from rummyclub.money.upi import reference_key

revision, down_revision = "0004", "0003"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_index("ix_change_row", "change", ["row_id", "table_name"])
    op.add_column("transfer", sa.Column("tax_rate", _WHOLE))
    op.add_column("transfer", sa.Column("sac", sa.Text()))
    op.add_column("visit", sa.Column("fee_period", sa.Text()))
    _upi_references()


def _upi_references() -> None:
    """Earlier receipts with the same reference are taken to be of one payment."""
    op.add_column("receipt", sa.Column("shared", _WHOLE))
    receipt = sa.ForeignKey("receipt.id", deferrable=True, initially="DEFERRED")
    table = op.create_table(
        "upi_reference",
        sa.Column("receipt", _WHOLE, receipt, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text(), nullable=False, index=True),
        sa.Column("payment", _WHOLE, nullable=False),
        sqlite_strict=True,
    )
    issued = "SELECT id, reference FROM receipt WHERE method = 'upi' AND voids IS NULL ORDER BY id"
    first: dict[str, int] = {}
    rows = []
    for number, reference in op.get_bind().execute(sa.text(issued)).all():
        key = reference_key(reference)
        rows.append({"receipt": number, "key": key, "payment": first.setdefault(key, number)})
    op.bulk_insert(table, rows)
