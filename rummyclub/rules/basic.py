"""The two small questions of basic rummy: is this a meld, and may these cards be laid off on it?"""

from collections.abc import Sequence
from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, as_cards
from rummyclub.rules.hands import check_copies, hand_rules
from rummyclub.rules.jokers import Deal
from rummyclub.rules.melds import Meld, best_meld
from rummyclub.rules.ruleset import RuleSet
from rummyclub.text.words import counted, spaced


@dataclass(frozen=True)
class MeldVerdict:
    """`meld` is what `cards` make, or None; `summary` says which, and why."""

    cards: tuple[Card, ...]
    meld: Meld | None
    summary: str

    @property
    def valid(self) -> bool:
        return self.meld is not None


def judge_meld(rules: RuleSet, cards: Sequence[Card] | str) -> MeldVerdict:
    """Whether `cards` make one meld."""
    return _judged(rules, as_cards(cards), "A valid meld.", "Not a meld")


def judge_lay_off(
    rules: RuleSet, meld: Sequence[Card] | str, cards: Sequence[Card] | str
) -> MeldVerdict:
    """Whether `cards` may be added to a `meld` that lies on the table."""
    lying, added = as_cards(meld), as_cards(cards)
    if not added:
        raise BadInput("Give the cards to lay off.")
    table = _judged(rules, lying, "", "The cards on the table are not a meld")
    if not table.valid:
        return table
    names = spaced(added)
    return _judged(rules, lying + added, f"{names} may be laid off.", f"{names} cannot be laid off")


def _judged(rules: RuleSet, cards: tuple[Card, ...], yes: str, no: str) -> MeldVerdict:
    hand = hand_rules(rules)
    check_copies(hand, cards)
    meld = best_meld(Deal(hand), cards)
    return MeldVerdict(cards, meld, yes if meld else f"{no}: {_why_not(cards, hand.ace_high)}.")


def _why_not(cards: Sequence[Card], ace_high: bool) -> str:
    if len(cards) < 3:
        return f"a meld needs three or more, not {counted(len(cards), 'card')}"
    if len({card.suit for card in cards}) > 1:
        return "a meld is of one rank, or a run in one suit"
    if {1, 13} <= {card.rank for card in cards} and not ace_high:
        return "a run has no gaps, and an ace is low only"
    return "a run has no gaps"
