"""Jackpot and the pools: pass the limit and you are out, unless you pay to rejoin."""

from collections.abc import Iterator

from rummyclub.money.accounts import TransferKind
from rummyclub.money.amounts import shares
from rummyclub.scoring import prices
from rummyclub.scoring.entries import PACKS, parse_entry
from rummyclub.scoring.formats.prize import PotScorer
from rummyclub.scoring.game import POT, EntryFault, Event, EventKind, Flow, Game, Offer, ScoredLine
from rummyclub.text.messages import Message, joined, msg


class Pool(PotScorer):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.pool = self.required(game.rules.pool, "pool")
        self.codes += (prices.LUCK_CHECK,)
        # Fixed when the deal ends, so that two who rejoin after it start level.
        self.highest = 0
        self.out_in: dict[int, int] = {}  # The deal that last put each player out.

    @property
    def rejoin_at(self) -> int:
        return self.highest + self.pool.rejoin_gap

    def points_left(self, player: int) -> int:
        return self.pool.out_at - 1 - self.totals[player]

    def may_drop(self, player: int) -> bool:
        return self.totals[player] <= self.pool.drop_up_to

    def score_deal(self, line: ScoredLine) -> None:
        super().score_deal(line)
        if not self.strict:
            return
        for player in self.playing:
            if not self.may_drop(player) and parse_entry(line.shown[player]).code in PACKS:
                fault = msg(
                    "may not drop on {total}, which is above {most}. Enter the hand's count.",
                    total=self.totals[player],
                    most=self.pool.drop_up_to,
                )
                raise EntryFault(fault, player)

    def after_deal(self, line: ScoredLine) -> None:
        put_out = [player for player in self.playing if self.points_left(player) < 0]
        if len(put_out) == len(self.playing):
            best = max(map(self.points_left, put_out))
            self.finish(line, [player for player in put_out if self.points_left(player) == best])
            return
        self.playing = [player for player in self.playing if player not in put_out]
        self.highest = max(self.totals[player] for player in self.playing)
        self.out_in.update(dict.fromkeys(put_out, self.deals))
        self._end_if_decided(line)

    def _end_if_decided(self, line: ScoredLine) -> None:
        if len(self.playing) == 1:
            self.finish(line, self.playing)
        elif self.pool.shares_itself and not any(map(self.may_drop, self.playing)):
            line.remark = msg("All are above {total} and share the pot", total=self.pool.drop_up_to)
            sharers = self.lowest_first(self.playing)
            weights = [1 if self.pool.share_equally else self.points_left(p) + 1 for p in sharers]
            self.award(line, sharers, shares(self.prize_money, weights))

    def score_other(self, line: ScoredLine) -> None:
        if line.event.kind == EventKind.REJOIN:
            self._rejoin(line)
        elif line.event.kind == EventKind.SPLIT:
            line.remark = msg("Split agreed")
            self._split(line)
        else:
            super().score_other(line)
            if not self.over:
                self._end_if_decided(line)

    def _rejoin(self, line: ScoredLine) -> None:
        (player,) = line.event.entries
        if player in self.playing:
            line.remark = msg("Rejoin not needed: the entry is returned")
            return
        line.remark = msg("Rejoined at {total}", total=self.rejoin_at)
        line.points[player] = self.rejoin_at - self.totals[player]
        line.flows.append(Flow(player, POT, self.entry_fee, TransferKind.ENTRY))
        self.totals[player] = self.rejoin_at
        self.pot += self.entry_fee
        self.playing = [p for p in self.game.players if p in (*self.playing, player)]

    def _split(self, line: ScoredLine) -> None:
        """One entry for each drop left beyond the fewest, and the rest equally."""
        sharers = self.lowest_first(self.playing)
        drops = [self.points_left(player) // self.scoring.pack for player in sharers]
        extra = [(left - min(drops)) * self.entry_fee for left in drops]
        if sum(extra) > self.prize_money:
            amounts = shares(self.prize_money, extra)
        else:
            equal = shares(self.prize_money - sum(extra), [1] * len(sharers))
            amounts = [first + rest for first, rest in zip(extra, equal, strict=True)]
        self.award(line, sharers, amounts)

    def _just_out(self) -> list[int]:
        """The chance to rejoin passes with the next deal, even one that is disputed."""
        return [
            player
            for player in self.game.players
            if self.out_in.get(player) == self.deals and self.points_left(player) < 0
        ]

    def offers(self) -> Iterator[Offer]:
        if self.highest <= self.pool.rejoin_up_to:
            for player in self._just_out():
                yield Offer(Event(EventKind.REJOIN, {player: "REJOIN"}), self.rejoin_at)
        if self.pool.agreed_split and self.deals:
            yield Offer(Event(EventKind.SPLIT))
        yield from super().offers()

    def barred(self) -> dict[int, Message]:
        if self.highest <= self.pool.rejoin_up_to:
            return {}
        why = msg(
            "cannot rejoin, because the highest total still in is {highest} and the limit for "
            "a rejoin is {limit}. Wait for the next game.",
            highest=self.highest,
            limit=self.pool.rejoin_up_to,
        )
        return dict.fromkeys(self._just_out(), why)

    def objection(self, event: Event) -> EntryFault:
        if event.kind == EventKind.SPLIT and self.pool.agreed_split:
            return EntryFault(msg("The pot can be split only after the first deal."))
        if event.kind != EventKind.REJOIN or not event.entries:
            return super().objection(event)
        player = min(event.entries)
        return EntryFault(self.barred().get(player) or self._why_no_rejoin(player), player)

    def _why_no_rejoin(self, player: int) -> Message:
        if player in self.playing:
            return msg(
                "is still in on {total}, and is out only at {out_at}, so needs no rejoin.",
                total=self.totals[player],
                out_at=self.pool.out_at,
            )
        if self.points_left(player) >= 0:
            return msg("cannot rejoin, because only a player who was put out may do so.")
        return msg(
            "went out in deal {deal}, and could rejoin only before deal {next_deal}. "
            "Wait for the next game.",
            deal=self.out_in[player],
            next_deal=self.out_in[player] + 1,
        )

    def why_not_playing(self, player: int) -> Message:
        if self.points_left(player) >= 0:
            return super().why_not_playing(player)
        return msg(
            "is not in this game now, having {total} where {out_at} is out.",
            total=self.totals[player],
            out_at=self.pool.out_at,
        )

    def status(self, player: int) -> Message:
        if player not in self.playing or self.points_left(player) < 0:
            return msg("Out")
        if self.may_drop(player):
            return msg("{points} left", points=self.points_left(player))
        return msg("{points} left, no drop", points=self.points_left(player))

    def headline(self) -> Message:
        return joined([super().headline(), msg("Out at {total}.", total=self.pool.out_at)])
