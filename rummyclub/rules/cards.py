"""Playing cards, and the shorthand in which they are typed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rummyclub.errors import BadInput
from rummyclub.text.messages import msg
from rummyclub.text.words import quoted, tokens

SUITS = ("S", "H", "D", "C")
RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))

_RANKS = {name: rank for rank, name in enumerate(RANK_NAMES, 1)} | {"T": 10}
_SIGNS_TO_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC")
_RANK = "(?:10|[2-9ATJQK])"
_RANK_THEN_SUIT = re.compile(f"({_RANK})([SHDC])")
_SUIT_THEN_RANKS = re.compile(f"([SHDC])({_RANK}+)")


class Card(NamedTuple):
    """One card. A fantoosh is the printed joker."""

    rank: int  # From 1, the ace, to 13, the king; 0 for a fantoosh.
    suit: str  # One of `SUITS`; empty for a fantoosh.

    @property
    def is_fantoosh(self) -> bool:
        return self.rank == 0

    @property
    def pretty(self) -> str:
        """The card with its suit's sign, as in `10♥`."""
        return "JK" if self.is_fantoosh else RANK_NAMES[self.rank - 1] + SUIT_SIGNS[self.suit]

    def __str__(self) -> str:
        return "JK" if self.is_fantoosh else RANK_NAMES[self.rank - 1] + self.suit


FANTOOSH = Card(0, "")
STANDARD_PACK = tuple(Card(rank, suit) for suit in SUITS for rank in range(1, 14))


def parse_card(text: str) -> Card:
    """Exactly one card, such as `10H`, `th`, `Q♦` or `JK`."""
    cards = parse_cards(text)
    if len(cards) != 1:
        raise BadInput(
            msg("Give one card, such as 10H or JK, not {text}.", text=quoted(text.strip()))
        )
    return cards[0]


def parse_cards(text: str) -> tuple[Card, ...]:
    """Every card in `text`, in the order typed, whatever group it is in.

    >>> [str(card) for card in parse_cards("s345 | th, Q♦ jk")]
    ['3S', '4S', '5S', '10H', 'QD', 'JK']
    """
    return tuple(card for group in parse_groups(text) for card in group)


def parse_groups(text: str) -> tuple[tuple[Card, ...], ...]:
    """The groups that `|` divides, leaving out empty ones."""
    groups = (tuple(chain.from_iterable(map(_read, tokens(part)))) for part in text.split("|"))
    return tuple(group for group in groups if group)


def as_cards(cards: Sequence[Card] | str) -> tuple[Card, ...]:
    """Cards, given as themselves or in their notation."""
    return parse_cards(cards) if isinstance(cards, str) else tuple(cards)


def as_groups(groups: Sequence[Sequence[Card]] | str) -> tuple[tuple[Card, ...], ...]:
    """Groups of cards, given as themselves or in their notation. Empty ones are left out."""
    if isinstance(groups, str):
        return parse_groups(groups)
    return tuple(tuple(group) for group in groups if group)


@lru_cache(maxsize=512)
def _read(token: str) -> tuple[Card, ...]:
    plain = token.upper().translate(_SIGNS_TO_LETTERS)
    if plain == "JK":
        return (FANTOOSH,)
    if match := _RANK_THEN_SUIT.fullmatch(plain):
        return (Card(_RANKS[match[1]], match[2]),)
    if match := _SUIT_THEN_RANKS.fullmatch(plain):
        return tuple(Card(_RANKS[name], match[1]) for name in re.findall(_RANK, match[2]))
    raise BadInput(
        msg(
            "{text} is not a card. Write cards like AS, 10H or JK, "
            "or a suit and its ranks like s345.",
            text=quoted(token),
        )
    )
