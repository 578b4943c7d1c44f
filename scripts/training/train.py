"""Trains the reader's networks from nothing, and writes them into the package.

    python -m scripts.training.train

Everything is seeded, and each network is trained on one thread, so that a run can be repeated.
"""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from itertools import islice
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

MODELS = Path(patches.__file__).parent / "models"
LESSONS, FINDER_STEPS, NAMER_STEPS = 3600, 7000, 18000

# Forked processes read these without a copy being made.
lessons: list[Lesson] = []


def training(
    name: str, network: nn.Module, loss_of: Callable, batch: Callable, steps: int
) -> Iterator[None]:
    """Takes one step each time that it is advanced."""
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        pictures, *truth = map(torch.from_numpy, batch())
        with torch.autocast("cpu", torch.bfloat16):
            answer = network(pictures.contiguous(memory_format=torch.channels_last))
        loss = loss_of(answer.float(), *truth)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % (steps // 10) == 0:
            mean = np.mean(losses[-steps // 10 :])
            print(f"{time.strftime('%X')} {name} {step}/{steps}: {mean:.3f}", flush=True)
        yield


def export(network: nn.Module, example: tuple[int, ...], free: list[int], path: Path) -> None:
    network.eval().to(memory_format=torch.contiguous_format)
    axes = {"pixels": {axis: f"axis{axis}" for axis in free}}
    inputs = (torch.zeros(example),)
    torch.onnx.export(
        network, inputs, path, input_names=["pixels"], dynamic_axes=axes, dynamo=False
    )


def train_finder(steps: int, out: Path) -> list[tuple]:
    """Returns the finished finder's mistakes, which the namer must learn to turn down."""
    torch.manual_seed(1)
    random, finder = Random("finder"), networks.finder()

    def batch() -> list[np.ndarray]:
        return batches.finder_batch(random, lessons, 24)

    for _ in training("finder", finder, networks.finder_loss, batch, steps):
        pass
    export(finder, (1, 3, 96, 96), [2, 3], out / "finder.onnx")
    finder.to(memory_format=torch.channels_last)
    return [(n, *pose) for n, one in enumerate(lessons[:1600]) for pose in _mistakes(finder, one)]


def _mistakes(finder: nn.Module, lesson: Lesson) -> Iterator[list[complex]]:
    enlarged = cv2.resize(lesson.levels[0][:256, :256], None, fx=2, fy=2)
    for level, pixels in enumerate([enlarged, *lesson.levels[:3]], -1):
        # A few sizes only, since PyTorch prepares its convolutions anew for each.
        pixels = np.pad(pixels, [(0, -side % 128) for side in pixels.shape[:2]] + [(0, 0)], "edge")
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
            answer = finder(torch.from_numpy(patches.for_finder(pixels))[None])
        poses, _ = patches.peaks(answer[0].float().numpy(), least=-2.7, most=25)
        for pose in (poses * 2**level).tolist():
            if not batches.could_be_index(lesson, *pose):
                yield pose


def train_namer(steps: int, out: Path, mistakes: Callable[[], list[tuple]]) -> None:
    torch.manual_seed(2)
    random, namer, decoys = Random("namer"), networks.namer(), []

    def batch() -> list[np.ndarray]:
        return batches.namer_batch(random, lessons, decoys, 64)

    run = training("namer", namer, networks.namer_loss, batch, steps)
    for _ in islice(run, steps * 55 // 100):
        pass
    decoys += mistakes()
    for _ in run:
        pass
    export(namer, (1, 3, *patches.PATCH[::-1]), [0], out / "namer.onnx")


@click.command()
@click.option("--share", default=1.0, help="The share of the full work to do, for a quick trial.")
@click.option("--out", default=MODELS, type=Path)
def main(share: float, out: Path) -> None:
    cv2.setNumThreads(0)
    torch.set_num_threads(1)
    out.mkdir(exist_ok=True)
    forking = multiprocessing.get_context("fork")
    with forking.Pool(2) as pool:
        lessons.extend(pool.imap(batches.lesson, range(round(LESSONS * share)), 20))
    with forking.Pool(1) as pool:
        finding = pool.apply_async(train_finder, (round(FINDER_STEPS * share), out))
        train_namer(round(NAMER_STEPS * share), out, finding.get)


if __name__ == "__main__":
    main()
