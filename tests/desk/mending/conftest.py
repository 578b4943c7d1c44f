import pytest

from tests.club import Club
from tests.desk.mending.slips import FEES


@pytest.fixture
def slipped(location):
    club = Club(location, **FEES)
    yield club
    club.desk.close()


@pytest.fixture
def clean(tmp_path):
    club = Club(tmp_path / "clean.db", **FEES)
    yield club
    club.desk.close()
