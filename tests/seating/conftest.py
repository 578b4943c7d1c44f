import pytest

from tests.seating.floor import LIMITS, Floor


@pytest.fixture(params=LIMITS, ids=lambda limits: limits.game)
def limits(request):
    return request.param


@pytest.fixture
def floor(limits):
    return Floor(limits)
