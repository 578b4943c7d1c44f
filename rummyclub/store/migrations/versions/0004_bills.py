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
    _add_bills()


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


def _add_bills() -> None:
    op.create_table(
        "bill",
        sa.Column("id", _WHOLE, primary_key=True, autoincrement=False),
        _reference("action", "action.seq"),
        sa.Column("series", sa.Text(), nullable=False),
        sa.Column("year", _WHOLE, nullable=False),
        sa.Column("number", _WHOLE, nullable=False),
        _reference("person", "person.id"),
        sa.Column("month", sa.Text(), nullable=False, index=True),
        sa.Column("start_day", sa.Text(), nullable=False),
        sa.Column("start_action", _WHOLE, nullable=False),
        sa.Column("contents", sa.Text(), nullable=False),
        sa.UniqueConstraint("series", "year", "number", name="bill_number_is_unique"),
        sqlite_strict=True,
    )
    op.create_table(
        "billed",
        _reference("posted", "action.seq", key=True),
        sa.Column("posted_line", _WHOLE, primary_key=True, autoincrement=False),
        sa.Column("attempt", _WHOLE, primary_key=True, autoincrement=False),
        _reference("bill", "bill.id"),
        _reference("action", "action.seq"),
        sqlite_strict=True,
    )
    op.create_table(
        "bill_cancelled",
        _reference("bill", "bill.id", key=True),
        _reference("action", "action.seq"),
        sqlite_strict=True,
    )
    for name in ("bill", "billed", "bill_cancelled"):
        _only_add_to(name)


def _reference(name: str, to: str, *, key: bool = False) -> sa.Column[int]:
    refers = sa.ForeignKey(to, deferrable=True, initially="DEFERRED")
    return sa.Column(
        name, _WHOLE, refers, primary_key=key, index=not key, nullable=False, autoincrement=False
    )


def _only_add_to(name: str) -> None:
    if op.get_bind().dialect.name == "sqlite":
        for verb in ("UPDATE", "DELETE"):
            op.execute(
                f'CREATE TRIGGER {name}_no_{verb.lower()} BEFORE {verb} ON "{name}" '
                "BEGIN SELECT RAISE(ABORT, 'This record is only ever added to'); END"
            )
    else:
        op.execute(
            f'CREATE TRIGGER {name}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON "{name}" '
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
