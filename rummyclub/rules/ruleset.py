"""The values that make up a rule set.

Each carries its own label and limits, so the file reader, the settings screen and the printed
notice all work from this one list. Sittings store these values by name: add new ones with a
default that keeps the old behaviour, and rename none.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated as A

from rummyclub.text.messages import Message, msg


class GameFormat(StrEnum):
    """The ways of scoring a game. Each has a module in `scoring.formats`."""

    POINTS = "points"
    POOL = "pool"
    BEST_OF = "best-of"
    RAPID = "rapid"
    BASIC = "basic"
    RUMMIKUB = "rummikub"


class FreeWhileShort(StrEnum):
    """Which melds count nothing in a hand that lacks the sequences needed."""

    NOTHING = "nothing"
    PURE = "pure"
    MELDS = "melds"


@dataclass(frozen=True)
class ValueInfo:
    """Describes a value that the rule book fixes. Only a club's own rule file changes it."""

    label: Message
    low: int = 0  # The least that a number may be.
    high: int = 1000  # The most that a number may be.
    choices: tuple[int | str, ...] = ()  # Where there are any, the only values allowed.


@dataclass(frozen=True)
class HouseValueInfo(ValueInfo):
    """Describes a value that the book leaves open, and that the committee may change."""


@dataclass(frozen=True)
class HandRules:
    """What makes a hand valid, and how it is counted. A tally of 0 never applies."""

    sizes: A[tuple[int, ...], ValueInfo(msg("Cards in a hand"), 3, 30)] = (13,)
    packs: A[int, HouseValueInfo(msg("Packs of cards, with one fantoosh each"), 1, 6)] = 3
    jokers: A[bool, ValueInfo(msg("The game has jokers"))] = True
    ace_high: A[bool, ValueInfo(msg("An ace may follow a king"))] = True
    ace_value: A[int, ValueInfo(msg("Value of an ace"), 1, 20)] = 10
    pure_needed: A[int, ValueInfo(msg("Pure sequences needed"), 0, 9)] = 0
    sequences_needed: A[int, ValueInfo(msg("Sequences needed, pure ones included"), 0, 9)] = 0
    free_while_short: A[
        FreeWhileShort,
        ValueInfo(msg("Free of count while short of sequences"), choices=tuple(FreeWhileShort)),
    ] = FreeWhileShort.NOTHING
    four_card_sequence: A[
        bool, HouseValueInfo(msg("One sequence must have four or more cards"))
    ] = False
    neighbours: A[int, ValueInfo(msg("Neighbours each side of the cut card"), 0, 3)] = 0
    wins_by_jokers: A[int, ValueInfo(msg("Jokers that win"), 0, 30)] = 0
    wins_by_duplicates: A[int, ValueInfo(msg("Duplicates that win"), 0, 15)] = 0
    wins_by_tanalas: A[int, ValueInfo(msg("Tanalas that win"), 0, 10)] = 0
    wins_by_jackpots: A[int, ValueInfo(msg("Jackpots that win"), 0, 6)] = 0
    jokers_with_jackpots: A[
        int, HouseValueInfo(msg("Jokers needed in hand to win by jackpots"), 0, 30)
    ] = 0
    five_card_jackpot: A[
        bool, HouseValueInfo(msg("A jackpot needs two cards each side of the cut card"))
    ] = False
    nil_with: A[int, ValueInfo(msg("Jokers, or duplicates, that make the count nil"), 0, 30)] = 0
    tanala_is_pure: A[bool, HouseValueInfo(msg("A tanala counts as a pure sequence"))] = True
    fantoosh_tanala: A[bool, HouseValueInfo(msg("Fantooshes make a tanala or duplicate"))] = True
    highest_count: A[int, HouseValueInfo(msg("Highest count (0 for no limit)"))] = 0
    best_count: A[
        bool, HouseValueInfo(msg("A loser's count is the best one, however the cards lie"))
    ] = True
    clause: A[str, ValueInfo(msg("Clause on sequences"))] = ""
    clauses: A[str, ValueInfo(msg("Clauses on winning and counting"))] = ""


