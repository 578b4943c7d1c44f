"""The answer about a hand, and the words in which it is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rummyclub.rules.cards import Card
from rummyclub.rules.melds import Meld
from rummyclub.rules.ruleset import HandRules
from rummyclub.rules.search import Needs
from rummyclub.rules.tallies import Tallies
from rummyclub.text.words import counted, listed, spaced


@dataclass(frozen=True)
class Verdict:
    """Whether a hand is a valid declaration, what it counts, and how it lies.

    `melds` (those free of count), `unmatched`, `spare` and `discard` hold each card once.
    `counted_melds` are melds that count all the same, because the hand is short of sequences;
    their cards are among `unmatched` and `spare`. `jokers` is every card that is wild this deal.
    """

    ways: tuple[str, ...]
    count: int
    melds: tuple[Meld, ...]
    unmatched: tuple[Card, ...]
    spare: tuple[Card, ...]
    discard: Card | None
    has_pure_needed: bool
    faults: tuple[str, ...]
    summary: str
    counted_melds: tuple[Meld, ...]
    jokers: frozenset[Card]

    @property
    def valid(self) -> bool:
        return bool(self.ways)

    def as_json(self) -> dict[str, Any]:
        """The verdict as `rummyclub check --json` prints it."""
        return {
            "valid": self.valid,
            "ways": list(self.ways),
            "count": self.count,
            "melds": [{"kind": meld.kind, "cards": _names(meld.cards)} for meld in self.melds],
            "unmatched": _names(self.unmatched),
            "spare": _names(self.spare),
            "discard": str(self.discard) if self.discard else None,
        }


def faults_of(rules: HandRules, held: Needs, stray: Sequence[Card]) -> Iterator[str]:
    """Everything that keeps a hand from being valid by melds."""
    clause = _cited(rules.clause)
    if held.pure < rules.pure_needed:
        yield f"{counted(held.pure, 'pure sequence')} of the {rules.pure_needed} needed{clause}"
    if rules.pure_needed < rules.sequences_needed > held.sequences:
        sequences = counted(held.sequences, "sequence")
        yield f"{sequences} of the {rules.sequences_needed} needed{clause}"
    if rules.four_card_sequence and not held.long:
        yield "No sequence of four or more cards, a house rule"
    if stray:
        yield f"{counted(len(stray), 'card')} in no meld ({spaced(stray)}){clause}"


def sequences_given_up(rules: HandRules) -> str:
    """The fault of a hand that can meld every card, or make its sequences, but not both."""
    return f"Making the sequences needed leaves cards in no meld{_cited(rules.clause)}"


def summary_of(
    rules: HandRules, ways: Sequence[str], tallies: Tallies, cost: int, count: int
) -> str:
    """One sentence for the verdict. `cost` is the count before nil or the highest count applies."""
    if ways:
        reasons = (way if way == "melds" else _tallied(tallies, way) for way in ways)
        verdict = f"Valid by {listed(reasons)}"
    else:
        verdict = "Not a valid declaration"
    if "melds" in ways:
        worth = ""
    elif tallies.nil:
        worth = f"; the count is nil with {listed(_tallied(tallies, way) for way in tallies.nil)}"
    elif count < cost:
        worth = f"; the cards add up to {cost}, so the highest count of {count} applies"
    else:
        worth = f"; the count is {count}"
    return f"{verdict}{worth}{f' (rules {rules.clauses})' if rules.clauses else ''}."


def _tallied(tallies: Tallies, name: str) -> str:
    return counted(tallies.held[name], name.removesuffix("s"))


def _cited(clause: str) -> str:
    return f", rule {clause}" if clause else ""


def _names(cards: Sequence[Card]) -> list[str]:
    return [str(card) for card in cards]
