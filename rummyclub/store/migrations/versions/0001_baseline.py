"""The first schema. A released migration never changes, so it does not import `tables`."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# A column is its name, then any of: text (else a whole number), key, null, unique, index, and
# >table.column for a foreign key.
_TABLES = {
    "action": (
        "seq key",
        "key text unique",
        "kind text",
        "actor text",
        "desk text",
        "at",
        "club_day text index",
        "summary text",
        "reason text",
        "undoes null unique >action.seq",
        "result null",
        "hash text",
    ),
    "ruleset": ("digest text key", "action index >action.seq", "rules text"),
    "game": ("id key", "action index >action.seq", "sitting index >sitting.id", "players text"),
    "event": (
        "id key",
        "action index >action.seq",
        "game index >game.id",
        "kind text",
        "notes text",
        "supersedes null unique >event.id",
        "precedes null index >event.id",
    ),
    "entry": (
        "event key >event.id",
        "position key",
        "action index >action.seq",
        "person index >person.id",
        "played_by null index >person.id",
        "text text",
        "evidence text null",
    ),
    "floor_event": (
        "action key >action.seq",
        "line key",
        "kind text",
        "sitting null index >sitting.id",
        "person null index >person.id",
        "clause text",
        "data text",
    ),
    "transfer": (
        "action key >action.seq",
        "line key",
        "book text",
        "source text",
        "target text",
        "paise",
        "kind text",
        "clause text",
        "sitting null index >sitting.id",
        "person null index >person.id",
        "note text",
        "ref null index >action.seq",
    ),
    "receipt": (
        "id key",
        "action index >action.seq",
        "year",
        "number",
        "kind text",
        "person index >person.id",
        "paise",
        "method text",
        "reference text",
        "purpose text",
        "voids null unique >receipt.id",
    ),
    "case_file": (
        "id key",
        "action index >action.seq",
        "kind text",
        "clause text",
        "person null index >person.id",
        "guest null index >person.id",
        "sitting null index >sitting.id",
        "event null index >event.id",
        "text text",
    ),
    "case_step": (
        "action key >action.seq",
        "line key",
        "case_file index >case_file.id",
        "kind text",
        "text text",
        "paise",
        "from_day text null",
        "to_day text null",
    ),
    "day_close": ("day text key", "action index >action.seq", "expected", "counted"),
    "change": ("action key >action.seq", "line key", "table_name text", "row_id", "after text"),
    "head": ("id key", "seq", "hash text", "at", "club_day text"),
    "setting": ("id key", "value text"),
    "staff": (
        "id key",
        "name text unique",
        "roles text",
        "secret text",
        "recovery text",
        "active",
        "wrong_tries",
        "locked_until",
    ),
    "room_table": ("id key", "name text", "reserved_for text", "active"),
    "person": (
        "id key",
        "member_no text null unique",
        "name text",
        "search_key text index",
        "number_key text index",
        "mobile text",
        "email text",
        "joined text null",
        "category text",
        "guest",
        "active",
        "merged_into null index >person.id",
    ),
    "visit": (
        "id key",
        "person index >person.id",
        "host null index >person.id",
        "club_day text index",
        "came_at",
        "left_at null",
        "fee",
        "status text index",
    ),
    "sitting": (
        "id key",
        "room_table index >room_table.id",
        "ruleset text index >ruleset.digest",
        "game text",
        "stake",
        "parent null index >sitting.id",
        "club_day text index",
        "opened_at",
        "closed_at null",
        "deals",
        "status text index",
        "revision",
        "state text",
    ),
    "queue": ("id key", "state text"),
    "account": (
        "key text key",
        "kind text index",
        "sitting null index",
        "person null index",
        "other null",
        "balance",
    ),
    "undo": ("id key", "action", "rows text"),
}
_APPEND_ONLY = (
    "action",
    "ruleset",
    "game",
    "event",
    "entry",
    "floor_event",
    "transfer",
    "receipt",
    "case_file",
    "case_step",
    "day_close",
    "change",
)
_REFUSAL = "This record is only ever added to"


def upgrade() -> None:
    schema = sa.MetaData()
    for name, columns in _TABLES.items():
        sa.Table(name, schema, *map(_column, columns), sqlite_strict=True)
    transfer, receipt = schema.tables["transfer"], schema.tables["receipt"]
    transfer.append_constraint(sa.CheckConstraint("paise > 0", name="transfer_is_positive"))
    sa.Index("ix_transfer_book", transfer.c.book, transfer.c.action)
    receipt.append_constraint(
        sa.UniqueConstraint("year", "number", name="receipt_number_is_unique")
    )
    schema.create_all(op.get_bind(), checkfirst=False)
    _forbid_changes()
    op.execute("INSERT INTO head VALUES (1, 0, '', 0, '')")
    op.execute("INSERT INTO setting VALUES (1, '{}')")
    op.execute("INSERT INTO queue VALUES (1, '[]')")
    op.execute("INSERT INTO undo VALUES (1, 0, '[]')")


def _column(description: str) -> sa.Column[Any]:
    name, *words = description.split()
    keys = [
        sa.ForeignKey(word[1:], deferrable=True, initially="DEFERRED")
        for word in words
        if word.startswith(">")
    ]
    return sa.Column(
        name,
        sa.Text() if "text" in words else sa.BigInteger().with_variant(sa.Integer(), "sqlite"),
        *keys,
        primary_key="key" in words,
        nullable="null" in words,
        unique="unique" in words,
        index="index" in words,
        autoincrement=False,
    )


def _forbid_changes() -> None:
    if op.get_bind().dialect.name == "sqlite":
        for name in _APPEND_ONLY:
            for verb in ("UPDATE", "DELETE"):
                op.execute(
                    f'CREATE TRIGGER {name}_no_{verb.lower()} BEFORE {verb} ON "{name}" '
                    f"BEGIN SELECT RAISE(ABORT, '{_REFUSAL}'); END"
                )
        return
    op.execute(
        "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN RAISE EXCEPTION '{_REFUSAL}'; END $$"
    )
    for name in _APPEND_ONLY:
        # For each statement, because TRUNCATE gets past a trigger for each row.
        op.execute(
            f'CREATE TRIGGER {name}_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON "{name}" '
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
        )
