"""The answer about a hand, and the words in which it is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from rummyclub.rules.cards import Card
from rummyclub.rules.melds import Meld
from rummyclub.rules.moves import Needs
from rummyclub.rules.ruleset import HandRules
from rummyclub.rules.tallies import Tallies, Way
from rummyclub.text.messages import Message, msg, plural
from rummyclub.text.words import listed, spaced


@dataclass(frozen=True)
class Verdict:
    """Whether a hand is a valid declaration, what it counts, and how it lies.

    `melds`, `unmatched`, `spare` and `discard` hold each card once.
    """

    ways: tuple[Way, ...]  # Each way in which it wins; none if it is not valid.
    count: int  # What it would cost a loser.
    melds: tuple[Meld, ...]  # Those that are free of count.
    unmatched: tuple[Card, ...]  # The cards that count.
    spare: tuple[Card, ...]  # Jokers outside `melds`.
    discard: Card | None  # The card to throw, in a hand judged with the drawn card.
    has_pure_needed: bool  # Whether it has the pure sequences needed.
    faults: tuple[Message, ...]  # What keeps it from being valid.
    summary: Message  # The verdict in one sentence.
    # Melds that count all the same, because the hand is short of sequences. Their cards are among
    # `unmatched` and `spare`.
    counted_melds: tuple[Meld, ...]
    jokers: frozenset[Card]  # Every card that is wild in this deal.

    @property
    def valid(self) -> bool:
        return bool(self.ways)

    def as_json(self) -> dict[str, Any]:
        """The verdict as `rummyclub check --json` prints it."""
        return {
            "valid": self.valid,
            "ways": [str(way) for way in self.ways],
            "count": self.count,
            "melds": [{"kind": str(meld.kind), "cards": _names(meld.cards)} for meld in self.melds],
            "unmatched": _names(self.unmatched),
            "spare": _names(self.spare),
            "discard": str(self.discard) if self.discard else None,
        }


def faults_of(rules: HandRules, held: Needs, stray: Sequence[Card]) -> Iterator[Message]:
    """Everything that keeps a hand from being valid by melds."""
    if held.pure < rules.pure_needed:
        fault = plural(
            "{count} pure sequence of the {needed} needed",
            "{count} pure sequences of the {needed} needed",
            held.pure,
            needed=rules.pure_needed,
        )
        yield _cited(fault, rules.clause)
    if rules.sequences_needed > max(rules.pure_needed, held.sequences):
        fault = plural(
            "{count} sequence of the {needed} needed",
            "{count} sequences of the {needed} needed",
            held.sequences,
            needed=rules.sequences_needed,
        )
        yield _cited(fault, rules.clause)
    if rules.four_card_sequence and not held.long:
        yield msg("No sequence of four or more cards, a house rule")
    if stray:
        fault = plural(
            "{count} card in no meld ({cards})",
            "{count} cards in no meld ({cards})",
            len(stray),
            cards=spaced(stray),
        )
        yield _cited(fault, rules.clause)


def sequences_given_up(rules: HandRules) -> Message:
    """The fault of a hand that can meld every card, or make its sequences, but not both."""
    return _cited(msg("Making the sequences needed leaves cards in no meld"), rules.clause)


def summary_of(
    rules: HandRules, ways: Sequence[Way], tallies: Tallies, *, cost: int, count: int
) -> Message:
    """One sentence for the verdict. `cost` is the count before nil or the highest count applies."""
    verdict = _valid(ways, tallies, cost, count) if ways else _not_valid(tallies, cost, count)
    if rules.clauses:
        return msg("{verdict} (rules {clauses}).", verdict=verdict, clauses=rules.clauses)
    return msg("{verdict}.", verdict=verdict)


def _valid(ways: Sequence[Way], tallies: Tallies, cost: int, count: int) -> Message:
    named = _named(ways, tallies)
    if Way.MELDS in ways:
        return msg("Valid by {ways}", ways=named)
    if tallies.nil:
        nil = _named(tallies.nil, tallies)
        return msg("Valid by {ways}; the count is nil with {tallies}", ways=named, tallies=nil)
    if count < cost:
        return msg(
            "Valid by {ways}; the cards add up to {cost}, so the highest count of {count} applies",
            ways=named,
            cost=cost,
            count=count,
        )
    return msg("Valid by {ways}; the count is {count}", ways=named, count=count)


def _not_valid(tallies: Tallies, cost: int, count: int) -> Message:
    if tallies.nil:
        nil = _named(tallies.nil, tallies)
        return msg("Not a valid declaration; the count is nil with {tallies}", tallies=nil)
    if count < cost:
        return msg(
            "Not a valid declaration; the cards add up to {cost}, "
            "so the highest count of {count} applies",
            cost=cost,
            count=count,
        )
    return msg("Not a valid declaration; the count is {count}", count=count)


def _named(ways: Sequence[Way], tallies: Tallies) -> Message:
    return listed(_way_in_words(way, tallies) for way in ways)


def _way_in_words(way: Way, tallies: Tallies) -> Message:
    match way:
        case Way.MELDS:
            return msg("melds")
        case Way.DUPLICATES:
            return plural("{count} duplicate", "{count} duplicates", tallies.held[way])
        case Way.JACKPOTS:
            return plural("{count} jackpot", "{count} jackpots", tallies.held[way])
        case Way.JOKERS:
            return plural("{count} joker", "{count} jokers", tallies.held[way])
        case Way.TANALAS:
            return plural("{count} tanala", "{count} tanalas", tallies.held[way])
        case _:
            assert_never(way)


def _cited(fault: Message, clause: str) -> Message:
    return msg("{fault}, rule {clause}", fault=fault, clause=clause) if clause else fault


def _names(cards: Sequence[Card]) -> list[str]:
    return [str(card) for card in cards]
