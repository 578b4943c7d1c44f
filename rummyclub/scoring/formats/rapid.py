"""Rapid show: single deals at so many flakes a point, less brokerage."""

from collections.abc import Mapping, Sequence

from rummyclub.scoring import prices
from rummyclub.scoring.debts import Debt, gains
from rummyclub.scoring.entries import REDEAL, Entry
from rummyclub.scoring.formats.points import Points
from rummyclub.scoring.formats.prize import luck_checks
from rummyclub.scoring.game import Flow, Game, ScoredLine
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

    def winnings(self, winner: int, debts: Sequence[Debt], for_hands: Sequence[Debt]) -> int:
        """Only what is paid for the hands. It must not take a winner past the limit on a loss."""
        won = gains(for_hands)[winner]
        if self.scoring.loss_limit:
            won = min(won, gains(debts)[winner] + self.scoring.loss_limit)
        return won * self.prize.flakes_a_point

    def charges(self, entries: Mapping[int, Entry]) -> list[Flow]:
        return luck_checks(entries, self.prize, self.game.stake)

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
