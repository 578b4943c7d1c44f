"""What the reader makes of a picture. These are plain values, and need no OpenCV."""

from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card


class RetakePicture(BadInput):
    """The picture opens, but no cards can be read in it. The sentence says how to take another."""


@dataclass(frozen=True)
class Found:
    """One card."""

    # None marks a place for the person to fill, such as what may be a joker.
    card: Card | None
    # The centre of its corner index, as fractions of the upright picture's width and height.
    x: float
    y: float
    # The height of that index, as a fraction of the picture's longer side.
    size: float
    # From 0 to 1.
    confidence: float
    doubtful: bool


@dataclass(frozen=True)
class Reading:
    # By the gaps between the cards, each in the order in which it was laid.
    groups: tuple[tuple[Found, ...], ...]

    @property
    def found(self) -> tuple[Found, ...]:
        return tuple(one for group in self.groups for one in group)
