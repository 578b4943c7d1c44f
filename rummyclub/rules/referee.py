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
    as_melds,
    check_tiles,
    readings,
    tile_rules,
)
from rummyclub.text.messages import Message, msg, plural
from rummyclub.text.words import listed, spaced


@dataclass(frozen=True)
class TurnVerdict:
    """The referee's answer."""

    melds: tuple[TileMeld, ...]  # The table as the player left it.
    played: tuple[Tile, ...]  # The tiles that left the rack.
    faults: tuple[Message, ...]  # What keeps the turn from being valid.
    summary: Message  # The verdict in one sentence.

    @property
    def valid(self) -> bool:
        return not self.faults


def judge_first_lay(rules: RuleSet, melds: Sequence[Sequence[Tile]] | str) -> TurnVerdict:
    """Whether `melds`, divided by `|` and all from the rack, are a good first lay."""
    return judge_turn(rules, "", melds, first_lay=True)


def judge_turn(
    rules: RuleSet,
    before: Sequence[Sequence[Tile]] | str,
    after: Sequence[Sequence[Tile]] | str,
    *,
    first_lay: bool = False,
) -> TurnVerdict:
    """Whether a player may turn the table `before` into the table `after`.

    In notation, `|` divides melds. `first_lay` says that the player has laid nothing until now.

    >>> from rummyclub.rules.catalogue import load_rules
    >>> judge_turn(load_rules("rummikub"), "R3 R4 R5", "R3 R4 R5 R6").summary
    'A valid turn: 1 tile from the rack.'
    """
    values = tile_rules(rules)
    old, new = as_melds(before), as_melds(after)
    for table in (old, new):
        check_tiles(values, chain(*table))
    played = _tiles(new) - _tiles(old)
    faults: list[Message] = [
        msg("Before the turn, {fault}", fault=_fault(meld)) for meld in old if not readings(meld)
    ]
    faults += [_fault(meld) for meld in new if not readings(meld)]
    if taken := _tiles(old) - _tiles(new):
        faults.append(_taken_fault(taken))
    if not played:
        faults.append(msg("No tile came from the rack"))
    if first_lay:
        faults += _first_lay_faults(values, old, new)
    faults += _joker_faults(old, new, played)
    if first_lay and faults:
        summary = msg("Not a valid first lay.")
    elif first_lay:
        summary = plural(
            "A valid first lay: {count} tile from the rack, worth {worth}.",
            "A valid first lay: {count} tiles from the rack, worth {worth}.",
            played.total(),
            worth=_worth(_lacking(new, old)),
        )
    elif faults:
        summary = msg("Not a valid turn.")
    else:
        summary = plural(
            "A valid turn: {count} tile from the rack.",
            "A valid turn: {count} tiles from the rack.",
            played.total(),
        )
    return TurnVerdict(new, tuple(played.elements()), tuple(faults), summary)


def _tiles(table: Sequence[TileMeld]) -> Counter[Tile]:
    return Counter(chain(*table))


def _taken_fault(taken: Counter[Tile]) -> Message:
    tiles = spaced(taken.elements())
    if JOKER in taken:
        return msg(
            "{tiles} left the table, and a freed joker must be played in the same turn", tiles=tiles
        )
    return msg("{tiles} left the table, and no tile may", tiles=tiles)


def _fault(meld: TileMeld) -> Message:
    real, tiles = [tile for tile in meld if tile != JOKER], spaced(meld)
    if len(meld) < 3:
        return msg("{tiles} is not a meld: a meld needs three or more tiles", tiles=tiles)
    if len({tile.number for tile in real}) == 1 and len(real) > 1:
        return msg("{tiles} is not a meld: a group is three or four different colours", tiles=tiles)
    if len({tile.colour for tile in real}) == 1:
        return msg(
            "{tiles} is not a meld: a run is consecutive numbers, and does not wrap from 13 to 1",
            tiles=tiles,
        )
    return msg(
        "{tiles} is not a meld: a run is of one colour, and a group of one number", tiles=tiles
    )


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
) -> Iterator[Message]:
    if changed := _lacking(old, new):
        yield msg(
            "A first lay is from the rack alone, but {melds} was changed",
            melds=listed(map(spaced, changed)),
        )
    elif (worth := _worth(_lacking(new, old))) < rules.first_lay:
        yield msg(
            "The melds are worth {worth} of the {needed} that a first lay needs",
            worth=worth,
            needed=rules.first_lay,
        )


def _joker_faults(
    old: Sequence[TileMeld], new: Sequence[TileMeld], played: Counter[Tile]
) -> Iterator[Message]:
    """A joker may change its value only when the rack supplies the tile that it stood for."""
    if not all(readings(meld) for meld in new if JOKER in meld):
        return  # What a joker stands for in a broken meld is unknown, and that fault is listed.
    # Where a joker can be read in more than one way, the player has the benefit of the doubt.
    covered = [now + played for now in _stood_for(new)]
    owed = min((was - now for was in _stood_for(old) for now in covered), key=Counter.total)
    for tile in owed.elements():
        yield msg(
            "A joker stood for {tile}, and may move only when {tile} comes from the rack", tile=tile
        )


def _stood_for(table: Sequence[TileMeld]) -> list[Counter[Tile]]:
    """Each way to read all the jokers on a table."""
    choices = (readings(meld) or [()] for meld in table if JOKER in meld)
    return [Counter(chain(*chosen)) for chosen in product(*choices)]
