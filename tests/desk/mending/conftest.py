import pytest

from tests.desk.mending.slips import CashClub


@pytest.fixture
def slipped(location):
    club = CashClub(location)
    yield club
    club.desk.close()


@pytest.fixture
def clean(tmp_path):
    club = CashClub(tmp_path / "clean.db")
    yield club
    club.desk.close()
