"""The two small questions of basic rummy: is this a meld, and may these cards be laid off on it?"""

from collections.abc import Sequence
from dataclasses import dataclass

from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, as_cards
from rummyclub.rules.hands import check_copies, hand_rules
from rummyclub.rules.jokers import Deal
from rummyclub.rules.melds import Meld, best_meld
from rummyclub.rules.ruleset import HandRules, RuleSet
from rummyclub.text.messages import Message, msg, plural
from rummyclub.text.words import spaced


@dataclass(frozen=True)
class MeldVerdict:
    """The answer about one meld."""

    cards: tuple[Card, ...]  # Those that were judged.
    meld: Meld | None  # What they make, if anything.
    summary: Message  # Says which, and why.

    @property
    def valid(self) -> bool:
        return self.meld is not None


def judge_meld(rules: RuleSet, cards: Sequence[Card] | str) -> MeldVerdict:
    """Whether `cards` make one meld.

    >>> from rummyclub.rules.catalogue import load_rules
    >>> judge_meld(load_rules("basic"), "QS KS AS").summary
    'Not a meld: a run has no gaps, and an ace is low only.'
    """
    held, hand = as_cards(cards), hand_rules(rules)
    if meld := _meld(hand, held):
        return MeldVerdict(held, meld, msg("A valid meld."))
    return MeldVerdict(held, None, msg("Not a meld: {reason}.", reason=_why_not(hand, held)))


def judge_lay_off(
    rules: RuleSet, meld: Sequence[Card] | str, cards: Sequence[Card] | str
) -> MeldVerdict:
    """Whether `cards` may be added to a `meld` that lies on the table."""
    lying, added = as_cards(meld), as_cards(cards)
    if not added:
        raise BadInput(msg("Give the cards to lay off."))
    hand, together = hand_rules(rules), lying + added
    if not _meld(hand, lying):
        summary = msg(
            "The cards on the table are not a meld: {reason}.", reason=_why_not(hand, lying)
        )
        return MeldVerdict(lying, None, summary)
    if longer := _meld(hand, together):
        summary = msg("{cards} may be laid off.", cards=spaced(added))
    else:
        reason = _why_not(hand, together)
        summary = msg("{cards} cannot be laid off: {reason}.", cards=spaced(added), reason=reason)
    return MeldVerdict(together, longer, summary)


def _meld(hand: HandRules, cards: Sequence[Card]) -> Meld | None:
    check_copies(hand, cards)
    return best_meld(Deal(hand), cards)


def _why_not(hand: HandRules, cards: Sequence[Card]) -> Message:
    if len(cards) < 3:
        return plural(
            "a meld needs three or more, not {count} card",
            "a meld needs three or more, not {count} cards",
            len(cards),
        )
    if len({card.suit for card in cards}) > 1:
        return msg("a meld is of one rank, or a run in one suit")
    if {1, 13} <= {card.rank for card in cards} and not hand.ace_high:
        return msg("a run has no gaps, and an ace is low only")
    return msg("a run has no gaps")
