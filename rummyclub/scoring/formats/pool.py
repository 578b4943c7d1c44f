"""Jackpot and the pools: pass the limit and you are out, unless you pay to rejoin."""

from collections.abc import Iterator

from rummyclub.money.amounts import shares
from rummyclub.scoring import prices
from rummyclub.scoring.entries import PACKS, parse_entry
from rummyclub.scoring.formats.prize import PotScorer
from rummyclub.scoring.game import POT, Event, Flow, Game, Offer, ScoredLine


class Pool(PotScorer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.pool = self.part(game.rules.pool, "pool")
        self.codes += (prices.LUCK_CHECK,)
        # Fixed when the deal ends, so that two who rejoin after it start level.
        self.may_rejoin: list[int] = []
        self.rejoin_at = 0
        self.rejoin_after = 0

    def room(self, player: int) -> int:
        return self.pool.out_at - 1 - self.totals[player]

    def may_drop(self, player: int) -> bool:
        return self.totals[player] <= self.pool.drop_up_to

    def deal(self, row: ScoredLine) -> None:
        super().deal(row)
        for player in self.playing:
            self.insist(
                self.may_drop(player) or parse_entry(row.shown[player]).code not in PACKS,
                f"may not drop on {self.totals[player]}, which is above {self.pool.drop_up_to}.",
                player,
            )

    def after_deal(self, row: ScoredLine) -> None:
        put_out = [player for player in self.playing if self.room(player) < 0]
        if len(put_out) == len(self.playing):
            best = max(map(self.room, put_out))
            self.finish(row, [player for player in put_out if self.room(player) == best])
            return
        self.playing = [player for player in self.playing if player not in put_out]
        highest = max(self.totals[player] for player in self.playing)
        self.may_rejoin = put_out if highest <= self.pool.rejoin_up_to else []
        self.rejoin_at, self.rejoin_after = highest + self.pool.rejoin_gap, self.deals
        self._end_if_decided(row)

    def _end_if_decided(self, row: ScoredLine) -> None:
        if len(self.playing) == 1:
            self.finish(row, self.playing)
        elif self.pool.shares_itself and not any(map(self.may_drop, self.playing)):
            row.remark = f"All are above {self.pool.drop_up_to} and share the pot"
            sharers = self.lowest_first(self.playing)
            weights = [1 if self.pool.share_equally else self.room(p) + 1 for p in sharers]
            self.award(row, sharers, shares(self.purse, weights))

    def other(self, row: ScoredLine) -> None:
        if row.event.kind == "rejoin":
            self._rejoin(row)
        elif row.event.kind == "split":
            row.remark = "Split agreed"
            self._split(row)
        else:
            super().other(row)
            if not self.over:
                self._end_if_decided(row)

    def _rejoin(self, row: ScoredLine) -> None:
        (player,) = row.event.entries
        if player in self.playing:
            row.remark = "Rejoin not needed: the entry is returned"
            return
        row.remark = f"Rejoined at {self.rejoin_at}"
        row.points[player] = self.rejoin_at - self.totals[player]
        row.flows.append(Flow(player, POT, self.entry, "entry"))
        self.totals[player] = self.rejoin_at
        self.pot += self.entry
        self.playing = [p for p in self.game.players if p in (*self.playing, player)]

    def _split(self, row: ScoredLine) -> None:
        """One entry for each drop left beyond the fewest, and the rest equally."""
        sharers = self.lowest_first(self.playing)
        drops = [self.room(player) // self.scoring.pack for player in sharers]
        extra = [(left - min(drops)) * self.entry for left in drops]
        if sum(extra) > self.purse:
            amounts = shares(self.purse, extra)
        else:
            equal = shares(self.purse - sum(extra), [1] * len(sharers))
            amounts = [first + rest for first, rest in zip(extra, equal, strict=True)]
        self.award(row, sharers, amounts)

    def offers(self) -> Iterator[Offer]:
        # The chance passes with the next deal, even one that is disputed and so not yet scored.
        for player in self.may_rejoin if self.deals == self.rejoin_after else ():
            if self.room(player) < 0:
                yield Offer(f"Rejoins at {self.rejoin_at}", Event("rejoin", {player: "REJOIN"}))
        if self.pool.agreed_split and self.deals:
            yield Offer("All agree to split the pot", Event("split"))
        yield from super().offers()

    def status(self, player: int) -> str:
        if player not in self.playing or self.room(player) < 0:
            return "Out"
        return f"{self.room(player)} left" + ("" if self.may_drop(player) else ", no drop")

    def headline(self) -> str:
        return f"{super().headline()} Out at {self.pool.out_at}."
