"""The one way in to scoring: a game and its events give its standing."""

from collections.abc import Container, Iterable

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.formats.basic import Basic
from rummyclub.scoring.formats.best_of import BestOf
from rummyclub.scoring.formats.own_score import OwnScore
from rummyclub.scoring.formats.points import Points
from rummyclub.scoring.formats.pool import Pool
from rummyclub.scoring.formats.rapid import Rapid
from rummyclub.scoring.formats.rummikub import Rummikub
from rummyclub.scoring.game import EntryFault, Event, Game, Standing
from rummyclub.scoring.scorer import Scorer

_FORMATS: dict[str, type[Scorer]] = {
    "points": Points,
    "pool": Pool,
    "best-of": BestOf,
    "rapid": Rapid,
    "basic": Basic,
    "rummikub": Rummikub,
}


def format_of(rules: RuleSet) -> type[Scorer]:
    if rules.format not in _FORMATS:
        raise BadInput(
            f"{rules.name} has the format {rules.format!r}; use one of {', '.join(_FORMATS)}."
        )
    return _FORMATS[rules.format]


def replay(game: Game, events: Iterable[Event], new: Container[int] = ()) -> Standing:
    """Score a game from its start. Events whose positions are in `new` are held to every rule."""
    scorer = (OwnScore if game.own_score else format_of(game.rules))(game)
    for position, event in enumerate(events):
        try:
            scorer.take(event, strict=position in new)
        except EntryFault as fault:
            fault.position = position
            raise
    return scorer.standing()
