"""Rummikub: each line of the sheet is one game, scored from the racks."""

from functools import partial

from rummyclub.money.amounts import shares
from rummyclub.rules.tiles import rack_points
from rummyclub.scoring.entries import EMPTY_POOL
from rummyclub.scoring.formats.leftovers import read_leftovers
from rummyclub.scoring.game import Code, EntryFault, Game, ScoredLine
from rummyclub.scoring.prices import SAT_OUT
from rummyclub.scoring.scorer import Scorer
from rummyclub.text.messages import Message, msg

_ALL_NUMBERED_TILES = 2 * 4 * sum(range(1, 14))


class Rummikub(Scorer):
    notes = (EMPTY_POOL,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.tiles = self.required(game.rules.tiles, "tiles")
        self.codes = (Code("W", msg("Went out")), SAT_OUT)

    def score_deal(self, line: ScoredLine) -> None:
        most = _ALL_NUMBERED_TILES + self.tiles.jokers * self.tiles.joker_value
        value = partial(rack_points, self.game.rules)
        winner, racks = read_leftovers(line.event.entries, ("W",), value, most)
        line.shown = {player: text.upper() for player, text in line.shown.items()}
        if (winner is None) != (EMPTY_POOL.text in line.event.notes):
            raise EntryFault(msg("Either one player went out (W), or the pool is empty (EP)."))
        lowest = min(racks.values()) if winner is None else 0
        tied = tuple(player for player, rack in racks.items() if rack == lowest)
        line.winners = tied if winner is None else (winner,)
        for player, rack in racks.items():
            if player not in line.winners:
                lost = rack - lowest if self.tiles.lose_difference else rack
                parts = shares(lost, [1] * len(line.winners))
                for payee, points in zip(line.winners, parts, strict=True):
                    self.pay(line, player, payee, points)

    def headline(self) -> Message:
        return msg(
            "Type a rack's total or its tiles. A joker counts {points}.",
            points=self.tiles.joker_value,
        )
