"""Finds the corner indices in a picture and names them, with the two networks."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from rummyclub.vision import patches
from rummyclub.vision.patches import CORRECTION, IS_INDEX, ON_RIGHT, RANK, SKEW, SUIT, Pixels, Poses
from rummyclub.vision.tones import Tone, tone_of

# The longer side at which the search starts. A smaller picture is enlarged, at most to double.
SEARCHED_SIDE = 1800
# However busy the picture, the namer is asked about no more places than this.
MOST_PLACES = 400
# A last look at each index is the mean of these: a shift in ranks' heights, and a change of pose.
_GLANCES = ((0, 1), (0.04 + 0.04j, 1.08 + 0.04j), (-0.04 - 0.04j, 0.93 - 0.04j))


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
    tone: Tone

    @property
    def is_joker(self) -> bool:
        return bool(self.ranks[0] > 0.5)


def find_corners(picture: Pixels) -> list[Corner]:
    levels = patches.pyramid(picture)
    poses = _proposed(picture)
    # The first look turns down most places. Each look corrects the pose for the next.
    for least in (-4, -2.5):
        answers = _named(levels, poses)
        poses = patches.corrected(poses, answers[:, CORRECTION])
        kept = answers[:, IS_INDEX] > least
        poses = poses[kept][_apart(poses[kept], answers[kept, IS_INDEX], 0.3, turn=0.5)]
    glances = [poses @ np.array([[1, 0], [shift, change]]) for shift, change in _GLANCES]
    looks = [_named(levels, glance) for glance in glances]
    answers = np.mean(looks, axis=0)
    seen = zip(glances, looks, strict=True)
    poses = np.mean([patches.corrected(at, look[:, CORRECTION]) for at, look in seen], axis=0)
    places = _apart(poses, answers[:, IS_INDEX], 0.45)
    return [_corner(levels, poses[at], answers[at]) for at in places]


@cache
def _weights(name: str) -> NDArray[np.uint8]:
    # OpenCV is given bytes, since on Windows it cannot open a path that is not ASCII.
    return np.frombuffer((files(__package__) / "models" / f"{name}.onnx").read_bytes(), np.uint8)


def _answer(name: str, batch: NDArray[np.float32]) -> NDArray[Any]:
    # A network is quick to make. One that was kept would hold on to its working memory, and could
    # not be shared by threads.
    network = cv2.dnn.readNetFromONNX(_weights(name))
    network.setInput(np.ascontiguousarray(batch))
    return network.forward()


def _proposed(picture: Pixels) -> Poses:
    """The places that most look like an index, at any size."""
    scale = min(SEARCHED_SIDE / max(picture.shape), 2)
    searched = cv2.resize(picture, None, fx=scale, fy=scale)
    poses, strengths = [], []
    for level, pixels in enumerate(patches.pyramid(searched)):
        answer = _answer("finder", patches.for_finder(pixels)[None])[0]
        found, strength = patches.peaks(answer, least=-2.5, most=MOST_PLACES)
        poses.append((found + np.array([0.5 + 0.5j, 0])) * 2**level / scale)
        strengths.append(strength)
    every: Poses = np.concatenate(poses) - np.array([0.5 + 0.5j, 0])
    return every[_apart(every, np.concatenate(strengths), 0.25, turn=0.4)[:MOST_PLACES]]


def _named(levels: list[Pixels], poses: Poses) -> NDArray[Any]:
    if not len(poses):
        return np.empty((0, CORRECTION.stop))
    cuts = [patches.upright_patch(levels, *pose) for pose in poses.tolist()]
    return _answer("namer", patches.for_namer(cuts))


def _apart(poses: Poses, strengths: NDArray[Any], reach: float, turn: float = 9) -> list[int]:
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


def _corner(levels: list[Pixels], pose: Poses, answer: NDArray[Any]) -> Corner:
    odds = np.exp(np.clip(answer.astype(float), -40, 40))
    is_index, on_right = (float(odds[at] / (1 + odds[at])) for at in (IS_INDEX, ON_RIGHT))
    ranks, suits = (odds[part] / odds[part].sum() for part in (RANK, SUIT))
    centre, down = pose.tolist()
    tone = tone_of(levels, centre, down)
    return Corner(centre, down, float(answer[SKEW]), is_index, on_right, ranks, suits, tone)
