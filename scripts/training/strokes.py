"""Ranks drawn as pen strokes, since many packs' indices are like no font's letters."""

from random import Random

import cv2
import numpy as np

# Each rank's ways of being written, in a box 10 wide and 10 high. A bar divides strokes, a star
# marks a corner that is rounded, and a stroke that starts with `~` is a serif.
WAYS = {
    "A": ["0,10 5,0 10,10|2,7 8,7|~-1,10 3,10|~7,10 11,10", "0,10 4,0 6,0 10,10|2,6.5 8,6.5"],
    "2": [
        "0,3 0,0* 10,0* 10,4.5* 0,7* 0,10 10,10|~10,10 10,8",
        "0,2.5 1,0* 10,0* 10,4* 0,10 10,10|~10,10 10,8",
    ],
    "3": [
        "0,0 10,0 4,4 10,4* 10,10* 0,10* 0,8|~0,0 0,2",
        "0,0 9,0 3,4.2 10,3.8* 10,10* 2,10* 0,8.5|~0,0 0,2",
        "0,2 0,0* 9.5,0* 9.5,4.7* 4,4.7|4,4.7 10,4.7* 10,10* 0,10* 0,8",
    ],
    "4": ["7.5,10 7.5,0 0,7 10,7|~5,10 10,10", "7,10 7,0 6,0 0,6.5 0,7.3 10,7.3|~4,10 10,10"],
    "5": ["9,0 1,0 0.5,4.8 3,3.6* 10,3.6* 10,10* 0,10* 0,8", "10,0 0,0 0,4 10,4* 10,10* 0,10* 0,8"],
    "6": [
        "9.5,1.7 9,0* 0,0* 0,10* 10,10* 10,4* 0,4* 0,7",
        "7,0 0,1* 0,10* 10,10* 10,4* 0,4* 0,7",
    ],
    "7": ["0,0 10,0 4,10|~0,0 0,2", "0,0 10,0 4,6* 4,10|~0,0 0,2.2|~2,10 6,10"],
    "8": ["5,4.6 0.7,4.6* 0.7,0* 9.3,0* 9.3,4.6* 5,4.6|5,4.6 0,4.6* 0,10* 10,10* 10,4.6* 5,4.6"],
    "9": [
        "0.5,8.3 1,10* 10,10* 10,0* 0,0* 0,6* 10,6* 10,3",
        "3,10 10,9* 10,0* 0,0* 0,6* 10,6* 10,3",
    ],
    "10": [
        "0,0 0,10|4,5 4,0* 11,0* 11,10* 4,10* 4,5",
        "-1.5,2 0.5,0 0.5,10|4.5,5 4.5,0* 11,0* 11,10* 4.5,10* 4.5,5|~-1.5,10 2.3,10",
    ],
    "J": ["8,0 8,10* 0,10* 0,7|~5,0 11,0", "7,0 7,10* 0,10* 0,6.5|3,0 10,0"],
    "Q": [
        "0,5 0,0* 9,0* 9,10* 0,10* 0,5|5,7 10.5,10.7",
        "0,5 0,0* 9,0* 9,10* 0,10* 0,5|-1,7 5,6.5* 7,10.5* 11,10.5",
        "0,5 0,0* 9,0* 9,9* 0,9* 0,5|4.5,7 5,11* 10,11",
    ],
    "K": [
        "1,0 1,10|9,0 1,6.5|4,4.2 9,10|~-1,0 3.5,0|~-1,10 3.5,10|~6.5,0 11,0|~6.5,10 11,10",
        "1,0 1,10|9,0 2,5 9.5,10|~-1,0 3,0|~-1,10 3,10|~7,0 11,0|~7,10 11,10",
    ],
}


def stroked_ranks(random: Random) -> dict[str, np.ndarray]:
    """A mask of each rank, all in one invented hand."""
    pen, roundness, serifs = random.randint(7, 18), random.uniform(0.5, 1), random.random() < 0.65
    masks = {}
    for rank, ways in WAYS.items():
        mask = np.zeros((140, 140), np.uint8)
        for stroke in random.choice(ways).split("|"):
            if serifs or not stroke.startswith("~"):
                line = _line(stroke.lstrip("~"), roundness, random) * (6.5, 9) + (35, 20)
                width = pen * 3 // 4 if stroke.startswith("~") else pen
                cv2.polylines(mask, [line.astype(np.int32)], False, 255, width, cv2.LINE_AA)
        masks[rank] = mask
    return masks


def _line(stroke: str, roundness: float, random: Random) -> np.ndarray:
    marks = stroke.split()
    points = np.array([[float(n) for n in mark.rstrip("*").split(",")] for mark in marks])
    points += [[random.gauss(0, 0.12), random.gauss(0, 0.08)] for _ in marks]
    along = np.linspace(0, 1, 8)[:, None]
    line = []
    for at, (mark, point) in enumerate(zip(marks, points, strict=True)):
        if mark.endswith("*"):
            before, after = (
                (points[to] - point) * roundness * (0.5 if marks[to].endswith("*") else 0.9)
                for to in (at - 1, at + 1)
            )
            line.extend(point + (1 - along) ** 2 * before + along**2 * after)
        else:
            line.append(point)
    return np.array(line)
