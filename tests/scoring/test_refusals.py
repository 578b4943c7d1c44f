"""A refusal gives the player and the figures. Pool 101 is out at 101, with rejoins up to 79."""

import pytest

from rummyclub.errors import BadInput
from tests.scoring.games import play

C_OUT_WITH_B_ON_83 = ("W,80,80", "W,3,21")
C_OUT_WITH_B_ON_5 = ("W,2,80", "W,3,21")


@pytest.mark.parametrize(
    ("game", "rows", "says"),
    [
        ("pool-101", (*C_OUT_WITH_B_ON_83, ",,REJOIN"), "C: cannot rejoin.* is 83 .* is 79"),
        ("pool-101", (*C_OUT_WITH_B_ON_5, "W,2,", ",,REJOIN"), "C: .*in deal 2.*before deal 3"),
        ("pool-101", (*C_OUT_WITH_B_ON_5, ",REJOIN,"), "B: is still in on 5.* at 101"),
        ("pool-101", ("W,2,2", ",,LEFT", ",,REJOIN"), "C: .*only a player who was put out"),
        ("pool-101", (*C_OUT_WITH_B_ON_83, "W,2,2"), "C: .*having 101 where 101 is out"),
        ("pool-101", (*C_OUT_WITH_B_ON_83, "W,P,"), "B: may not drop on 83, which is above 80"),
        ("pool-101", (*C_OUT_WITH_B_ON_83, "W,18,", ",REJOIN,"), "ended after 3 deals"),
        ("pool-101", ("SPLIT,,",), "only after the first deal"),
        ("club-21", ("W,2,2", ",LEFT,"), "B: .*write OUT"),
    ],
)
def test_a_refusal_gives_the_player_and_the_figures(game, rows, says):
    with pytest.raises(BadInput, match=says):
        play(game, *rows)
