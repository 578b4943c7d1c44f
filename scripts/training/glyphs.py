"""Masks of ranks, suits and jokers' signs, each trimmed to its ink."""

from functools import cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from rummyclub.rules.cards import RANK_NAMES, SUIT_SIGNS
from scripts.training.sources import font_file
from scripts.training.strokes import stroked_ranks


def trimmed(mask: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return mask[y : y + height, x : x + width]


@cache
def lettered(font: str, text: str) -> np.ndarray:
    page = Image.new("L", (120 * len(text) + 60, 220))
    ImageDraw.Draw(page).text((30, 30), text, 255, ImageFont.truetype(font_file(font), 110))
    return trimmed(np.asarray(page)).copy()


def side_by_side(masks: list[np.ndarray], gap: int) -> np.ndarray:
    tall = max(len(mask) for mask in masks)
    padded = [np.pad(mask, ((0, tall - len(mask)), (0, gap))) for mask in masks]
    return trimmed(np.hstack(padded))


def rank_masks(random: Random, font: str, invented: bool) -> dict[str, np.ndarray]:
    if invented:
        return {rank: trimmed(mask) for rank, mask in stroked_ranks(random).items()}
    masks = {rank: lettered(font, rank) for rank in RANK_NAMES}
    one, zero = lettered(font, random.choice("11I")), lettered(font, "O")
    if random.random() < 0.3:
        one = np.full((len(zero), random.randint(9, 16)), 255, np.uint8)
    if random.random() < 0.7:
        zero = cv2.resize(zero, None, fx=random.uniform(0.55, 0.8), fy=1)
        masks["10"] = side_by_side([one, zero], random.randint(3, 14))
    bolder = np.ones((random.choice((1, 1, 3, 5)), random.choice((1, 1, 3, 5, 7))), np.uint8)
    return {rank: trimmed(cv2.dilate(np.pad(mask, 4), bolder)) for rank, mask in masks.items()}


def reshaped(random: Random, mask: np.ndarray, by: float) -> np.ndarray:
    """The sign as another designer might draw it, with parts moved by about `by` of its size."""
    page = np.pad(cv2.resize(mask, (64, 80), interpolation=cv2.INTER_AREA), 16)
    moves = np.float32([random.gauss(0, by * 70) for _ in range(32)]).reshape(4, 4, 2)
    places = np.float32(np.indices(page.shape)[::-1].transpose(1, 2, 0))
    places += cv2.resize(moves, page.shape[::-1], interpolation=cv2.INTER_CUBIC)
    return trimmed(cv2.remap(page, places, None, cv2.INTER_LINEAR))


def suit_masks(random: Random, font: str, invented: bool) -> dict[str, np.ndarray]:
    if not invented:
        return {suit: lettered(font, sign) for suit, sign in SUIT_SIGNS.items()}
    shapes = {"S": _spade, "H": _heart, "D": _diamond, "C": _club}
    return {suit: trimmed(shape(random)) for suit, shape in shapes.items()}


def _filled(*outlines: np.ndarray) -> np.ndarray:
    """Outlines that lie between -1 and 1."""
    mask = np.zeros((140, 140), np.uint8)
    for outline in outlines:
        cv2.fillPoly(mask, [(outline * 50 + 70).astype(np.int32)], 255, cv2.LINE_AA)
    return mask


def _mirrored(half: np.ndarray) -> np.ndarray:
    return np.vstack([half, half[::-1] * (-1, 1)])


def _curve(*points: tuple[float, float]) -> np.ndarray:
    along = np.linspace(0, 1, 16)[:, None]
    return sum(
        weight * (1 - along) ** (3 - at) * along**at * np.array(point)
        for at, (weight, point) in enumerate(zip((1, 3, 3, 1), points, strict=True))
    )


def _circle(x: float, y: float, radius: float) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 32)
    return np.c_[np.cos(turn), np.sin(turn)] * radius + (x, y)


def _heart_outline(random: Random) -> np.ndarray:
    between = random.uniform
    widest = between(-0.5, -0.3)
    lobe = _curve((0, between(-0.65, -0.35)), (0.15, -1.15), (1, -1.15), (1, widest))
    point = _curve((1, widest), (1, between(0, 0.2)), (between(0.15, 0.5), 0.45), (0, 1))
    return _mirrored(np.vstack([lobe, point]))


def _stem(random: Random) -> np.ndarray:
    foot, neck = random.uniform(0.15, 0.6), random.uniform(0.03, 0.13)
    return _mirrored(_curve((neck, -0.1), (neck, 0.5), (neck * 1.5, 0.85), (foot, 1)))


def _heart(random: Random) -> np.ndarray:
    return _filled(_heart_outline(random))


def _spade(random: Random) -> np.ndarray:
    body = random.uniform(0.72, 0.9)
    return _filled(_heart_outline(random) * (0.9, -body) + (0, body - 1), _stem(random))


def _diamond(random: Random) -> np.ndarray:
    hollow = random.uniform(-0.02, 0.1)
    side = _curve((0, -1), (0.33 - hollow, hollow - 0.67), (0.67 - hollow, hollow - 0.33), (1, 0))
    return _filled(_mirrored(np.vstack([side, side[::-1] * (1, -1)])))


def _club(random: Random) -> np.ndarray:
    radius, low = random.uniform(0.4, 0.54), random.uniform(0.08, 0.32)
    upper = radius * random.uniform(0.92, 1.08)
    leaves = [_circle(0, upper - 1, upper), _circle(radius - 1, low, radius)]
    heart = _circle(0, 0, random.uniform(0.18, 0.4))
    return _filled(*leaves, leaves[1] * (-1, 1), heart, _stem(random))


def star(random: Random) -> np.ndarray:
    count = random.choice((5, 5, 5, 6))
    turn = np.arange(2 * count) * np.pi / count
    reach = np.tile((1, random.uniform(0.36, 0.55)), count)
    mask = _filled(np.c_[np.sin(turn) * reach, -np.cos(turn) * reach])
    kind = random.random()
    if kind < 0.25:
        cv2.circle(mask, (70, 70), 54, 255, 7)
    elif kind < 0.4:
        mask = _filled(_circle(0, 0, 1.1)) & ~mask
    elif kind < 0.5:
        mask = cv2.morphologyEx(mask, cv2.MORPH_GRADIENT, np.ones((8, 8), np.uint8))
    return trimmed(mask)


def jester(random: Random) -> np.ndarray:
    """A head in a cap of three bells."""
    between = random.uniform
    tips = [(-1, between(-0.6, 0)), (between(-0.3, 0.3), -1.05), (1, between(-0.6, 0))]
    horns = [
        np.vstack([_curve((-0.4, 0.1), (x / 2 - 0.3, -0.8), (x, y - 0.2), (x, y)), (0.4, 0.1)])
        for x, y in tips
    ]
    mask = _filled(*horns, *(_circle(x, y, between(0.12, 0.2)) for x, y in tips))
    if random.random() < 0.7:
        cv2.ellipse(mask, (70, 92), (22, 28), 0, 0, 360, 255, 5)
        cv2.ellipse(mask, (70, 98), (12, 10), 0, 0, 180, 255, 4)
        for x in (61, 79):
            cv2.circle(mask, (x, 88), 4, 255, -1)
    return trimmed(mask)
