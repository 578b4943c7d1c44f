"""Joins the corners of one card.

Three packs are in play, so a name proves nothing: corners are joined because they lie where one
card's corners would. Names that plainly differ can only keep two corners apart.
"""

import cmath
from dataclasses import dataclass
from itertools import combinations
from statistics import median

import numpy as np

from rummyclub.vision.corners import Corner
from rummyclub.vision.patches import HIDDEN

# From an index to the opposite one, across and down in ranks' heights, on a common pack.
USUAL_SPAN = 5.3 + 8.3j
# How far a corner may lie from where it is expected, as a fraction of the card's diagonal.
LEEWAY = 0.3
# A place less likely than this to be an index may support a card, but does not make one.
LIKELY = 0.5
# Seen at a slant, an index may be this many times larger or smaller than the usual one.
SIZES = 1.75


@dataclass(frozen=True, eq=False)
class LaidCard:
    """A card on the table, with the corners of it that show."""

    corners: tuple[Corner, ...]
    centre: complex
    # The steps from its left indices to its right ones, and from the upper to the lower. Which
    # end is the top is not known.
    across: complex
    down: complex


@dataclass(frozen=True, eq=False)
class _Posed:
    """A corner, with a size steadied by its neighbours, and a guess at its side of the card."""

    corner: Corner
    down: complex
    on_right: float

    def offset(self, other: "_Posed") -> tuple[complex, bool]:
        """Where the other lies, in ranks' heights, and whether it is upside down."""
        opposed = (other.down / self.down).real < 0
        down = (self.down + (-other.down if opposed else other.down)) / 2
        return (other.corner.centre - self.corner.centre) / down * 1j, opposed


def of_one_size(corners: list[Corner]) -> list[Corner]:
    """A pack's indices are of one size, so the clearest tell which others are cloth or drawing."""
    if not corners:
        return []
    sizes = np.log([abs(corner.down) for corner in corners])
    clarity = np.array([one.is_index * one.ranks.max() * one.suits.max() for one in corners]) ** 8
    apart = abs(sizes - sizes[:, None])
    usual = ((apart < 0.25) @ clarity).argmax()
    return [one for one, by in zip(corners, apart[usual], strict=True) if by < np.log(SIZES)]


def join_corners(corners: list[Corner], indices: int) -> list[LaidCard]:
    likely = [corner for corner in corners if corner.is_index > LIKELY]
    if not likely:
        return []
    posed = [
        _Posed(corner, _steadied(corner, likely), corner.on_right if indices == 4 else 0)
        for corner in corners
    ]
    pairs = [pair for pair in combinations(posed, 2) if _may_match(*pair)]
    span = _span(pairs)
    cards: dict[_Posed, tuple[_Posed, ...]] = {one: (one,) for one in posed}
    costs = [(_cost(pair, span, indices)[0], pair) for pair in pairs]
    for cost, (first, second) in sorted(costs, key=lambda costed: costed[0]):
        if cost < 1 and cards[first] is not cards[second]:
            both = cards[first] + cards[second]
            if len(both) <= indices and _cost(both, span, indices)[0] < 1:
                cards.update(dict.fromkeys(both, both))
    return [
        _laid(card, span, indices)
        for card in dict.fromkeys(cards.values())
        if any(one.corner.is_index > LIKELY for one in card)
    ]


def _steadied(corner: Corner, likely: list[Corner]) -> complex:
    """A joker's sign has no fixed size, so its neighbours' size counts for all."""
    ranked = [other for other in likely if other.ranks[0] < 0.5] or likely
    nearest = sorted(ranked, key=lambda other: abs(other.centre - corner.centre))[:5]
    theirs, own = median(abs(other.down) for other in nearest), abs(corner.down)
    return corner.down / own * (theirs if corner.ranks[0] > 0.5 else (own + theirs) / 2)


def _agreement(first: Corner, second: Corner) -> float:
    """The chance that two corners could bear the same name."""
    hidden = max(first.suits[HIDDEN], second.suits[HIDDEN])
    suits = min(1, hidden + first.suits @ second.suits)
    return float(first.ranks[0] * second.ranks[0] + first.ranks[1:] @ second.ranks[1:] * suits)


def _may_match(first: _Posed, second: _Posed) -> bool:
    parallel = abs(cmath.phase((second.down / first.down) ** 2)) / 2 < 0.5
    return parallel and _agreement(first.corner, second.corner) > 0.002


def _span(pairs: list[tuple[_Posed, _Posed]]) -> complex:
    """This pack's span, from the corners that face each other across a card."""
    spans = []
    for first, second in pairs:
        offset, opposed = first.offset(second)
        if opposed and min(first.corner.is_index, second.corner.is_index) > LIKELY:
            sides = first.on_right > 0.5, second.on_right > 0.5
            offset = -offset.conjugate() if sides[0] else offset
            shaped = 3 < offset.imag < 16 and 0.3 < offset.real / offset.imag < 1.15
            if shaped and sides[0] == sides[1] and _agreement(first.corner, second.corner) > 0.3:
                spans.append((offset, first, second))
    # Copies under the top card of a row lie further from its far corner than its own index does.
    nearest, used = [], set[_Posed]()
    for offset, *ends in sorted(spans, key=lambda span: abs(span[0])):
        if used.isdisjoint(ends):
            nearest.append(offset)
            used.update(ends)
    if not nearest:
        return USUAL_SPAN
    return complex(median(one.real for one in nearest), median(one.imag for one in nearest))


def _cost(card: tuple[_Posed, ...], span: complex, indices: int) -> tuple[float, list[bool]]:
    """How ill some corners fit one card, where 1 is too ill, and which are then on its right."""
    best: tuple[float, list[bool]] = (np.inf, [])
    for choice in range(2 ** len(card) if indices == 4 else 1):
        sides = [bool(choice >> at & 1) for at in range(len(card))]
        sided = list(zip(card, sides, strict=True))
        misfit = max((_misfit(*a, *b, span) for a, b in combinations(sided, 2)), default=0)
        cost = misfit + 0.5 * sum(abs(one.on_right - side) for one, side in sided)
        best = min(best, (cost, sides))
    return best


def _misfit(first: _Posed, on_right: bool, second: _Posed, too: bool, span: complex) -> float:
    offset, opposed = first.offset(second)
    if not opposed and on_right == too:
        return np.inf
    crosses = (on_right == too) == opposed
    expected = complex(crosses * span.real * (-1 if on_right else 1), opposed * span.imag)
    astray = abs(offset - expected) / (LEEWAY * (abs(span) + abs(expected)) / 2)
    twisted = abs(cmath.phase((second.down / first.down) ** 2)) / 2
    return astray + twisted + 0.3 * (1 - _agreement(first.corner, second.corner))


def _laid(card: tuple[_Posed, ...], span: complex, indices: int) -> LaidCard:
    _, sides = _cost(card, span, indices)
    first = card[0]
    down = sum(-one.down if first.offset(one)[1] else one.down for one in card) / len(card)
    centres = [
        one.corner.centre
        + (-span.conjugate() if on_right else span) / 2j * (-down if first.offset(one)[1] else down)
        for one, on_right in zip(card, sides, strict=True)
    ]
    corners = tuple(one.corner for one in card)
    return LaidCard(corners, sum(centres) / len(card), down / 1j * span.real, down * span.imag)
