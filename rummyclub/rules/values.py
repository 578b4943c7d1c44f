"""Value cards: what a hand collects from each other player who did not pack."""

from collections import Counter
from collections.abc import Sequence

from rummyclub.rules.cards import Card, as_cards
from rummyclub.rules.hands import check_copies, hand_rules, read_cut
from rummyclub.rules.jokers import deal_after_cut, with_neighbours
from rummyclub.rules.ruleset import RuleSet, ScoringRules
from rummyclub.rules.tallies import Way, tally


def value_cards(rules: RuleSet, cards: Sequence[Card] | str, joker: Card | str | None) -> int:
    """What the holder of `cards` collects from each other player when value cards are paid.

    A jackpot is paid in place of its cards. Of the rest, three alike are also a tanala.
    """
    hand, held, cut = hand_rules(rules), as_cards(cards), read_cut(joker)
    check_copies(hand, held)
    paid, deal = rules.scoring or ScoringRules(), deal_after_cut(hand, cut, neighbours=False)
    jackpots = tally(deal, held).held[Way.JACKPOTS]
    rest = Counter(held) - Counter(deal.jackpot * jackpots)
    close = list(with_neighbours(cut, hand.neighbours))
    cut_card = close.pop(hand.neighbours)
    for_neighbours = paid.one_neighbour, paid.two_neighbours, paid.three_neighbours
    return (
        _worth(jackpots, paid.one_jackpot, paid.two_jackpots, paid.three_jackpots)
        + _worth(rest[cut_card], paid.one_cut_card, paid.two_cut_cards, paid.three_cut_cards)
        + sum(_worth(rest[card], *for_neighbours) for card in close)
        + tally(deal, rest.elements()).held[Way.TANALAS] * paid.tanala_value
    )


def _worth(held: int, one: int, two: int, three: int) -> int:
    """With more than three packs, each further one adds what the third added."""
    if held <= 3:
        return (0, one, two, three)[held]
    return three + (held - 3) * max(three - two, 0)
