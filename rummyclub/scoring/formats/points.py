"""Points rummy: each loser pays the winner, deal by deal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import ClassVar

from rummyclub.money.accounts import TransferKind
from rummyclub.money.amounts import shares
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring import prices
from rummyclub.scoring.debts import Debt, gains, within_limit
from rummyclub.scoring.entries import ENTRY_DOUBLE, REDEAL, Entry, EntryCode
from rummyclub.scoring.game import CLUB, Code, Flow, Game, Penalty, ScoredLine
from rummyclub.scoring.scorer import Scorer
from rummyclub.text.messages import Message, joined, msg


def brokerage(paise: int, rules: RuleSet) -> int:
    """The club's part of a prize or of winnings, rounded down."""
    return paise * rules.brokerage // 100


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
        entries = prices.read_entries(line.event.entries, self.hand, self.scoring, self.codes)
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
        for_hands = list(self._owed_to_winners(line, charged))
        debts = [*for_hands, *self._owed_for_advice(line, entries), *self._owed_for_values(entries)]
        if self.scoring.loss_limit and debts:
            debts = self._limited(line, debts, tuple(entries))
        for debt in debts:
            self.pay(line, *debt)
        if self.game.rules.brokerage:
            for winner in line.winners:
                won = self.winnings(winner, debts, debts[: len(for_hands)]) * self.game.stake
                taken = brokerage(won, self.game.rules)
                line.flows.append(Flow(winner, CLUB, taken, TransferKind.BROKERAGE))
        line.flows += self.charges(entries)

    def winnings(self, winner: int, debts: Sequence[Debt], for_hands: Sequence[Debt]) -> int:
        """What bears brokerage, in units of the stake: the winner's figure on the sheet."""
        return max(gains(debts)[winner], 0)

    def charges(self, entries: Mapping[int, Entry]) -> list[Flow]:
        """What the club is paid for this deal, besides brokerage."""
        return []

    def headline(self) -> Message:
        if percent := self.game.rules.brokerage:
            return msg("Brokerage {percent}%", percent=percent)
        return super().headline()

    def _owed_to_winners(self, line: ScoredLine, charged: Mapping[int, int]) -> Iterator[Debt]:
        """Where several share, it is the whole that is divided, odd points in seat order."""
        clauses = {penalty.player: penalty.clause for penalty in line.penalties}
        equal = shares(sum(charged.values()), [1] * len(line.winners)) if charged else []
        due = dict(zip(line.winners, equal, strict=False))
        for payer, owed in charged.items():
            for winner in due:
                points = min(owed, due[winner])
                yield Debt(payer, winner, points, clauses.get(payer, ""))
                owed -= points
                due[winner] -= points

    def _owed_for_advice(self, line: ScoredLine, entries: Mapping[int, Entry]) -> list[Debt]:
        debts, advice = [], self.scoring.advice
        for adviser in (player for player, entry in entries.items() if entry.advised):
            owed = [Debt(adviser, other, advice, "G10") for other in entries if other != adviser]
            cost = advice * len(owed)
            line.penalties.append(Penalty(adviser, msg("Advised the declarer"), "G10", cost))
            debts += owed
        return debts

    def _owed_for_values(self, entries: Mapping[int, Entry]) -> Iterator[Debt]:
        if self.scoring.value_cards:
            holders = [p for p in entries if prices.holds_value_cards(entries[p], self.scoring)]
            for holder, payer in permutations(holders, 2):
                yield Debt(payer, holder, entries[holder].value)

    def _limited(self, line: ScoredLine, debts: list[Debt], players: Sequence[int]) -> list[Debt]:
        """The line says that the limit applied, and its penalties show what they cost after it."""
        limit = self.scoring.loss_limit
        left = within_limit(debts, players, limit)
        if left != debts:
            applied = msg("Loss limit: {limit}", limit=limit)
            line.remark = joined((line.remark, applied), "; ")
            cost: Counter[tuple[int, str]] = Counter()
            for debt in left:
                cost[debt.payer, debt.clause] += debt.points
            line.penalties = [p._replace(points=cost[p.player, p.clause]) for p in line.penalties]
        return left
