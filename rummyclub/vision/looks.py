"""Asks the networks about places."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummyclub.vision import networks, patches
from rummyclub.vision.odds import against
from rummyclub.vision.patches import (
    CHECKED_RANK,
    CHECKED_SUIT,
    CORRECTION,
    IS_INDEX,
    NO_SIGN,
    ON_RIGHT,
    SHAPE,
    SUIT_AT,
    SURVEYED_SUIT,
    Pixels,
    Poses,
)
from rummyclub.vision.places import apart

# So many places are asked about at once, which bounds a network's working memory.
BATCH = 400
# A last look at each index is the mean of these: a shift in ranks' heights, and a change of pose.
_GLANCES = (
    (0, 1),
    (0.04 + 0.04j, 1.08 + 0.04j),
    (-0.04 - 0.04j, 0.93 - 0.04j),
    (0.04 - 0.04j, 0.96 + 0.05j),
    (-0.04 + 0.04j, 1.04 - 0.05j),
)


class Looks(NamedTuple):
    """Some places, and what the namer and the checker say of them in log-odds, a row for each."""

    poses: Poses
    named: NDArray[Any]
    checked: NDArray[Any]

    def index_odds(self) -> NDArray[Any]:
        # The weights were fitted on validation shows. The bias is a little kinder than the fitted
        # one, since a place is sifted again before it makes a card.
        close = against(self.checked[:, CHECKED_RANK], self.checked[:, [NO_SIGN]])
        odds: NDArray[Any] = self.named[:, IS_INDEX] + close / 2 - 2.5
        return odds


def look_at(levels: list[Pixels], poses: Poses) -> Looks:
    """The places that may be indices, with their poses corrected."""
    # The first look turns down most places. Each look corrects the pose for the next.
    for least in (-4, -3):
        named = _named(levels, poses)
        poses = patches.corrected(poses, named[:, CORRECTION])
        kept = named[:, IS_INDEX] > least
        poses = poses[kept][apart(poses[kept], named[kept, IS_INDEX], 0.3, turn=0.5)]
    glances = _glances(poses)
    named = _named(levels, glances)
    poses = _mean(patches.corrected(glances, named[:, CORRECTION]))
    suits = _mean(patches.at_suit(glances, named[:, SUIT_AT]))
    checked = _checked(levels, poses, patches.RANK_CLOSE)
    checked[:, CHECKED_SUIT] = _checked(levels, suits, patches.SUIT_CLOSE)[:, CHECKED_SUIT]
    return Looks(poses, _mean(named), checked)


def surveyed(levels: list[Pixels], looks: Looks) -> NDArray[Any]:
    """What the surveyor says of each place, from as much of its card as shows."""

    def shown(some: list[list[complex]], on_right: bool) -> NDArray[np.float32]:
        return patches.evened([patches.face(levels, at, down, on_right) for at, down in some])

    answers = np.empty((len(looks.poses), SURVEYED_SUIT.stop))
    for on_right in (False, True):
        these = (looks.named[:, ON_RIGHT] > 0) == on_right
        glances, side = _glances(looks.poses[these]), partial(shown, on_right=on_right)
        answers[these] = _mean(_asked("surveyor", glances, side, SURVEYED_SUIT.stop))
    return answers


def shapes(levels: list[Pixels], looks: Looks) -> NDArray[Any]:
    """The shape of each place's suit. Suits are symmetrical, so each is seen both ways round."""

    def shown(some: list[list[complex]], way: int) -> NDArray[np.float32]:
        return patches.evened([patches.pip(levels, at, down)[:, ::way] for at, down in some])

    pips = _glances(patches.at_suit(looks.poses, looks.named[:, SUIT_AT]))
    both = [_asked("comparer", pips, partial(shown, way=way), SHAPE.stop) for way in (1, -1)]
    return _mean(np.mean(both, axis=0))[:, SHAPE]


def _glances(poses: Poses) -> Poses:
    return np.vstack([poses @ np.array([[1, 0], [shift, change]]) for shift, change in _GLANCES])


def _mean(glanced: NDArray[Any]) -> NDArray[Any]:
    mean: NDArray[Any] = np.mean(np.split(glanced, len(_GLANCES)), axis=0)
    return mean


def _named(levels: list[Pixels], poses: Poses) -> NDArray[Any]:
    def shown(some: list[list[complex]]) -> NDArray[np.float32]:
        return patches.for_namer([patches.views(levels, *pose) for pose in some])

    return _asked("namer", poses, shown, CORRECTION.stop)


def _checked(levels: list[Pixels], poses: Poses, height: int) -> NDArray[Any]:
    def shown(some: list[list[complex]]) -> NDArray[np.float32]:
        return patches.evened([patches.close_up(levels, at, down, height) for at, down in some])

    return _mean(_asked("checker", _glances(poses), shown, CHECKED_SUIT.stop))


def _asked(
    name: networks.Name,
    poses: Poses,
    shown: Callable[[list[list[complex]]], NDArray[np.float32]],
    width: int,
) -> NDArray[Any]:
    """A row of so many answers for each pose."""
    answers = np.empty((len(poses), width))
    for at in range(0, len(poses), BATCH):
        answers[at : at + BATCH] = networks.answer(name, shown(poses[at : at + BATCH].tolist()))
    return answers
