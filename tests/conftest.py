import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests import compiled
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


def pytest_collection_finish():
    Club.durable = False
    compiled.share()
    # The modules and the tests last the whole run, so the collector need not keep visiting them.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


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
