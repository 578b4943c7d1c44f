"""Joins the corners of one card.

Three packs are in play, so a name proves nothing: corners are joined because they lie where one
card's corners would. Names that plainly differ can only keep two corners apart.
"""

import math
from dataclasses import replace
from itertools import combinations, permutations
from statistics import median

import numpy as np

from rummyclub.vision.corners import Corner
from rummyclub.vision.fitting import LaidCard, Link, Pack, link, measured

Joined = tuple[Corner, ...]

# From an index to the opposite one, across and down in ranks' heights, on a common pack.
USUAL_SPAN = 5.3 + 8.3j
# The cost of supposing one more card. Corners that fit one card at less than this are joined.
ANOTHER_CARD = 6
# A place less likely than this to be an index may support a card, but does not make one.
LIKELY = 0.9
# A place as likely as this is believed even where another card seems to cover it.
CLEAR = 0.995
# Seen at a slant, an index may be this many times larger or smaller than the usual one. A
# clear one is allowed more.
SIZES = 1.6
# These bound the search: spans tried, partners for each corner, and part answers kept.
SPANS, PARTNERS, KEPT = 4, 7, 40


def join_corners(corners: list[Corner], indices: int) -> list[LaidCard]:
    """The cards that explain the corners at the least cost."""
    if not any(corner.is_index > LIKELY for corner in corners):
        return []
    corners = _steadied(_one_to_a_joker(_of_one_size(corners)))
    # Corners of one rank come together, so that the search settles one rank before the next.
    corners.sort(key=lambda corner: (corner.ranks.argmax(), corner.suits.argmax()))
    links = {pair: between for pair in permutations(corners, 2) if (between := link(*pair))}
    packs = [Pack(indices, span, links) for span in _spans(links)]
    answers = [(*_cheapest(corners, pack), pack) for pack in packs]
    _, cards, pack = min(answers, key=lambda answer: answer[0] + _oddness(answer[2].span))
    laid = [pack.laid(card) for card in cards if _doubt(card) < 1 - LIKELY]
    return [card for card in laid if not _is_drawing(card, laid)]


def _doubt(card: Joined) -> float:
    """The chance that none of these places is an index. Drawings repeat, so it is cautious."""
    least, *others = sorted(1 - corner.is_index for corner in card)
    return least * math.sqrt(math.prod(others))


def _is_drawing(card: LaidCard, cards: list[LaidCard]) -> bool:
    """Whether it is one unclear mark in the middle of a card that lies on top."""
    corner, *others = card.corners
    if others or corner.is_index * corner.ranks.max() > CLEAR:
        return False
    for top in cards:
        ends = [measured(one.centre - top.centre, top.across, top.down) for one in top.corners]
        at = measured(corner.centre - top.centre, top.across, top.down)
        uncovered = any(abs(first + second) < 0.4 for first, second in combinations(ends, 2))
        if uncovered and max(abs(at.real), abs(at.imag)) < 0.56:
            return True
    return False


def _of_one_size(corners: list[Corner]) -> list[Corner]:
    """A pack's indices are of one size, so the clearest tell which others are cloth or drawing."""
    sizes = np.log([abs(corner.down) for corner in corners])
    clarity = np.array([one.is_index * one.ranks.max() * one.suits.max() for one in corners]) ** 8
    apart = abs(sizes - sizes[:, None])
    usual = ((apart < 0.25) @ clarity).argmax()
    fitting = apart[usual] < np.log(SIZES + clarity)
    return [one for one, fits in zip(corners, fitting, strict=True) if fits]


def _one_to_a_joker(corners: list[Corner]) -> list[Corner]:
    """A joker's word may be found again a letter or two further down. The likelier place stands."""
    jokers = [corner for corner in corners if corner.ranks[0] > 0.5]
    again = set()
    for first, second in combinations(jokers, 2):
        along = (second.centre - first.centre) / first.down
        if abs(along.real) < 1.7 and abs(along.imag) < 0.4:
            again.add(min(first, second, key=lambda corner: corner.is_index))
    return [corner for corner in corners if corner not in again]


def _steadied(corners: list[Corner]) -> list[Corner]:
    """Each size is drawn towards its neighbours'. A joker's sign has no fixed size of its own."""
    ranked = [one for one in corners if one.is_index > LIKELY and one.ranks[0] < 0.5] or corners

    def steadied(corner: Corner) -> Corner:
        nearest = sorted(ranked, key=lambda other: abs(other.centre - corner.centre))[:5]
        growth = median(abs(other.down) for other in nearest) / abs(corner.down)
        return replace(corner, down=corner.down * growth ** (0.9 if corner.ranks[0] > 0.5 else 0.4))

    return [steadied(corner) for corner in corners]


def _oddness(span: complex) -> float:
    """The cost of a card's being of this shape, and of its indices' being of this size."""
    shape, size = span.real / span.imag / 0.64, span.imag / USUAL_SPAN.imag
    return (math.log(shape) / 0.2) ** 2 / 2 + (math.log(size) / 0.35) ** 2 / 2


def _spans(links: dict[tuple[Corner, Corner], Link]) -> list[complex]:
    """The commonest offsets between corners that might face each other across a card."""
    facing = [one.offset for one in links.values() if one.opposed and one.cost < 2.5]
    left = [complex(abs(offset.real), offset.imag) for offset in facing]
    left = [span for span in left if span.real > 0 and span.imag > 0 and _oddness(span) < 5]
    spans: list[complex] = []
    while left and len(spans) < SPANS:
        crowds = ([one for one in left if abs(one / span - 1) < 0.1] for span in left[:200])
        crowd = max(crowds, key=len)
        spans.append(complex(median(one.real for one in crowd), median(one.imag for one in crowd)))
        left = [span for span in left if span not in crowd]
    return [*spans, USUAL_SPAN]


def _cheapest(corners: list[Corner], pack: Pack) -> tuple[float, tuple[Joined, ...]]:
    """A beam search, which gives each corner in turn a card unless it already has one."""
    answers: dict[frozenset[Corner], tuple[float, tuple[Joined, ...]]] = {frozenset(): (0, ())}
    for at, corner in enumerate(corners):
        choices = _cards_with(corner, corners[at + 1 :], pack)
        grown = {used: answer for used, answer in answers.items() if corner in used}
        for used, (so_far, cards) in answers.items():
            for cost, card in choices:
                both = used.union(card)
                if used.isdisjoint(card) and so_far + cost < grown.get(both, (math.inf,))[0]:
                    grown[both] = (so_far + cost, (*cards, card))
        # An answer that has placed more corners has already paid for them.
        best = sorted(grown, key=lambda used: grown[used][0] - len(used) * ANOTHER_CARD / 2)
        answers = {used: grown[used] for used in best[:KEPT]}
    return answers[frozenset(corners)]


def _cards_with(corner: Corner, others: list[Corner], pack: Pack) -> list[tuple[float, Joined]]:
    """The cards that a corner might be on, each with its cost."""
    costs = {one: pack.fit((corner, one))[0] for one in others if (corner, one) in pack.links}
    near = [one for one in sorted(costs, key=costs.__getitem__) if costs[one] < 2 * ANOTHER_CARD]
    cards = [
        (corner, *rest)
        for count in range(pack.indices)
        for rest in combinations(near[:PARTNERS], count)
    ]
    costed = [(ANOTHER_CARD + pack.fit(card)[0], card) for card in cards]
    return [(cost, card) for cost, card in costed if cost < math.inf]
