"""Divides cards into groups by the gaps between them, and puts each group in its laid order."""

import cmath
from dataclasses import replace
from itertools import combinations
from statistics import fmean, median

from rummyclub.vision.fitting import LaidCard, measured
from rummyclub.vision.sets import linked

# In ranks' heights: a card is this much wider and higher than the rectangle between its indices.
WIDER, HIGHER = 1.25, 1.8
# In cards' widths between centres: nearer than this, two cards overlap.
OVERLAP = 0.92
# A card's width is only a guess if its other side is hidden, so what covers it may seem this far.
COVERING = 1.15
# Among cards laid side by side, a gap this much more than the usual one divides groups.
WIDER_GAP = 0.28


def group_cards(cards: list[LaidCard]) -> list[list[LaidCard]]:
    distances = {pair: _distance(*pair) for pair in combinations(cards, 2)}
    reach = _reach(cards, distances)
    near = [pair for pair, distance in distances.items() if distance < reach]
    near += [(card, top) for card in cards if (top := _covering(card, cards))]
    aligned = [_aligned(group) for group in linked(cards, near)]
    down = _hand_down(aligned)
    return _as_read([_in_order(_upright(group, down)) for group in aligned], down)


def _offset(card: LaidCard, point: complex) -> complex:
    """Where a point lies from the card's centre, in the card's widths and heights."""
    rank = fmean(abs(corner.down) for corner in card.corners)
    across = card.across * (1 + WIDER * rank / abs(card.across))
    return measured(point - card.centre, across, card.down * (1 + HIGHER * rank / abs(card.down)))


def _covering(card: LaidCard, cards: list[LaidCard]) -> LaidCard | None:
    """The next card on the hidden side of one that shows a single corner."""
    if len(card.corners) > 1:
        return None
    hidden = card.centre - card.corners[0].centre
    beyond = [one for one in cards if ((one.centre - card.centre) / hidden).real > 0]
    top = min(beyond, key=lambda one: _distance(card, one), default=None)
    return top if top and _distance(card, top) < COVERING else None


def _distance(first: LaidCard, second: LaidCard) -> float:
    """About 1 for cards that just touch. A line of cards may go on sideways, but not downwards."""
    there, back = _offset(first, second.centre), _offset(second, first.centre)
    across, down = (abs(there.real) + abs(back.real)) / 2, (abs(there.imag) + abs(back.imag)) / 2
    return max(across, down * 1.4)


def _reach(cards: list[LaidCard], distances: dict[tuple[LaidCard, LaidCard], float]) -> float:
    """The furthest that a card lies from the next in its group."""
    nearest = [
        min((distance for pair, distance in distances.items() if card in pair), default=0)
        for card in cards
    ]
    if sum(distance < 0.75 for distance in nearest) > len(cards) / 4:
        return OVERLAP
    return min(median(nearest), 1.4) + WIDER_GAP


def _turned(card: LaidCard) -> LaidCard:
    return replace(card, across=-card.across, down=-card.down)


def _aligned(group: tuple[LaidCard, ...]) -> list[LaidCard]:
    """The cards all one way up. Each follows its nearest, since a wide fan turns a long way."""
    done, left = [group[0]], list(group[1:])
    while left:
        pairs = ((card, beside) for card in left for beside in done)
        card, beside = min(pairs, key=lambda pair: abs(pair[0].centre - pair[1].centre))
        left.remove(card)
        done.append(card if (card.down / beside.down).real > 0 else _turned(card))
    return done


def _uprightness(group: list[LaidCard]) -> int:
    """Covered cards show their upper left corners, so this is positive for a group right way up."""
    seen = [_offset(card, corner.centre) for card in group for corner in card.corners]
    return -sum((1 if at.real > 0 else -1) + (1 if at.imag > 0 else -1) for at in seen)


def _hand_down(groups: list[list[LaidCard]]) -> complex:
    """The way towards the player. If no card is covered, the picture's foot is taken."""
    downs = [sum(card.down for card in group) for group in groups]
    told = sum(down * _uprightness(group) for down, group in zip(downs, groups, strict=True))
    covered = sum(abs(_uprightness(group)) for group in groups) > len(groups) + 2
    if covered and told:
        return told / abs(told)
    axis = cmath.rect(1, cmath.phase(sum(down**2 for down in downs)) / 2)
    return axis if axis.imag > 0 else -axis


def _upright(group: list[LaidCard], down: complex) -> list[LaidCard]:
    facing = cmath.phase(sum(card.down for card in group) / down)
    vote = _uprightness(group) + 3 * cmath.cos(facing).real
    return group if vote >= 0 else [_turned(card) for card in group]


def upper_left(card: LaidCard) -> complex:
    """Where the card's first index is, or would be if it showed."""
    expected = card.centre - (card.across + card.down) / 2
    seen = min((corner.centre for corner in card.corners), key=lambda at: abs(at - expected))
    return seen if abs(seen - expected) < abs(card.across) / 2 else expected


def _in_order(group: list[LaidCard]) -> list[LaidCard]:
    """From left to right, or from the top for cards laid in a column."""
    firsts = {card: upper_left(card) for card in group}

    def step(first: LaidCard, second: LaidCard) -> complex:
        across, down = first.across + second.across, first.down + second.down
        return measured(firsts[second] - firsts[first], across / abs(across), down / abs(down))

    steps = [step(*pair) for pair in combinations(group, 2)]
    column = sum(abs(one.imag) for one in steps) > 1.5 * sum(abs(one.real) for one in steps)
    way = 1j if column else 1
    return sorted(
        group, key=lambda card: sum((step(other, card) / way).real > 0 for other in group)
    )


def _as_read(groups: list[list[LaidCard]], down: complex) -> list[list[LaidCard]]:
    """Line by line, and from left to right, as the player sees them."""

    def place(group: list[LaidCard]) -> complex:
        return sum(upper_left(card) for card in group) / len(group) / down * 1j

    lines: list[list[list[LaidCard]]] = []
    for group in sorted(groups, key=lambda group: place(group).imag):
        if not lines or (place(group) - place(lines[-1][0])).imag > abs(group[0].down) * 0.8:
            lines.append([])
        lines[-1].append(group)
    return [group for line in lines for group in sorted(line, key=lambda one: place(one).real)]
