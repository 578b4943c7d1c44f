"""An invented pack, and the faces of its cards."""

from functools import cache
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from rummyclub.rules.cards import RANK_NAMES, Card
from scripts.training import glyphs
from scripts.training.sources import FOLDER, HELD_OUT, TRAINING

# The pips in the upper half of each number card: across from -1 to 1, and down from -1 to 0.
_CORNERS, _INNER = [(-1, -1), (1, -1)], [(-1, -0.33), (1, -0.33)]
_SIX = [*_CORNERS, (-1, 0)]
_PIPS = {
    2: [(0, -1)],
    3: [(0, -1), (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, -0.5)],
    8: [*_SIX, (0, -0.5)],
    9: [*_CORNERS, *_INNER, (0, 0)],
    10: [*_CORNERS, *_INNER, (0, -0.66)],
}
_JOKERS = ("word", "word", "word", "turned word", "star", "J and star", "star and word", "jester")


class Index(NamedTuple):
    """Where an index is on a face, in pixels."""

    centre: np.ndarray
    down: np.ndarray  # As long as the rank is high.
    suit: np.ndarray  # The centre of its suit.
    on_right: bool
    rank_ink: np.ndarray  # Some points of the ink, to tell later how much of it is covered.
    suit_ink: np.ndarray


class Face(NamedTuple):
    pixels: np.ndarray
    indices: list[Index]


@cache
def _drawing(name: str) -> np.ndarray:
    """The middle of a card of the fetched deck, without its own indices."""
    return cv2.imread(str(FOLDER / "drawings" / f"{name}.png"))[80:-80, 82:-82]


def _redrawn(random: Random, art: np.ndarray) -> np.ndarray:
    """Another part of the figure at the card's edge, since one deck's courts are too few."""
    if random.random() < 0.4:
        return art
    art = np.roll(art, (random.randrange(len(art)), random.randrange(art.shape[1])), axis=(0, 1))
    darker = random.randint(1, 3)
    return cv2.erode(art, np.ones((darker, darker), np.uint8))


