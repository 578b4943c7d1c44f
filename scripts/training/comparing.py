"""Trains the comparer, which is shown the pips of a few whole pictures at each step."""

from collections import deque
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from scripts.training import networks
from scripts.training.lessons import Lesson
from scripts.training.pupils import Pupil
from scripts.training.questions import doubted, jogged

# A batch has so many pips, and no more than the second figure from one picture.
BATCH, FROM_ONE = 176, 16


def train_comparer(known: list[Lesson], paces: list[float], out: Path) -> float:
    random, hard = Random("comparer"), deque(maxlen=200)
    pupil = Pupil(networks.comparer, networks.comparer_loss)
    for pace in paces:
        lessons = random.choices(hard or known, k=3) + random.choices(known, k=20)
        _, suits, numbers, hints = batch = _batch(random, lessons)
        odds = networks.compared(*map(torch.from_numpy, (pupil.learn(batch, pace), numbers, hints)))
        unsure = np.unique(numbers[doubted(odds.numpy(), suits)])
        hard += [lessons[number] for number in unsure if random.random() < 0.6]
    return pupil.finish((1, 3, patches.PIP, patches.PIP), [0], out / "comparer.onnx")


def _batch(random: Random, lessons: list[Lesson]) -> list[np.ndarray]:
    """Pips, their suits, their pictures' numbers, and what other views might tell of the suits."""
    asked = []
    for number, lesson in enumerate(lessons):
        pips = [one for one in lesson.marks if one.shows_pip]
        asked += [(number, mark) for mark in random.sample(pips, min(len(pips), FROM_ONE))]
    rows = []
    for number, mark in asked[:BATCH]:
        pose = jogged(random, mark.suit_at, complex(*mark.pose[2:]), 0.25)
        seen = patches.pip(lessons[number].levels, *pose)
        seen = cv2.flip(seen, 1) if random.random() < 0.5 else seen
        rows.append((seen, SUITS.index(mark.card.suit), number, [random.uniform(0, 4)]))
    seen, suits, numbers, strengths = map(np.array, zip(*rows, strict=True))
    hints = np.float32(np.eye(len(SUITS))[suits] * strengths)
    return [patches.evened(seen), suits, numbers, hints]
