"""Whether loose tiles can all be arranged in runs and groups, and how.

The search goes through the numbers in order. All that it needs to know of the numbers behind it
is how many runs of each colour are open, with one tile, with two, or complete. Each colour alone
gives a floor under the jokers still needed, which cuts off most hopeless lines at once.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from rummyclub.rules.ruleset import RuleSet
from rummyclub.rules.tiles import (
    COLOURS,
    COPIES,
    HIGHEST,
    JOKER,
    Tile,
    TileMeld,
    as_tiles,
    check_tiles,
    tile_rules,
)

# Jokers are counted in halves in the floors: a pair of tiles shares the one that makes it a group.
_HALVES_TO_GROUP = {1: 4, 2: 1}
_HOPELESS = 99

OpenRuns = tuple[int, int, int]
_NONE_OPEN: OpenRuns = (0, 0, 0)


class _Step(NamedTuple):
    """What one colour does at one number. `onward` is the floor for the numbers after it."""

    floor: int
    onward: int
    jokers: int
    grouped: int
    after: OpenRuns


_Plan = list[tuple[tuple[_Step, ...], int]]


def arrange_tiles(rules: RuleSet, tiles: Sequence[Tile] | str) -> tuple[TileMeld, ...] | None:
    """Runs and groups that take in every one of `tiles`, or None if there are none."""
    loose = as_tiles(tiles)
    check_tiles(tile_rules(rules), loose)
    held = Counter(loose)
    plan = _TileSearch(held).whole_plan()
    return None if plan is None else _melds(held, plan)


class _TileSearch:
    def __init__(self, held: Counter[Tile]) -> None:
        self._held = held
        self._steps: dict[tuple[str, int, OpenRuns], list[_Step]] = {}
        self._plans: dict[tuple[int, tuple[OpenRuns, ...], int], _Plan | None] = {}
        self._fewest_jokers = [0] * (HIGHEST + 2)

    def whole_plan(self) -> _Plan | None:
        """Work back from the highest numbers first, so that trouble there is met only once.

        Given every complete run to add to, they need no more jokers than they really will.
        """
        jokers, fewest = self._held[JOKER], 0
        generous = ((0, 0, COPIES + jokers),) * len(COLOURS)
        for number in range(HIGHEST, 1, -1):
            while self._plan(number, generous, fewest) is None:
                if (fewest := fewest + 1) > jokers:
                    return None
            self._fewest_jokers[: number + 1] = [fewest] * (number + 1)
        return self._plan(1, (_NONE_OPEN,) * len(COLOURS), jokers)

    def _plan(self, number: int, runs: tuple[OpenRuns, ...], jokers: int) -> _Plan | None:
        """For each number from this one on, the colours' steps and the jokers put in groups."""
        if number > HIGHEST:
            return None if jokers else []
        key = number, runs, jokers
        if key not in self._plans:
            self._plans[key] = next(self._plans_from(*key), None)
        return self._plans[key]

    def _plans_from(self, number: int, runs: tuple[OpenRuns, ...], jokers: int) -> Iterator[_Plan]:
        kept = self._fewest_jokers[number + 1]
        options = [self._options(c, number, now) for c, now in zip(COLOURS, runs, strict=True)]
        for steps in _affordable(options, 2 * jokers, jokers - kept):
            left = jokers - sum(step.jokers for step in steps)
            spare = min(left - kept, (2 * left - sum(step.onward for step in steps)) // 2)
            grouped = [step.grouped for step in steps]
            after = tuple(step.after for step in steps)
            for in_groups in range(spare + 1):
                if _group_count(grouped, in_groups) is not None:
                    rest = self._plan(number + 1, after, left - in_groups)
                    if rest is not None:
                        yield [(steps, in_groups), *rest]

    def _options(self, colour: str, number: int, runs: OpenRuns) -> list[_Step]:
        key = colour, number, runs
        if key not in self._steps:
            self._steps[key] = sorted(self._possible(colour, number, runs))
        return self._steps[key]

    def _possible(self, colour: str, number: int, runs: OpenRuns) -> Iterator[_Step]:
        ones, twos, complete = runs
        copies, most = self._held[Tile(colour, number)], self._held[JOKER]
        colours = sum(Tile(other, number) in self._held for other in COLOURS)
        for grouped in range(copies + 1):
            # A joker in a run beside its own tile in a group could change places with it.
            for jokers in range(1 if grouped else most + 1):
                free = copies - grouped + jokers - ones - twos
                # To carry a complete run on is never worse than to start another.
                carried = min(free, complete)
                after = (free - carried, ones, twos + carried)
                if free >= 0 and sum(after) <= COPIES + most:
                    onward = self._floor(colour, number + 1, after)
                    floor = onward + 2 * jokers + grouped * _HALVES_TO_GROUP.get(colours, 0)
                    if floor <= 2 * most:
                        yield _Step(floor, onward, jokers, grouped, after)

    def _floor(self, colour: str, number: int, runs: OpenRuns) -> int:
        if number > HIGHEST:
            return _HOPELESS if any(runs[:2]) else 0
        options = self._options(colour, number, runs)
        return options[0].floor if options else _HOPELESS


def _affordable(
    options: Sequence[list[_Step]], halves: int, jokers: int
) -> list[tuple[_Step, ...]]:
    """Every choice of a step for each colour with floors within `halves`, using up to `jokers`."""
    if not all(options):
        return []
    slack = halves - sum(steps[0].floor for steps in options)
    chosen: list[tuple[tuple[_Step, ...], int, int]] = [((), slack, jokers)]
    for steps in options:
        chosen = [
            ((*before, step), left, unused - step.jokers)
            for before, slack, unused in chosen
            for step in steps
            if step.jokers <= unused and (left := slack - step.floor + steps[0].floor) >= 0
        ]
    return [steps for steps, _, _ in chosen]


def _group_count(copies: Sequence[int], jokers: int) -> int | None:
    """How many groups these copies of each colour make with the jokers, if they can."""
    tiles = sum(copies) + jokers
    groups = max(*copies, -(-tiles // 4))
    return groups if 3 * groups <= tiles else None


def _melds(held: Counter[Tile], plan: _Plan) -> tuple[TileMeld, ...]:
    melds: list[list[Tile]] = []
    running: dict[str, list[list[Tile]]] = {colour: [] for colour in COLOURS}
    for number, (steps, in_groups) in enumerate(plan, 1):
        grouped = []
        for colour, step in zip(COLOURS, steps, strict=True):
            tile = Tile(colour, number)
            grouped += [tile] * step.grouped
            for_runs = [tile] * (held[tile] - step.grouped) + [JOKER] * step.jokers
            runs = sorted(running[colour], key=len)[: len(for_runs)]
            started: list[list[Tile]] = [[] for _ in for_runs[len(runs) :]]
            melds += started
            running[colour] = runs + started
            for run, added in zip(running[colour], for_runs, strict=True):
                run.append(added)
        count = _group_count([step.grouped for step in steps], in_groups) or 0
        groups: list[list[Tile]] = [[] for _ in range(count)]
        # Dealing round the groups keeps a colour's copies apart, and the sizes even.
        for group, tile in zip(cycle(groups), grouped + [JOKER] * in_groups, strict=False):
            group.append(tile)
        melds += groups
    return tuple(map(tuple, melds))
