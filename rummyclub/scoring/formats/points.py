"""Points rummy: each loser pays the winner, deal by deal."""

from collections.abc import Mapping
from itertools import permutations
from typing import ClassVar

from rummyclub.money.amounts import shares
from rummyclub.scoring import prices
from rummyclub.scoring.entries import ENTRY_DOUBLE, REDEAL, Entry
from rummyclub.scoring.game import Code, Game, Penalty, ScoredLine
from rummyclub.scoring.scorer import Scorer


class CardScorer(Scorer):
    """A format whose cells are the entries of the 13, 21 and 27 card games."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hand = self.part(game.rules.hand, "hand")
        self.scoring = self.part(game.rules.scoring, "scoring")
        self.codes = prices.CODES + ((prices.NO_TURN,) if self.scoring.halve_no_turn else ())

    def read(self, row: ScoredLine) -> tuple[dict[int, Entry], dict[int, int]]:
        """The deal's entries, and what each loser is charged: nothing in a void deal."""
        entries = prices.read_entries(row.event.entries, self.hand, self.codes)
        row.shown |= {player: str(entry) for player, entry in entries.items()}
        row.winners = prices.receivers(entries, self.scoring)
        if not row.winners:
            row.remark = "Void: nobody could play on (G14)"
            return {}, {}
        if entries[row.winners[0]].code != "W":
            row.remark = "No winner: shared by those who came down (G14)"
        doubled = ENTRY_DOUBLE.text in row.event.notes
        charged = {}
        for player, entry in entries.items():
            if player not in row.winners and entry.code != "OUT":
                cost = prices.price(entry, self.hand, self.scoring, doubled=doubled)
                charged[player] = cost.points
                if cost.penalty:
                    row.penalties.append(Penalty(player, cost.penalty, cost.clause, cost.points))
        return entries, charged


class Points(CardScorer):
    notes: ClassVar[tuple[Code, ...]] = (ENTRY_DOUBLE, REDEAL)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.codes += (prices.ADVISED,)
        if self.scoring.value_cards:
            self.codes += (prices.VALUE_CARDS,)

    def deal(self, row: ScoredLine) -> None:
        entries, charged = self.read(row)
        self.pay_winners(row, charged)
        self.pay_extras(row, entries)

    def pay_winners(self, row: ScoredLine, charged: Mapping[int, int]) -> None:
        """Where several share, it is the whole that is divided, odd points in seat order."""
        clauses = {penalty.player: penalty.clause for penalty in row.penalties}
        equal = shares(sum(charged.values()), [1] * len(row.winners)) if charged else []
        due = dict(zip(row.winners, equal, strict=False))
        for payer, owed in charged.items():
            for winner in due:
                points = min(owed, due[winner])
                self.pay(row, payer, winner, points, clauses.get(payer, ""))
                owed -= points
                due[winner] -= points

    def pay_extras(self, row: ScoredLine, entries: Mapping[int, Entry]) -> None:
        for adviser in (player for player, entry in entries.items() if entry.advised):
            others = [player for player in entries if player != adviser]
            for other in others:
                self.pay(row, adviser, other, self.scoring.advice, "G10")
            cost = self.scoring.advice * len(others)
            row.penalties.append(Penalty(adviser, "Advised the declarer", "G10", cost))
        if self.scoring.value_cards:
            holders = [p for p, entry in entries.items() if prices.holds_value_cards(entry)]
            for holder, payer in permutations(holders, 2):
                self.pay(row, payer, holder, entries[holder].value)
