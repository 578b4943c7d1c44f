"""Rapid show: single deals at so many flakes a point, less brokerage."""

from rummyclub.money.accounts import TransferKind
from rummyclub.scoring import prices
from rummyclub.scoring.entries import REDEAL
from rummyclub.scoring.formats.points import Points
from rummyclub.scoring.formats.prize import brokerage, luck_checks
from rummyclub.scoring.game import CLUB, Flow, Game, ScoredLine, nets
from rummyclub.scoring.scorer import StakeUnit
from rummyclub.text.messages import Message, plural


class Rapid(Points):
    stake_unit = StakeUnit.FLAKE
    notes = (REDEAL,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.prize = self.required(game.rules.prize, "prize")
        self.codes += (prices.LUCK_CHECK,)

    def pay(self, line: ScoredLine, payer: int, payee: int, points: int, clause: str = "") -> None:
        super().pay(line, payer, payee, points * self.prize.flakes_a_point, clause)

    def score_deal(self, line: ScoredLine) -> None:
        entries, charged = self.read(line)
        self.pay_winners(line, charged)
        won = nets(line.flows)
        for winner in line.winners:
            line.flows.append(
                Flow(winner, CLUB, brokerage(won[winner], self.prize), TransferKind.BROKERAGE)
            )
        self.pay_extras(line, entries)
        line.flows += luck_checks(entries, self.prize, self.game.stake)

    def headline(self) -> Message:
        flakes = self.prize.flakes_a_point
        if self.prize.brokerage:
            return plural(
                "{count} flakes a point, brokerage {percent}%. Totals are in flakes.",
                "{count} flakes a point, brokerage {percent}%. Totals are in flakes.",
                flakes,
                percent=self.prize.brokerage,
            )
        return plural(
            "{count} flakes a point. Totals are in flakes.",
            "{count} flakes a point. Totals are in flakes.",
            flakes,
        )
