"""The ways to win, or to count nothing, that pay no heed to melds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rummyclub.rules.cards import FANTOOSH, Card
from rummyclub.rules.jokers import Deal


@dataclass(frozen=True)
class Tallies:
    """What a whole hand holds. `wins` and `nil` name the tallies that are high enough."""

    held: dict[str, int]
    wins: tuple[str, ...]
    nil: tuple[str, ...]


def tally(deal: Deal, cards: Iterable[Card]) -> Tallies:
    """Take each tally on its own, so that three alike are a duplicate and also a tanala."""
    rules = deal.rules
    copies = Counter(cards)
    jokers = sum(number for card, number in copies.items() if card in deal.jokers)
    if not rules.fantoosh_tanala:
        del copies[FANTOOSH]
    held = {
        "duplicates": sum(number // 2 for number in copies.values()),
        "jackpots": min((copies[card] for card in deal.jackpot), default=0),
        "jokers": jokers,
        "tanalas": sum(number // 3 for number in copies.values()),
    }
    winning = {
        "duplicates": rules.wins_by_duplicates,
        "jackpots": rules.wins_by_jackpots if jokers >= rules.jokers_with_jackpots else 0,
        "jokers": rules.wins_by_jokers,
        "tanalas": rules.wins_by_tanalas,
    }
    return Tallies(
        held,
        wins=tuple(name for name, number in held.items() if 0 < winning[name] <= number),
        nil=tuple(name for name in ("duplicates", "jokers") if 0 < rules.nil_with <= held[name]),
    )
