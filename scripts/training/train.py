"""Trains the reader's networks from nothing, and writes them into the package.

    python -m scripts.training.train

The work is done in rounds, by two processes. One trains the namer. The other trains the finder,
and makes new pictures to replace the oldest. Everything is seeded, so that a run can be repeated.
A run that was stopped goes on from its last whole round.
"""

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
from scripts.training import batches, networks
from scripts.training.batches import Lesson
from scripts.training.pupils import Pupil, quickly

MODELS = Path(patches.__file__).parent / "models"
# The rate of learning is steady until the last rounds, through which it falls to nothing.
ROUNDS, LAST_ROUNDS = 18, 11
# The work of one round.
LESSONS, FINDER_STEPS, NAMER_STEPS = 450, 750, 950

# Forked processes read these without a copy being made.
lessons: deque[Lesson] = deque(maxlen=8 * LESSONS)


def paces(number: int, steps: int) -> list[float]:
    """The share of the full rate of learning, for each step of a round."""
    done = number + (np.arange(steps) + 0.5) / steps
    return np.minimum(np.minimum(done * 4, (ROUNDS - done) / LAST_ROUNDS), 1).tolist()


def train_namer(number: int, steps: int, saved: Path, out: Path) -> float:
    random, known = Random(f"namer {number}"), list(lessons)
    pupil, hard = Pupil(networks.namer, networks.namer_loss, saved / "namer"), deque(maxlen=3000)
    for pace in paces(number, steps):
        questions = batches.questions(random, known, hard, 128)
        batch = batches.namer_batch(random, questions)
        hard += batches.to_ask_again(random, questions, batch[1], pupil.learn(batch, pace))
    return pupil.finish((1, 3, *patches.PATCH[::-1]), [0], out / "namer.onnx")


def train_finder(
    number: int, steps: int, seeds: range, saved: Path, out: Path
) -> tuple[float, list[Lesson]]:
    """Also makes new lessons, each with the finder's mistakes in it."""
    random, known = Random(f"finder {number}"), list(lessons)
    pupil = Pupil(networks.finder, networks.finder_loss, saved / "finder")
    for pace in paces(number, steps):
        pupil.learn(batches.finder_batch(random, known, 24), pace)
    loss = pupil.finish((1, 3, 96, 96), [2, 3], out / "finder.onnx")
    new = map(batches.lesson, seeds)
    return loss, [one._replace(decoys=list(_mistakes(pupil.network, one))) for one in new]


def _mistakes(finder: nn.Module, lesson: Lesson) -> Iterator[list[complex]]:
    enlarged = cv2.resize(lesson.levels[0][:192, :192], None, fx=2, fy=2)
    for level, pixels in enumerate([enlarged, *lesson.levels[:3]], -1):
        # A few sizes only, since PyTorch prepares its convolutions anew for each.
        pixels = np.pad(pixels, [(0, -side % 128) for side in pixels.shape[:2]] + [(0, 0)], "edge")
        with torch.no_grad(), quickly():
            answer = finder(torch.from_numpy(patches.for_finder(pixels))[None])
        poses, _ = patches.peaks(answer[0].float().numpy(), least=-3, most=25)
        for pose in (poses * 2**level).tolist():
            if not batches.could_be_index(lesson, *pose):
                yield pose


@click.command()
@click.option("--share", default=1.0, help="The share of the full work to do, for a quick trial.")
@click.option("--out", default=MODELS, type=Path, help="Where each round writes the networks.")
@click.option("--work", default="build/rounds", type=Path, help="Where an unfinished run is kept.")
def main(share: float, out: Path, work: Path) -> None:
    cv2.setNumThreads(0)
    torch.set_num_threads(1)
    # The first optimiser takes seconds to load its code, which each round would otherwise repeat.
    torch.optim.AdamW([torch.zeros(1)])
    out.mkdir(exist_ok=True)
    new, finder_steps, namer_steps = (
        max(1, round(full * share)) for full in (LESSONS, FINDER_STEPS, NAMER_STEPS)
    )
    work.mkdir(parents=True, exist_ok=True)
    first = len(list(work.glob("*.done")))
    forking = multiprocessing.get_context("fork")
    with forking.Pool(2) as pool:
        lessons.extend(pool.imap(batches.lesson, range(first * new, (first + 2) * new), 10))
    for number in range(first, ROUNDS):
        seeds = range((number + 2) * new, (number + 3) * new) if number + 1 < ROUNDS else ()
        with forking.Pool(2) as pool:
            naming = pool.apply_async(train_namer, (number, namer_steps, work, out))
            loss, made = pool.apply(train_finder, (number, finder_steps, seeds, work, out))
            losses = f"finder {loss:.3f}, namer {naming.get():.3f}"
        lessons.extend(made)
        (work / f"{number}.done").touch()
        print(f"{time.strftime('%X')} round {number + 1} of {ROUNDS}: {losses}", flush=True)
    for kept in (work / "finder", work / "namer", *work.glob("*.done")):
        kept.unlink()


if __name__ == "__main__":
    main()
