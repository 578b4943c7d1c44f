import os

import pytest
from hypothesis import HealthCheck, settings

from tests.club import Club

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


@pytest.fixture
def club(location):
    made = Club(location)
    yield made
    made.desk.close()
