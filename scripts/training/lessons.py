"""The generated pictures as training keeps them, with what may fairly be asked about each."""

from random import Random
from typing import NamedTuple

import numpy as np

from rummyclub.vision import patches
from rummyclub.vision.tones import tone_of
from scripts.training import scenes
from scripts.training.scenes import Mark, Scene

Pose = tuple[complex, complex]

# An index is to be read when this much of its rank shows, and passed over below the second figure.
SHOWN, COVERED = 0.75, 0.5
# A network that is told to see fainter ink than this learns to see jokers in bare cloth.
LEGIBLE = 0.22


class Lesson(NamedTuple):
    levels: list[np.ndarray]
    marks: list[Mark]  # Those that are not covered.
    poses: np.ndarray
    plain: np.ndarray  # Whether each mark is one that a network must not miss.
    decoys: list[Pose]  # The finder's proposals that are on no mark, or are far out.


def lesson(seed: int) -> Lesson:
    return learnable(scenes.lesson(seed))


def learnable(scene: Scene) -> Lesson:
    levels = patches.pyramid(scene.pixels)
    marks = [mark for mark in scene.marks if mark.rank_seen > COVERED]
    poses = np.array([mark.pose for mark in marks]).view(complex)
    plain = [
        mark.rank_seen > SHOWN and tone_of(levels, *pose).contrast > LEGIBLE
        for mark, pose in zip(marks, poses.tolist(), strict=True)
    ]
    return Lesson(levels, marks, poses, np.array(plain), [])


def anywhere(random: Random, lesson: Lesson) -> complex:
    height, width = lesson.levels[0].shape[:2]
    return complex(random.uniform(0, width), random.uniform(0, height))


def nearest_mark(lesson: Lesson, centre: complex, down: complex) -> tuple[int, float]:
    """Its number, and how far out the pose is. Under 1, it would be unfair to call it wrong."""
    places, downs = lesson.poses.T
    at, change = (centre - places) / downs, np.log(downs / down)
    out = np.max(
        np.abs([at.imag / 0.55, (at.real - 0.15) / 0.85, change.real, change.imag / 0.95]), axis=0
    )
    return int(out.argmin()), float(out.min())