@dataclass(frozen=True)
class ScoringRules:
    """What each entry on the sheet costs."""

    pack: A[int, HouseValueInfo(msg("Points for a pack"), 1, 500)] = 25
    middle_pack: A[int, HouseValueInfo(msg("Points for a middle pack"), 1, 500)] = 50
    double_pack_times: A[int, HouseValueInfo(msg("A double pack costs this many packs"), 1, 10)] = 2
    wrong_rummy: A[
        int, HouseValueInfo(msg("Fixed cost of a wrong rummy (0 for double pack or count)"))
    ] = 0
    advice: A[int, ValueInfo(msg("Points an adviser pays to each other player"))] = 10
    entry_double_times: A[
        int, HouseValueInfo(msg("An entry double multiplies payments by"), 1, 10)
    ] = 2
    packs_doubled: A[bool, HouseValueInfo(msg("Packs are doubled in an entry double"))] = True
    came_down_pays: A[bool, HouseValueInfo(msg("Coming down on a wrong rummy pays the count"))] = (
        True
    )
    came_down_shares: A[bool, HouseValueInfo(msg("With no winner, those who came down share"))] = (
        True
    )
    round_to: A[int, HouseValueInfo(msg("Round each count to the nearest"), choices=(1, 5, 10))] = 1
    halve_no_turn: A[bool, HouseValueInfo(msg("Halve the count of a loser who had no turn"))] = (
        False
    )
    value_cards: A[bool, HouseValueInfo(msg("Value cards are paid"))] = False
    one_cut_card: A[int, HouseValueInfo(msg("Value of one copy of the cut card"), 0, 500)] = 10
    two_cut_cards: A[int, HouseValueInfo(msg("Value of two copies of the cut card"), 0, 500)] = 30
    three_cut_cards: A[
        int, HouseValueInfo(msg("Value of three copies of the cut card"), 0, 500)
    ] = 50
    one_neighbour: A[int, HouseValueInfo(msg("Value of one copy of a neighbour"), 0, 500)] = 10
    two_neighbours: A[int, HouseValueInfo(msg("Value of two copies of a neighbour"), 0, 500)] = 30
    three_neighbours: A[
        int, HouseValueInfo(msg("Value of three copies of a neighbour"), 0, 500)
    ] = 50
    tanala_value: A[int, HouseValueInfo(msg("Value of each tanala"), 0, 500)] = 0
    one_jackpot: A[int, HouseValueInfo(msg("Value of one jackpot"), 0, 1000)] = 100
    two_jackpots: A[int, HouseValueInfo(msg("Value of two jackpots"), 0, 1000)] = 200
    three_jackpots: A[int, HouseValueInfo(msg("Value of three jackpots"), 0, 1000)] = 300
    middle_pack_keeps_value: A[bool, HouseValueInfo(msg("A middle pack keeps its value cards"))] = (
        False
    )
    loss_limit: A[
        int,
        HouseValueInfo(
            msg("Most points that one player loses in a deal (0 for no limit)"), 0, 10_000
        ),
    ] = 0


@dataclass(frozen=True)
class TableRules:
    """How a table fills, splits and empties."""

    dealt_in: A[int, ValueInfo(msg("Players dealt in"), 2, 9)] = 6
    seats: A[int, ValueInfo(msg("Seats at a table"), 2, 10)] = 6
    splits: A[bool, ValueInfo(msg("Full tables split, and minimum stays apply"))] = False
    split_wait: A[int, ValueInfo(msg("Deals the next player waits before a split"), 0, 20)] = 2
    minimum_deals: A[int, ValueInfo(msg("Minimum stay in deals"), 0, 100)] = 0
    minimum_minutes: A[int, ValueInfo(msg("Minimum stay in minutes"))] = 0
    ahead_deals: A[int, ValueInfo(msg("Deals before which leaving ahead opens a case"), 0, 100)] = 0
    change_minutes: A[int, ValueInfo(msg("Minutes of play before a table change"))] = 0
    cut_deals: A[int, HouseValueInfo(msg("Deals in a cut (0 for one for each player)"), 0, 50)] = 0
    by_stake: A[bool, HouseValueInfo(msg("Each stake has its own tables and queue"))] = True
    newcomer_sits_out: A[
        bool, HouseValueInfo(msg("At a full table the newcomer sits out first"))
    ] = True
    away_deals: A[
        int, HouseValueInfo(msg("Deals for which an absent player keeps a seat"), 0, 20)
    ] = 2
    away_minutes: A[
        int, HouseValueInfo(msg("Minutes for which an absent player keeps a seat"), 0, 240)
    ] = 15
    lowest_move: A[
        bool, HouseValueInfo(msg("In a split the lowest cards move (else the highest)"))
    ] = True
    redraw_ties: A[bool, HouseValueInfo(msg("Identical cards in a cut are redrawn"))] = True
    free_below: A[
        int, HouseValueInfo(msg("Anyone may leave a table with fewer players than"), 0, 9)
    ] = 3
    group_opens: A[int, HouseValueInfo(msg("Players who may open a free table together"), 2, 9)] = 3
    waiting_open: A[
        int, HouseValueInfo(msg("Waiting players who may open a table (0 for never)"), 0, 9)
    ] = 4
    groups: A[
        bool, HouseValueInfo(msg("A group may open a free table while others have seats"))
    ] = True
    parties: A[bool, HouseValueInfo(msg("A party may queue as one"))] = True
    several_games: A[bool, HouseValueInfo(msg("A player may wait for several games"))] = True
    reservations: A[bool, HouseValueInfo(msg("A table may be reserved for this game"))] = True
    own_score: A[bool, HouseValueInfo(msg("A table may keep its own score"))] = True
    section: A[str, ValueInfo(msg("Section of the book"))] = ""


