"""The best single meld that a group of cards can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rummyclub.rules.cards import Card
from rummyclub.rules.jokers import Deal
from rummyclub.rules.ruleset import HandRules

HIGH_ACE = 14


class MeldKind(StrEnum):
    """In the order that a player shows them."""

    PURE = "pure"  # A run in which no joker stands in.
    TANALA = "tanala"  # Three identical cards.
    SEQUENCE = "sequence"  # A run with a joker standing in.
    SET = "set"  # One rank, in different suits.

    def __repr__(self) -> str:
        """As plain text, which is how a verdict shows it to those who script with it."""
        return repr(self.value)


@dataclass(frozen=True)
class Meld:
    """A meld. In a run the cards are in order, each joker in the place that it fills."""

    kind: MeldKind
    cards: tuple[Card, ...]


def is_pure(kind: MeldKind, rules: HandRules) -> bool:
    """Whether a meld of this kind is one of the pure sequences needed."""
    return kind == MeldKind.PURE or (kind == MeldKind.TANALA and rules.tanala_is_pure)


def is_sequence(kind: MeldKind, rules: HandRules) -> bool:
    """Whether a meld of this kind is one of the sequences needed, pure or not."""
    return kind == MeldKind.SEQUENCE or is_pure(kind, rules)


def best_meld(deal: Deal, cards: Sequence[Card]) -> Meld | None:
    """The most useful meld that takes in all of `cards`, or None if they make none."""
    if len(cards) < 3:
        return None
    rules = deal.rules
    if run := _run(rules, cards, []):
        return Meld(MeldKind.PURE, run)
    naturals = [card for card in cards if card not in deal.jokers]
    jokers = [card for card in cards if card in deal.jokers]
    alike = len(cards) == 3 and len(set(cards)) == 1
    tanala = alike and (rules.fantoosh_tanala or not cards[0].is_fantoosh)
    if tanala and rules.tanala_is_pure:
        return Meld(MeldKind.TANALA, tuple(cards))
    # Among jokers alone one must play as itself, and a fantoosh, which sorts first, cannot.
    jokers.sort(key=lambda card: card.rank)
    run = _run(rules, naturals, jokers) if naturals else _run(rules, jokers[-1:], jokers[:-1])
    if run:
        return Meld(MeldKind.SEQUENCE, run)
    if tanala:
        return Meld(MeldKind.TANALA, tuple(cards))
    if len({card.rank for card in naturals}) == 1 and len(set(naturals)) == len(naturals):
        return Meld(MeldKind.SET, (*naturals, *jokers))
    return None


def _run(rules: HandRules, naturals: Sequence[Card], jokers: Sequence[Card]) -> tuple[Card, ...]:
    """The cards in running order, or nothing if they make no run."""
    length, suit = len(naturals) + len(jokers), naturals[0].suit
    places = {card.rank: card for card in naturals if card.suit == suit}
    if length > 13 or not suit or len(places) < len(naturals):
        return ()
    top = 13
    if rules.ace_high and 1 in places and max(places) > length:
        top = HIGH_ACE
        places[top] = places.pop(1)
    first = min(*places, top - length + 1)
    if max(places) - first >= length:
        return ()
    standing_in = iter(jokers)
    return tuple([places.get(at) or next(standing_in) for at in range(first, first + length)])