def stamp(
    page: np.ndarray, mask: np.ndarray, centre: tuple, size: tuple, colour: tuple
) -> np.ndarray:
    """Prints a mask, and returns some points of its ink."""
    width, height = (max(2, round(side)) for side in size)
    left, top = max(0, round(centre[0] - width / 2)), max(0, round(centre[1] - height / 2))
    under = page[top : top + height, left : left + width]
    ink = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    ink = ink[: under.shape[0], : under.shape[1]]
    under[:] = under + (np.float32(colour) - under) * (ink[..., None] / np.float32(255))
    points = np.argwhere(ink >= ink.max(initial=0) // 2)[:, ::-1] + (left, top)
    return points[:: len(points) // 40 + 1]


class Pack:
    """A design. Its lengths are fractions of a card's height."""

    def __init__(self, random: Random, held_out: bool) -> None:
        self.random = random
        between = random.uniform
        packages = HELD_OUT if held_out else TRAINING
        self.font = random.choice([name for one in packages for name in one.ranks.split()])
        suit_font = random.choice([name for one in packages for name in one.suits.split()])
        self.ranks = glyphs.rank_masks(random, self.font, not held_out and random.random() < 0.4)
        self.suits = glyphs.suit_masks(random, suit_font, not held_out and random.random() < 0.5)
        if held_out and random.random() < 0.4:  # No held-out font has a flat-topped 3 but this.
            self.ranks["3"] = glyphs.lettered("NotoSerif-Bold", "Ʒ")
        self.indices = random.choice((2, 2, 4))
        self.width = between(0.63, 0.73)
        self.jumbo = random.random() < 0.15
        # Few packs have the suit beside the rank, but it takes as many pictures to learn.
        beside = 0.12 if held_out else 0.3
        self.beside = self.indices == 2 and not self.jumbo and random.random() < beside
        self.rank_height = high = between(0.13, 0.18) if self.jumbo else between(0.07, 0.13)
        self.rank_width = high * between(0.45, 0.88)
        self.ten_width = self.rank_width * between(1, 1.45)
        self.pip_height = high * between(0.55, 0.9)
        self.pip_width = min(self.pip_height * between(0.75, 1), self.rank_width * 1.3)
        self.pip_gap = high * between(0.07, 0.3)
        self.x = max(self.ten_width, self.pip_width) / 2 + between(0.01, 0.035)
        self.y = high / 2 + between(0.025, 0.06)
        self.body_pip = between(0.11, 0.15) if self.jumbo else between(0.15, 0.21)
        self.clearance = between(0.002, 0.035)
        self.paper = tuple(between(235, 255) - tint * between(0, 25) for tint in (1, 0.3, 0))
        self.black = tuple(between(10, 45) for _ in range(3))
        self.red = (between(15, 65), between(10, 60), between(165, 240))
        self.border = random.choice((self.black, (170, 80, 30), self.red, None))
        self.panel = (between(160, 230), 240, 250) if random.random() < 0.1 else None
        self.unusual = not held_out and random.random() < 0.5
        if self.unusual:
            self._stray()

    def _stray(self) -> None:
        """Takes the design further from the common ones, as some real packs are."""
        random, between = self.random, self.random.uniform
        for masks, by in ((self.ranks, between(0, 0.045)), (self.suits, between(0, 0.025))):
            masks.update({name: glyphs.reshaped(random, mask, by) for name, mask in masks.items()})
        self.pip_width *= between(0.85, 1.1)
        self.pip_gap *= between(0.4, 1.3)
        self.black = tuple(between(15, 60) + tint * between(0, 30) for tint in (1, 0.3, 0))
        self.red = (between(10, 90), between(10, 75), between(140, 255))
        self.paper = tuple(level * between(0.93, 1) for level in self.paper)

    @property
    def index_reach(self) -> tuple[float, float]:
        """How far an index reaches across and down from its corner."""
        across = self.x + max(self.ten_width, self.pip_width) / 2
        if self.beside:
            return across + self.pip_gap + self.pip_width, self.y + self.rank_height / 2
        return across, self.y + self.rank_height / 2 + self.pip_gap + self.pip_height

    def face(self, card: Card, height: int) -> Face:
        page = np.empty((height, round(height * self.width), 3), np.uint8)
        page[:] = self.paper
        red = self.random.random() < 0.5 if card.is_fantoosh else card.suit in "HD"
        colour = self.red if red else self.black
        if card.is_fantoosh and self.unusual and self.random.random() < 0.25:
            colour = tuple(self.random.uniform(10, 170) for _ in range(3))
        self._picture(page, card, colour)
        joker = self._joker_signs() if card.is_fantoosh else []
        last = np.array(page.shape[1::-1]) - 1
        for _ in range(2):
            self._pips(page, card, colour)
            upper = [
                self._index(page, card, colour, joker, on_right)
                for on_right in (False, True)[: self.indices // 2]
            ]
            page = cv2.rotate(page, cv2.ROTATE_180)
        lower = [
            Index(last - centre, -down, last - suit, on_right, last - rank_ink, last - suit_ink)
            for centre, down, suit, on_right, rank_ink, suit_ink in upper
        ]
        return Face(page, upper + lower)

    def _margins(self) -> tuple[float, float]:
        across = self.x + max(self.rank_width, self.pip_width) / 2 + self.clearance
        if self.beside:
            return across, self.index_reach[1] + self.clearance
        return across, self.y - self.rank_height * (0 if self.jumbo else 0.1)

    def _picture(self, page: np.ndarray, card: Card, colour: tuple) -> None:
        random, height = self.random, len(page)
        left, top = (round(margin * height) for margin in self._margins())
        panel = page[top:-top, left:-left]
        if self.panel:
            panel[:] = self.panel
        if card.is_fantoosh and self.unusual:
            self._figure(panel, colour)
        elif card.rank == 1:
            side = min(self.body_pip * height * random.uniform(1, 2.4), panel.shape[1])
            middle = (page.shape[1] / 2, height / 2)
            stamp(page, self.suits[card.suit], middle, (side * 0.9, side), colour)
        elif card.rank not in _PIPS:
            court = random.choice("SHDC") + random.choice("JQK")
            art = _drawing(random.choice(("J1", "J2")) if card.is_fantoosh else court)
            if not card.is_fantoosh:
                art = _redrawn(random, art)
            art = cv2.resize(art, panel.shape[1::-1], interpolation=cv2.INTER_AREA)
            art = art[
                :, :: random.choice((1, -1)), random.choice(([0, 1, 2], [0, 1, 2], [1, 0, 2]))
            ]
            panel[:] = art * (np.float32(self.paper) / 255)
        if self.border and (card.rank > 10 or self.panel):
            corner = (page.shape[1] - left - 1, height - top - 1)
            cv2.rectangle(page, (left, top), corner, self.border, max(1, height // 220))

    def _figure(self, panel: np.ndarray, colour: tuple) -> None:
        """A joker's picture, with perhaps its name in large letters, which is not an index."""
        random, (height, width) = self.random, panel.shape[:2]
        art = _redrawn(random, _drawing(random.choice(("J1", "J2", "SJ", "HJ", "DQ", "CK"))))
        art = cv2.resize(art, (width, height), interpolation=cv2.INTER_AREA)
        shape = glyphs.reshaped(random, glyphs.jester(random), 0.08)
        inked = cv2.resize(shape, (width, height)) > 127
        panel[inked] = (art * (np.float32(self.paper) / 255))[inked]
        if random.random() < 0.4:
            middle = (width / 2, height * random.choice((0.1, 0.9)))
            size = (width * random.uniform(0.5, 0.9), height * random.uniform(0.06, 0.12))
            stamp(panel, glyphs.lettered(self.font, "JOKER"), middle, size, colour)

    def _pips(self, page: np.ndarray, card: Card, colour: tuple) -> None:
        height, (left, top) = len(page), self._margins()
        wide = min(self.body_pip * 0.85, (self.width - 2 * left) / 2.3)
        tall = wide / 0.85
        across, down = self.width / 2 - left - wide / 2, 0.5 - top - tall / 2 - self.clearance
        for x, y in [(-0.9, -0.97)] if card.rank > 10 else _PIPS.get(card.rank, []):
            centre = ((self.width / 2 + x * across) * height, (0.5 + y * down) * height)
            size = (wide * height, tall * height)
            if card.rank > 10:
                stamp(page, np.full((2, 2), 255, np.uint8), centre, size, self.paper)
            if y or not (page[round(centre[1]), round(centre[0])] == np.uint8(colour)).all():
                stamp(page, self.suits[card.suit], centre, size, colour)

    def _joker_signs(self) -> list[tuple[np.ndarray, float, float]]:
        """What is printed down a joker's corner: each mask, with its width and height."""
        random, high = self.random, self.rank_height
        kind, wide = random.choice(_JOKERS), max(self.ten_width, high * 0.7)
        small = min(high * random.uniform(0.5, 0.8), 0.075)
        if self.unusual:
            small = min(small * random.uniform(0.8, 1.3), 0.08)
        narrow = min(small * random.uniform(0.7, 1.05), wide)
        word = [(glyphs.lettered(self.font, letter), narrow, small) for letter in "JOKER"]
        word[0] = (word[0][0], narrow * 0.75, small)
        turned = glyphs.lettered(self.font, random.choice(("JOKER", "JOKER", "Joker")))
        star = (glyphs.star(random), wide, wide)
        if self.unusual and random.random() < 0.3:  # The first letter is as large as a rank.
            word[0] = (self.ranks["J"], self.rank_width * 0.8, high)
        return {
            "word": word,
            "turned word": [(np.rot90(turned, random.choice((1, 3))).copy(), narrow, narrow * 4.3)],
            "star": [star],
            "J and star": [(self.ranks["J"], self.rank_width * 0.85, high), star],
            "star and word": [star, *word],
            "jester": [(glyphs.jester(random), wide, wide * 1.2), *word[: random.choice((0, 5))]],
        }[kind]

    def _index(
        self, page: np.ndarray, card: Card, colour: tuple, joker: list, on_right: bool
    ) -> Index:
        height, high = len(page), self.rank_height
        x = self.width - self.x if on_right else self.x

        def put(mask: np.ndarray, x: float, y: float, wide: float, tall: float) -> np.ndarray:
            return stamp(
                page, mask, (x * height, y * height), (wide * height, tall * height), colour
            )

        place = (x, self.y + high / 2 + self.pip_gap + self.pip_height / 2)
        if joker:
            top, inks = self.y - high / 2, []
            for mask, wide, tall in joker:
                inks.append(put(mask, x, top + tall / 2, wide, tall))
                top += tall * 1.15
            rank_ink = suit_ink = np.vstack(inks[:3])
        else:
            name = RANK_NAMES[card.rank - 1]
            wide = self.rank_width * {"J": 0.8, "Q": 1.1, "K": 1.1, "A": 1.1}.get(name, 1)
            wide = self.ten_width if name == "10" else min(wide, self.ten_width)
            rank_ink = put(self.ranks[name], x, self.y, wide, high)
            if self.beside:
                place = (x + wide / 2 + self.pip_gap + self.pip_width / 2, self.y)
            suit_ink = put(self.suits[card.suit], *place, self.pip_width, self.pip_height)
        centre, suit = np.array([(x, self.y), place]) * height - 0.5
        return Index(centre, np.array([0, high * height]), suit, on_right, rank_ink, suit_ink)
