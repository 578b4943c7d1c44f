"""Likely results for one deal of each kind of game."""

from collections.abc import Container, Sequence
from random import Random

from rummyclub.rules.ruleset import GameFormat, RuleSet
from rummyclub.scoring.entries import ENTRY_DOUBLE
from rummyclub.scoring.game import Event, EventKind

_COUNT = ""
_LOSSES = {_COUNT: 680, "P": 220, "MP": 70, "0": 14, "DP": 5, "WR": 5, "said": 3, "ADV": 3}


def invent(
    rules: RuleSet, players: Sequence[int], chance: Random, must_play: Container[int] = ()
) -> Event:
    """Those in `must_play` may not drop."""
    winner = chance.choice(players)
    entries = {
        player: "W" if player == winner else _loss(rules, chance, may_drop=player not in must_play)
        for player in players
    }
    doubled = rules.format == GameFormat.POINTS and chance.random() < 0.08
    return Event(EventKind.DEAL, entries, (ENTRY_DOUBLE.text,) if doubled else ())


def _loss(rules: RuleSet, chance: Random, *, may_drop: bool) -> str:
    if rules.format in (GameFormat.BASIC, GameFormat.RUMMIKUB):
        return str(chance.randint(3, 34))
    kind = chance.choices(list(_LOSSES), list(_LOSSES.values()))[0]
    count = round(chance.triangular(6, 80, 20))
    if kind in ("P", "MP") and (not may_drop or rules.format == GameFormat.BEST_OF):
        kind = _COUNT
    if kind == "P" and rules.format != GameFormat.POINTS and chance.random() < 0.2:
        return "P LC"
    written = {
        _COUNT: str(count),
        "WR": f"WR {count}",
        "said": f"{count} said {count - 4}",
        "ADV": f"{count} ADV" if rules.format == GameFormat.POINTS else str(count),
    }
    return written.get(kind, kind)
