"""Rapid show: single deals at so many flakes a point, less brokerage."""

from rummyclub.scoring import prices
from rummyclub.scoring.entries import REDEAL
from rummyclub.scoring.formats.points import Points
from rummyclub.scoring.formats.prize import brokerage, luck_checks
from rummyclub.scoring.game import CLUB, Flow, Game, ScoredLine, nets


class Rapid(Points):
    stake_unit = "flake"
    notes = (REDEAL,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.prize = self.part(game.rules.prize, "prize")
        self.codes += (prices.LUCK_CHECK,)

    def pay(self, row: ScoredLine, payer: int, payee: int, points: int, clause: str = "") -> None:
        super().pay(row, payer, payee, points * self.prize.flakes_a_point, clause)

    def deal(self, row: ScoredLine) -> None:
        entries, charged = self.read(row)
        self.pay_winners(row, charged)
        won = nets(row.flows)
        for winner in row.winners:
            row.flows.append(Flow(winner, CLUB, brokerage(won[winner], self.prize), "brokerage"))
        self.pay_extras(row, entries)
        row.flows += luck_checks(entries, self.prize, self.game.stake)

    def headline(self) -> str:
        cut = f", brokerage {self.prize.brokerage}%" if self.prize.brokerage else ""
        return f"{self.prize.flakes_a_point} flakes a point{cut}. Totals are in flakes."
