"""Reads the cards in a picture. `docs/reader.md` describes the method."""

from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from rummyclub.rules.cards import FANTOOSH, SUITS, Card
from rummyclub.text.messages import Message, msg
from rummyclub.vision.corners import Corner, find_corners
from rummyclub.vision.fitting import LaidCard
from rummyclub.vision.grouping import group_cards, upper_left
from rummyclub.vision.joining import join_corners
from rummyclub.vision.patches import HIDDEN
from rummyclub.vision.reading import Found, Reading, RetakePicture

# Below the first confidence a card is doubtful, and below the second it is not named at all.
SURE, NAMED = 0.95, 0.5
# A picture is judged by how many of its cards are read with this confidence.
LEGIBLE = 0.9
# A joker stands for any card, so a wrong one does more harm than a place left to fill.
NAMED_JOKER = 0.75
# In pixels: a rank's least height, the same if every card is legible, and a picture's least side.
LEAST_RANK, LEAST_LEGIBLE_RANK, LEAST_SIDE = 7, 6, 100
# No table's show has more corners. The limit bounds the time that joining them takes.
MOST_CORNERS = 160


def read_cards(picture: NDArray[np.uint8], indices: int = 2) -> Reading:
    """The cards in an upright BGR picture of a pack that has 2 or 4 corner indices."""
    if min(picture.shape[:2]) < LEAST_SIDE:
        raise RetakePicture(_too_small())
    cards = join_corners(find_corners(picture)[:MOST_CORNERS], indices)
    groups = [group for group in group_cards(cards) if not _is_stray(group)] if cards else []
    _check_legible(picture, [card for group in groups for card in group])
    return Reading(tuple(tuple(_found(card, picture) for card in group) for group in groups))


def _is_stray(group: list[LaidCard]) -> bool:
    """A card on its own shows more than one corner, so one unclear mark is a part of the cloth."""
    corners = tuple(corner for card in group for corner in card.corners)
    return len(corners) == 1 and _name(corners)[1] < LEGIBLE


def _name(corners: tuple[Corner, ...]) -> tuple[Card | None, float]:
    """The card that the corners show, and the confidence in it. The clearer count for more."""
    weights = np.array([corner.is_index for corner in corners])
    is_card = 1 - np.prod(1 - weights)
    ranks = _pooled([corner.ranks for corner in corners], weights)
    rank = int(ranks.argmax())
    if rank == 0:
        confidence = float(is_card * ranks[0])
        return FANTOOSH if confidence >= NAMED_JOKER else None, confidence
    # A suit that cannot be seen might be any of the four.
    seen = [corner.suits[:HIDDEN] + corner.suits[HIDDEN] / 4 for corner in corners]
    suits = _pooled(seen, weights)
    confidence = float(is_card * ranks[rank] * suits.max())
    return Card(rank, SUITS[suits.argmax()]) if confidence >= NAMED else None, confidence


def _pooled(
    chances: list[NDArray[np.float64]], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    pooled: NDArray[np.float64] = np.exp(weights / weights.max() @ np.log(np.array(chances) + 1e-6))
    return pooled / float(pooled.sum())


def _found(laid: LaidCard, picture: NDArray[np.uint8]) -> Found:
    card, confidence = _name(laid.corners)
    first = upper_left(laid)
    corner = min(laid.corners, key=lambda corner: abs(corner.centre - first))
    # An index is its rank and the suit below, which together are about twice the rank's height.
    centre, size = corner.centre + corner.down / 2, 2 * abs(corner.down)
    height, width = picture.shape[:2]
    x, y = np.clip((centre.real / width, centre.imag / height), 0, 1).tolist()
    return Found(card, x, y, size / max(height, width), confidence, confidence < SURE)


def _check_legible(picture: NDArray[np.uint8], cards: list[LaidCard]) -> None:
    heights = [abs(corner.down) for card in cards for corner in card.corners]
    legible = sum(_name(card.corners)[1] >= LEGIBLE for card in cards)
    least = LEAST_LEGIBLE_RANK if legible == len(cards) else LEAST_RANK
    if len(cards) > 2 and median(heights) < least:
        raise RetakePicture(_too_small())
    if legible and legible >= len(cards) * 0.4:
        return
    if _is_blurred(picture):
        raise RetakePicture(
            msg(
                "The picture is too blurred to read. Hold the phone still, tap the cards to "
                "focus, and take it again."
            )
        )
    if max(picture.shape) < 500:
        raise RetakePicture(_too_small())
    raise RetakePicture(
        msg(
            "No cards could be read in this picture. Lay them face up with a corner of each "
            "showing, and take it again from above, close enough for them to fill the picture."
        )
    )


def _too_small() -> Message:
    return msg(
        "The cards are too small in this picture to read. Take it again from closer, at the "
        "camera's ordinary size."
    )


def _is_blurred(picture: NDArray[np.uint8]) -> bool:
    """Whether it has strong edges, and even the strongest are soft along some direction."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    scale = min(1, 1000 / max(grey.shape))
    small = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)

    def rise(right: int, down: int) -> float:
        step = cv2.absdiff(small, np.roll(small, (down, right), axis=(0, 1)))
        return float(np.percentile(step, 99.8))

    small = cv2.copyMakeBorder(small, 0, small.shape[0], 0, small.shape[1], cv2.BORDER_REFLECT)
    rises = [(rise(x, y), rise(8 * x, 8 * y)) for x, y in ((1, 0), (0, 1))]
    return any(far > 30 and near < 0.3 * far for near, far in rises)
