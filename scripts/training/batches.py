"""Batches for each network, cut afresh from the generated pictures at every step."""

import cmath
from random import Random
from typing import NamedTuple

import numpy as np

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from rummyclub.vision.patches import CELL, FOUND_HEIGHT, HIDDEN
from scripts.training import scenes
from scripts.training.scenes import Mark

CROP = 96
# An index is to be read when this much of its rank shows, and passed over below the second figure.
SHOWN, COVERED = 0.75, 0.5


class Lesson(NamedTuple):
    levels: list[np.ndarray]
    marks: list[Mark]  # Those that are not covered.
    poses: np.ndarray


def lesson(seed: int) -> Lesson:
    scene = scenes.lesson(seed)
    marks = [mark for mark in scene.marks if mark.rank_seen > COVERED]
    poses = np.array([mark.pose for mark in marks]).view(complex)
    return Lesson(patches.pyramid(scene.pixels), marks, poses)


def _anywhere(random: Random, lesson: Lesson) -> complex:
    height, width = lesson.levels[0].shape[:2]
    return complex(random.uniform(0, width), random.uniform(0, height))


def _scatter(random: Random, spread: float) -> complex:
    return complex(random.gauss(0, spread), random.gauss(0, spread))


def finder_batch(random: Random, lessons: list[Lesson], count: int) -> list[np.ndarray]:
    crops = [_crop(random, random.choice(lessons)) for _ in range(count)]
    return [np.stack(part) for part in zip(*crops, strict=True)]


def _crop(random: Random, lesson: Lesson) -> tuple[np.ndarray, ...]:
    centre, down = random.choice(lesson.poses)
    zoom = 2 ** random.uniform(-0.72, 0.72)
    if random.random() < 0.3:
        centre, zoom = _anywhere(random, lesson), 2 ** random.uniform(-2, 1.5)
    pixel = cmath.rect(abs(down) / FOUND_HEIGHT * zoom, random.uniform(0, 2 * np.pi))
    at = complex(random.uniform(12, CROP - 12), random.uniform(12, CROP - 12))
    crop = patches.cut(lesson.levels, centre, pixel, (CROP, CROP), at)
    cells = np.arange(CROP // CELL) + np.arange(CROP // CELL)[:, None] * 1j
    heat, counts = np.zeros(cells.shape, np.float32), np.ones(cells.shape, np.float32)
    pose = np.zeros((5, *cells.shape), np.float32)
    for mark, (place, down) in zip(lesson.marks, lesson.poses.tolist(), strict=True):
        place, down = ((place - centre) / pixel + at) / CELL, down / pixel
        if not (-1 < place.real < len(cells) and -1 < place.imag < len(cells)):
            continue
        inside = min(place.real, place.imag) > 1.5 and max(place.real, place.imag) < len(cells) - 2
        growth, offset = np.log(abs(down) / FOUND_HEIGHT), place - cells
        if not inside or mark.rank_seen < SHOWN or abs(growth) > 0.55:
            counts[abs(offset) < max(2, abs(down) / CELL / 2)] = 0
            continue
        bump = np.exp(-(abs(offset) ** 2) / 1.6)
        bump[round(place.imag), round(place.real)] = 1
        own, way = bump > heat, down / abs(down)
        heat[own] = bump[own]
        pose[:2, own] = offset.real[own], offset.imag[own]
        pose[2:, own] = [[way.real], [way.imag], [growth]]
    return patches.for_finder(crop), heat, counts, pose


def could_be_index(lesson: Lesson, centre: complex, down: complex) -> bool:
    """Whether a pose is so near a true one that it would be unfair to call it wrong."""
    places, downs = lesson.poses.T
    change = np.log(downs / down)
    near = abs(places - centre) < 0.55 * abs(downs)
    return bool((near & (abs(change.real) < 0.6) & (abs(change.imag) < 0.95)).any())


def namer_batch(
    random: Random, lessons: list[Lesson], decoys: list[tuple], count: int
) -> list[np.ndarray]:
    """`decoys` are the finder's mistakes, each a lesson's number and a pose."""
    rows = []
    while len(rows) < count:
        lesson = random.choice(lessons)
        at = random.randrange(len(lesson.marks))
        truth, skew, kind = lesson.poses[at].tolist(), lesson.marks[at].skew, random.random()
        if kind < 0.68:
            pose, labels = (
                _jogged(random, *truth, random.choice((0.3, 0.5, 1.2))),
                _labels(lesson.marks[at]),
            )
        else:
            if decoys and kind < 0.92:
                number, *pose = random.choice(decoys)
                lesson, pose = lessons[number], _jogged(random, *pose, 0.5)
            else:
                pose = _astray(random, lesson, *truth)
            if could_be_index(lesson, *pose):
                continue
            labels = (0, -1, -1, -1)
        rows.append((patches.upright_patch(lesson.levels, *pose), labels, pose, truth, skew))
    cuts, labels, poses, truths, skews = zip(*rows, strict=True)
    correction = patches.correction(np.array(poses), np.array(truths)).astype(np.float32)
    return [patches.for_namer(cuts), np.array(labels), correction, np.float32(skews)]


def _jogged(random: Random, centre: complex, down: complex, by: float) -> tuple[complex, complex]:
    change = complex(random.gauss(0, 0.13 * by), random.gauss(0, 0.22 * by))
    return centre + down * _scatter(random, 0.12 * by), down * cmath.exp(change)


def _astray(
    random: Random, lesson: Lesson, centre: complex, down: complex
) -> tuple[complex, complex]:
    """A wrong pose: an index turned the wrong way, something beside one, or anything at all."""
    turn = cmath.rect(1, random.uniform(0, 2 * np.pi))
    wrong = random.choice(
        (
            (centre, -down),
            (centre, down * turn),
            (centre + down * random.uniform(0.7, 3), down * random.choice((0.7, 1, -0.8))),
            (centre + down * _scatter(random, 2.5), down * random.choice((1, -1, turn, 1.7))),
            (_anywhere(random, lesson), down * turn),
            (_anywhere(random, lesson), random.uniform(5, 12) * turn),
        )
    )
    return _jogged(random, *wrong, 1)


def _labels(mark: Mark) -> tuple[int, int, int, int]:
    suit = -1
    if not mark.card.is_fantoosh and not 0.2 < mark.suit_seen < 0.55:
        suit = SUITS.index(mark.card.suit) if mark.suit_seen > 0.5 else HIDDEN
    return 1 if mark.rank_seen > SHOWN else -1, int(mark.on_right), mark.card.rank, suit
