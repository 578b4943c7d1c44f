"""How well some corners fit one card. A cost is roughly the log of the odds against."""

import cmath
import math
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean, pstdev

from rummyclub.vision.corners import Corner
from rummyclub.vision.patches import HIDDEN

# How far a corner usually lies from where it is expected, as a fraction of the distance to it,
# and how far two corners of one card usually are from parallel, in radians.
ASTRAY, TWIST = 0.09, 0.1
# The cost of a card that shows only right-hand corners, as few cards in a show do.
LEFT_HANDED = 2.5
# The chance that a fan hides half of a right-hand index, so that an 8 is plainly a 3.
HALVED = 0.003
# The most slant for which `ASTRAY` and `TWIST` hold.
SLANT = 0.2


@dataclass(frozen=True, eq=False)
class LaidCard:
    """A card on the table, with the corners of it that show."""

    corners: tuple[Corner, ...]
    centre: complex
    # The steps from its left indices to its right ones, and from the upper to the lower. Which
    # end is the top is not known.
    across: complex
    down: complex


@dataclass(frozen=True)
class Link:
    """How one corner lies from another."""

    offset: complex  # Across and down, in ranks' heights.
    opposed: bool  # Whether it is upside down.
    cost: float  # Of their not being parallel, and of their names.


Links = dict[tuple[Corner, Corner], Link]


def measured(step: complex, across: complex, down: complex) -> complex:
    """A step in the picture as so many times `across`, and so many times `down`."""
    return complex(
        (step / down).imag / (across / down).imag, (step / across).imag / (down / across).imag
    )


def slack_for(indices: list[Corner]) -> float:
    """How many times further astray than usual a card's other side may lie.

    At a steep slant each card is narrowed by its own amount, and its sides are not parallel. The
    slant shows in the indices' skew, and in their being of different sizes.
    """
    if not indices:
        return 1
    skew = math.sqrt(fmean(one.skew**2 for one in indices))
    sizes = pstdev(math.log(abs(one.down)) for one in indices)
    return max(1, math.hypot(skew, sizes) / SLANT)


def link(first: Corner, second: Corner, slack: float) -> Link | None:
    """None if the two cannot be on one card."""
    twist = abs(cmath.phase((second.down / first.down) ** 2)) / 2
    if twist > 0.6 or (agreement := _agreement(first, second)) < 0.002:
        return None
    opposed = (second.down / first.down).real < 0
    down = (first.down + (-second.down if opposed else second.down)) / 2
    across = down * ((first.skew + second.skew) / 2 - 1j)
    offset = measured(second.centre - first.centre, across, down)
    return Link(offset, opposed, _surprise(twist / TWIST / slack) - math.log(agreement) / 2)


def _agreement(first: Corner, second: Corner) -> float:
    """The chance that two corners could bear the same name."""
    hidden = max(first.suits[HIDDEN], second.suits[HIDDEN])
    suits = min(1, hidden + first.suits @ second.suits)
    ranks = first.ranks[1:] @ second.ranks[1:]
    if not (first.is_joker or second.is_joker):
        ranks += HALVED * abs(first.on_right - second.on_right)
    return float(first.ranks[0] * second.ranks[0] + ranks * suits)


def _surprise(deviations: float) -> float:
    # It grows slowly, since a picture taken at a slant bends every expectation.
    return math.hypot(1, deviations) - 1


@dataclass(frozen=True)
class Pack:
    """A guess at a pack's shape, and the links among the corners of one picture."""

    indices: int
    span: complex  # From an index to the opposite one: across and down, in ranks' heights.
    links: Links
    slack: float

    def fit(self, card: tuple[Corner, ...]) -> tuple[float, tuple[bool, ...]]:
        """The least cost of these corners being one card's, and which are then on its right."""
        choices = product((False, True)[: self.indices // 2], repeat=len(card))
        return min((self._cost(card, sides), sides) for sides in choices)

    def _cost(self, card: tuple[Corner, ...], sides: tuple[bool, ...]) -> float:
        sided, cost = list(zip(card, sides, strict=True)), 0.0
        # Four corners with no index between them are a card's, even if it seems unusually wide.
        slack = self.slack * (2 if len(card) == 4 else 1)
        for (first, on_right), (second, too) in combinations(sided, 2):
            between = self.links.get((first, second))
            if between is None or (on_right == too and not between.opposed):
                return math.inf
            crosses = (on_right == too) == between.opposed
            across = crosses * self.span.real * (-1 if on_right else 1)
            expected = complex(across, between.opposed * self.span.imag)
            error = between.offset - expected
            if crosses:  # A card is as likely to seem twice as wide as half as wide.
                widened = math.log(max(between.offset.real / across, 0.01))
                error = complex(across * widened, error.imag)
            error = complex(error.real / slack, error.imag)
            # The distance to a corner is less certain than the direction in which it lies.
            error *= abs(expected) / expected
            astray = math.hypot(error.real, error.imag * 1.5) / abs(expected) / ASTRAY
            cost += (_surprise(astray) + between.cost) * 2 / len(card)
        if self.indices == 4:
            cost -= sum(math.log(1.01 - abs(one.on_right - side)) for one, side in sided)
        return cost + LEFT_HANDED * all(sides)

    def laid(self, card: tuple[Corner, ...]) -> LaidCard:
        ways = [1 if (one.down / card[0].down).real > 0 else -1 for one in card]
        step = sum(one.down * way for one, way in zip(card, ways, strict=True)) / len(card)
        across = step * (fmean(one.skew for one in card) - 1j) * self.span.real
        down = step * self.span.imag
        # From each corner to the card's centre, in spans across and down.
        inwards = {
            one: complex(-1 if on_right else 1, 1) * way / 2
            for one, way, on_right in zip(card, ways, self.fit(card)[1], strict=True)
        }
        # A slant changes each card's width by its own amount, which shows if both its sides do.
        widths = [
            abs(measured(second.centre - first.centre, across, down).real)
            for first, second in combinations(card, 2)
            if inwards[first].real != inwards[second].real
        ]
        if widths:  # Unless all four corners show, the measure is rough and is half believed.
            across *= fmean(widths) ** (1 if len(card) == 4 else 0.5)
        centres = [one.centre + across * to.real + down * to.imag for one, to in inwards.items()]
        return LaidCard(card, sum(centres) / len(card), across, down)
