"""Tells clubs from spades by comparing them within one picture.

Blur, or a pack's plump drawing, may make its clubs pass for another pack's spades. Its own spades
are then more like spades still, so the line between the two is drawn midway.
"""

import math
from dataclasses import replace
from statistics import median

from rummyclub.rules.cards import SUITS
from rummyclub.vision.corners import Corner
from rummyclub.vision.sifting import LIKELY

SPADES, CLUBS = SUITS.index("S"), SUITS.index("C")


def compared(corners: list[Corner]) -> list[Corner]:
    odds = [
        _spade_odds(one)
        for one in corners
        if not one.is_joker and min(one.is_index, one.suits[SPADES] + one.suits[CLUBS]) > LIKELY
    ]
    spades, clubs = [one for one in odds if one > 0], [one for one in odds if one < 0]
    if not (spades and clubs):
        return corners
    midway = (median(spades) + median(clubs)) / 2
    return [_shifted(corner, midway) for corner in corners]


def _spade_odds(corner: Corner) -> float:
    return math.log((corner.suits[SPADES] + 1e-12) / (corner.suits[CLUBS] + 1e-12))


def _shifted(corner: Corner, midway: float) -> Corner:
    suits, spade = corner.suits.copy(), 1 / (1 + math.exp(midway - _spade_odds(corner)))
    black = suits[SPADES] + suits[CLUBS]
    suits[SPADES], suits[CLUBS] = black * spade, black * (1 - spade)
    return replace(corner, suits=suits)
