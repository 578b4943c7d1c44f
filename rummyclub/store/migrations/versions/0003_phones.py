"""The key behind the phones' links, the scorekeepers' devices, and photographs."""

import secrets

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0003", "0002"

_WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    link_key = op.create_table(
        "link_key",
        _id(),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("lobby", _WHOLE, nullable=False),
        sqlite_strict=True,
    )
    op.bulk_insert(link_key, [{"id": 1, "secret": secrets.token_hex(32), "lobby": 0}])
    op.create_table(
        "device",
        _id(),
        sa.Column("staff", _WHOLE, _refers_to("staff.id"), index=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("since", _WHOLE, nullable=False),
        sqlite_strict=True,
    )
    op.create_table(
        "picture",
        sa.Column(
            "sitting", _WHOLE, _refers_to("sitting.id"), primary_key=True, autoincrement=False
        ),
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("action", _WHOLE, _refers_to("action.seq"), nullable=False, index=True),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
        sqlite_strict=True,
    )


def _id() -> sa.Column[int]:
    return sa.Column("id", _WHOLE, primary_key=True, autoincrement=False)


def _refers_to(column: str) -> sa.ForeignKey:
    return sa.ForeignKey(column, deferrable=True, initially="DEFERRED")
