from datetime import date

import msgspec
import pytest

from rummyclub.desk.core import floor_log
from rummyclub.store.writer import to_json


@pytest.mark.parametrize(
    ("payload", "stored"),
    [
        (floor_log.Sat(), "{}"),
        (floor_log.Voted(3), '{"votes":3}'),
        (floor_log.Voted(3, leaves_at=90), '{"votes":3,"leaves_at":90}'),
        (floor_log.CardsCut({7: "AS"}), '{"cards":{"7":"AS"}}'),
        (floor_log.TableSplit(()), '{"volunteers":[]}'),
        (
            floor_log.KittyCount(None, expected=500, cash=400, counters=None, to_club=False),
            '{"incoming":null,"book":500,"cash":400,"counters":null,"to_club":false}',
        ),
        (floor_log.ClockConfirmed(90), '{"was":90}'),
        (
            floor_log.ClockConfirmed(90, {date(2025, 1, 2): date(2025, 3, 4)}),
            '{"was":90,"back":{"2025-01-02":"2025-03-04"}}',
        ),
    ],
)
def test_a_payload_keeps_the_json_that_clubs_already_hold(payload, stored):
    assert to_json(payload) == stored
    assert msgspec.json.decode(stored, type=type(payload)) == payload
