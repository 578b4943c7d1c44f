"""Hands that show what a house value does, made up to the size of any game."""

from collections.abc import Callable, Sequence

from rummyclub.rules.ruleset import HandRules

CUT = "7S"
# None of these holds a joker, a neighbour of the cut card or a value card.
_RUNS = (*(suit + run for run in ("234", "8910", "JQK") for suit in "hdc"), "sJQK")
_TRIOS = tuple(f"{rank}H {rank}D {rank}C" for rank in (5, 6, "A", "K", "Q", "J", 10, 9, 8, 4))
_WITH_A_JOKER = tuple(f"{suit}23 7{suit.upper()}" for suit in "shdc") * 2
_JOKERS = ("7H", "7D", "7C", "JK")
# Dealt a suit at a time, so that no stretch of them is a meld.
_STRAYS = tuple(f"{rank}{suit}" for suit in "HDC" for rank in ("K", 2, "Q", 3, "J", 4, 10, 5, 9, 6))

_VALUE_CARDS = {
    "one_cut_card": "7S",
    "two_cut_cards": "7S 7S",
    "three_cut_cards": "7S 7S 7S",
    "one_neighbour": "8S",
    "two_neighbours": "8S 8S",
    "three_neighbours": "8S 8S 8S",
    "tanala_value": "KH KH KH",
    "middle_pack_keeps_value": "7S 7S",
    "value_cards": "7S 7S 8S",
    "five_card_jackpot": "6S 7S 8S",
}
_JACKPOTS = {"one_jackpot": 1, "two_jackpots": 2, "three_jackpots": 3}


def value_cards_for(name: str, hand: HandRules) -> str | None:
    """The cards whose worth this value decides, if it is one of the value cards' own."""
    if name in _JACKPOTS:
        return " ".join(_jackpot(hand) * _JACKPOTS[name])
    return _VALUE_CARDS.get(name)


def declaration_for(name: str, old: HandRules, new: HandRules) -> str | None:
    """A hand, in its groups, that is good under one setting of this value and not the other."""
    fewer_jokers = min(old.jokers_with_jackpots, new.jokers_with_jackpots)
    makers: dict[str, Callable[[], str]] = {
        "four_card_sequence": lambda: _melded(old, _RUNS),
        "tanala_is_pure": lambda: _just_enough(old, "AS AS AS"),
        "fantoosh_tanala": lambda: _just_enough(old, "JK JK JK"),
        "jokers_with_jackpots": lambda: _by_jackpots(old, _jackpot(old), fewer_jokers),
    }
    if old.wins_by_jackpots:
        three = ["6S", "7S", "8S"]
        makers["five_card_jackpot"] = lambda: _by_jackpots(old, three, old.jokers_with_jackpots)
    return makers[name]() if name in makers else None


def mislaid(hand: HandRules) -> str:
    """A loser's hand whose last two sequences lie muddled in one group."""
    groups = _melded(hand, _RUNS).split(" | ")
    last = max(hand.sizes) // 3
    groups[max(last - 2, 0) : last] = [" ".join(groups[max(last - 2, 0) : last])]
    return " | ".join(groups)


def _jackpot(hand: HandRules) -> list[str]:
    return ["5S", "6S", "7S", "8S", "9S"] if hand.five_card_jackpot else ["6S", "7S", "8S"]


def _melded(hand: HandRules, melds: Sequence[str]) -> str:
    """As many of these melds of three as fit, and spare jokers for the rest."""
    whole, spare = divmod(max(hand.sizes), 3)
    return " | ".join((*melds[:whole], *_JOKERS[:spare]))


def _just_enough(hand: HandRules, tanala: str) -> str:
    """Short of one pure sequence, unless the tanala counts as that."""
    runs = _RUNS[: max(hand.pure_needed - 1, 0)]
    impure = _WITH_A_JOKER[: max(hand.sequences_needed - len(runs) - 1, 0)]
    return _melded(hand, (tanala, *runs, *impure, *_TRIOS))


def _by_jackpots(hand: HandRules, jackpot: list[str], jokers: int) -> str:
    """The jackpots that win, no more jokers than `jokers` if that can be, and nothing else."""
    more = (_JOKERS * hand.packs)[: max(jokers - hand.wins_by_jackpots, 0)]
    cards = [*jackpot * hand.wins_by_jackpots, *more, *_STRAYS]
    return " ".join(cards[: max(hand.sizes)]) + " |"
