"""Points rummy: each loser pays the winner, deal by deal."""

from collections.abc import Mapping
from itertools import permutations
from typing import ClassVar

from rummyclub.money.amounts import shares
from rummyclub.scoring import prices
from rummyclub.scoring.entries import ENTRY_DOUBLE, REDEAL, Entry, EntryCode
from rummyclub.scoring.game import Code, Game, Penalty, ScoredLine
from rummyclub.scoring.scorer import Scorer
from rummyclub.text.messages import msg


class CardScorer(Scorer):
    """A format whose cells are the entries of the 13, 21 and 27 card games."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.hand = self.required(game.rules.hand, "hand")
        self.scoring = self.required(game.rules.scoring, "scoring")
        self.codes = prices.CODES
        if self.scoring.halve_no_turn:
            self.codes += (prices.NO_TURN,)

    def read(self, line: ScoredLine) -> tuple[dict[int, Entry], dict[int, int]]:
        """The deal's entries, and what each loser is charged: nothing in a void deal."""
        entries = prices.read_entries(line.event.entries, self.hand, self.codes)
        line.shown |= {player: str(entry) for player, entry in entries.items()}
        line.winners = prices.receivers(entries, self.scoring)
        if not line.winners:
            line.remark = msg("Void: nobody could play on (G14)")
            return {}, {}
        if entries[line.winners[0]].code != EntryCode.WINNER:
            line.remark = msg("No winner: shared by those who came down (G14)")
        doubled = ENTRY_DOUBLE.text in line.event.notes
        charged = {}
        for player, entry in entries.items():
            if player not in line.winners and entry.code != EntryCode.OUT:
                cost = prices.price(entry, self.hand, self.scoring, doubled=doubled)
                charged[player] = cost.points
                if cost.penalty:
                    line.penalties.append(Penalty(player, cost.penalty, cost.clause, cost.points))
        return entries, charged


class Points(CardScorer):
    notes: ClassVar[tuple[Code, ...]] = (ENTRY_DOUBLE, REDEAL)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.codes += (prices.ADVISED,)
        if self.scoring.value_cards:
            self.codes += (prices.VALUE_CARDS,)

    def score_deal(self, line: ScoredLine) -> None:
        entries, charged = self.read(line)
        self.pay_winners(line, charged)
        self.pay_extras(line, entries)

    def pay_winners(self, line: ScoredLine, charged: Mapping[int, int]) -> None:
        """Where several share, it is the whole that is divided, odd points in seat order."""
        clauses = {penalty.player: penalty.clause for penalty in line.penalties}
        equal = shares(sum(charged.values()), [1] * len(line.winners)) if charged else []
        due = dict(zip(line.winners, equal, strict=False))
        for payer, owed in charged.items():
            for winner in due:
                points = min(owed, due[winner])
                self.pay(line, payer, winner, points, clause=clauses.get(payer, ""))
                owed -= points
                due[winner] -= points

    def pay_extras(self, line: ScoredLine, entries: Mapping[int, Entry]) -> None:
        for adviser in (player for player, entry in entries.items() if entry.advised):
            others = [player for player in entries if player != adviser]
            for other in others:
                self.pay(line, adviser, other, self.scoring.advice, clause="G10")
            cost = self.scoring.advice * len(others)
            line.penalties.append(Penalty(adviser, msg("Advised the declarer"), "G10", cost))
        if self.scoring.value_cards:
            holders = [p for p, entry in entries.items() if prices.holds_value_cards(entry)]
            for holder, payer in permutations(holders, 2):
                self.pay(line, payer, holder, entries[holder].value)
