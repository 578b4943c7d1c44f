"""A language for each member, and each of the staff."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0005", "0004"


def upgrade() -> None:
    op.add_column("person", sa.Column("language", sa.Text()))
    op.add_column("staff", sa.Column("language", sa.Text()))
