"""Batches for each network, cut afresh from the generated pictures at every step."""

import cmath
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from rummyclub.vision.patches import CELL, CORRECTION, FOUND_HEIGHT, HIDDEN, IS_INDEX, RANK, SUIT
from scripts.training import scenes
from scripts.training.scenes import Mark

CROP = 96
# An index is to be read when this much of its rank shows, and passed over below the second figure.
SHOWN, COVERED = 0.75, 0.5
_CELLS = np.arange(CROP // CELL) + np.arange(CROP // CELL)[:, None] * 1j


class Lesson(NamedTuple):
    levels: list[np.ndarray]
    marks: list[Mark]  # Those that are not covered.
    poses: np.ndarray
    decoys: list[list[complex]]  # The poses that the finder wrongly proposed.


class Question(NamedTuple):
    """A pose for the namer, and the number of the mark that is there, if any is."""

    lesson: Lesson
    mark: int | None
    pose: tuple[complex, complex]


def lesson(seed: int) -> Lesson:
    scene = scenes.lesson(seed)
    marks = [mark for mark in scene.marks if mark.rank_seen > COVERED]
    poses = np.array([mark.pose for mark in marks]).view(complex)
    return Lesson(patches.pyramid(scene.pixels), marks, poses, [])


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
    kind = random.random()
    if kind < 0.15:
        centre, zoom = _anywhere(random, lesson), 2 ** random.uniform(-2, 1.5)
    elif kind < 0.35 and lesson.decoys:
        (centre, down), zoom = random.choice(lesson.decoys), 2 ** random.uniform(-0.2, 0.2)
    pixel = cmath.rect(abs(down) / FOUND_HEIGHT * zoom, random.uniform(0, 2 * np.pi))
    at = complex(random.uniform(12, CROP - 12), random.uniform(12, CROP - 12))
    crop = patches.cut(lesson.levels, centre, pixel, (CROP, CROP), at)
    cells = _CELLS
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
        bump = np.exp(np.maximum((offset.real**2 + offset.imag**2) / -1.6, -20))
        bump[round(place.imag), round(place.real)] = 1
        own, way = bump > np.maximum(heat, 0.001), down / abs(down)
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


def questions(
    random: Random, lessons: list[Lesson], hard: Sequence[Question], count: int
) -> list[Question]:
    """Most are new. The rest are like those that the namer lately got wrong."""
    asked = []
    while len(asked) < count:
        lesson, kind = random.choice(lessons), random.random()
        mark = random.randrange(len(lesson.marks))
        pose = lesson.poses[mark].tolist()
        if kind < 0.25 and len(hard) > 500:
            lesson, mark, pose = random.choice(hard)
        elif kind < 0.7:
            pass
        elif kind < 0.93 and lesson.decoys:
            mark, pose = None, random.choice(lesson.decoys)
        else:
            mark, pose = None, _astray(random, lesson, *pose)
        if mark is not None:
            pose = _jogged(random, *lesson.poses[mark].tolist(), random.choice((0.3, 0.5, 1.2)))
        elif could_be_index(lesson, *(pose := _jogged(random, *pose, 0.4))):
            continue
        asked.append(Question(lesson, mark, pose))
    return asked


def namer_batch(random: Random, asked: list[Question]) -> list[np.ndarray]:
    rows = []
    for lesson, mark, pose in asked:
        cut = _tinted(random, patches.upright_patch(lesson.levels, *pose))
        if mark is None:
            rows.append((cut, (0, -1, -1, -1), pose, pose, 0))
        else:
            there = lesson.marks[mark]
            rows.append((cut, _labels(there), pose, lesson.poses[mark], there.skew))
    cuts, labels, poses, truths, skews = zip(*rows, strict=True)
    correction = patches.correction(np.array(poses), np.array(truths)).astype(np.float32)
    return [patches.for_namer(cuts), np.array(labels), correction, np.float32(skews)]


def to_ask_again(
    random: Random, asked: list[Question], labels: np.ndarray, answers: np.ndarray
) -> list[Question]:
    """Most of those not answered firmly. The tiny and some others go, or the illegible stay."""
    is_index, _, rank, suit = labels.T
    unsure = (is_index >= 0) & (answers[:, IS_INDEX] * (2 * is_index - 1) < 1.5)
    for part, truth in ((RANK, rank), (SUIT, suit)):
        odds = np.exp(answers[:, part])
        unsure |= (truth >= 0) & (odds[np.arange(len(asked)), truth] < 0.7 * odds.sum(axis=1))
    # The reader follows the namer's corrections, so a false place is asked where they lead.
    poses = patches.corrected(np.array([one.pose for one in asked]), answers[:, CORRECTION])
    return [
        asked[at]._replace(pose=random.choice((asked[at].pose, poses[at].tolist())))
        for at in np.flatnonzero(unsure)
        if random.random() < 0.7 and (asked[at].mark is None or abs(asked[at].pose[1]) > 7)
    ]


def _tinted(random: Random, patch: np.ndarray) -> np.ndarray:
    """The patch as another camera might colour it."""
    vivid = random.uniform(0.6, 1.25)
    return cv2.transform(patch, np.eye(3) * vivid + (1 - vivid) / 3)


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
