"""Weighs the networks' answers about each index. The weights were fitted on validation shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rummyclub.vision.looks import Looks
from rummyclub.vision.odds import against, chance, shares
from rummyclub.vision.patches import (
    CHECKED_RANK,
    CHECKED_SUIT,
    HIDDEN,
    RANK,
    SUIT,
    SURVEYED_RANK,
    SURVEYED_SUIT,
)

# What the namer, the checker and the surveyor count for. The namer sees what is printed under a J.
AS_JOKER = (1, 0.3, 0.3)
# The same, for ranks of up to the first height in pixels and from the second. A close view shows
# little of a small sign, while the card's large pips are still plain.
HEIGHTS = (10, 16)
AS_RANK = ((0.35, 0.45, 0.7), (0.65, 1.1, 0.25))
AS_SUIT = ((0.3, 0.55, 0.8), (0.55, 1.1, 0.5))


def ranks(looks: Looks, surveyed: NDArray[Any]) -> NDArray[Any]:
    said = looks.named[:, RANK], looks.checked[:, CHECKED_RANK], surveyed[:, SURVEYED_RANK]
    jokers = [against(odds[:, :1], odds[:, 1:]) for odds in said]
    joker = chance(np.dot(AS_JOKER, jokers) - 1)[:, None]
    return np.hstack([joker, (1 - joker) * shares(_weighed(looks, said, AS_RANK)[:, 1:])])


def suits(looks: Looks, surveyed: NDArray[Any]) -> NDArray[Any]:
    named = looks.named[:, SUIT]
    # Only the namer sees whether another card covers the suit.
    hidden = shares(named)[:, HIDDEN:]
    said = named[:, :HIDDEN], looks.checked[:, CHECKED_SUIT], surveyed[:, SURVEYED_SUIT]
    return np.hstack([(1 - hidden) * shares(_weighed(looks, said, AS_SUIT)), hidden])


def _weighed(
    looks: Looks, said: Sequence[NDArray[Any]], weights: Sequence[Sequence[float]]
) -> NDArray[Any]:
    heights = abs(looks.poses[:, 1:])
    each = zip(said, np.transpose(weights), strict=True)
    odds: NDArray[Any] = np.sum([one * np.interp(heights, HEIGHTS, by) for one, by in each], axis=0)
    return odds
