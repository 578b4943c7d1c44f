"""Where to write each reading on its photograph, so that it hides nothing that must be checked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rummyclub.vision.reading import Found, Reading

# The radius of the ring round a corner index, in heights of that index.
RING = 0.7
_ROWS = 3


class _Box(NamedTuple):
    """Points and sizes are complex numbers, x + yj, so that a direction is turned by a product."""

    centre: complex
    size: complex

    def overlap(self, other: "_Box") -> float:
        apart, reach = self.centre - other.centre, (self.size + other.size) / 2
        return max(reach.real - abs(apart.real), 0) * max(reach.imag - abs(apart.imag), 0)

    def moved_inside(self, picture: complex) -> "_Box":
        least, most = self.size / 2, picture - self.size / 2
        x = min(max(self.centre.real, least.real), most.real)
        y = min(max(self.centre.imag, least.imag), most.imag)
        return _Box(complex(x, y), self.size)


def label_places(
    reading: Reading, picture: tuple[float, float], label: tuple[float, float]
) -> dict[Found, tuple[float, float]]:
    """The centre of each label, in the units of the two sizes, which are widths and heights.

    The places follow from the reading alone, so none moves when a card is changed or removed.
    """
    width, height = picture
    corners = {
        one: _Box(
            complex(one.x * width, one.y * height), 2 * RING * one.size * max(picture) * (1 + 1j)
        )
        for one in reading.found
    }
    taken, places = list(corners.values()), {}
    for group in reading.groups:
        for at, one in enumerate(group):
            along = _direction([corners[near] for near in group[max(at - 1, 0) : at + 2]])
            choices = (
                box.moved_inside(complex(*picture))
                for box in _beside(corners[one], along * 1j, complex(*label))
            )
            best = min(choices, key=lambda box: round(sum(map(box.overlap, taken))))
            taken.append(best)
            places[one] = (best.centre.real, best.centre.imag)
    return places


def _direction(neighbours: Sequence[_Box]) -> complex:
    run = neighbours[-1].centre - neighbours[0].centre
    return run / abs(run) if run else 1


def _beside(corner: _Box, across: complex, size: complex) -> Iterator[_Box]:
    """The nearest first, and over the card itself before the other side, where a group may lie."""

    def to_clear(reach: complex) -> float:
        return 1.05 / max(abs(across.real) / reach.real, abs(across.imag) / reach.imag)

    for side in (across, -across):
        for row in range(_ROWS):
            away = to_clear((corner.size + size) / 2) + row * to_clear(size)
            yield _Box(corner.centre + side * away, size)
