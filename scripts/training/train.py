"""Trains the reader's networks from nothing, and writes them into the package.

    python -m scripts.training.train

The work is done in rounds, by two processes. One trains the namer and the checker. The other
trains the finder, and makes new pictures to replace the oldest. The comparer and the surveyor come
last. Everything is seeded, so that a run can be repeated. A run that was stopped goes on from its
last whole round.
"""

import math
import multiprocessing
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np
import torch
from torch import nn

from rummyclub.vision import patches
from scripts.training import crops, networks, questions, signs
from scripts.training.lessons import Lesson, Pose, lesson, nearest_mark
from scripts.training.pupils import MODELS, Pupil, paces, quickly
from scripts.training.signs import Sign
from scripts.training.small_print import train_small_print

# The rate of learning is steady until the last rounds, through which it falls to nothing.
ROUNDS, LAST_ROUNDS = 18, 11
# The work of one round.
LESSONS, FINDER_STEPS, NAMER_STEPS, CHECKER_STEPS = 470, 950, 660, 720

# Forked processes read these without a copy being made.
lessons: deque[Lesson] = deque(maxlen=8 * LESSONS)


def _paces(number: int, steps: float) -> list[float]:
    return paces(steps, rise=4, fall=LAST_ROUNDS, number=number, rounds=ROUNDS)


def train_namer_and_checker(number: int, share: float, saved: Path, out: Path) -> str:
    random, known = Random(f"namer {number}"), list(lessons)
    pupil, hard = Pupil(networks.Namer, networks.namer_loss, saved / "namer"), deque(maxlen=3000)
    for pace in _paces(number, NAMER_STEPS * share):
        asked = questions.drawn(random, known, hard, 128)
        batch = questions.batch(random, asked)
        hard += questions.to_ask_again(random, asked, batch[1], pupil.learn(batch, pace))
    loss = pupil.finish((1, 6, *patches.PATCH[::-1]), [0], out / "namer.onnx")
    doubted = [sign for question in hard for sign in signs.in_question(question)]
    return f"namer {loss:.3f}, checker {_train_checker(number, share, doubted, saved, out):.3f}"


def _train_checker(number: int, share: float, doubted: list[Sign], saved: Path, out: Path) -> float:
    """It is also asked about the places that the namer doubted, so that their faults differ."""
    random = Random(f"checker {number}")
    known = [sign for one in lessons for sign in signs.in_lesson(one)]
    pupil = Pupil(networks.checker, networks.naming_loss, saved / "checker")
    hard = deque(doubted, maxlen=3000)
    for pace in _paces(number, CHECKER_STEPS * share):
        asked = [*random.choices(known, k=150), *random.choices(hard, k=32)]
        asked += random.choices(doubted, k=10)
        hard += signs.to_ask_again(random, asked, pupil.learn(signs.batch(random, asked), pace))
    return pupil.finish((1, 3, patches.CLOSE_UP, patches.CLOSE_UP), [0], out / "checker.onnx")


def train_finder(
    number: int, share: float, seeds: range, saved: Path, out: Path
) -> tuple[float, list[Lesson]]:
    """Also makes new lessons, each with the finder's mistakes in it."""
    random, known = Random(f"finder {number}"), list(lessons)
    pupil = Pupil(networks.finder, networks.finder_loss, saved / "finder")
    for pace in _paces(number, FINDER_STEPS * share):
        pupil.learn(crops.batch(random, known, 24), pace)
    loss = pupil.finish((1, 3, 96, 96), [2, 3], out / "finder.onnx")
    new = map(lesson, seeds)
    return loss, [one._replace(decoys=list(_mistakes(pupil.network, one))) for one in new]


def _mistakes(finder: nn.Module, lesson: Lesson) -> Iterator[Pose]:
    enlarged = cv2.resize(lesson.levels[0][:192, :192], None, fx=2, fy=2)
    for level, pixels in enumerate([enlarged, *lesson.levels[:3]], -1):
        # A few sizes only, since PyTorch prepares its convolutions anew for each.
        pixels = np.pad(pixels, [(0, -side % 128) for side in pixels.shape[:2]] + [(0, 0)], "edge")
        with torch.no_grad(), quickly():
            answer = finder(torch.from_numpy(patches.for_finder(pixels))[None])
        poses, _ = patches.peaks(answer[0].float().numpy(), least=-3.5, most=25)
        for pose in (poses * 2**level).tolist():
            if nearest_mark(lesson, *pose)[1] > 0.5:
                yield pose


def train_in_rounds(share: float, out: Path, work: Path) -> None:
    new = math.ceil(LESSONS * share)
    work.mkdir(parents=True, exist_ok=True)
    first = len(list(work.glob("*.done")))
    forking = multiprocessing.get_context("fork")
    with forking.Pool(2) as pool:
        lessons.extend(pool.imap(lesson, range(first * new, (first + 2) * new), 10))
    for number in range(first, ROUNDS):
        seeds = range((number + 2) * new, (number + 3) * new) if number + 1 < ROUNDS else ()
        with forking.Pool(2) as pool:
            naming = pool.apply_async(train_namer_and_checker, (number, share, work, out))
            loss, made = pool.apply(train_finder, (number, share, seeds, work, out))
            losses = f"finder {loss:.3f}, {naming.get()}"
        lessons.extend(made)
        (work / f"{number}.done").touch()
        print(f"{time.strftime('%X')} round {number + 1} of {ROUNDS}: {losses}", flush=True)
    lessons.clear()


@click.command()
@click.option("--share", default=1.0, help="The share of the full work to do, for a quick trial.")
@click.option("--out", default=MODELS, type=Path, help="Where the networks are written.")
@click.option("--work", default="build/rounds", type=Path, help="Where an unfinished run is kept.")
@click.option(
    "--rounds/--no-rounds", default=True, help="Whether to train the first three networks."
)
def main(share: float, out: Path, work: Path, rounds: bool) -> None:
    cv2.setNumThreads(0)
    torch.set_num_threads(1)
    # The first optimiser takes seconds to load its code, which each round would otherwise repeat.
    torch.optim.AdamW([torch.zeros(1)])
    out.mkdir(exist_ok=True)
    if rounds:
        train_in_rounds(share, out, work)
    print(train_small_print(share, out))
    if rounds:
        for kept in (work / "finder", work / "namer", work / "checker", *work.glob("*.done")):
            kept.unlink()


if __name__ == "__main__":
    main()
