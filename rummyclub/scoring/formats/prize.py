"""What games for a pot share: entries, brokerage, luck checks and paying the prize."""

from collections.abc import Iterable, Mapping, Sequence

from rummyclub.money.amounts import shares
from rummyclub.rules.ruleset import PrizeRules
from rummyclub.scoring.entries import Entry
from rummyclub.scoring.formats.points import CardScorer
from rummyclub.scoring.game import CLUB, POT, Flow, Game, ScoredLine
from rummyclub.text.amounts import rupees


def brokerage(paise: int, prize: PrizeRules) -> int:
    return paise * prize.brokerage // 100


def luck_checks(entries: Mapping[int, Entry], prize: PrizeRules, stake: int) -> list[Flow]:
    return [
        Flow(player, CLUB, prize.luck_check * stake, "luck check")
        for player, entry in entries.items()
        if entry.luck_check
    ]


class PotScorer(CardScorer):
    """Everyone pays an entry, counts add up, and the pot goes to those who last."""

    fixed_players = True
    low_wins = True
    stake_unit = "flake"

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.prize = self.part(game.rules.prize, "prize")
        self.entry = self.prize.entry * game.stake
        self.opening = [Flow(player, POT, self.entry, "entry") for player in game.players]
        self.pot = self.entry * len(game.players)

    @property
    def purse(self) -> int:
        """The pot less brokerage, which a game that never began does not pay."""
        return self.pot - (brokerage(self.pot, self.prize) if self.deals else 0)

    def deal(self, row: ScoredLine) -> None:
        entries, charged = self.read(row)
        row.points.update({p: points for p, points in charged.items() if p in self.playing})
        row.flows += luck_checks(entries, self.prize, self.game.stake)

    def other(self, row: ScoredLine) -> None:
        if row.event.kind == "retire" and not self.deals:
            # Nobody forfeits an entry to a game that never began.
            for player in set(row.event.entries) & set(self.playing):
                row.flows.append(Flow(POT, player, self.entry, "entry"))
                self.pot -= self.entry
        super().other(row)

    def lowest_first(self, players: Iterable[int]) -> list[int]:
        return sorted(players, key=self.totals.__getitem__)

    def finish(self, row: ScoredLine, winners: Iterable[int]) -> None:
        """Equal shares, odd paise to the lowest totals. With no winner, all still in share."""
        sharers = self.lowest_first(list(winners) or self.playing)
        self.award(row, sharers, shares(self.purse, [1] * len(sharers)))

    def award(self, row: ScoredLine, winners: Sequence[int], amounts: Sequence[int]) -> None:
        row.flows.append(Flow(POT, CLUB, self.pot - self.purse, "brokerage"))
        row.flows += [Flow(POT, *won, "prize") for won in zip(winners, amounts, strict=True)]
        super().finish(row, winners)

    def headline(self) -> str:
        cut = f", less {self.prize.brokerage}% brokerage" if self.prize.brokerage else ""
        return f"Entry {rupees(self.entry)}, pot {rupees(self.pot)}{cut}."
