"""The paper and ink of an index. The namer cannot see them, since it evens out the light."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rummyclub.vision import patches
from rummyclub.vision.patches import Pixels


class Tone(NamedTuple):
    # The log of the paper's brightness, and of its blue and its red against its green.
    light: float
    tint: complex
    # How much darker the ink is, from 0 to 1.
    contrast: float


def tone_of(levels: Sequence[Pixels], centre: complex, down: complex) -> Tone:
    pixels = patches.cut(levels, centre, down / 12j, (14, 22), 6.5 + 7j).reshape(-1, 3) + 4.0
    # Red ink is as dark as black to the green channel.
    pixels = pixels[np.argsort(pixels[:, 1])]
    blue, green, red = pixels[-110:].mean(axis=0).tolist()
    tint = complex(math.log(blue / green), math.log(red / green))
    return Tone(math.log(green), tint, 1 - float(pixels[:20, 1].mean()) / green)


def odd_paper(tone: Tone, others: Sequence[Tone]) -> float:
    """The log of the odds against an index whose paper is so unlike all of its neighbours'."""
    dimmer = min(other.light for other in others) - tone.light
    tinted = min(abs(other.tint - tone.tint) for other in others)
    return 2 * _past(dimmer, 0.15, 0.5) + 4 * _past(tinted, 0.04, 0.15)


def odd_ink(tone: Tone, others: Sequence[Tone]) -> float:
    """The same, for ink that is fainter than any of theirs."""
    faintest = max(min(other.contrast for other in others), 0.01)
    return 4 * _past(1 - tone.contrast / faintest, 0.2, 0.6)


def _past(value: float, usual: float, strange: float) -> float:
    return min(max((value - usual) / (strange - usual), 0), 1)
