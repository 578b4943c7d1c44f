"""The last stage of training: the two networks that help with small and blurred indices.

They have pictures of their own, and need none of the other networks.
"""

import math
import multiprocessing
from collections.abc import Callable
from pathlib import Path

from scripts.training import scenes
from scripts.training.comparing import train_comparer
from scripts.training.lessons import Lesson, learnable
from scripts.training.pupils import paces
from scripts.training.surveying import train_surveyor

LESSONS, COMPARER_STEPS, SURVEYOR_STEPS = 5000, 17000, 4600

# Forked processes read these without a copy being made.
lessons: list[Lesson] = []


def train_small_print(share: float, out: Path) -> str:
    forking = multiprocessing.get_context("fork")
    with forking.Pool(2) as pool:
        lessons.extend(pool.imap(_lesson, range(math.ceil(LESSONS * share)), 10))
    work = (
        (train_comparer, COMPARER_STEPS * share, out),
        (train_surveyor, SURVEYOR_STEPS * share, out),
    )
    with forking.Pool(2) as pool:
        return "comparer {:.3f}, surveyor {:.3f}".format(*pool.starmap(_train, work))


def _lesson(seed: int) -> Lesson:
    return learnable(scenes.small_print(seed))


def _train(train: Callable[..., float], steps: float, out: Path) -> float:
    return train(lessons, paces(steps, rise=20, fall=0.6), out)
