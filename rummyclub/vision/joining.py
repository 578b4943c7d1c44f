"""Joins the corners of one card.

Three packs are in play, so a name proves nothing: corners are joined because they lie where one
card's corners would. Names that plainly differ can only keep two corners apart.
"""

import cmath
import math
from itertools import combinations, permutations, product
from statistics import median

from rummyclub.vision.corners import Corner
from rummyclub.vision.fitting import LaidCard, Links, Pack, link, measured, slack_for
from rummyclub.vision.patches import HIDDEN
from rummyclub.vision.sifting import LIKELY, POSSIBLE, is_next, sifted
from rummyclub.vision.suits import compared

Joined = tuple[Corner, ...]

# From an index to the opposite one, across and down in ranks' heights, on a common pack.
USUAL_SPAN = 5.3 + 8.3j
# The cost of supposing one more card. Corners that fit one card at less than this are joined.
ANOTHER_CARD = 6
# A place as likely as this is believed even where another card seems to cover it.
CLEAR = 0.995
# With this share of its indices on the right, a pack has four, whatever the club has said.
ON_THE_RIGHT = 0.15
# These bound the search: spans tried, partners for each corner, and part answers kept.
SPANS, PARTNERS, KEPT = 4, 7, 40


def join_corners(corners: list[Corner], indices: int) -> list[LaidCard]:
    """The cards that explain the corners at the least cost."""
    if not any(corner.is_index > LIKELY for corner in corners):
        return []
    corners = compared(sifted(corners))
    # Corners of one rank come together, so that the search settles one rank before the next.
    corners.sort(key=lambda corner: (corner.ranks.argmax(), corner.suits.argmax()))
    clear = [corner for corner in corners if corner.is_index > LIKELY and not corner.is_joker]
    if sum(corner.on_right > LIKELY for corner in clear) >= max(3, len(clear) * ON_THE_RIGHT):
        indices = 4
    slack = slack_for(clear)
    links = _links(corners, clear, slack)
    packs = [Pack(indices, span, links, slack) for span in _spans(links)]
    answers = [(*_cheapest(corners, pack), pack) for pack in packs]
    _, cards, pack = min(answers, key=lambda answer: answer[0] + _oddness(answer[2].span))
    laid = [pack.laid(card) for card in _believed(cards, pack)]
    return [card for card in laid if not any(_is_part(card, top) for top in laid)]


def _believed(cards: tuple[Joined, ...], pack: Pack) -> list[Joined]:
    """The likely cards, and the possible ones that lie where a next card would."""
    cards = tuple(card for card in cards if not _is_tip(card))
    likely = [card for card in cards if _doubt(card) < 1 - LIKELY]
    possible = [card for card in cards if card not in likely and _doubt(card) < 1 - POSSIBLE]
    firm = [corner for card in likely for corner in card]
    reach = pack.span * 0.8
    return likely + [
        card
        for card in possible
        if any(is_next(*pair, reach.real, reach.imag) for pair in product(card, firm))
    ]


def _is_tip(card: Joined) -> bool:
    """Whether it is only a right-hand tip that shows in a fan. Its card is read by the left."""
    return all(min(one.on_right, one.suits[HIDDEN]) > LIKELY and not one.is_joker for one in card)


def _links(corners: list[Corner], clear: list[Corner], slack: float) -> Links:
    return {
        pair: between
        for pair in permutations(corners, 2)
        if (between := link(*pair, slack)) and (between.opposed or not _parted(*pair, clear))
    }


def _parted(first: Corner, second: Corner, others: list[Corner]) -> bool:
    """Whether another index lies between two. Its card would cover one, were they one card's."""
    if max(first.suits[HIDDEN], second.suits[HIDDEN]) > 0.1:
        return False  # In a fan, the tip of a covered card shows beyond the next cards' indices.
    step = second.centre - first.centre
    places = ((other.centre - first.centre) / step for other in others)
    return any(0.15 < at.real < 0.85 and abs(at.imag * step) < abs(first.down) / 2 for at in places)


def _doubt(card: Joined) -> float:
    """The chance that none of these places is an index. Drawings repeat, so it is cautious."""
    least, *others = sorted(1 - corner.is_index for corner in card)
    return least * math.sqrt(math.prod(others))


def _is_part(card: LaidCard, top: LaidCard) -> bool:
    """Whether it is a mark in another card's picture, or a joker's star seen at a wrong turn."""
    unclear = all(one.is_index <= CLEAR or one.ranks.max() <= LIKELY for one in card.corners)
    jokers = all(one.is_joker for one in card.corners + top.corners)
    askew = abs(cmath.phase((card.down / top.down) ** 2)) > 0.6
    if not (unclear or (jokers and askew)) or _doubt(card.corners) <= _doubt(top.corners):
        return False
    # A fan of copies lies so close that the top card's far corner may have gone to another of them.
    ranks = top.corners[0].ranks[1:]
    if all(one.is_index > LIKELY and one.ranks[1:] @ ranks > LIKELY for one in card.corners):
        return False
    ends, places = (
        [measured(one.centre - top.centre, top.across, top.down) for one in laid.corners]
        for laid in (top, card)
    )
    uncovered = any(abs(first + second) < 0.4 for first, second in combinations(ends, 2))
    return uncovered and all(max(abs(at.real), abs(at.imag)) < 0.56 for at in places)


def _oddness(span: complex) -> float:
    """The cost of a card's being of this shape, and of its indices' being of this size."""
    shape, size = span.real / span.imag / 0.64, span.imag / USUAL_SPAN.imag
    return (math.log(shape) / 0.2) ** 2 / 2 + (math.log(size) / 0.35) ** 2 / 2


def _spans(links: Links) -> list[complex]:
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
