"""Batches for the checker, cut afresh from the lessons at every step."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from rummyclub.vision.patches import CHECKED_SUIT, NO_SIGN, RANK_CLOSE, SUIT_CLOSE
from scripts.training.lessons import Lesson, Pose, nearest_mark
from scripts.training.questions import SMALL, Question, doubted, jogged, tinted


class Sign(NamedTuple):
    """A place for the checker to look at, and the number of the answer that names it."""

    levels: list[np.ndarray]
    pose: Pose
    height: int
    answer: int


def in_lesson(lesson: Lesson) -> Iterator[Sign]:
    """Each sign, several times over if it is a rank or a black suit, since those are harder."""
    yield from _false(lesson, lesson.decoys[:: len(lesson.decoys) // 30 + 1])
    for at in np.flatnonzero(lesson.plain):
        mark = lesson.marks[at]
        yield from [rank := _rank(lesson, at)] * 2
        if not mark.card.is_fantoosh and mark.suit_seen > 0.6:
            answer = CHECKED_SUIT.start + SUITS.index(mark.card.suit)
            suit = Sign(lesson.levels, (mark.suit_at, rank.pose[1]), SUIT_CLOSE, answer)
            yield from [suit] * (3 if mark.card.suit in "SC" else 1)


def in_question(question: Question) -> list[Sign]:
    lesson, mark, pose, _ = question
    return _false(lesson, [pose]) if mark is None else [_rank(lesson, mark)]


def _rank(lesson: Lesson, at: int) -> Sign:
    return Sign(lesson.levels, lesson.poses[at].tolist(), RANK_CLOSE, lesson.marks[at].card.rank)


def _false(lesson: Lesson, poses: Iterable[Pose]) -> list[Sign]:
    wrong = (pose for pose in poses if nearest_mark(lesson, *pose)[1] > 1)
    return [Sign(lesson.levels, pose, RANK_CLOSE, NO_SIGN) for pose in wrong]


def batch(random: Random, asked: list[Sign]) -> list[np.ndarray]:
    seen = []
    for levels, pose, height, _ in asked:
        view = patches.close_up(levels, *jogged(random, *pose, 0.4), height)
        mirrored = height == SUIT_CLOSE and random.random() < 0.5
        seen += tinted(random, [cv2.flip(view, 1) if mirrored else view])
    return [patches.evened(seen), np.array([sign.answer for sign in asked])]


def to_ask_again(random: Random, asked: list[Sign], answers: np.ndarray) -> list[Sign]:
    unsure = doubted(answers, np.array([sign.answer for sign in asked]))
    again = [asked[at] for at in np.flatnonzero(unsure)]
    return [sign for sign in again if abs(sign.pose[1]) > SMALL and random.random() < 0.6]
