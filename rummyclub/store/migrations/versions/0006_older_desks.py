"""A server refuses entries from a desk of an earlier release, which may have the club open."""

from alembic import op

revision, down_revision = "0006", "0005"

# Each desk names its schema as it connects. Releases before 1.2.0 name none.
_REFUSAL = """
CREATE OR REPLACE FUNCTION refuse_older_desk() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF coalesce(current_setting('rummyclub.schema', true), '')
        < (SELECT version_num FROM rummyclub_version)
    THEN
        RAISE EXCEPTION USING ERRCODE = 'RC001', MESSAGE = 'A newer Rummy Club has upgraded '
            || 'this club. This desk must be updated. Nothing was changed.';
    END IF;
    RETURN NULL;
END $$
"""


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        op.execute(_REFUSAL)
        # Every save adds an action.
        op.execute(
            "CREATE TRIGGER action_no_older_desk BEFORE INSERT ON action "
            "FOR EACH STATEMENT EXECUTE FUNCTION refuse_older_desk()"
        )
