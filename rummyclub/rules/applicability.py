"""Which values make a difference to a game, and why the others cannot.

This is asked of what a person writes or chooses now. What a club has already stored is never
held to it, because earlier releases accepted such values and those clubs must still open.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rummyclub.rules.ruleset import PARTS, FreeWhileShort, GameFormat, HandRules, RuleSet
from rummyclub.text.messages import Message, msg

_POINTS, _POOL, _BEST_OF = GameFormat.POINTS, GameFormat.POOL, GameFormat.BEST_OF
_RAPID, _BASIC, _RUMMIKUB = GameFormat.RAPID, GameFormat.BASIC, GameFormat.RUMMIKUB
_DECLARED = (_POINTS, _POOL, _BEST_OF, _RAPID)

_SECTIONS: dict[str, tuple[tuple[GameFormat, ...], Message]] = {
    "hand": ((*_DECLARED, _BASIC), msg("Rummikub is played with tiles, not cards")),
    "scoring": (_DECLARED, msg("this game scores only what is left in each hand")),
    "table": (tuple(GameFormat), msg("this game has no table")),
    "prize": (_DECLARED, msg("this game has no prize and no brokerage")),
    "pool": ((_POOL,), msg("only a pool game puts players out")),
    "basic": ((_BASIC,), msg("this game is not basic rummy")),
    "tiles": ((_RUMMIKUB,), msg("only Rummikub is played with tiles")),
}


@dataclass(frozen=True)
class _Need:
    """Something without which the values in `keys` do nothing."""

    keys: tuple[str, ...]  # Each is a value's name without its part.
    met: Callable[[RuleSet], object]
    otherwise: Message
    # What a file may say all the same, because it is true of such a game.
    agreeing: tuple[tuple[str, object], ...] = ()


def _among(*formats: GameFormat) -> Callable[[RuleSet], bool]:
    return lambda rules: rules.format in formats or rules.format not in tuple(GameFormat)


def _on(*keys: str) -> Callable[[RuleSet], bool]:
    return lambda rules: any(value_of(rules, key) for key in keys)


def _hand(met: Callable[[HandRules], object]) -> Callable[[RuleSet], object]:
    return lambda rules: met(rules.hand or HandRules())


_NEIGHBOURS = ("one_neighbour", "two_neighbours", "three_neighbours")
_AMOUNTS = (
    "one_cut_card",
    "two_cut_cards",
    "three_cut_cards",
    *_NEIGHBOURS,
    "tanala_value",
    "one_jackpot",
    "two_jackpots",
    "three_jackpots",
    "middle_pack_keeps_value",
)
_JACKPOTS = ("wins_by_jackpots", "jokers_with_jackpots", "five_card_jackpot")

_BY_FORMAT = (
    _Need(
        (
            "jokers",
            "pure_needed",
            "sequences_needed",
            "free_while_short",
            "four_card_sequence",
            "neighbours",
            "wins_by_jokers",
            "wins_by_duplicates",
            "wins_by_tanalas",
            *_JACKPOTS,
            "nil_with",
            "tanala_is_pure",
            "fantoosh_tanala",
            "highest_count",
            "best_count",
            "clause",
            "clauses",
        ),
        _among(*_DECLARED, _RUMMIKUB),  # Rummikub has `jokers` of its own.
        msg("basic rummy has no jokers or declarations, and every card left counts"),
        agreeing=(
            ("jokers", False),
            ("tanala_is_pure", False),
            ("fantoosh_tanala", False),
            ("free_while_short", FreeWhileShort.MELDS),
        ),
    ),
    _Need(
        ("middle_pack", "luck_check"), _among(_POINTS, _POOL, _RAPID), msg("this game has no drops")
    ),
    _Need(
        ("advice", "loss_limit", "value_cards", *_AMOUNTS),
        _among(_POINTS, _RAPID),
        msg("in a game for a pot, players do not pay each other after a deal"),
    ),
    _Need(
        ("entry_double_times", "packs_doubled"),
        _among(_POINTS),
        msg("only a points game has an entry double"),
    ),
    _Need(
        ("own_score",),
        _among(_POINTS),
        msg("only a points game can be entered as net results"),
        agreeing=(("own_score", False),),
    ),
    _Need(("entry",), _among(_POOL, _BEST_OF), msg("this game has no pot to enter")),
    _Need(("flakes_a_point",), _among(_RAPID), msg("only rapid show is paid in flakes a point")),
    _Need(("luck_check",), _among(_POOL, _RAPID), msg("a points game has no luck check")),
    _Need(("deals", "tie_break"), _among(_BEST_OF), msg("this game has no fixed number of deals")),
)

_BY_OTHER_VALUES = (
    _Need(
        ("neighbours", "wins_by_jokers", *_JACKPOTS, "fantoosh_tanala", "value_cards"),
        _on("hand.jokers"),
        msg("hand.jokers is off, so there are no fantooshes and no cut card"),
        agreeing=(("fantoosh_tanala", False),),
    ),
    _Need(_AMOUNTS, _on("scoring.value_cards"), msg("value cards (scoring.value_cards) are off")),
    _Need(
        _NEIGHBOURS,
        _on("hand.neighbours"),
        msg("the cut card has no neighbours (hand.neighbours is 0)"),
    ),
    _Need(
        ("five_card_jackpot",),
        _hand(lambda hand: hand.neighbours >= 2),
        msg("it needs two neighbours each side of the cut card (hand.neighbours), as at 27 cards"),
    ),
    _Need(
        ("five_card_jackpot",),
        _on("hand.wins_by_jackpots", "scoring.value_cards"),
        msg("jackpots neither win (hand.wins_by_jackpots) nor are paid (scoring.value_cards)"),
    ),
    _Need(
        ("jokers_with_jackpots",),
        _on("hand.wins_by_jackpots"),
        msg("jackpots do not win (hand.wins_by_jackpots is 0)"),
    ),
    _Need(
        ("free_while_short", "tanala_is_pure"),
        _on("hand.sequences_needed", "hand.four_card_sequence"),
        msg("no sequence is needed (hand.sequences_needed is 0)"),
        agreeing=(("tanala_is_pure", False), ("free_while_short", FreeWhileShort.MELDS)),
    ),
    _Need(
        ("wins_by_duplicates", "two_cut_cards", "two_neighbours", "two_jackpots"),
        _hand(lambda hand: hand.packs >= 2),
        msg("one pack (hand.packs) has only one copy of each card"),
    ),
    _Need(
        (
            "wins_by_tanalas",
            "tanala_is_pure",
            "tanala_value",
            "three_cut_cards",
            "three_neighbours",
            "three_jackpots",
        ),
        _hand(lambda hand: hand.packs >= 3),
        msg("three copies of a card need three packs (hand.packs)"),
        # So that a copy of a built-in file may be cut down to two packs.
        agreeing=(("tanala_is_pure", True), ("tanala_is_pure", False)),
    ),
    _Need(
        ("own_score",),
        lambda rules: not rules.brokerage,
        msg("brokerage (prize.brokerage) is taken from each deal, so each must be entered"),
        agreeing=(("own_score", False),),
    ),
    _Need(
        ("own_score",),
        lambda rules: not rules.loss_limit,
        msg("a loss limit (scoring.loss_limit) is applied to each deal, so each must be entered"),
        agreeing=(("own_score", False),),
    ),
    _Need(
        ("packs_doubled",),
        lambda rules: value_of(rules, "scoring.entry_double_times") > 1,
        msg("an entry double multiplies by 1 (scoring.entry_double_times)"),
    ),
    _Need(
        (
            "split_wait",
            "minimum_deals",
            "minimum_minutes",
            "ahead_deals",
            "change_minutes",
            "cut_deals",
            "lowest_move",
            "free_below",
        ),
        _on("table.splits"),
        msg("this game has no splits and no minimum stay (table.splits is off)"),
    ),
    _Need(
        ("minimum_deals", "ahead_deals", "free_below"),
        _on("table.minimum_minutes"),
        msg("the minimum stay is over at once, since table.minimum_minutes is 0"),
    ),
    _Need(
        ("minimum_minutes", "ahead_deals", "free_below"),
        _on("table.minimum_deals"),
        msg("the minimum stay is over at once, since table.minimum_deals is 0"),
    ),
    _Need(
        ("away_minutes",),
        lambda rules: rules.table.away_deals or not rules.table.away_minutes,
        msg("a seat is kept for no deals (table.away_deals is 0)"),
    ),
    _Need(
        ("away_deals",),
        lambda rules: rules.table.away_minutes or not rules.table.away_deals,
        msg("a seat is kept for no minutes (table.away_minutes is 0)"),
    ),
    _Need(
        ("newcomer_sits_out",),
        lambda rules: rules.table.seats > rules.table.dealt_in,
        msg("everyone seated is dealt in (table.seats equals table.dealt_in)"),
    ),
    _Need(
        ("shares_itself",),
        lambda rules: value_of(rules, "pool.drop_up_to") < value_of(rules, "pool.out_at") - 1,
        msg("everyone still in may drop (pool.drop_up_to), so the pot is never shared"),
    ),
    _Need(
        ("share_equally",),
        _on("pool.shares_itself"),
        msg("the pot is never shared by itself (pool.shares_itself is off)"),
    ),
)


def value_of(rules: RuleSet, key: str) -> Any:
    """A value such as `scoring.pack`, or its default where the game lacks that part."""
    part, _, name = key.partition(".")
    return getattr(getattr(rules, part) or PARTS[part], name)


def why_no_part(rules: RuleSet, part: str) -> Message | None:
    """Why nothing in a section such as `pool` can apply to this game."""
    formats, otherwise = _SECTIONS[part]
    return None if _among(*formats)(rules) else otherwise


def applies(rules: RuleSet, key: str) -> bool:
    """Whether changing this value would make a difference to the game."""
    return not why_no_part(rules, key.partition(".")[0]) and not any(_unmet(rules, key))


def why_ignored(rules: RuleSet, key: str) -> Message | None:
    """Why the game would not heed the value that `rules` gives to `key`.

    To say that something is off, in a game that never has it, is no fault.
    """
    part, _, name = key.partition(".")
    if reason := why_no_part(rules, part):
        return reason
    value = value_of(rules, key)
    if not value and not getattr(PARTS[part], name):
        return None
    if need := next(_unmet(rules, key), None):
        return None if (name, value) in need.agreeing else need.otherwise
    return _out_of_reach(rules.hand, name) if part == "hand" and rules.hand else None


def _unmet(rules: RuleSet, key: str) -> Iterator[_Need]:
    name = key.partition(".")[2]
    needs = (*_BY_FORMAT, *_BY_OTHER_VALUES)
    return (need for need in needs if name in need.keys and not need.met(rules))


def _out_of_reach(hand: HandRules, name: str) -> Message | None:
    cards = max(hand.sizes)
    most = {
        "wins_by_jokers": min(cards, hand.packs * (5 + 2 * hand.neighbours)),
        "wins_by_duplicates": cards // 2,
        "wins_by_tanalas": cards // 3,
        "wins_by_jackpots": min(hand.packs, cards // (5 if hand.five_card_jackpot else 3)),
        "nil_with": cards,
        # A wrong rummy may be declared with one card too many (G17).
        "highest_count": max(10, hand.ace_value) * (cards + 1),
    }.get(name)
    if most is None or getattr(hand, name) <= most:
        return None
    return msg(
        "with {cards} cards in a hand and hand.packs at {packs}, it never passes {most}",
        cards=cards,
        packs=hand.packs,
        most=most,
    )
