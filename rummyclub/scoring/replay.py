"""The one way in to scoring: a game and its events give its standing."""

from collections.abc import Container, Iterable

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import GameFormat, RuleSet
from rummyclub.scoring.formats.basic import Basic
from rummyclub.scoring.formats.best_of import BestOf
from rummyclub.scoring.formats.own_score import OwnScore
from rummyclub.scoring.formats.points import Points
from rummyclub.scoring.formats.pool import Pool
from rummyclub.scoring.formats.rapid import Rapid
from rummyclub.scoring.formats.rummikub import Rummikub
from rummyclub.scoring.game import EntryFault, Event, Game, Standing
from rummyclub.scoring.scorer import Scorer
from rummyclub.text.messages import msg

_FORMATS: dict[GameFormat, type[Scorer]] = {
    GameFormat.POINTS: Points,
    GameFormat.POOL: Pool,
    GameFormat.BEST_OF: BestOf,
    GameFormat.RAPID: Rapid,
    GameFormat.BASIC: Basic,
    GameFormat.RUMMIKUB: Rummikub,
}


def format_of(rules: RuleSet) -> type[Scorer]:
    if rules.format not in _FORMATS:
        raise BadInput(
            msg(
                "{game} has the format {format}; use one of {formats}.",
                game=rules.name,
                format=repr(rules.format),
                formats=", ".join(GameFormat),
            )
        )
    return _FORMATS[GameFormat(rules.format)]


def replay(game: Game, events: Iterable[Event], new: Container[int] = ()) -> Standing:
    """Score a game from its start. Events whose positions are in `new` are held to every rule.

    >>> from rummyclub.rules.catalogue import load_rules
    >>> game = Game(load_rules("club-21"), stake=100, players=(0, 1, 2))
    >>> replay(game, [Event(entries={0: "W", 1: "34", 2: "P"})]).totals
    {0: 64, 1: -34, 2: -30}
    """
    scorer = (OwnScore if game.own_score else format_of(game.rules))(game)
    for position, event in enumerate(events):
        try:
            scorer.score(event, strict=position in new)
        except EntryFault as fault:
            fault.position = position
            raise
    return scorer.standing()
