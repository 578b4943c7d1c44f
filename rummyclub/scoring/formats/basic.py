"""Basic rummy: the first out scores the other hands, up to a target."""

from functools import partial

from rummyclub.rules.judge import card_points
from rummyclub.scoring.entries import REDEAL, STALEMATE, is_out
from rummyclub.scoring.formats.leftovers import read_leftovers
from rummyclub.scoring.game import Code, EntryFault, Flow, Game, ScoredLine
from rummyclub.scoring.scorer import Scorer
from rummyclub.text.messages import Message, msg
from rummyclub.text.words import NO_WORDS


class Basic(Scorer):
    fixed_players = True
    notes = (STALEMATE, REDEAL)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        basic = self.required(game.rules.basic, "basic")
        self.codes = (Code("W", msg("Went out")), Code("R", msg("Went rummy")))
        size = min(max(len(game.players) - 2, 0), len(basic.targets) - 1)
        self.cards, self.target = basic.cards[size], basic.targets[size]

    def score_deal(self, line: ScoredLine) -> None:
        if STALEMATE.text in line.event.notes:
            for player, text in line.event.entries.items():
                self.insist(
                    is_out(text), msg("nobody scores in a stalemate; clear the cell."), player
                )
            line.shown = dict.fromkeys(self.playing, "SM")
            return
        value = partial(card_points, self.game.rules)
        winner, held = read_leftovers(line.event.entries, ("W", "R"), value, 10 * self.cards)
        if winner is None:
            raise EntryFault(msg("Nobody went out; mark one player W, or mark a stalemate."))
        line.winners = (winner,)
        times = 2 if line.shown[winner].strip().upper() == "R" else 1
        line.shown = {player: text.upper() for player, text in line.shown.items()}
        line.points[winner] = times * sum(held.values())
        line.flows += [Flow(p, winner, times * left * self.game.stake) for p, left in held.items()]

    def after_deal(self, line: ScoredLine) -> None:
        if line.winners and self.totals[line.winners[0]] >= self.target:
            self.finish(line, line.winners)

    def status(self, player: int) -> Message:
        if player not in self.playing:
            return msg("Left")
        if self.over:
            return NO_WORDS
        return msg("{points} to go", points=self.target - self.totals[player])

    def headline(self) -> Message:
        return msg(
            "{cards} cards each. The game is to {target}. Type a total or the cards.",
            cards=self.cards,
            target=self.target,
        )
