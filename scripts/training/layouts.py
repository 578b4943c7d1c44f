"""How a hand is dealt and laid on the table. Lengths are in cards' heights."""

from random import Random
from typing import NamedTuple

import numpy as np

from rummyclub.rules.cards import FANTOOSH, STANDARD_PACK, Card
from scripts.training.faces import Pack

SHOWS = ("fan", "fan", "fan", "row", "row", "fan or row", "fan or row", "column", "spread")


class Laid(NamedTuple):
    card: Card
    place: np.ndarray  # A 3 by 3 matrix from the card, whose corner is at 0, to the table.


def moved(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1.0]])


def turned(angle: float, x: float = 0, y: float = 0) -> np.ndarray:
    cos, sin = np.cos(angle), np.sin(angle)
    return moved(x, y) @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]) @ moved(-x, -y)


def through(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    mapped = np.atleast_2d(points) @ matrix[:, :2].T + matrix[:, 2]
    return mapped[:, :2] / mapped[:, 2:]


def outline(cards: list[Laid], width: float) -> np.ndarray:
    corners = np.array([(0, 0), (width, 0), (width, 1), (0, 1)])
    return np.vstack([through(laid.place, corners) for laid in cards])


def dealt(random: Random, count: int) -> list[list[Card]]:
    """Groups from three packs: runs, sets, copies side by side and odd cards, with jokers."""
    stock = [*STANDARD_PACK, FANTOOSH, FANTOOSH] * 3
    groups = []
    while count:
        size = min(count, random.choice((1, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6, 8)))
        first = random.choice(STANDARD_PACK)
        run = [Card((first.rank + step - 1) % 13 + 1, first.suit) for step in range(size)]
        same_rank = [Card(first.rank, random.choice("SHDC")) for _ in range(size)]
        group = []
        for card in random.choice((run, run, run, same_rank, [first] * size)):
            card = FANTOOSH if random.random() < 0.08 else card
            group.append(card if card in stock else random.choice(stock))
            stock.remove(group[-1])
        groups.append(group)
        count -= size
    return groups


def _places(random: Random, pack: Pack, style: str, count: int, tight: float) -> list[np.ndarray]:
    between, (across, down) = random.uniform, pack.index_reach
    step = (across + 0.012) * tight
    loose = between(1, 2)
    pivot = (between(0.1, 0.5) * pack.width, between(0.85, 1.8))
    gap = between(0.01, 0.07)
    places = [np.eye(3)]
    for _ in range(count - 1):
        shift = min(step * loose * between(0.85, 1.25), pack.width * 0.7)
        shift = max(shift, step)
        slip = turned(random.gauss(0, 0.02)) @ moved(0, random.gauss(0, 0.012))
        if style == "fan":
            angle = min(shift / (pivot[1] - down), 2.2 / count)
            move = moved(shift - angle * (pivot[1] - down), 0) @ turned(angle, *pivot)
        elif style == "row":
            move = moved(shift, 0)
        elif style == "column":
            move = moved(random.gauss(0, 0.02), (down + 0.02) * tight * between(1, 1.4))
        elif style == "spread":
            move = moved(pack.width + gap * between(0.7, 1.3), 0)
        else:
            move = moved(between(0.1, 0.6), between(-0.3, 0.4)) @ turned(between(-1, 1), 0.3, 0.5)
        places.append(places[-1] @ move @ slip)
    upright = np.linalg.inv(places[count // 2])
    return [upright @ place for place in places]


def laid_out(
    random: Random, pack: Pack, groups: list[list[Card]], style: str, tight: float = 1
) -> list[list[Laid]]:
    """The groups in lines, with gaps between them. `tight` under 1 covers part of each index."""
    shapes = []
    for group in groups:
        own = random.choice(("fan", "row")) if style == "fan or row" else style
        tilt = turned(random.gauss(0, 0.04 if style == "spread" else 0.12))
        places = _places(random, pack, own, len(group), tight)
        shapes.append([Laid(card, tilt @ place) for card, place in zip(group, places, strict=True)])
    boxes = [outline(shape, pack.width) for shape in shapes]
    area = sum(np.prod(np.ptp(box, axis=0) + 0.25) for box in boxes)
    line_width = np.sqrt(area) * random.uniform(1.1, 1.6)
    least_gap = 0.4 if style == "spread" else 0.12
    table, x, y, bottom = [], 0, 0, 0
    for shape, box in zip(shapes, boxes, strict=True):
        width, height = np.ptp(box, axis=0)
        if x and x + width > line_width:
            x, y = 0, bottom + random.uniform(0.1, 0.35)
        drop = random.uniform(0, 0.12)
        shift = moved(*((x, y + drop) - box.min(axis=0)))
        table.append([Laid(card, shift @ place) for card, place in shape])
        x += width + least_gap + random.uniform(0, 0.3)
        bottom = max(bottom, y + drop + height)
    return table
