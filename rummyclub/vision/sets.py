"""Gathers things that are linked in pairs."""

from collections.abc import Iterable
from typing import TypeVar

Thing = TypeVar("Thing")


def linked(things: list[Thing], pairs: Iterable[tuple[Thing, Thing]]) -> list[tuple[Thing, ...]]:
    """The things in sets, so that the two of each pair are in one set."""
    sets: dict[Thing, tuple[Thing, ...]] = {thing: (thing,) for thing in things}
    for first, second in pairs:
        if sets[first] is not sets[second]:
            both = sets[first] + sets[second]
            sets.update(dict.fromkeys(both, both))
    return list(dict.fromkeys(sets.values()))
