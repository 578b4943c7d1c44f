"""Trains the surveyor, which names a card by as much of its face as shows."""

from collections import deque
from pathlib import Path
from random import Random

import numpy as np

from rummyclub.rules.cards import SUITS
from rummyclub.vision import patches
from rummyclub.vision.patches import SURVEYED_RANK, SURVEYED_SUIT
from scripts.training import networks
from scripts.training.lessons import Lesson
from scripts.training.pupils import Pupil
from scripts.training.questions import doubted, jogged, tinted


def train_surveyor(known: list[Lesson], paces: list[float], out: Path) -> float:
    random, hard = Random("surveyor"), deque(maxlen=3000)
    pupil = Pupil(networks.surveyor, networks.surveyor_loss)
    marks = [(lesson, at) for lesson in known for at in np.flatnonzero(lesson.plain)]
    for pace in paces:
        asked = random.choices(marks, k=144) + random.choices(hard or marks, k=48)
        _, ranks, suits = batch = _batch(random, asked)
        answer = pupil.learn(batch, pace)
        unsure = doubted(answer[:, SURVEYED_RANK], ranks) | doubted(answer[:, SURVEYED_SUIT], suits)
        hard += [asked[at] for at in np.flatnonzero(unsure) if random.random() < 0.7]
    return pupil.finish((1, 3, patches.FACE, patches.FACE), [0], out / "surveyor.onnx")


def _batch(random: Random, asked: list[tuple[Lesson, int]]) -> list[np.ndarray]:
    rows = []
    for lesson, at in asked:
        mark, pose = lesson.marks[at], jogged(random, *lesson.poses[at].tolist(), 0.25)
        # The namer is sometimes wrong about the side.
        seen = patches.face(lesson.levels, *pose, mark.on_right != (random.random() < 0.04))
        suit = SUITS.index(mark.card.suit) if mark.shows_pip else -1
        rows.append((*tinted(random, [seen]), mark.card.rank, suit))
    seen, ranks, suits = zip(*rows, strict=True)
    return [patches.evened(seen), np.array(ranks), np.array(suits)]
