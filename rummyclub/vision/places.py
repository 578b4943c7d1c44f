"""The places in a picture that are worth asking the namer about."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from rummyclub.vision import networks, patches
from rummyclub.vision.patches import Pixels, Poses

# The longer side at which the search starts. A smaller picture is enlarged, at most to double.
SEARCHED_SIDE = 1800
# However busy the picture, the namer is asked about no more places than this.
MOST_PLACES = 400
# So many of the finder's strongest places that were turned down are tried at another pose.
RETRIED = 25


def proposed(picture: Pixels) -> Poses:
    """The places that most look like an index, at any size."""
    scale = min(SEARCHED_SIDE / max(picture.shape), 2)
    searched = cv2.resize(picture, None, fx=scale, fy=scale)
    poses, strengths = [], []
    for level, pixels in enumerate(patches.pyramid(searched)):
        answer = networks.answer("finder", patches.for_finder(pixels)[None])[0]
        found, strength = patches.peaks(answer, least=-3.5, most=MOST_PLACES)
        poses.append((found + np.array([0.5 + 0.5j, 0])) * 2**level / scale)
        strengths.append(strength)
    every: Poses = np.concatenate(poses) - np.array([0.5 + 0.5j, 0])
    return every[apart(every, np.concatenate(strengths), 0.25, turn=0.4)[:MOST_PLACES]]


def guessed(clear: Poses, tried: Poses) -> Poses:
    """Where the clear indices suggest that there are others.

    The finder often mistakes the size and turn of a joker's sign, which are its neighbours'. It may
    also pass over a faint index in the middle of a line of them, or at the end of one.
    """
    if not len(clear):
        return clear
    guesses = []
    for centre, _ in _free(tried, clear)[:RETRIED].tolist():
        down = clear[abs(clear[:, 0] - centre).argmin(), 1].item()
        guesses += [(centre, down), (centre, -down)]
    for centre, down in clear.tolist():
        change, away = abs(clear[:, 1] / down - 1), abs(clear[:, 0] - centre) / abs(down)
        for at in [at for at in away.argsort() if change[at] < 0.5 and 0 < away[at] < 7][:2]:
            beside, turned = clear[at].tolist()
            guesses.append((2 * centre - beside, 2 * down - turned))
            guesses.append(((centre + beside) / 2, (down + turned) / 2))
    poses = _free(np.array(guesses, complex).reshape(-1, 2), clear)
    return poses[apart(poses, -np.arange(len(poses)), 0.25, turn=0.4)[: MOST_PLACES // 2]]


def _free(poses: Poses, clear: Poses) -> Poses:
    """The poses that are not on a clear index, or on its suit."""
    at = (poses[:, :1] - clear[:, 0]) / clear[:, 1]
    return poses[~((abs(at.imag) < 0.6) & (at.real > -0.7) & (at.real < 1.5)).any(axis=1)]


def apart(poses: Poses, strengths: NDArray[Any], reach: float, turn: float = 9) -> list[int]:
    """The poses that are left, strongest first, when each puts out weaker ones that are like it."""
    # In real numbers, since NumPy's complex `log` and complex scalars stop the program in wine 8.
    x, y, down_x, down_y = np.ascontiguousarray(poses).view(float).T
    heights, leans = np.hypot(down_x, down_y), np.arctan2(down_y, down_x)
    left, kept = np.ones(len(poses), bool), []
    for at in np.argsort(-strengths).tolist():
        if left[at]:
            kept.append(at)
            near = np.hypot(x - x[at], y - y[at]) < reach * heights[at]
            twist = (leans - leans[at] + np.pi) % (2 * np.pi) - np.pi
            left &= ~(near & (np.hypot(np.log(heights / heights[at]), twist) < turn))
    return kept