@dataclass(frozen=True)
class PrizeRules:
    """Games played for flakes. Only the brokerage applies to a points game too."""

    entry: A[int, HouseValueInfo(msg("Entry, in flakes"), 0, 100_000)] = 0
    flakes_a_point: A[int, HouseValueInfo(msg("Flakes a point"), 0, 1000)] = 0
    brokerage: A[int, HouseValueInfo(msg("Brokerage, as a percentage of the prize"), 0, 50)] = 0
    luck_check: A[int, ValueInfo(msg("Flakes for a luck check"))] = 5
    deals: A[int, ValueInfo(msg("Deals in a game"), 1, 20)] = 3
    tie_break: A[bool, HouseValueInfo(msg("Those tied play another deal (else they share)"))] = True


@dataclass(frozen=True)
class PoolRules:
    """Games that put players out."""

    out_at: A[int, ValueInfo(msg("Total that is out"), 2)] = 202
    drop_up_to: A[int, ValueInfo(msg("Highest total that may drop"))] = 175
    rejoin_up_to: A[int, ValueInfo(msg("Highest remaining total that allows a rejoin"))] = 174
    rejoin_gap: A[
        int, HouseValueInfo(msg("A rejoiner starts this far above the highest total"), 0, 20)
    ] = 1
    shares_itself: A[bool, ValueInfo(msg("The pot is shared when nobody left may drop"))] = False
    share_equally: A[
        bool, HouseValueInfo(msg("That share is equal (else by the room each has left)"))
    ] = True
    agreed_split: A[bool, ValueInfo(msg("The players may agree to split the pot"))] = False


@dataclass(frozen=True)
class BasicRules:
    """Basic rummy, for two, three and four players."""

    cards: A[tuple[int, ...], ValueInfo(msg("Cards for two, three and four players"), 3, 13)] = (
        10,
        7,
        7,
    )
    targets: A[tuple[int, ...], ValueInfo(msg("Targets for two, three and four"), 1)] = (
        100,
        150,
        200,
    )


@dataclass(frozen=True)
class TileRules:
    """Rummikub."""

    jokers: A[int, HouseValueInfo(msg("Jokers in the set"), choices=(2, 4))] = 2
    first_lay: A[int, HouseValueInfo(msg("Least value of a first lay"), 0, 100)] = 30
    turn_seconds: A[int, HouseValueInfo(msg("Seconds for a turn"), 10, 900)] = 120
    penalty_tiles: A[int, ValueInfo(msg("Tiles drawn for an unfinished turn"), 0, 10)] = 3
    joker_value: A[int, HouseValueInfo(msg("Value of a joker left on a rack"), 0, 100)] = 30
    lose_difference: A[
        bool,
        HouseValueInfo(msg("With the pool empty each loses the difference (else the whole rack)")),
    ] = True


@dataclass(frozen=True)
class RuleSet:
    """One game. A part that it does not use is None."""

    name: str  # What it is asked for by: a built-in name, or its file's.
    title: str  # What players call it.
    # A `GameFormat`, as the file wrote it. An unknown one is refused only when a game is scored,
    # since hands can be judged without it.
    format: str
    table: TableRules
    hand: HandRules | None = None
    scoring: ScoringRules | None = None
    prize: PrizeRules | None = None
    pool: PoolRules | None = None
    basic: BasicRules | None = None
    tiles: TileRules | None = None
    # False only for a sitting opened by a release that took no brokerage in a points game,
    # whatever its rule file said. Such a sitting must score as it did.
    brokerage_on_points: bool = True

    @property
    def brokerage(self) -> int:
        """The percentage that the club takes."""
        taken = self.brokerage_on_points or self.format != GameFormat.POINTS
        return self.prize.brokerage if self.prize and taken else 0

    @property
    def loss_limit(self) -> int:
        """The most points that a player loses in a deal, or 0 for no limit."""
        return self.scoring.loss_limit if self.scoring else 0

    @property
    def offers_own_score(self) -> bool:
        """Brokerage and a loss limit act on each deal, so net results would escape them."""
        return self.table.own_score and not (self.brokerage or self.loss_limit)


PARTS: dict[str, type] = {
    "hand": HandRules,
    "scoring": ScoringRules,
    "table": TableRules,
    "prize": PrizeRules,
    "pool": PoolRules,
    "basic": BasicRules,
    "tiles": TileRules,
}
