"""Basic rummy: the first out scores the other hands, up to a target."""

from functools import partial

from rummyclub.rules.judge import card_points
from rummyclub.scoring.entries import REDEAL, STALEMATE, is_out
from rummyclub.scoring.formats.leftovers import read_leftovers
from rummyclub.scoring.game import Code, EntryFault, Flow, Game, ScoredLine
from rummyclub.scoring.scorer import Scorer


class Basic(Scorer):
    fixed_players = True
    notes = (STALEMATE, REDEAL)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        basic = self.part(game.rules.basic, "basic")
        self.codes = (Code("W", "Went out"), Code("R", "Went rummy"))
        size = min(max(len(game.players) - 2, 0), len(basic.targets) - 1)
        self.cards, self.target = basic.cards[size], basic.targets[size]

    def deal(self, row: ScoredLine) -> None:
        if STALEMATE.text in row.event.notes:
            for player, text in row.event.entries.items():
                self.insist(is_out(text), "nobody scores in a stalemate; clear the cell.", player)
            row.shown = dict.fromkeys(self.playing, "SM")
            return
        value = partial(card_points, self.game.rules)
        winner, held = read_leftovers(row.event.entries, ("W", "R"), value, 10 * self.cards)
        if winner is None:
            raise EntryFault("Nobody went out; mark one player W, or mark a stalemate.")
        row.winners = (winner,)
        times = 2 if row.shown[winner].strip().upper() == "R" else 1
        row.shown = {player: text.upper() for player, text in row.shown.items()}
        row.points[winner] = times * sum(held.values())
        row.flows += [Flow(p, winner, times * left * self.game.stake) for p, left in held.items()]

    def after_deal(self, row: ScoredLine) -> None:
        if row.winners and self.totals[row.winners[0]] >= self.target:
            self.finish(row, row.winners)

    def status(self, player: int) -> str:
        if player not in self.playing:
            return "Left"
        return "" if self.over else f"{self.target - self.totals[player]} to go"

    def headline(self) -> str:
        return f"{self.cards} cards each. The game is to {self.target}. Type a total or the cards."
