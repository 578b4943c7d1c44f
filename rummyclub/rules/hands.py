"""Reading a hand, and refusing one that could not have been dealt."""

from collections import Counter
from collections.abc import Iterable

from rummyclub.errors import BadInput
from rummyclub.rules.cards import Card, parse_card
from rummyclub.rules.jokers import Deal, deal_after_cut
from rummyclub.rules.ruleset import HandRules, RuleSet
from rummyclub.text.messages import Message, from_file, msg, plural
from rummyclub.text.words import alternatives


class WrongNumberOfCards(BadInput):
    """Too many or too few cards. `to_come` would fill the hand, and is 0 if it is overfull."""

    def __init__(self, sentence: Message, to_come: int = 0) -> None:
        super().__init__(sentence)
        self.to_come = to_come


def hand_rules(rules: RuleSet) -> HandRules:
    if rules.hand is None:
        raise BadInput(msg("{game} is not played with cards.", game=from_file(rules.title)))
    return rules.hand


def read_cut(joker: Card | str | None) -> Card:
    if isinstance(joker, Card):
        return joker
    if joker is None or not joker.strip():
        raise BadInput(msg("Give the cut card, which fixes the jokers."))
    try:
        return parse_card(joker)
    except BadInput as error:
        raise BadInput(msg("The cut card: {fault}", fault=error.message)) from None


def read_deal(rules: RuleSet, joker: Card | str | None, neighbours: bool = False) -> Deal:
    """The deal that the cut card `joker` makes. A game without jokers has no use for one."""
    hand = hand_rules(rules)
    return deal_after_cut(hand, read_cut(joker), neighbours) if hand.jokers else Deal(hand)


def check_copies(rules: HandRules, cards: Iterable[Card]) -> None:
    for card, copies in Counter(cards).items():
        if card.is_fantoosh and not rules.jokers:
            raise BadInput(msg("JK is a joker, and this game has none."))
        if copies > rules.packs:
            raise BadInput(
                plural(
                    "There are {copies} copies of {card}, "
                    "but the game is played with {count} pack.",
                    "There are {copies} copies of {card}, "
                    "but the game is played with {count} packs.",
                    rules.packs,
                    copies=copies,
                    card=card,
                )
            )


def check_number(rules: HandRules, held: int, drawn: bool) -> None:
    sizes = sorted({size + 1 if drawn else size for size in rules.sizes})
    if held in sizes:
        return
    cards, needed = plural("{count} card", "{count} cards", held), alternatives(sizes)
    if drawn:
        sentence = msg(
            "The hand has {cards}, but it must have {needed} with the drawn card.",
            cards=cards,
            needed=needed,
        )
    else:
        sentence = msg(
            "The hand has {cards}, but it must have {needed}.", cards=cards, needed=needed
        )
    raise WrongNumberOfCards(
        sentence, to_come=next((size - held for size in sizes if size > held), 0)
    )
