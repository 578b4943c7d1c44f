"""Whole pictures, each made from its seed alone, with the truth about every index in them."""

from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from rummyclub.rules.cards import FANTOOSH, STANDARD_PACK, SUITS, Card
from scripts.training import camera, cloths, layouts
from scripts.training.faces import Face, Pack
from scripts.training.layouts import Laid, moved, through, turned


class Mark(NamedTuple):
    """An index as it lies in a picture."""

    card: Card
    owner: int  # Which card it is on, counting from 1 in the order in which they were laid.
    pose: tuple[float, float, float, float]  # As in `rummyclub.vision.patches`.
    suit_at: complex
    skew: float  # How far the card's top edge falls, for each step across the upright index.
    on_right: bool
    rank_seen: float  # The fraction of the ink that nothing covers.
    suit_seen: float

    @property
    def shows_pip(self) -> bool:
        return not self.card.is_fantoosh and self.suit_seen > 0.8


class Scene(NamedTuple):
    pixels: np.ndarray
    marks: list[Mark]
    groups: list[list[Card]]
    indices: int
    style: str


def lesson(seed: int) -> Scene:
    """A small picture for training: harsher than a show, with heaps and half-covered indices."""
    random = Random(f"lesson {seed}")
    pack = Pack(random, held_out=False)
    groups = [
        [FANTOOSH if random.random() < 0.2 else random.choice(STANDARD_PACK) for _ in range(size)]
        for size in (random.randint(2, 9), random.randint(1, 6), random.randint(1, 4))
    ]
    style = random.choice((*layouts.SHOWS, "heap", "heap", "heap"))
    if style == "spread":
        groups = [group[:3] for group in groups]
    table = layouts.laid_out(random, pack, groups, style, random.choice((0.75, 0.9, 1, 1)))
    view, extent = _framed(random, pack, table, steepest=0.95, margin=0.02)
    rank_height = 7.5 * 4 ** random.random()
    scale = min(rank_height / pack.rank_height, 1100 / max(extent))
    pixels, marks = _drawn(random, pack, table, view, extent, scale, lesson=True)
    return Scene(pixels, marks, groups, pack.indices, style)


def small_print(seed: int) -> Scene:
    """A picture for training whose indices are mostly small, and whose suits are mostly black."""
    random = Random(f"small print {seed}")
    pack, style = Pack(random, held_out=False), random.choice(layouts.SHOWS)
    # The suits are dealt unevenly, so that some pictures have one card of a suit, or none.
    shares = {suit: random.random() * (2 if suit in "SC" else 1) for suit in SUITS}
    cards, weights = [*STANDARD_PACK, FANTOOSH], [*(shares[card.suit] for card in STANDARD_PACK), 4]
    longest = 3 if style == "spread" else 7
    groups = [random.choices(cards, weights, k=random.randint(3, longest)) for _ in range(3)]
    table = layouts.laid_out(random, pack, groups, style)
    view, extent = _framed(random, pack, table, steepest=0.8, margin=0.02)
    rank_height = 6.5 * 3.2 ** (random.random() ** 1.5)
    pixels, marks = _drawn(random, pack, table, view, extent, rank_height / pack.rank_height, True)
    return Scene(pixels, marks, groups, pack.indices, style)


def show(seed: str, count: int, long_side: int, held_out: bool) -> Scene:
    """A hand as a player would show it, with a whole index of every card in view."""
    random = Random(f"show {seed}")
    pack = Pack(random, held_out)
    groups, style = layouts.dealt(random, count), random.choice(layouts.SHOWS)
    while True:
        table = layouts.laid_out(random, pack, groups, style)
        view, extent = _framed(random, pack, table, steepest=0.65, margin=random.uniform(0.02, 0.1))
        pixels, marks = _drawn(random, pack, table, view, extent, long_side / max(extent), False)
        if (
            len({mark.owner for mark in marks if min(mark.rank_seen, mark.suit_seen) > 0.9})
            == count
        ):
            return Scene(pixels, marks, groups, pack.indices, style)


