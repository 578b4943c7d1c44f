"""Tells the two suits of a colour apart by comparing them within one picture.

Blur, or a pack's plump drawing, may make its clubs pass for another pack's spades. But a picture's
clubs are all printed and blurred alike, so a doubtful pip goes with the clear ones that it is like.
"""

from dataclasses import replace

import numpy as np

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from rummyclub.vision.corners import Corner
from rummyclub.vision.odds import chance
from rummyclub.vision.patches import HIDDEN

# What a pip's own look counts for, and its likeness to others at two heights of its rank in pixels.
# A large pip is plain enough by itself. These were fitted on validation shows.
OWN, LIKENESS, HEIGHTS = 0.75, (1, 0.5), (16, 24)
# Each pass mends some of the suits with which the next compares.
PASSES = 3
_SAME_COLOUR = [SUITS.index({"S": "C", "C": "S", "H": "D", "D": "H"}[suit]) for suit in SUITS]


def compared(corners: list[Corner]) -> list[Corner]:
    if not corners:
        return corners
    suits, hidden = np.hsplit(np.array([corner.suits for corner in corners]), [HIDDEN])
    shapes = np.array([corner.shape for corner in corners])
    is_pip = np.array([[corner.is_index * (1 - corner.ranks[0])] for corner in corners])
    weight = np.interp([[abs(corner.down)] for corner in corners], HEIGHTS, LIKENESS)
    own, colour = OWN * np.log(suits + 1e-12), suits + suits[:, _SAME_COLOUR]
    for _ in range(PASSES):
        odds = own + weight * patches.likeness(shapes, suits * is_pip, 1 - np.eye(len(corners)))
        suits = colour * chance(odds - odds[:, _SAME_COLOUR])
    rows = np.hstack([suits, hidden])
    return [replace(corner, suits=row) for corner, row in zip(corners, rows, strict=True)]
