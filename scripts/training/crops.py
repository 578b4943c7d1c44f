"""Batches for the finder, cut afresh from the lessons at every step."""

import cmath
from random import Random

import numpy as np

from rummyclub.vision import patches
from rummyclub.vision.patches import CELL, FOUND_HEIGHT
from scripts.training.lessons import Lesson, anywhere

CROP = 96
_CELLS = np.arange(CROP // CELL) + np.arange(CROP // CELL)[:, None] * 1j


def batch(random: Random, lessons: list[Lesson], count: int) -> list[np.ndarray]:
    crops = [_crop(random, random.choice(lessons)) for _ in range(count)]
    return [np.stack(part) for part in zip(*crops, strict=True)]


def _crop(random: Random, lesson: Lesson) -> tuple[np.ndarray, ...]:
    centre, down = random.choice(lesson.poses)
    zoom = 2 ** random.uniform(-0.72, 0.72)
    kind = random.random()
    if kind < 0.15:
        centre, zoom = anywhere(random, lesson), 2 ** random.uniform(-2, 1.5)
    elif kind < 0.35 and lesson.decoys:
        (centre, down), zoom = random.choice(lesson.decoys), 2 ** random.uniform(-0.2, 0.2)
    pixel = cmath.rect(abs(down) / FOUND_HEIGHT * zoom, random.uniform(0, 2 * np.pi))
    at = complex(random.uniform(12, CROP - 12), random.uniform(12, CROP - 12))
    crop = patches.cut(lesson.levels, centre, pixel, (CROP, CROP), at)
    cells = _CELLS
    heat, counts = np.zeros(cells.shape, np.float32), np.ones(cells.shape, np.float32)
    pose = np.zeros((5, *cells.shape), np.float32)
    for plain, (place, down) in zip(lesson.plain, lesson.poses.tolist(), strict=True):
        place, down = ((place - centre) / pixel + at) / CELL, down / pixel
        if not (-1 < place.real < len(cells) and -1 < place.imag < len(cells)):
            continue
        inside = min(place.real, place.imag) > 1.5 and max(place.real, place.imag) < len(cells) - 2
        growth, offset = np.log(abs(down) / FOUND_HEIGHT), place - cells
        if not inside or not plain or abs(growth) > 0.55:
            counts[abs(offset) < max(2, abs(down) / CELL / 2)] = 0
            continue
        bump = np.exp(np.maximum((offset.real**2 + offset.imag**2) / -1.6, -20))
        bump[round(place.imag), round(place.real)] = 1
        own, way = bump > np.maximum(heat, 0.001), down / abs(down)
        heat[own] = bump[own]
        pose[:2, own] = offset.real[own], offset.imag[own]
        pose[2:, own] = [[way.real], [way.imag], [growth]]
    return patches.for_finder(crop), heat, counts, pose
