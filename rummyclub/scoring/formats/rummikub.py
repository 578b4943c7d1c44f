"""Rummikub: each line of the sheet is one game, scored from the racks."""

from functools import partial

from rummyclub.money.amounts import shares
from rummyclub.rules.tiles import rack_points
from rummyclub.scoring.entries import EMPTY_POOL
from rummyclub.scoring.formats.leftovers import read_leftovers
from rummyclub.scoring.game import Code, EntryFault, Game, ScoredLine
from rummyclub.scoring.scorer import Scorer

_ALL_NUMBERED_TILES = 2 * 4 * sum(range(1, 14))


class Rummikub(Scorer):
    notes = (EMPTY_POOL,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.tiles = self.part(game.rules.tiles, "tiles")
        self.codes = (Code("W", "Went out"), Code("OUT", "Sat out"))

    def deal(self, row: ScoredLine) -> None:
        most = _ALL_NUMBERED_TILES + self.tiles.jokers * self.tiles.joker_value
        value = partial(rack_points, self.game.rules)
        winner, racks = read_leftovers(row.event.entries, ("W",), value, most)
        row.shown = {player: text.upper() for player, text in row.shown.items()}
        if (winner is None) != (EMPTY_POOL.text in row.event.notes):
            raise EntryFault("Either one player went out (W), or the pool is empty (EP).")
        lowest = min(racks.values()) if winner is None else 0
        tied = tuple(player for player, rack in racks.items() if rack == lowest)
        row.winners = tied if winner is None else (winner,)
        for player, rack in racks.items():
            if player not in row.winners:
                lost = rack - lowest if self.tiles.lose_difference else rack
                parts = shares(lost, [1] * len(row.winners))
                for payee, points in zip(row.winners, parts, strict=True):
                    self.pay(row, player, payee, points)

    def headline(self) -> str:
        return f"Type a rack's total or its tiles. A joker counts {self.tiles.joker_value}."
