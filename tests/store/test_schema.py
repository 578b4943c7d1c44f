import json
from hashlib import sha256

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.store import migrations, tables
from rummyclub.store.chain import link
from rummyclub.store.database import Database
from tests.databases import contents, postgres_only, run, sqlite_only

APPEND_ONLY = [table.name for table in (tables.action, *tables.HASHED)]


@pytest.fixture
def played(club):
    club.deal(club.open(4))
    return club


def test_the_migrations_make_the_schema_that_the_code_uses(location):
    with Database(location) as database:
        database.upgrade()
        with database.reading() as connection:
            options = {"version_table": migrations.VERSION_TABLE}
            context = MigrationContext.configure(connection, opts=options)
            assert compare_metadata(context, tables.metadata) == []
            made = sa.inspect(connection)
            for name, table in tables.metadata.tables.items():
                assert [c["name"] for c in made.get_columns(name)] == table.c.keys()
                key = made.get_pk_constraint(name)["constrained_columns"]
                assert key == table.primary_key.columns.keys()


def test_rows_of_the_record_cannot_be_changed_or_deleted(played):
    before = contents(played.location)
    for name in filter(before.get, APPEND_ONLY):
        column = "seq" if name == "action" else "action"
        for statement in (f"UPDATE {name} SET {column} = {column}", f"DELETE FROM {name}"):
            with pytest.raises(sa.exc.DBAPIError, match="only ever added to"):
                run(played.location, statement)
    assert before["transfer"]
    assert contents(played.location) == before


@sqlite_only
def test_insert_or_replace_does_not_get_past_the_guards(played):
    with pytest.raises(sa.exc.DBAPIError, match="only ever added to"):
        run(played.location, "INSERT OR REPLACE INTO transfer SELECT * FROM transfer")


@postgres_only
def test_truncate_does_not_get_past_the_guards(played):
    for name in APPEND_ONLY:
        with pytest.raises(sa.exc.DBAPIError, match="only ever added to"):
            run(played.location, f"TRUNCATE {name} CASCADE")


def test_a_transfer_must_be_positive(played):
    copy = (
        "INSERT INTO transfer SELECT action, line + 100, book, source, target, 0, kind, clause, "
        "sitting, person, note, ref, tax_rate, sac FROM transfer"
    )
    with pytest.raises(sa.exc.IntegrityError, match="transfer_is_positive"):
        run(played.location, copy)


@sqlite_only
def test_sqlite_holds_no_fraction_of_a_paisa(played):
    with pytest.raises(sa.exc.IntegrityError, match="cannot store REAL"):
        run(played.location, "UPDATE account SET balance = 2.5")


@given(st.text(), st.integers(-(2**63), 2**63 - 1))
def test_a_link_is_the_hash_of_plain_sorted_json(text, number):
    for words in (text, text + "".join(map(chr, range(127))), "\x7f"):
        plain = json.dumps({"a": words, "b": number}, separators=(",", ":"))
        expected = sha256(f"before\n{plain}\nentry {plain}".encode()).hexdigest()
        row = {"b": number, "c": None, "a": words}
        assert link("before", row, {"entry": [row]}) == expected


def test_every_reference_leads_an_index_so_that_no_save_reads_a_whole_table():
    for table in tables.metadata.tables.values():
        unique = [one for one in table.constraints if isinstance(one, sa.UniqueConstraint)]
        leading = {one.columns[0].name for one in (table.primary_key, *table.indexes, *unique)}
        assert {key.parent.name for key in table.foreign_keys} <= leading, table.name
