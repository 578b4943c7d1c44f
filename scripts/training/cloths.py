"""What cards lie on: plain, woven, grained and printed cloth, and paper with print on it."""

import string
from random import Random

import cv2
import numpy as np

from scripts.training import glyphs
from scripts.training.faces import stamp

_BAIZES = ((50, 110, 30), (40, 30, 130), (130, 70, 30), (60, 100, 150), (40, 40, 40), (215,) * 3)


def noise(random: Random, size: tuple[int, int], grain: tuple[float, float]) -> np.ndarray:
    """Smooth noise of about unit strength, whose blotches are `grain` pixels wide and high."""
    shape = (int(size[1] / grain[1]) + 2, int(size[0] / grain[0]) + 2)
    coarse = np.random.default_rng(random.getrandbits(32)).standard_normal(shape, np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _colour(random: Random) -> tuple[int, ...]:
    grey = random.randint(10, 240)
    return tuple(int(np.clip(grey + random.gauss(0, 45), 0, 255)) for _ in range(3))


def cloth(random: Random, size: tuple[int, int], font: str, printed: bool) -> np.ndarray:
    page = np.empty((size[1], size[0], 3), np.uint8)
    colour = random.choice(_BAIZES) if random.random() < 0.5 else _colour(random)
    cv2.rectangle(page, (0, 0), size, (240, 240, 240) if printed else colour, -1)
    if printed:
        _print(random, page, font)
        return page
    patterns = (_plain, _plain, _blotches, _checks, _motifs, _pile, _pile, _stripes, _ornament)
    random.choice(patterns)(random, page)
    fine, long = random.uniform(1, 5), random.choice((1, 1, 4, 30))
    weave = 1 + noise(random, size, (fine * long, fine)) * random.uniform(0.01, 0.2)
    return cv2.multiply(page, cv2.merge([weave] * 3), dtype=cv2.CV_8U)


def _plain(random: Random, page: np.ndarray) -> None:
    pass


def _blotches(random: Random, page: np.ndarray) -> None:
    for _ in range(random.randint(1, 3)):
        grain = random.uniform(5, 50)
        page[noise(random, page.shape[1::-1], (grain, grain)) > 0.8] = _colour(random)


def _checks(random: Random, page: np.ndarray) -> None:
    step, colour = random.randint(12, 90), _colour(random)
    for at in range(0, max(page.shape), step):
        page[at : at + step // 4] = page[:, at : at + step // 5] = colour


def _motifs(random: Random, page: np.ndarray) -> None:
    colours = [_colour(random) for _ in range(3)]
    for _ in range(random.randint(60, 500)):
        centre = (random.randrange(page.shape[1]), random.randrange(len(page)))
        axes = (random.randint(3, 30), random.randint(2, 14))
        turn, arc, pen = random.randrange(180), random.randint(150, 500), random.choice((-1, 2, 3))
        cv2.ellipse(page, centre, axes, turn, 0, arc, random.choice(colours), pen, cv2.LINE_AA)


def _pile(random: Random, page: np.ndarray) -> None:
    """Carpet, cork, tweed or wood: specks of several sizes, perhaps drawn out one way."""
    long, size = random.choice((1, 1, 2, 8)), page.shape[1::-1]
    grains = (random.uniform(1.5, 4), random.uniform(3, 9), random.uniform(8, 30))
    specks = sum(noise(random, size, (one * long, one)) * random.uniform(0, 0.35) for one in grains)
    page[:] = cv2.multiply(page, cv2.merge([1 + np.minimum(specks, 0.6)] * 3), dtype=cv2.CV_8U)


def _stripes(random: Random, page: np.ndarray) -> None:
    size = page.shape[1::-1]
    across = np.arange(size[0]) + noise(random, size, (150, 150)) * random.uniform(0, 25)
    threads = np.sin(across / random.uniform(0.7, 5)) + noise(random, size, (2, 2)) * 0.4
    page[threads > random.uniform(0, 0.9)] = _colour(random)


def _ornament(random: Random, page: np.ndarray) -> None:
    """A small figure over and over, as on a card's back or a printed sheet."""
    side, grain = random.randint(8, 50), random.uniform(2.5, 7)
    figure = abs(noise(random, (side, side), (grain, grain))) < random.uniform(0.2, 0.8)
    rest = [(0, whole - side) for whole in page.shape[:2]]
    page[np.pad(figure, rest, "symmetric")] = (235, 235, 235)


def _print(random: Random, page: np.ndarray, font: str) -> None:
    """Lines of letters and figures, as on a score sheet or a newspaper."""
    high, leading = random.uniform(9, 26), random.uniform(1.3, 2.6)
    letters = random.choice((string.ascii_letters, string.ascii_uppercase, string.digits))
    letters += string.digits + "AJQK*+-." + " " * random.randint(8, 50)
    ruled, scale = random.random() < 0.3, high / len(glyphs.lettered(font, "K"))
    for y in np.arange(high, min(len(page) - high, high * 30), high * leading):
        x, colour = random.uniform(5, 60), random.choice(((30, 30, 30),) * 3 + ((40, 40, 200),))
        if ruled:
            page[int(y - high * 0.8)] = page[:, int(y * 3) % page.shape[1]] = 110
        while x < min(page.shape[1] - high * 2, high * 45):
            letter = random.choice(letters)
            mask = glyphs.lettered(font, letter.strip() or "n")
            tall, wide = np.array(mask.shape) * scale
            if letter != " ":
                stamp(page, mask, (x + wide / 2, y + (high - tall) / 2), (wide, tall), colour)
            x += wide + high * 0.12