def _framed(
    random: Random, pack: Pack, table: list[list[Laid]], steepest: float, margin: float
) -> tuple[np.ndarray, np.ndarray]:
    """The view that takes in all the cards, and its width and height."""
    points = layouts.outline([laid for group in table for laid in group], pack.width)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    square = random.gauss(0, 0.1) + random.choice((0, 0, 1, 2, 3)) * np.pi / 2
    turn = square if random.random() < 0.65 else random.uniform(0, 2 * np.pi)
    span = max(np.ptp(points, axis=0))
    view = camera.viewpoint(random, span, steepest) @ turned(turn) @ moved(*-middle)
    seen = through(view, points)
    extent = np.ptp(seen, axis=0)
    border = margin * max(extent)
    return moved(*(border - seen.min(axis=0))) @ view, extent + 2 * border


def _drawn(
    random: Random,
    pack: Pack,
    table: list[list[Laid]],
    view: np.ndarray,
    extent: np.ndarray,
    scale: float,
    lesson: bool,
) -> tuple[np.ndarray, list[Mark]]:
    size = tuple(round(side) for side in extent * scale)
    pixels = cloths.cloth(random, size, pack.font, printed=lesson and random.random() < 0.08)
    owners = np.zeros(pixels.shape[:2], np.uint8)
    height, edge = round(scale * 1.3), random.uniform(0.08, 0.5)
    placed = []
    for owner, (card, place) in enumerate((laid for group in table for laid in group), 1):
        face = pack.face(card, height)
        onto = np.diag([scale, scale, 1]) @ view @ place @ np.diag([1 / height, 1 / height, 1])
        _lay(pixels, owners, owner, face, onto, edge * random.uniform(0.7, 1.3))
        placed += [(card, owner, index, onto) for index in face.indices]
    marks = []
    for card, owner, index, onto in placed:
        top, bottom = through(onto, index.centre + np.outer((-0.5, 0.5), index.down))
        pose = (*(top + bottom) / 2, *(bottom - top))
        left, right = through(onto, index.centre + np.array([(-1, 0), (1, 0)]))
        across = complex(*right - left) / complex(*bottom - top) * 1j
        inks = (index.rank_ink, index.suit_ink)
        seen = [_seen(owners, owner, through(onto, ink)) for ink in inks]
        suit_at, skew = complex(*through(onto, index.suit)[0]), across.imag / across.real
        marks.append(Mark(card, owner, pose, suit_at, skew, index.on_right, *seen))
    harshness = 1.25 if lesson else 1
    return camera.photographed(random, pixels, scale * pack.rank_height, harshness), marks


def _seen(owners: np.ndarray, owner: int, points: np.ndarray) -> float:
    x, y = np.clip(points.round().astype(int), 0, np.array(owners.shape[::-1]) - 1).T
    return float((owners[y, x] == owner).mean())


def _lay(
    pixels: np.ndarray, owners: np.ndarray, owner: int, face: Face, onto: np.ndarray, edge: float
) -> None:
    """Lays one card, with its round corners and the thin shadow by which its edge is seen."""
    height, width = face.pixels.shape[:2]
    corners = through(onto, np.array([(0, 0), (width, 0), (width, height), (0, height)]))
    left, top = np.maximum(corners.min(axis=0).astype(int) - 6, 0)
    right, bottom = corners.max(axis=0).astype(int) + 6
    under = pixels[top:bottom, left:right]
    onto, size = moved(-left, -top) @ onto, under.shape[1::-1]
    shape, radius = np.zeros((height, width), np.uint8), height // 24
    inner = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (
        width - 2 * radius - 3,
        height - 2 * radius - 3,
    )
    cv2.polylines(shape, [inner + radius + 1], True, 255, 2 * radius, cv2.LINE_AA)
    shape[radius:-radius, radius:-radius] = 255
    cover = cv2.warpPerspective(shape, onto, size).astype(np.float32) / 255
    shadow = cv2.GaussianBlur(cover, (0, 0), 0.6 + height / 400)
    card = cv2.warpPerspective(face.pixels, onto, size, borderMode=cv2.BORDER_REPLICATE)
    shade = cv2.merge([1 - np.minimum(shadow * 2.5, 1) * edge] * 3)
    under[:] = cv2.blendLinear(card, cv2.multiply(under, shade, dtype=cv2.CV_8U), cover, 1 - cover)
    owners[top:bottom, left:right][cover > 0.5] = owner
