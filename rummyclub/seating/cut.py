"""The cut: one card each, for seats and for the kitty."""

from collections.abc import Mapping, Sequence
from random import Random

from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.cards import STANDARD_PACK, parse_card
from rummyclub.rules.ruleset import TableRules
from rummyclub.text.mentions import mention
from rummyclub.text.messages import msg

# Each player's card in notation, as it is typed and as a seat stores it.
Cut = Mapping[int, str]


def draw(people: Sequence[int], chance: Random) -> dict[int, str]:
    return dict(zip(people, map(str, chance.sample(STANDARD_PACK, len(people))), strict=True))


def height(text: str) -> int:
    """Ace high, then spades, hearts, diamonds, clubs. A fantoosh, or no card, is lowest."""
    if not text or (card := parse_card(text)).is_fantoosh:
        return 0
    return (14 if card.rank == 1 else card.rank) * 4 + "CDHS".index(card.suit)


def highest_first(people: Sequence[int], cut: Cut, rules: TableRules) -> dict[int, str]:
    """Everyone's card, from the highest down."""
    if missing := sum(not cut.get(person, "").strip() for person in people):
        raise BadInput(
            msg("The cut needs a card for every player; {missing} still to enter.", missing=missing)
        )
    cards = {person: parse_card(cut[person]) for person in people}
    if rules.redraw_ties:
        drawn = list(cards.values())
        for person, card in cards.items():
            if card.is_fantoosh:
                raise Refusal(
                    msg(
                        "A fantoosh does not count in a cut. {name} draws again.",
                        name=mention(person),
                    )
                )
            if drawn.count(card) > 1:
                raise Refusal(
                    msg("More than one player drew {card}. They draw again.", card=card.pretty)
                )
    return {p: str(cards[p]) for p in sorted(people, key=lambda p: -height(cut[p]))}
