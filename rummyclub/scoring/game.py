"""What goes into a game format, and what comes out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.rules.ruleset import RuleSet

# Players are numbers from 0 up. These three stand beside them in flows and payments.
POT, CLUB, KITTY = -1, -2, -3
PARTY_NAMES = {POT: "The pot", CLUB: "The club", KITTY: "The kitty"}


class EntryFault(BadInput):
    """A deal cannot be scored as written. `player` is the cell at fault, if it is one cell."""

    position = 0

    def __init__(self, sentence: str, player: int | None = None) -> None:
        super().__init__(sentence)
        self.player = player


@dataclass(frozen=True)
class Game:
    """`stake` is paise a point, or a flake."""

    rules: RuleSet
    stake: int
    players: tuple[int, ...]
    own_score: bool = False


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
    """One line of a sheet: a `deal`, or a `rejoin`, `retire`, `split`, `abandon` or `result`.

    `entries` are in seat order and leave out the blanks. `notes` hold codes such as `ED`.
    """

    kind: EventKind = EventKind.DEAL
    entries: Mapping[int, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


class Flow(NamedTuple):
    payer: int
    payee: int
    paise: int
    kind: str = "deal"
    clause: str = ""


class Penalty(NamedTuple):
    player: int
    what: str
    clause: str
    points: int


class Code(NamedTuple):
    """Something that may be written on the sheet. A `suffix` is added to another entry."""

    text: str
    label: str
    suffix: bool = False


class Offer(NamedTuple):
    """An event other than a deal that may be recorded now."""

    label: str
    event: Event


@dataclass
class ScoredLine:
    """An event as scored. `number` is None for a line that is not a counted deal."""

    event: Event
    number: int | None = None
    shown: dict[int, str] = field(default_factory=dict)
    points: Counter[int] = field(default_factory=Counter)
    flows: list[Flow] = field(default_factory=list)
    penalties: list[Penalty] = field(default_factory=list)
    winners: tuple[int, ...] = ()
    remark: str = ""


@dataclass(frozen=True)
class Standing:
    """A game after its events: all that the sheet, the ledger and the reports know of it.

    `playing` is None where players come and go between deals. `low_wins` is true where the
    totals are counts to keep down, not points won.
    """

    rows: tuple[ScoredLine, ...]
    totals: Mapping[int, int]
    flows: tuple[Flow, ...]
    codes: tuple[Code, ...]
    notes: tuple[Code, ...]
    playing: tuple[int, ...] | None
    status: Mapping[int, str]
    offers: tuple[Offer, ...]
    winners: tuple[int, ...]
    over: bool
    low_wins: bool
    headline: str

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
    change: Counter[tuple[int, int, str, str]] = Counter()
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
