"""What every game format shares. A format is a subclass that scores one deal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import ClassVar, TypeVar

from rummyclub.errors import BadInput
from rummyclub.scoring.entries import DISPUTED, REDEAL, VOID, describe_notes, is_out, needs_entries
from rummyclub.scoring.game import Code, EntryFault, Event, Flow, Game, Offer, ScoredLine, Standing

_Part = TypeVar("_Part")


class Scorer:
    """Scratch state for one `replay`; nothing outside that call sees it.

    A new event is held to every rule (`strict`). One already on the sheet is scored as well as
    it can be, since a correction to an earlier deal may have changed who was in the game.
    """

    fixed_players: ClassVar[bool] = False
    low_wins: ClassVar[bool] = False
    stake_unit: ClassVar[str] = "point"
    notes: ClassVar[tuple[Code, ...]] = (REDEAL,)

    def __init__(self, game: Game) -> None:
        self.game = game
        self.codes: tuple[Code, ...] = ()
        self.totals: Counter[int] = Counter(dict.fromkeys(game.players, 0))
        self.playing = list(game.players)
        self.opening: list[Flow] = []
        self.winners: tuple[int, ...] = ()
        self.over = False
        self.strict = False
        self.deals = 0
        self._rows: list[ScoredLine] = []

    def deal(self, row: ScoredLine) -> None:
        """Fill in the row's points, flows and winners."""
        raise NotImplementedError

    def other(self, row: ScoredLine) -> None:
        """Score an event that is not a deal."""
        if row.event.kind == "retire":
            self.playing = [player for player in self.playing if player not in row.event.entries]
            row.remark = "Left the game"
            if len(self.playing) < 2:
                self.finish(row, self.playing)
        elif row.event.kind == "abandon":
            row.remark = "Game ended early"
            self.finish(row, [])

    def after_deal(self, row: ScoredLine) -> None:
        """Act on the new totals: put players out, or end the game."""

    def finish(self, row: ScoredLine, winners: Iterable[int]) -> None:
        self.winners, self.over = tuple(winners), True

    def offers(self) -> Iterator[Offer]:
        if self.fixed_players:
            for player in self.playing:
                yield Offer("Leaves the game", Event("retire", {player: "LEFT"}))
            yield Offer("End the game early", Event("abandon"))

    def allows(self, event: Event) -> bool:
        """Whether this event, which is not a deal, may be recorded now."""
        return any(offer.event == event for offer in self.offers())

    def status(self, player: int) -> str:
        return ""

    def headline(self) -> str:
        return ""

    def part(self, values: _Part | None, name: str) -> _Part:
        if values is None:
            rules = self.game.rules
            raise BadInput(f"{rules.name} has the format {rules.format}, which needs [{name}].")
        return values

    def insist(self, holds: bool, sentence: str, player: int | None = None) -> None:
        if self.strict and not holds:
            raise EntryFault(sentence, player)

    def pay(self, row: ScoredLine, payer: int, payee: int, points: int, clause: str = "") -> None:
        """Move points, and their worth at the table's stake."""
        row.points[payer] -= points
        row.points[payee] += points
        row.flows.append(Flow(payer, payee, points * self.game.stake, "deal", clause))

    def take(self, event: Event, *, strict: bool) -> None:
        self.strict = strict
        row = ScoredLine(
            event, shown=dict(event.entries), remark=", ".join(describe_notes(event.notes))
        )
        if VOID.text in event.notes:
            row.remark = VOID.label
        elif self.over:
            self.insist(event.kind == "abandon", "This game is over.")
            row.remark = "Not counted: the game had ended"
        elif event.kind == "deal":
            self._take_deal(row)
        else:
            self.insist(not strict or self.allows(event), "The rules do not allow that now.")
            self.other(row)
        self._rows.append(row)

    def _take_deal(self, row: ScoredLine) -> None:
        event = row.event
        if strange := set(event.notes) - {note.text for note in (*self.notes, DISPUTED)}:
            raise EntryFault(f"This game has no note {min(strange)}.")
        if REDEAL.text in event.notes:
            for player, text in event.entries.items():
                self.insist(is_out(text), "nobody scores in a re-deal; clear the cell.", player)
            return
        self.deals += 1
        row.number = self.deals
        if DISPUTED.text in event.notes:
            row.remark = "Disputed: held out until the committee decides (G30)"
            return
        if self.fixed_players and needs_entries(event.notes):
            self._check_players(row)
        self.deal(row)
        self.totals.update(row.points)
        self.after_deal(row)

    def _check_players(self, row: ScoredLine) -> None:
        for player, text in row.event.entries.items():
            self.insist(player in self.playing or is_out(text), "is not in this game now.", player)
        for player in self.playing:
            self.insist(player in row.shown, "is in the game, so needs an entry.", player)
            row.shown.setdefault(player, "OUT")

    def standing(self) -> Standing:
        flows = (*self.opening, *(flow for row in self._rows for flow in row.flows))
        playing = () if self.over else tuple(self.playing)
        return Standing(
            rows=tuple(self._rows),
            totals=dict(self.totals),
            flows=tuple(flow for flow in flows if flow.paise),
            codes=self.codes,
            notes=self.notes,
            playing=playing if self.fixed_players else None,
            status={
                player: "Won" if player in self.winners else self.status(player)
                for player in self.totals
            },
            offers=() if self.over else tuple(self.offers()),
            winners=self.winners,
            over=self.over,
            low_wins=self.low_wins,
            headline=self.headline(),
        )
