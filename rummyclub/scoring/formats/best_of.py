"""Best of 3: a fixed number of deals with no drops; the lowest total wins."""

from rummyclub.scoring.entries import PACKS, is_out
from rummyclub.scoring.formats.prize import PotScorer
from rummyclub.scoring.game import Game, ScoredLine


class BestOf(PotScorer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.codes = tuple(code for code in self.codes if code.text not in (*PACKS, "OUT"))
        self.scored = 0

    def deal(self, row: ScoredLine) -> None:
        for player in self.playing:
            self.insist(not is_out(row.shown[player]), "must play every deal.", player)
        super().deal(row)

    def after_deal(self, row: ScoredLine) -> None:
        self.scored += bool(row.winners)
        if self.scored < self.prize.deals:
            return
        lowest = min(self.totals[player] for player in self.playing)
        self.playing = [player for player in self.playing if self.totals[player] == lowest]
        if len(self.playing) == 1 or not self.prize.tie_break:
            self.finish(row, self.playing)

    def status(self, player: int) -> str:
        if player not in self.playing:
            return "Out"
        return "Tie-break" if self.scored >= self.prize.deals else ""

    def headline(self) -> str:
        return f"{super().headline()} Lowest total after {self.prize.deals} deals wins."
