"""What every game format shares. A format is a subclass that scores one deal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import ClassVar, TypeVar, assert_never

from rummyclub.errors import BadInput
from rummyclub.money.accounts import TransferKind
from rummyclub.scoring.entries import DISPUTED, REDEAL, VOID, describe_notes, is_out, needs_entries
from rummyclub.scoring.game import (
    Code,
    EntryFault,
    Event,
    EventKind,
    Flow,
    Game,
    Offer,
    ScoredLine,
    Standing,
)
from rummyclub.text.messages import Message, from_file, msg, plural
from rummyclub.text.words import NO_WORDS

_Part = TypeVar("_Part")

# Made once, because every replay of a game would otherwise make it again for each line.
_NEEDS_ENTRY = msg("is in the game, so needs an entry.")


class StakeUnit(StrEnum):
    """What the stake is the price of."""

    POINT = "point"
    FLAKE = "flake"


class Scorer:
    """Scratch state for one `replay`; nothing outside that call sees it.

    A new event is held to every rule (`strict`). One already on the sheet is scored as well as
    it can be, since a correction to an earlier deal may have changed who was in the game.
    """

    fixed_players: ClassVar[bool] = False  # Those who begin a game play it out, and nobody joins.
    low_wins: ClassVar[bool] = False  # The totals are counts to keep down.
    stake_unit: ClassVar[StakeUnit] = StakeUnit.POINT
    notes: ClassVar[tuple[Code, ...]] = (REDEAL,)  # What a deal's note may hold.

    def __init__(self, game: Game) -> None:
        self.game = game
        self.codes: tuple[Code, ...] = ()
        self.totals: Counter[int] = Counter(dict.fromkeys(game.players, 0))
        self.playing = list(game.players)
        self.opening_flows: list[Flow] = []
        self.winners: tuple[int, ...] = ()
        self.over = False
        self.strict = False
        self.deals = 0
        self._lines: list[ScoredLine] = []

    def score_deal(self, line: ScoredLine) -> None:
        """Fill in the line's points, flows and winners."""
        raise NotImplementedError

    def score_other(self, line: ScoredLine) -> None:
        """Score an event that is not a deal."""
        match line.event.kind:
            case EventKind.RETIRE:
                self.playing = [p for p in self.playing if p not in line.event.entries]
                line.remark = msg("Left the game")
                if len(self.playing) < 2:
                    self.finish(line, self.playing)
            case EventKind.ABANDON:
                line.remark = msg("Game ended early")
                self.finish(line, [])
            case EventKind.DEAL | EventKind.REJOIN | EventKind.SPLIT | EventKind.RESULT:
                pass  # A format that has these scores them itself.
            case _:
                assert_never(line.event.kind)

    def after_deal(self, line: ScoredLine) -> None:
        """Act on the new totals: put players out, or end the game."""

    def finish(self, line: ScoredLine, winners: Iterable[int]) -> None:
        self.winners, self.over = tuple(winners), True

    def offers(self) -> Iterator[Offer]:
        if self.fixed_players:
            for player in self.playing:
                yield Offer(Event(EventKind.RETIRE, {player: "LEFT"}))
            yield Offer(Event(EventKind.ABANDON))

    def allows(self, event: Event) -> bool:
        """Whether this event, which is not a deal, may be recorded now."""
        return any(offer.event == event for offer in self.offers())

    def objection(self, event: Event) -> EntryFault:
        """Why an event that `allows` turns down may not be recorded."""
        game, player = from_file(self.game.rules.title), next(iter(event.entries), None)
        why: Message
        match event.kind:
            case EventKind.REJOIN:
                why = msg("cannot rejoin, because {game} has no rejoining.", game=game)
            case EventKind.SPLIT:
                why = msg("{game} has no agreed split. Play the game out.", game=game)
            case EventKind.RETIRE if self.fixed_players and player is not None:
                why = self.why_not_playing(player)
            case EventKind.RETIRE:
                why = msg("may leave {game} after any deal; write OUT instead.", game=game)
            case EventKind.ABANDON:
                why = msg("{game} has no fixed length, so it cannot be ended early.", game=game)
            case _:
                why = msg("This table is scored deal by deal, so it takes no net results.")
        return EntryFault(why, player)

    def why_not_playing(self, player: int) -> Message:
        return msg("is not in this game now.")

    def barred(self) -> dict[int, Message]:
        """Why each player whom the last deal put out is offered no way back in."""
        return {}

    def status(self, player: int) -> Message:
        return NO_WORDS

    def headline(self) -> Message:
        return NO_WORDS

    def required(self, values: _Part | None, name: str) -> _Part:
        if values is None:
            rules = self.game.rules
            raise BadInput(
                msg(
                    "{game} has the format {format}, which needs [{part}].",
                    game=rules.name,
                    format=rules.format,
                    part=name,
                )
            )
        return values

    def insist(self, holds: bool, sentence: Message, player: int | None = None) -> None:
        if self.strict and not holds:
            raise EntryFault(sentence, player)

    def pay(self, line: ScoredLine, payer: int, payee: int, points: int, clause: str = "") -> None:
        """Move points, and their worth at the table's stake."""
        line.points[payer] -= points
        line.points[payee] += points
        line.flows.append(Flow(payer, payee, points * self.game.stake, TransferKind.DEAL, clause))

    def score(self, event: Event, *, strict: bool) -> None:
        self.strict = strict
        line = ScoredLine(event, shown=dict(event.entries), remark=describe_notes(event.notes))
        if VOID.text in event.notes:
            line.remark = VOID.label
        elif self.over:
            ended = plural(
                "This game is over: it ended after {count} deal.",
                "This game is over: it ended after {count} deals.",
                self.deals,
            )
            self.insist(event.kind == EventKind.ABANDON, ended)
            line.remark = msg("Not counted: the game had ended")
        elif event.kind == EventKind.DEAL:
            self._take_deal(line)
        else:
            if strict and not self.allows(event):
                raise self.objection(event)
            self.score_other(line)
        self._lines.append(line)

    def _take_deal(self, line: ScoredLine) -> None:
        event = line.event
        if strange := set(event.notes) - {note.text for note in (*self.notes, DISPUTED)}:
            raise EntryFault(msg("This game has no note {note}.", note=min(strange)))
        if REDEAL.text in event.notes:
            for player, text in event.entries.items():
                self.insist(
                    is_out(text), msg("nobody scores in a re-deal; clear the cell."), player
                )
            return
        self.deals += 1
        line.number = self.game.deals_before + self.deals
        if DISPUTED.text in event.notes:
            line.remark = msg("Disputed: held out until the committee decides (G30)")
            return
        if self.fixed_players and needs_entries(event.notes):
            self._check_players(line)
        self.score_deal(line)
        self.totals.update(line.points)
        self.after_deal(line)

    def _check_players(self, line: ScoredLine) -> None:
        for player, text in line.event.entries.items():
            if self.strict and player not in self.playing and not is_out(text):
                raise EntryFault(self.why_not_playing(player), player)
        for player in self.playing:
            self.insist(player in line.shown, _NEEDS_ENTRY, player)
            line.shown.setdefault(player, "OUT")

    def standing(self) -> Standing:
        flows = (*self.opening_flows, *(flow for line in self._lines for flow in line.flows))
        playing = () if self.over else tuple(self.playing)
        return Standing(
            rows=tuple(self._lines),
            totals=dict(self.totals),
            flows=tuple(flow for flow in flows if flow.paise),
            codes=self.codes,
            notes=self.notes,
            playing=playing if self.fixed_players else None,
            status={
                player: msg("Won") if player in self.winners else self.status(player)
                for player in self.totals
            },
            offers=() if self.over else tuple(self.offers()),
            barred={} if self.over else self.barred(),
            winners=self.winners,
            over=self.over,
            low_wins=self.low_wins,
            headline=self.headline(),
        )
