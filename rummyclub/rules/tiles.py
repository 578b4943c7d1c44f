"""Rummikub tiles: how they are written, what they are worth, and which of them make a meld."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import RuleSet, TileRules
from rummyclub.text.messages import from_file, msg
from rummyclub.text.words import quoted, tokens

COLOURS = ("R", "B", "K", "O")
HIGHEST = 13
COPIES = 2


class Tile(NamedTuple):
    """One tile. A joker has the colour `J` and the number 0."""

    colour: str
    number: int

    def __str__(self) -> str:
        return f"{self.colour}{self.number or ''}"


JOKER = Tile("J", 0)
NUMBERED = tuple(Tile(colour, number) for colour in COLOURS for number in range(1, HIGHEST + 1))
TileMeld = tuple[Tile, ...]
_BY_NAME = {str(tile): tile for tile in (*NUMBERED, JOKER)}


def parse_tiles(text: str) -> tuple[Tile, ...]:
    """Every tile in `text`, such as `R7 b7, K7 J`, whatever meld it is in."""
    return tuple(tile for meld in parse_melds(text) for tile in meld)


def parse_melds(text: str) -> tuple[TileMeld, ...]:
    """The groups of tiles that `|` divides, leaving out empty ones."""
    melds = (tuple(map(_read, tokens(part))) for part in text.split("|"))
    return tuple(meld for meld in melds if meld)


def as_tiles(tiles: Sequence[Tile] | str) -> tuple[Tile, ...]:
    """Tiles, given as themselves or in their notation."""
    return parse_tiles(tiles) if isinstance(tiles, str) else tuple(tiles)


def as_melds(melds: Sequence[Sequence[Tile]] | str) -> tuple[TileMeld, ...]:
    """Groups of tiles, given as themselves or in their notation. Empty ones are left out."""
    if isinstance(melds, str):
        return parse_melds(melds)
    return tuple(tuple(meld) for meld in melds if meld)


def tile_rules(rules: RuleSet) -> TileRules:
    if rules.tiles is None:
        raise BadInput(msg("{game} is not played with tiles.", game=from_file(rules.title)))
    return rules.tiles


def check_tiles(rules: TileRules, tiles: Iterable[Tile]) -> None:
    """Refuse more copies of a tile than the set has."""
    for tile, copies in Counter(tiles).items():
        most = rules.jokers if tile == JOKER else COPIES
        if copies > most:
            raise BadInput(
                msg(
                    "There are {copies} copies of {tile}, but the set has only {most}.",
                    copies=copies,
                    tile=tile,
                    most=most,
                )
            )


def rack_points(rules: RuleSet, tiles: Sequence[Tile] | str) -> int:
    """The value of the tiles left on a rack."""
    values, rack = tile_rules(rules), as_tiles(tiles)
    check_tiles(values, rack)
    return sum(values.joker_value if tile == JOKER else tile.number for tile in rack)


def readings(meld: Sequence[Tile]) -> list[TileMeld]:
    """Each choice of tiles that the jokers of a meld may stand for; none if it is no meld.

    Where the tiles lie in running order, a joker's place fixes its number.
    """
    real = [tile for tile in meld if tile != JOKER]
    if len(meld) < 3 or len(set(real)) < len(real):
        return []
    runs = [run for run in _runs(len(meld)) if set(real) <= set(run)]
    in_order = [run for run in runs if _lies_as(meld, run) or _lies_as(meld[::-1], run)]
    rising = [run for run in in_order if _lies_as(meld, run)]
    groups = [group for group in _groups(len(meld)) if set(real) <= set(group)]
    return [
        tuple(tile for tile in whole if tile not in real)
        for whole in (rising or in_order or runs) + groups
    ]


def is_run(meld: Sequence[Tile]) -> bool:
    """Whether the first of its `readings` is a run, and not a group."""
    ways = readings(meld)
    return bool(ways) and len({tile.colour for tile in (*meld, *ways[0]) if tile != JOKER}) == 1


def _read(token: str) -> Tile:
    if token.upper() not in _BY_NAME:
        raise BadInput(
            msg(
                "{text} is not a tile. Write a colour (R, B, K or O) and a number "
                "from 1 to 13, like R7, or J for a joker.",
                text=quoted(token),
            )
        )
    return _BY_NAME[token.upper()]


def _runs(length: int) -> Iterator[TileMeld]:
    for colour in COLOURS:
        for first in range(1, HIGHEST - length + 2):
            yield tuple(Tile(colour, first + step) for step in range(length))


def _groups(length: int) -> Iterator[TileMeld]:
    for number in range(1, HIGHEST + 1):
        yield from combinations([Tile(colour, number) for colour in COLOURS], length)


def _lies_as(meld: Sequence[Tile], run: TileMeld) -> bool:
    return all(tile in (JOKER, wanted) for tile, wanted in zip(meld, run, strict=True))
