"""What the networks are shown, and how their answers are measured. Training shares it.

A point of a picture is the complex number x + yj. A pose is a pair of them: the centre of an
index's rank, and the step from the top of that rank to its foot. So the step gives size and turn.
"""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]
Poses = NDArray[np.complex128]

# The finder answers for each square of this side, about ranks of 0.6 to 1.6 times this height.
CELL, FOUND_HEIGHT = 4, 14
# The namer sees two upright patches of this size: the index, and the cards around it. For each,
# these are the rank's height and its place.
PATCH, VIEWS = (40, 48), ((14, 17 + 15j), (7, 19.5 + 15j))
# The checker sees one sign in the middle of a square of this side, at these heights of the rank.
CLOSE_UP, RANK_CLOSE, SUIT_CLOSE = 28, 18, 24
# The comparer sees one suit, a pip, in a square of this side and at this height of the rank.
PIP, PIP_CLOSE = 16, 14
# The surveyor sees a square of this side, with a rank of this height in its upper left corner.
FACE, FACE_RANK = 48, 8
# The namer's answers. Rank 0 is the joker, and the fifth suit is one that cannot be seen.
IS_INDEX, ON_RIGHT, SKEW = 0, 1, 2
RANK, SUIT, SUIT_AT, CORRECTION = slice(3, 17), slice(17, 22), slice(22, 24), slice(24, 28)
HIDDEN = 4
# The checker's answers: the ranks, no sign of an index, and the four suits.
CHECKED_RANK, NO_SIGN, CHECKED_SUIT = slice(0, 14), 14, slice(15, 19)
# The comparer's answers: the four suits, which only training uses, and some figures for the shape.
COMPARED_SUIT, SHAPE = slice(0, 4), slice(4, 16)
SURVEYED_RANK, SURVEYED_SUIT = slice(0, 14), slice(14, 18)


def pyramid(picture: Pixels) -> list[Pixels]:
    """The picture, and each halving of it."""
    levels = [picture]
    while min(levels[-1].shape[:2]) >= 64:
        levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return levels


def cut(
    levels: Sequence[Pixels],
    centre: complex,
    pixel: complex,
    size: tuple[int, int],
    at: complex,
    between: int = cv2.INTER_LINEAR,
) -> Pixels:
    """A patch that has `centre` at `at`, in which one pixel across is the step `pixel`."""
    level = min(max(int(abs(pixel) / 0.75).bit_length() - 1, 0), len(levels) - 1)
    half = 0.5 + 0.5j
    origin, step = (centre - at * pixel + half) / 2**level - half, pixel / 2**level
    matrix = np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])
    flags = between | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(levels[level], matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def views(levels: Sequence[Pixels], centre: complex, down: complex) -> list[Pixels]:
    return [cut(levels, centre, down / 1j / height, PATCH, at) for height, at in VIEWS]


def close_up(
    levels: Sequence[Pixels],
    centre: complex,
    down: complex,
    height: int,
    side: int = CLOSE_UP,
    between: int = cv2.INTER_LINEAR,
) -> Pixels:
    middle = (side - 1) * (0.5 + 0.5j)
    return cut(levels, centre, down / 1j / height, (side, side), middle, between)


def pip(levels: Sequence[Pixels], centre: complex, down: complex) -> Pixels:
    return close_up(levels, centre, down, PIP_CLOSE, PIP, cv2.INTER_CUBIC)


def face(levels: Sequence[Pixels], centre: complex, down: complex, on_right: bool) -> Pixels:
    """An index with the card beside and below it. One in a right-hand corner is mirrored."""
    at = complex(FACE - 1 - FACE_RANK if on_right else FACE_RANK, FACE_RANK)
    seen = cut(levels, centre, down / 1j / FACE_RANK, (FACE, FACE), at)
    return cv2.flip(seen, 1) if on_right else seen


def evened(patches: Sequence[Pixels]) -> NDArray[np.float32]:
    """Each patch with the colour and strength of its light taken out."""
    batch = np.ascontiguousarray(np.stack(patches).transpose(0, 3, 1, 2), np.float32)
    light = batch.mean(axis=(2, 3), keepdims=True)
    batch -= light
    spread = np.einsum("ncyx,ncyx->nc", batch, batch)[..., None, None] / batch[0, 0].size
    batch /= (light + 8) * (np.sqrt((spread / (light + 8) ** 2).mean(1, keepdims=True)) + 0.02)
    return batch


def for_namer(seen: Sequence[Sequence[Pixels]]) -> NDArray[np.float32]:
    """The views of each place, one behind the other."""
    return evened([view for both in seen for view in both]).reshape(len(seen), -1, *PATCH[::-1])


def for_finder(picture: Pixels) -> NDArray[np.float32]:
    """Each pixel against those around it, which takes out shadows."""
    around = cv2.blur(picture, (25, 25)).astype(np.float32) + 10
    contrast: NDArray[np.float32] = np.minimum((picture + np.float32(10)) / around - 1, 1) * 4
    return contrast.transpose(2, 0, 1)


def correction(poses: Poses, truth: Poses) -> NDArray[np.float64]:
    """What the namer should answer: the shift in ranks' heights, the growth and the turn."""
    shift, change = (truth[:, 0] - poses[:, 0]) / poses[:, 1], np.log(truth[:, 1] / poses[:, 1])
    return np.stack([shift * 4, change * 4], axis=1).view(np.float64)


def corrected(poses: Poses, answers: NDArray[Any]) -> Poses:
    shift, change = (np.clip(answers, -4, 4).astype(float) / 4).view(complex).T
    return np.stack(
        [poses[:, 0] + shift * poses[:, 1], poses[:, 1] * _exp(change.real, change.imag)], axis=1
    )


def at_suit(poses: Poses, answers: NDArray[Any]) -> Poses:
    """The poses moved to the centres of their suits."""
    shift = np.ascontiguousarray(answers, float).view(complex)[:, 0]
    return np.stack([poses[:, 0] + shift * poses[:, 1], poses[:, 1]], axis=1)


def likeness(shapes: Any, suits: Any, others: Any) -> Any:
    """For each pip and each suit, the log-odds that come of its being like that suit's other pips.

    `suits` holds each pip's chances, and `others` has a 1 for each pair that is to be compared. All
    are NumPy's arrays in reading, and PyTorch's in training. The odds are bounded, so that a pip
    that is like no other is not driven into a suit that the picture lacks.
    """
    apart = ((shapes[:, None] - shapes) ** 2).sum(-1)
    alike = 7 * (2 * math.e ** (apart / -8) - 1)
    return (alike * others) @ suits / (others @ suits + 0.5)


def _exp(growth: NDArray[Any], turn: NDArray[Any]) -> NDArray[np.complex128]:
    # NumPy's own complex `exp` calls a part of the C library that wine 8 lacks.
    steps: NDArray[np.complex128] = np.exp(growth) * (np.cos(turn) + 1j * np.sin(turn))
    return steps


def peaks(answer: NDArray[Any], least: float, most: int) -> tuple[Poses, NDArray[Any]]:
    """The poses of the finder's strongest peaks, and their strengths as log-odds."""
    heat = np.ascontiguousarray(answer[0])
    rows, columns = np.nonzero((heat > least) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
    best = np.argsort(-heat[rows, columns])[:most]
    rows, columns = rows[best], columns[best]
    strength, x, y, down_x, down_y, growth = answer[:, rows, columns].astype(float)
    centre = (columns + x + (rows + y) * 1j) * CELL
    down = FOUND_HEIGHT * _exp(np.clip(growth, -1, 1), np.arctan2(down_y, down_x))
    return np.stack([centre, down], axis=1), strength
