"""What games for a pot share: entries, brokerage, luck checks and paying the prize."""

from collections.abc import Iterable, Mapping, Sequence

from rummyclub.money.accounts import TransferKind
from rummyclub.money.amounts import shares
from rummyclub.rules.ruleset import PrizeRules
from rummyclub.scoring.entries import Entry
from rummyclub.scoring.formats.points import CardScorer, brokerage
from rummyclub.scoring.game import CLUB, POT, EventKind, Flow, Game, ScoredLine
from rummyclub.scoring.scorer import StakeUnit
from rummyclub.text.amounts import rupees
from rummyclub.text.messages import Message, msg


def luck_checks(entries: Mapping[int, Entry], prize: PrizeRules, stake: int) -> list[Flow]:
    return [
        Flow(player, CLUB, prize.luck_check * stake, TransferKind.LUCK_CHECK)
        for player, entry in entries.items()
        if entry.luck_check
    ]


class PotScorer(CardScorer):
    """Everyone pays an entry, counts add up, and the pot goes to those who last."""

    fixed_players = True
    low_wins = True
    stake_unit = StakeUnit.FLAKE

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.prize = self.required(game.rules.prize, "prize")
        self.entry_fee = self.prize.entry * game.stake
        self.opening_flows = [
            Flow(player, POT, self.entry_fee, TransferKind.ENTRY) for player in game.players
        ]
        self.pot = self.entry_fee * len(game.players)

    @property
    def prize_money(self) -> int:
        """The pot less brokerage, which a game that never began does not pay."""
        return self.pot - (brokerage(self.pot, self.game.rules) if self.deals else 0)

    def score_deal(self, line: ScoredLine) -> None:
        entries, charged = self.read(line)
        line.points.update({p: points for p, points in charged.items() if p in self.playing})
        line.flows += luck_checks(entries, self.prize, self.game.stake)

    def score_other(self, line: ScoredLine) -> None:
        if line.event.kind == EventKind.RETIRE and not self.deals:
            # Nobody forfeits an entry to a game that never began.
            for player in set(line.event.entries) & set(self.playing):
                line.flows.append(Flow(POT, player, self.entry_fee, TransferKind.ENTRY))
                self.pot -= self.entry_fee
        super().score_other(line)

    def lowest_first(self, players: Iterable[int]) -> list[int]:
        return sorted(players, key=self.totals.__getitem__)

    def finish(self, line: ScoredLine, winners: Iterable[int]) -> None:
        """Equal shares, odd paise to the lowest totals. With no winner, all still in share."""
        sharers = self.lowest_first(list(winners) or self.playing)
        self.award(line, sharers, shares(self.prize_money, [1] * len(sharers)))

    def award(self, line: ScoredLine, winners: Sequence[int], amounts: Sequence[int]) -> None:
        line.flows.append(Flow(POT, CLUB, self.pot - self.prize_money, TransferKind.BROKERAGE))
        line.flows += [
            Flow(POT, winner, paise, TransferKind.PRIZE)
            for winner, paise in zip(winners, amounts, strict=True)
        ]
        super().finish(line, winners)

    def headline(self) -> Message:
        entry, pot = rupees(self.entry_fee), rupees(self.pot)
        if self.prize.brokerage:
            return msg(
                "Entry {entry}, pot {pot}, less {percent}% brokerage.",
                entry=entry,
                pot=pot,
                percent=self.prize.brokerage,
            )
        return msg("Entry {entry}, pot {pot}.", entry=entry, pot=pot)
