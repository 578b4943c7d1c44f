"""Judges each corner by its neighbours, since a pack's indices are alike."""

import cmath
import math
from dataclasses import replace
from itertools import combinations
from statistics import median

import numpy as np

from rummyclub.vision.corners import FAINT, Corner
from rummyclub.vision.odds import chance
from rummyclub.vision.sets import linked
from rummyclub.vision.tones import odd_ink, odd_paper

# A place less likely than the first to be an index may support a card, but does not make one,
# unless it is as likely as the second and lies in line with another.
LIKELY, POSSIBLE = 0.9, 0.6
# An index may be this many times larger or smaller than is expected. A clear one is allowed more.
SIZES = 1.6


def sifted(corners: list[Corner]) -> list[Corner]:
    """The corners that are not cloth, drawing or a joker found twice, with their sizes steadied."""
    guides = _guides(corners)
    clear = [corner for corner in guides if _clarity(corner) > 0.5]
    plain = [corner for corner in clear if _clarity(corner) > 0.9]
    weighed = [one for corner in corners if (one := _weighed(corner, plain)).is_index > FAINT]
    fitting = [corner for corner in weighed if _fits(corner, _growth(corner, guides))]
    free = [corner for corner in fitting if not any(_overlaps(corner, one) for one in clear)]
    return _sided([_steadied(corner, guides) for corner in _one_to_a_joker(free)])


def _weighed(corner: Corner, plain: list[Corner]) -> Corner:
    """Less likely if its paper or ink is unlike its neighbours'. A joker's ink may be any."""
    nearest = sorted(plain, key=lambda one: abs(one.centre - corner.centre))
    tones = [one.tone for one in nearest if one is not corner][:5]
    if len(tones) < 3:
        return corner
    ink = 0 if corner.is_joker else odd_ink(corner.tone, tones)
    alone, against = corner.is_index, math.exp(odd_paper(corner.tone, tones) + ink)
    return replace(corner, is_index=alone / (alone + (1 - alone) * against))


def _clarity(corner: Corner) -> float:
    """Near 1 for an index that is plainly read, and near 0 for any other."""
    name = corner.ranks.max() * (1 if corner.is_joker else corner.suits.max())
    return float(corner.is_index * name) ** 8


def _fits(corner: Corner, growth: float) -> bool:
    return abs(math.log(growth)) < math.log(SIZES + _clarity(corner))


def _overlaps(corner: Corner, index: Corner) -> bool:
    """Whether it is an unclear mark that overlaps a clear index, as a part of that one does."""
    at = (corner.centre - index.centre) / index.down
    return _clarity(corner) < 0.2 and -0.8 < at.real < 1.5 and abs(at.imag) < 0.75


def _guides(corners: list[Corner]) -> list[Corner]:
    """The likely indices of about the usual size. A joker's sign has no fixed size of its own."""
    likely = [corner for corner in corners if corner.is_index > LIKELY]
    ranked = [corner for corner in likely if not corner.is_joker] or likely
    sizes = np.log([abs(corner.down) for corner in ranked])
    alike = abs(sizes - sizes[:, None]) < 0.25
    usual = ranked[(alike @ np.array([_clarity(corner) for corner in ranked])).argmax()]
    return [corner for corner in ranked if _fits(corner, abs(usual.down / corner.down))]


def _growth(corner: Corner, guides: list[Corner]) -> float:
    """How much larger its neighbours are. Seen at a slant, the far cards are all smaller."""
    nearest = sorted(guides, key=lambda guide: abs(guide.centre - corner.centre))[:5]
    return median(abs(guide.down) for guide in nearest) / abs(corner.down)


def _steadied(corner: Corner, guides: list[Corner]) -> Corner:
    pull = 0.9 if corner.is_joker else 0.4
    return replace(corner, down=corner.down * _growth(corner, guides) ** pull)


def _sided(corners: list[Corner]) -> list[Corner]:
    """Indices that stand close together in a line are on the same side of their cards.

    It is seldom plain which side that is, except at the line's ends.
    """
    lines = linked(corners, (pair for pair in combinations(corners, 2) if is_next(*pair, 3)))
    odds = {one: math.log((one.on_right + 0.002) / (1.002 - one.on_right)) for one in corners}
    pooled = {}
    for line in lines:
        for corner in line:
            others = sum(min(max(odds[one], -3), 3) / 2 for one in line if one is not corner)
            pooled[corner] = float(chance(odds[corner] + np.clip(others, -4, 4)))
    return [replace(corner, on_right=pooled[corner]) for corner in corners]


def is_next(corner: Corner, other: Corner, across: float, down: float = 0) -> bool:
    """Whether two indices lie as neighbours in a line do, within so many ranks' heights."""
    if abs(cmath.phase(other.down / corner.down)) > 0.5:
        return False
    at = (other.centre - corner.centre) / ((corner.down + other.down) / 2)
    along, aside = abs(at.real), abs(at.imag)
    return (along < 0.5 and 0.8 < aside < across) or (aside < 0.4 and 1.2 < along < down)


def _one_to_a_joker(corners: list[Corner]) -> list[Corner]:
    """A joker's word may be found again a letter or two further down. The likelier place stands."""
    again = set()
    for first, second in combinations([corner for corner in corners if corner.is_joker], 2):
        along = (second.centre - first.centre) / first.down
        if abs(along.real) < 1.7 and abs(along.imag) < 0.4:
            again.add(min(first, second, key=lambda corner: corner.is_index))
    return [corner for corner in corners if corner not in again]
