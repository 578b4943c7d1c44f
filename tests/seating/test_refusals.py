"""Club 21 seats 7. Table 1 has players 1 to 5 at ₹2, and Table 2 has players 6 to 9."""

import pytest

from rummyclub.errors import Refusal
from rummyclub.seating import arrivals, seats, splits
from rummyclub.text.mentions import with_names
from tests.seating.floor import LIMITS, Floor


@pytest.mark.parametrize(
    ("act", "says"),
    [
        (lambda f: seats.check_unseated(f.room, (20, 7)), "No. 7 already has a seat at Table 2"),
        (lambda f: f.away(3, away=False), "No. 3 is already at the table"),
        (lambda f: f.change(2, 2, 340_00), "No. 2 is ahead by ₹340"),
        (lambda f: f.split(), "Table 1 has 5 of 7 seats taken, and 0 waiting"),
        (lambda f: splits.merge(f.room, f[2], f[1], f.now), "9 players for 7 seats"),
        (lambda f: seats.check_majority(6, 5, "G4"), "only 5 may vote at this table, not 6"),
        (
            lambda f: arrivals.check_joining(f.room, f[1], f.new(3), None),
            "2 free seats of 7, and this needs 3",
        ),
    ],
)
def test_a_refusal_gives_the_player_and_the_figures(act, says):
    floor = Floor(LIMITS[1])
    floor.open(5)
    floor.open(4)
    floor.clock.advance(minutes=120)
    with pytest.raises(Refusal) as refused:
        act(floor)
    assert says in with_names(refused.value.message, "No. {}".format)
