"""Asks the namer and the checker about places, and weighs their answers together.

The weights were fitted on validation shows. The bias is a little kinder than the fitted one, since
a place is sifted again before it makes a card.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rummyclub.vision import networks, patches
from rummyclub.vision.patches import (
    CHECKED_RANK,
    CHECKED_SUIT,
    CORRECTION,
    HIDDEN,
    IS_INDEX,
    NO_SIGN,
    RANK,
    SUIT,
    SUIT_AT,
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
    """Some places, and what each network says of them in log-odds. Each has a row for a place."""

    poses: Poses
    named: NDArray[Any]
    checked: NDArray[Any]

    def index_odds(self) -> NDArray[Any]:
        close = _against(self.checked[:, CHECKED_RANK], self.checked[:, [NO_SIGN]])
        odds: NDArray[Any] = self.named[:, IS_INDEX] + close / 2 - 2.5
        return odds

    def ranks(self) -> NDArray[Any]:
        named, checked = self.named[:, RANK], self.checked[:, CHECKED_RANK]
        # The namer counts for more here, since it sees what is printed under a J.
        far, close = (_against(odds[:, :1], odds[:, 1:]) for odds in (named, checked))
        joker = chance(far + 0.45 * close - 1)[:, None]
        return np.hstack([joker, (1 - joker) * _shares(0.65 * (named + checked)[:, 1:])])

    def suits(self) -> NDArray[Any]:
        named = self.named[:, SUIT]
        # Only the namer sees whether another card covers the suit.
        hidden = _shares(named)[:, HIDDEN:]
        # A close view shows little of a small suit, and the namer may see a large one beside it.
        close = np.interp(abs(self.poses[:, 1:]), (10, 14), (0.6, 1.1))
        seen = _shares(0.85 * named[:, :HIDDEN] + close * self.checked[:, CHECKED_SUIT])
        return np.hstack([(1 - hidden) * seen, hidden])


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


def chance(odds: NDArray[Any]) -> NDArray[Any]:
    chances: NDArray[Any] = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances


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


def _against(these: NDArray[Any], those: NDArray[Any]) -> NDArray[Any]:
    """The log of the odds that it is one of these rather than one of those."""
    odds: NDArray[Any] = np.logaddexp.reduce(these, axis=1) - np.logaddexp.reduce(those, axis=1)
    return odds


def _shares(odds: NDArray[Any]) -> NDArray[Any]:
    shares: NDArray[Any] = np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))
    return shares
