"""Between chances, which run from 0 to 1, and the log-odds in which evidence adds up."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def chance(odds: NDArray[Any]) -> NDArray[Any]:
    chances: NDArray[Any] = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances


def shares(odds: NDArray[Any]) -> NDArray[Any]:
    """For each row, the chances of answers of which just one is right."""
    shares: NDArray[Any] = np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))
    return shares


def against(these: NDArray[Any], those: NDArray[Any]) -> NDArray[Any]:
    """The log of the odds that it is one of these rather than one of those."""
    odds: NDArray[Any] = np.logaddexp.reduce(these, axis=1) - np.logaddexp.reduce(those, axis=1)
    return odds
