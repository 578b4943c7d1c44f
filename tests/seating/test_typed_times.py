from datetime import UTC, datetime

import pytest

from rummyclub.errors import BadInput
from rummyclub.seating.typed_times import next_time

SEVEN_PM = int(datetime(2026, 3, 14, 19, 0, tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    ("typed", "minutes"), [("21:30", 150), ("9:30", 150), ("9.30 pm", 150), ("00:15", 315)]
)
def test_a_time_means_its_next_occurrence(typed, minutes):
    assert next_time(typed, SEVEN_PM, UTC) == SEVEN_PM + 60 * minutes


def test_what_is_not_a_time_is_refused():
    with pytest.raises(BadInput, match="'25:00' is not a time"):
        next_time("25:00", SEVEN_PM, UTC)
