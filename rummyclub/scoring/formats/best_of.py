"""Best of 3: a fixed number of deals with no drops; the lowest total wins."""

from rummyclub.scoring.entries import PACKS, is_out
from rummyclub.scoring.formats.prize import PotScorer
from rummyclub.scoring.game import EntryFault, Game, ScoredLine
from rummyclub.text.messages import Message, joined, msg, plural
from rummyclub.text.words import NO_WORDS


class BestOf(PotScorer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.codes = tuple(code for code in self.codes if code.text not in (*PACKS, "OUT"))
        self.scored = 0

    def score_deal(self, line: ScoredLine) -> None:
        for player in self.playing:
            if self.strict and is_out(line.shown[player]):
                raise EntryFault(msg("must play every deal."), player)
        super().score_deal(line)

    def after_deal(self, line: ScoredLine) -> None:
        if line.winners:
            self.scored += 1
        if self.scored < self.prize.deals:
            return
        lowest = min(self.totals[player] for player in self.playing)
        self.playing = [player for player in self.playing if self.totals[player] == lowest]
        if len(self.playing) == 1 or not self.prize.tie_break:
            self.finish(line, self.playing)

    def status(self, player: int) -> Message:
        if player not in self.playing:
            return msg("Out")
        return msg("Tie-break") if self.scored >= self.prize.deals else NO_WORDS

    def headline(self) -> Message:
        aim = plural(
            "Lowest total after {count} deals wins.",
            "Lowest total after {count} deals wins.",
            self.prize.deals,
        )
        return joined([super().headline(), aim])
