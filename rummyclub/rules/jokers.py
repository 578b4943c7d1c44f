"""What the cut card makes of a deal: its jokers, its jackpot and the value of each card."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rummyclub.rules.cards import FANTOOSH, SUITS, Card
from rummyclub.rules.ruleset import HandRules


@dataclass(frozen=True)
class Deal:
    """The rules of a hand once the cut card is known."""

    rules: HandRules
    jokers: frozenset[Card] = frozenset()  # Every card that is wild.
    jackpot: tuple[Card, ...] = ()  # The cut card, and the one or two on each side of it.

    def value(self, cards: Iterable[Card]) -> int:
        """What `cards` count when they are unmatched."""
        return sum(
            self.rules.ace_value if card.rank == 1 else min(card.rank, 10)
            for card in cards
            if card not in self.jokers
        )


@lru_cache(maxsize=256)
def deal_after_cut(rules: HandRules, cut: Card, neighbours: bool) -> Deal:
    """The deal in which `cut` was turned up; `neighbours` is the table's agreement."""
    close = with_neighbours(cut, rules.neighbours if neighbours else 0)
    same_rank = (Card(_standing_as(cut).rank, suit) for suit in SUITS)
    jackpot = with_neighbours(cut, 2 if rules.five_card_jackpot else 1)
    return Deal(rules, frozenset((FANTOOSH, *close, *same_rank)), jackpot)


def with_neighbours(cut: Card, each_side: int) -> tuple[Card, ...]:
    """The cut card and those next to it in its suit, wrapping round the ace."""
    card = _standing_as(cut)
    steps = range(-each_side, each_side + 1)
    return tuple(Card((card.rank - 1 + step) % 13 + 1, card.suit) for step in steps)


def _standing_as(cut: Card) -> Card:
    return Card(1, "S") if cut.is_fantoosh else cut
