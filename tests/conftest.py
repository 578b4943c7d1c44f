import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.club import Club
from tests.databases import new_database

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test touches the real user's club, preferences or log."""
    monkeypatch.setenv("RUMMYCLUB_HOME", str(tmp_path / "home"))


@pytest.fixture
def location(tmp_path):
    return tmp_path / "club.sqlite"


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    """Gives the usual club, founded once for each kind of database and time zone."""
    with ExitStack() as databases:

        @cache
        def found(in_file, zone):
            if in_file:
                made = Club(tmp_path_factory.mktemp("founded") / "club.sqlite")
            else:
                made = Club(databases.enter_context(new_database()))
            made.desk.close()
            return made

        yield lambda location: found(isinstance(location, Path), os.environ.get("TZ"))


@pytest.fixture
def club(location, founded):
    made = founded(location).copied_to(location)
    yield made
    made.desk.close()
