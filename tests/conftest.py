import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from rummyclub.desk.core import languages
from rummyclub.text.catalogues import read_catalogue
from rummyclub.text.messages import ENGLISH, speaking
from tests import compiled
from tests.club import Club
from tests.databases import place_on_server
from tests.printing.languages import MARKED, Shouting

pytest_plugins = ["tests.both_databases"]

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# The workers fill the cores already, so these libraries' own threads would only spin and wait.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OPENCV_FOR_THREADS_NUM"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Each worker has its own cores, since a virtual machine is slow to wake another core."""
    worker = getattr(config, "workerinput", None)
    if worker and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        share = cores[int(worker["workerid"].removeprefix("gw")) :: worker["workercount"]]
        os.sched_setaffinity(0, share or cores)


def pytest_collection_modifyitems(items):
    """The browser's tests are the longest. Run last, they would leave one worker idle."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)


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


@pytest.fixture(autouse=True)
def in_english():
    """A window leaves its thread speaking its language."""
    with speaking(ENGLISH):
        yield


@pytest.fixture
def invented_languages(own_data_folder, tmp_path, monkeypatch):
    """This computer has two more, `marked` and `loud`. In another process they are English."""
    invented = {"marked": lambda: MARKED, "loud": Shouting}
    (folder := tmp_path / "home" / "languages").mkdir(parents=True, exist_ok=True)
    for code in invented:
        (folder / f"{code}.po").touch()

    def read(path, *, trusted):
        return read_catalogue(path, trusted=trusted) if trusted else invented[path.stem]()

    monkeypatch.setattr(languages, "read_catalogue", read)
    yield
    languages.catalogue_of.cache_clear()


@pytest.fixture
def location(request, tmp_path):
    """A file, unless both_databases.py or the test itself asks for PostgreSQL."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield tmp_path / "club.sqlite"
    else:
        with place_on_server(for_a_copy="club" in request.fixturenames) as url:
            yield url


@pytest.fixture
def club(location):
    made = Club(location)
    yield made
    made.desk.close()
