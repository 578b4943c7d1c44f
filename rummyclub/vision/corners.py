"""Finds the corner indices in a picture and names them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rummyclub.vision import names, patches, places
from rummyclub.vision.looks import Looks, look_at, shapes, surveyed
from rummyclub.vision.odds import chance
from rummyclub.vision.patches import ON_RIGHT, SKEW, Pixels
from rummyclub.vision.tones import Tone, tone_of

# In log-odds: an index as clear as this is a guide to where others may be.
CLEAR = 3
# A place less likely than this is passed over.
FAINT = 0.1


@dataclass(frozen=True, eq=False)
class Corner:
    """An index, posed as in `patches`."""

    centre: complex
    down: complex
    # Seen at a slant, the card's top edge falls by this much for each step across the index.
    skew: float
    # These are chances, from 0 to 1.
    is_index: float
    on_right: float
    ranks: NDArray[np.float64]
    suits: NDArray[np.float64]
    # The suit's shape, which means something only beside another's.
    shape: NDArray[np.float64]
    tone: Tone

    @property
    def is_joker(self) -> bool:
        return bool(self.ranks[0] > 0.5)


def find_corners(picture: Pixels) -> list[Corner]:
    levels = patches.pyramid(picture)
    proposed = places.proposed(picture)
    first = _one_to_a_place(look_at(levels, proposed))
    second = look_at(levels, places.guessed(first.poses[first.index_odds() > CLEAR], proposed))
    both = Looks(*map(np.vstack, zip(first, second, strict=True)))
    return _corners(levels, _one_to_a_place(both))


def _one_to_a_place(looks: Looks) -> Looks:
    odds = looks.index_odds()
    kept = [at for at in places.apart(looks.poses, odds, 0.45) if chance(odds[at]) > FAINT]
    return Looks(*(rows[kept] for rows in looks))


def _corners(levels: list[Pixels], looks: Looks) -> list[Corner]:
    named, wide = looks.named, surveyed(levels, looks)
    figures = np.c_[named[:, SKEW], chance(looks.index_odds()), chance(named[:, ON_RIGHT])]
    signs = zip(
        names.ranks(looks, wide), names.suits(looks, wide), shapes(levels, looks), strict=True
    )
    rows = zip(looks.poses.tolist(), figures.tolist(), signs, strict=True)
    return [
        Corner(centre, down, skew, is_index, on_right, *sign, tone_of(levels, centre, down))
        for (centre, down), (skew, is_index, on_right), sign in rows
    ]
