"""Reading a hand, and refusing one that could not have been dealt."""

from collections import Counter
from collections.abc import Iterable

from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, parse_card
from rummyclub.rules.jokers import Deal, deal_after_cut
from rummyclub.rules.ruleset import HandRules, RuleSet
from rummyclub.text.words import alternatives, counted


class WrongNumberOfCards(BadInput):
    """Too many or too few cards. `to_come` would fill the hand, and is 0 if it is overfull."""

    def __init__(self, sentence: str, to_come: int = 0) -> None:
        super().__init__(sentence)
        self.to_come = to_come


def hand_rules(rules: RuleSet) -> HandRules:
    if rules.hand is None:
        raise BadInput(f"{rules.title} is not played with cards.")
    return rules.hand


def read_cut(joker: Card | str | None) -> Card:
    if isinstance(joker, Card):
        return joker
    if joker is None or not joker.strip():
        raise BadInput("Give the cut card, which fixes the jokers.")
    try:
        return parse_card(joker)
    except BadInput as error:
        raise BadInput(f"The cut card: {error}") from None


def read_deal(rules: RuleSet, joker: Card | str | None, neighbours: bool = False) -> Deal:
    """The deal that the cut card `joker` makes. A game without jokers has no use for one."""
    hand = hand_rules(rules)
    return deal_after_cut(hand, read_cut(joker), neighbours) if hand.jokers else Deal(hand)


def check_copies(rules: HandRules, cards: Iterable[Card]) -> None:
    for card, copies in Counter(cards).items():
        if card.is_fantoosh and not rules.jokers:
            raise BadInput("JK is a joker, and this game has none.")
        if copies > rules.packs:
            raise BadInput(
                f"There are {copies} copies of {card}, "
                f"but the game is played with {counted(rules.packs, 'pack')}."
            )


def check_number(rules: HandRules, held: int, drawn: bool) -> None:
    sizes = sorted({size + drawn for size in rules.sizes})
    if held not in sizes:
        raise WrongNumberOfCards(
            f"The hand has {counted(held, 'card')}, but it must have {alternatives(sizes)}"
            f"{' with the drawn card' if drawn else ''}.",
            to_come=next((size - held for size in sizes if size > held), 0),
        )
