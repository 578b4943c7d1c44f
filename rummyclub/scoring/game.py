"""What goes into a game format, and what comes out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.money.accounts import TransferKind
from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.messages import Message, msg
from rummyclub.text.words import NO_WORDS

# Players are numbers from 0 up. These three stand beside them in flows and payments.
POT, CLUB, KITTY = -1, -2, -3
PARTY_NAMES = {POT: msg("The pot"), CLUB: msg("The club"), KITTY: msg("The kitty")}


class EntryFault(BadInput):
    """A deal cannot be scored as written. `player` is the cell at fault, if it is one cell."""

    position = 0  # Of the event at fault, among those replayed.

    def __init__(self, sentence: Message, player: int | None = None) -> None:
        super().__init__(sentence)
        self.player = player


@dataclass(frozen=True)
class Game:
    """What is fixed before the first deal."""

    rules: RuleSet
    stake: int  # Paise a point, or a flake.
    players: tuple[int, ...]  # In seat order.
    own_score: bool = False  # The table gives only net results, whatever the format.
    deals_before: int = 0  # On the earlier sheets of a table that changed its terms in play.


class EventKind(StrEnum):
    """What a line of a sheet records. The values are stored."""

    DEAL = "deal"
    REJOIN = "rejoin"  # A player who was put out pays to come back.
    RETIRE = "retire"  # A player leaves a game that is not over.
    SPLIT = "split"  # Those left agree to share the pot.
    ABANDON = "abandon"  # The game is ended early.
    RESULT = "result"  # Net results, at a table that keeps its own score.


@dataclass(frozen=True)
class Event:
    """One line of a sheet, as it was written."""

    kind: EventKind = EventKind.DEAL
    # Each player's cell, in seat order, leaving out the blanks.
    entries: Mapping[int, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()  # Codes such as `ED`.


class Flow(NamedTuple):
    """Money that a game moves between players, `POT` and `CLUB`."""

    payer: int
    payee: int
    paise: int
    kind: TransferKind = TransferKind.DEAL
    clause: str = ""  # The rule behind a penalty; empty for an ordinary loss.


class Penalty(NamedTuple):
    """A loss that a rule imposed, for the registers."""

    player: int
    what: Message  # What the player did.
    clause: str  # The rules that apply.
    points: int  # All that it cost.


class Code(NamedTuple):
    """Something that may be written on the sheet."""

    text: str  # As it is typed. It ends with a space where a count follows.
    label: Message  # What it means.
    suffix: bool = False  # It is added to another entry.


class Offer(NamedTuple):
    """An event other than a deal that may be recorded now."""

    event: Event
    # The total at which a player would rejoin.
    total: int = 0


@dataclass
class ScoredLine:
    """An event as scored."""

    event: Event
    number: int | None = None  # Of the deal; None for a line that is not a counted deal.
    shown: dict[int, str] = field(default_factory=dict)  # The cells as the sheet prints them.
    points: Counter[int] = field(default_factory=Counter)  # What it adds to each player's total.
    flows: list[Flow] = field(default_factory=list)  # The money that it moves.
    penalties: list[Penalty] = field(default_factory=list)
    winners: tuple[int, ...] = ()  # Of the deal.
    remark: Message = NO_WORDS  # What the sheet says beside it.


@dataclass(frozen=True)
class Standing:
    """A game after its events: all that the sheet, the ledger and the reports know of it."""

    rows: tuple[ScoredLine, ...]  # One for each event.
    totals: Mapping[int, int]  # Each player's points.
    flows: tuple[Flow, ...]  # All the money moved, entries to the pot included.
    codes: tuple[Code, ...]  # What a cell may hold in this game.
    notes: tuple[Code, ...]  # What a deal's note may hold.
    # Who is still in; None where players come and go between deals.
    playing: tuple[int, ...] | None
    status: Mapping[int, Message]  # A few words on each player, such as "Out".
    offers: tuple[Offer, ...]  # What may be recorded now, besides a deal.
    barred: Mapping[int, Message]  # Why each player who has just been put out may not rejoin.
    winners: tuple[int, ...]  # Of the game, once it is over.
    over: bool  # No further deal counts.
    low_wins: bool  # The totals are counts to keep down, not points won.
    headline: Message  # The game's terms, for the top of the sheet.

    @property
    def deals(self) -> int:
        return sum(row.number is not None for row in self.rows)


def nets(flows: Iterable[Flow]) -> Counter[int]:
    """Paise gained by each party."""
    gained: Counter[int] = Counter()
    for flow in flows:
        gained[flow.payer] -= flow.paise
        gained[flow.payee] += flow.paise
    return gained


def difference(before: Iterable[Flow], after: Iterable[Flow]) -> list[Flow]:
    """The flows that, added to `before`, give `after`."""
    change: Counter[tuple[int, int, TransferKind, str]] = Counter()
    for sign, flows in ((-1, before), (1, after)):
        for payer, payee, paise, kind, clause in flows:
            change[payer, payee, kind, clause] += sign * paise
    return [
        Flow(payer, payee, paise, kind, clause)
        if paise > 0
        else Flow(payee, payer, -paise, kind, clause)
        for (payer, payee, kind, clause), paise in change.items()
        if paise
    ]
