"""Judging a turn of Rummikub."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, product

from rummyclub.rules.ruleset import RuleSet, TileRules
from rummyclub.rules.tiles import (
    JOKER,
    Tile,
    TileMeld,
    check_tiles,
    parse_melds,
    readings,
    tile_rules,
)
from rummyclub.text.words import counted, listed, spaced


@dataclass(frozen=True)
class TurnVerdict:
    """The referee's answer. `melds` is the table as the player left it; `played` left the rack."""

    melds: tuple[TileMeld, ...]
    played: tuple[Tile, ...]
    faults: tuple[str, ...]
    summary: str

    @property
    def valid(self) -> bool:
        return not self.faults


def judge_first_lay(rules: RuleSet, melds: str) -> TurnVerdict:
    """Whether `melds`, divided by `|` and all from the rack, are a good first lay."""
    return judge_turn(rules, "", melds, first_lay=True)


def judge_turn(rules: RuleSet, before: str, after: str, *, first_lay: bool = False) -> TurnVerdict:
    """Whether a player may turn the table `before` into the table `after`.

    Melds are divided by `|`. `first_lay` says that the player has laid nothing until now.
    """
    values = tile_rules(rules)
    old, new = parse_melds(before), parse_melds(after)
    for table in (old, new):
        check_tiles(values, chain(*table))
    played = _tiles(new) - _tiles(old)
    faults = [f"Before the turn, {_fault(meld)}" for meld in old if not readings(meld)]
    faults += [_fault(meld) for meld in new if not readings(meld)]
    if taken := _tiles(old) - _tiles(new):
        faults.append(f"{spaced(taken.elements())} left the table, and {_why_stay(taken)}")
    if not played:
        faults.append("No tile came from the rack")
    if first_lay:
        faults += _first_lay_faults(values, old, new)
    faults += _joker_faults(old, new, played)
    what = "first lay" if first_lay else "turn"
    worth = f", worth {_worth(_lacking(new, old))}" if first_lay else ""
    good = f"A valid {what}: {counted(played.total(), 'tile')} from the rack{worth}."
    summary = f"Not a valid {what}." if faults else good
    return TurnVerdict(new, tuple(played.elements()), tuple(faults), summary)


def _tiles(table: Sequence[TileMeld]) -> Counter[Tile]:
    return Counter(chain(*table))


def _why_stay(taken: Counter[Tile]) -> str:
    return "a freed joker must be played in the same turn" if JOKER in taken else "no tile may"


def _fault(meld: TileMeld) -> str:
    real = [tile for tile in meld if tile != JOKER]
    if len(meld) < 3:
        why = "a meld needs three or more tiles"
    elif len({tile.number for tile in real}) == 1 and len(real) > 1:
        why = "a group is three or four different colours"
    elif len({tile.colour for tile in real}) == 1:
        why = "a run is consecutive numbers, and does not wrap from 13 to 1"
    else:
        why = "a run is of one colour, and a group of one number"
    return f"{spaced(meld)} is not a meld: {why}"


def _lacking(table: Sequence[TileMeld], other: Sequence[TileMeld]) -> list[TileMeld]:
    """The melds of `table` that `other` does not have, in whatever order their tiles lie."""
    melds = list(table)
    for meld in other:
        same = [kept for kept in melds if sorted(kept) == sorted(meld)]
        if same:
            melds.remove(meld if meld in same else same[0])
    return melds


def _worth(melds: Sequence[TileMeld]) -> int:
    """The value of the valid melds, each joker at the most that it can stand for."""
    return sum(
        max((sum(tile.number for tile in meld + reading) for reading in readings(meld)), default=0)
        for meld in melds
    )


def _first_lay_faults(
    rules: TileRules, old: Sequence[TileMeld], new: Sequence[TileMeld]
) -> Iterator[str]:
    if changed := _lacking(old, new):
        yield f"A first lay is from the rack alone, but {listed(map(spaced, changed))} was changed"
    elif (worth := _worth(_lacking(new, old))) < rules.first_lay:
        yield f"The melds are worth {worth} of the {rules.first_lay} that a first lay needs"


def _joker_faults(
    old: Sequence[TileMeld], new: Sequence[TileMeld], played: Counter[Tile]
) -> Iterator[str]:
    """A joker may change its value only when the rack supplies the tile that it stood for."""
    if not all(readings(meld) for meld in new if JOKER in meld):
        return  # What a joker stands for in a broken meld is unknown, and that fault is listed.
    # Where a joker can be read in more than one way, the player has the benefit of the doubt.
    covered = [now + played for now in _stood_for(new)]
    owed = min((was - now for was in _stood_for(old) for now in covered), key=Counter.total)
    for tile in owed.elements():
        yield f"A joker stood for {tile}, and may move only when {tile} comes from the rack"


def _stood_for(table: Sequence[TileMeld]) -> list[Counter[Tile]]:
    """Each way to read all the jokers on a table."""
    choices = (readings(meld) or [()] for meld in table if JOKER in meld)
    return [Counter(chain(*chosen)) for chosen in product(*choices)]
