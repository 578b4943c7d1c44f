"""Places for a test's club: a file, and PostgreSQL if RUMMYCLUB_TEST_POSTGRES holds a URL."""

import atexit
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from uuid import uuid4

import pytest
import sqlalchemy as sa

from rummyclub.store import tables
from rummyclub.store.database import Database

SERVER = os.environ.get("RUMMYCLUB_TEST_POSTGRES", "")
needs_postgres = pytest.mark.skipif(not SERVER, reason="RUMMYCLUB_TEST_POSTGRES is not set")
# For a test that has the `location` fixture, to run it on one kind of database alone.
sqlite_only = pytest.mark.parametrize("location", ["sqlite"], indirect=True)
postgres_only = pytest.mark.parametrize(
    "location", [pytest.param("postgres", marks=needs_postgres)], indirect=True
)


@contextmanager
def place_on_server(*, for_a_copy):
    """An empty club's URL. A copy makes its own database, and making one twice is slow."""
    name = _new_name() if for_a_copy else _create(_template())
    try:
        yield changed(SERVER, database=name)
    finally:
        _drop(name)


@contextmanager
def new_database(template="template0"):
    """The URL of a database that lasts for the block. With no template, it is empty."""
    name = _create(template)
    try:
        yield changed(SERVER, database=name)
    finally:
        _drop(name)


def lasting_place(in_file):
    """An empty place for a club, which lasts as long as this process."""
    if in_file:
        folder = mkdtemp()
        atexit.register(shutil.rmtree, folder)
        return Path(folder) / "club.sqlite"
    name = _create("template0")
    atexit.register(_drop, name)
    return changed(SERVER, database=name)


def copy_database(source, target):
    """Both are of one kind, and nothing has either open."""
    if isinstance(source, Path):
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    else:
        name = sa.make_url(target).database
        _drop(name)
        _server().execute(f"CREATE DATABASE {name} TEMPLATE {sa.make_url(source).database}")


def changed(url, **parts):
    return sa.make_url(url).set(**parts).render_as_string(hide_password=False)


@cache
def _server():
    import psycopg

    connection = psycopg.connect(changed(SERVER, drivername="postgresql"), autocommit=True)
    atexit.register(connection.close)
    return connection


def _new_name():
    return f"rummyclub_test_{uuid4().hex}"


def _create(template):
    name = _new_name()
    _server().execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return name


def _drop(name):
    _server().execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")


@cache
def _template():
    """One for each test process, so that they never wait for each other."""
    url = lasting_place(in_file=False)
    with Database(url) as database:
        database.upgrade()
    return sa.make_url(url).database


def tamper(location, *statements):
    """Run SQL behind the app's back, as its owner could: guards off, and then on again."""
    if isinstance(location, Path):
        with closing(sqlite3.connect(location, isolation_level=None)) as connection:
            triggers = "SELECT name, sql FROM sqlite_master WHERE type = 'trigger'"
            guards = connection.execute(triggers).fetchall()
            drops = [f"DROP TRIGGER {name}" for name, _ in guards]
            script = ["BEGIN", *drops, *statements, *(sql for _, sql in guards), "COMMIT"]
            connection.executescript(";".join(script))
    else:
        run(location, "SET LOCAL session_replication_role = replica", *statements)


def run(location, *statements):
    with Database(location) as database, database.writing() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
        connection.commit()


def contents(location):
    """Every row of those of our tables that are there."""
    with Database(location, read_only=True) as database, database.reading() as connection:
        present = sa.inspect(connection).get_table_names()
        return {
            name: sorted(map(tuple, connection.execute(table.select())), key=repr)
            for name, table in tables.metadata.tables.items()
            if name in present
        }


def files_in(folder):
    """All that a folder of backups holds, but for its note of the last check."""
    return sorted(path for path in folder.iterdir() if path.name != ".last-check.json")


def spoil(path, table="transfer"):
    """Write over the first page of one table, in a file that nothing has open."""
    with closing(sqlite3.connect(path)) as connection:
        (size,) = connection.execute("PRAGMA page_size").fetchone()
        root = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = connection.execute(root, [table]).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
