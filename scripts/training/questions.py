"""Batches for the namer, cut afresh from the lessons at every step."""

import cmath
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from rummyclub.vision.patches import CORRECTION, HIDDEN, IS_INDEX, RANK
from scripts.training.lessons import Lesson, Pose, anywhere, nearest_mark

# A pose that is further out than this is only to be corrected. See `nearest_mark`.
WELL_POSED = 0.6
# Below this height in pixels, a rank that is misread may be past reading, and is not asked again.
SMALL = 9
_SAME_COLOURS = np.eye(3)


class Question(NamedTuple):
    """A pose for the namer, and the number of the mark that is there, if any is."""

    lesson: Lesson
    mark: int | None
    pose: Pose
    well_posed: bool = True


def drawn(
    random: Random, lessons: list[Lesson], hard: Sequence[Question], count: int
) -> list[Question]:
    """Most are new. The rest are like those that the namer lately got wrong."""
    asked = []
    for _ in range(count):
        lesson, kind = random.choice(lessons), random.random()
        mark = random.randrange(len(lesson.marks))
        pose = lesson.poses[mark].tolist()
        if kind < 0.3 and len(hard) > 500:
            lesson, mark, pose, _ = random.choice(hard)
        elif kind < 0.68:
            pass
        elif kind < 0.93 and lesson.decoys:
            mark, pose = None, random.choice(lesson.decoys)
        else:
            mark, pose = None, _astray(random, lesson, *pose)
        if mark is None:
            pose = jogged(random, *pose, 0.3)
            mark, out = nearest_mark(lesson, *pose)
            asked.append(Question(lesson, mark if out < 1 else None, pose, out < WELL_POSED))
        else:
            pose = jogged(random, *lesson.poses[mark].tolist(), random.choice((0.25, 0.4, 1.1)))
            asked.append(Question(lesson, mark, pose))
    return asked


def batch(random: Random, asked: list[Question]) -> list[np.ndarray]:
    rows = []
    for question in asked:
        lesson, mark, pose, _ = question
        seen = tinted(random, patches.views(lesson.levels, *pose))
        if random.random() < 0.08:  # Real surroundings may be like none of these.
            seen[1][:] = 0
        if mark is None:
            rows.append((seen, (0, -1, -1, -1), pose, pose, 0, 0))
        else:
            there = lesson.marks[mark]
            suit_at = (there.suit_at - pose[0]) / pose[1]
            rows.append((seen, _labels(question), pose, lesson.poses[mark], there.skew, suit_at))
    seen, labels, poses, truths, skews, suits_at = zip(*rows, strict=True)
    correction = patches.correction(np.array(poses), np.array(truths)).astype(np.float32)
    suit_at = np.complex64(suits_at)[:, None].view(np.float32)
    return [patches.for_namer(seen), np.array(labels), correction, np.float32(skews), suit_at]


def to_ask_again(
    random: Random, asked: list[Question], labels: np.ndarray, answers: np.ndarray
) -> list[Question]:
    """Most of those not answered firmly. The tiny and some others go, or the illegible stay."""
    is_index, _, rank, _ = labels.T
    unsure = answers[:, IS_INDEX] * (2 * is_index - 1) < 1.5
    # The checker tells ranks and suits apart, but it cannot tell a jack's J from a joker's.
    jokers = (rank == 0) | (answers[:, RANK].argmax(axis=1) == 0)
    unsure |= jokers & doubted(answers[:, RANK], rank)
    # The reader follows the namer's corrections, so a false place is asked where they lead.
    poses = patches.corrected(np.array([one.pose for one in asked]), answers[:, CORRECTION])
    return [
        asked[at]._replace(pose=random.choice((asked[at].pose, poses[at].tolist())))
        for at in np.flatnonzero(unsure & (is_index >= 0))
        if random.random() < 0.7 and (asked[at].mark is None or abs(asked[at].pose[1]) > SMALL)
    ]


def doubted(answers: np.ndarray, truth: np.ndarray) -> np.ndarray:
    odds = np.exp(answers)
    return (truth >= 0) & (odds[np.arange(len(truth)), truth] < 0.7 * odds.sum(axis=1))


def _labels(question: Question) -> tuple[int, int, int, int]:
    if not question.well_posed:
        return -1, -1, -1, -1
    mark, suit = question.lesson.marks[question.mark], -1
    if not mark.card.is_fantoosh and not 0.2 < mark.suit_seen < 0.55:
        suit = SUITS.index(mark.card.suit) if mark.suit_seen > 0.5 else HIDDEN
    is_index = 1 if question.lesson.plain[question.mark] else -1
    return is_index, int(mark.on_right), mark.card.rank, suit


def tinted(random: Random, views: list[np.ndarray]) -> list[np.ndarray]:
    """The views as another camera might colour them."""
    vivid = random.uniform(0.6, 1.25)
    mixture = _SAME_COLOURS * vivid + (1 - vivid) / 3
    return [cv2.transform(view, mixture) for view in views]


def _scatter(random: Random, spread: float) -> complex:
    return complex(random.gauss(0, spread), random.gauss(0, spread))


def jogged(random: Random, centre: complex, down: complex, by: float) -> Pose:
    change = complex(random.gauss(0, 0.13 * by), random.gauss(0, 0.22 * by))
    return centre + down * _scatter(random, 0.12 * by), down * cmath.exp(change)


def _astray(random: Random, lesson: Lesson, centre: complex, down: complex) -> Pose:
    """A wrong pose: an index turned the wrong way, something beside one, or anything at all."""
    turn = cmath.rect(1, random.uniform(0, 2 * np.pi))
    wrong = random.choice(
        (
            (centre, -down),
            (centre, down * turn),
            (centre + down * random.uniform(0.7, 3), down * random.choice((0.7, 1, -0.8))),
            (centre + down * 1j * random.uniform(-5, 5), down),
            (centre + down * _scatter(random, 2.5), down * random.choice((1, -1, turn, 1.7))),
            (anywhere(random, lesson), down * turn),
            (anywhere(random, lesson), random.uniform(5, 12) * turn),
        )
    )
    return jogged(random, *wrong, 1)
