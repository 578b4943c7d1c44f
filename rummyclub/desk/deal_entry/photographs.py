"""Cards read from a photograph, and what a person must put right before confirming them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from rummyclub.errors import BadInput
from rummyclub.limits import PICTURE_MEGABYTES
from rummyclub.rules.cards import Card
from rummyclub.rules.hands import hand_rules
from rummyclub.rules.ruleset import HandRules, RuleSet
from rummyclub.text.messages import Message, joined, msg, plural
from rummyclub.vision.reading import Reading

# None is a place that the person has still to fill.
Groups = Sequence[Sequence[Card | None]]
# A group's number and a card's place in it, both from 0.
Position = tuple[int, int]


@dataclass(frozen=True)
class Photographed:
    reading: Reading
    # The picture as it is shown and kept.
    jpeg: bytes
    # Its width and height as it was read.
    size: tuple[int, int]


def picture_file(path: Path) -> bytes:
    """One that is past the limit is refused without being read."""
    most = PICTURE_MEGABYTES * 2**20
    try:
        if path.stat().st_size > most:
            raise BadInput(
                msg("The picture is larger than the limit of {limit} MB.", limit=PICTURE_MEGABYTES)
            )
        with path.open("rb") as file:
            return file.read(most + 1)  # A pipe has no size to look at.
    except OSError as error:
        raise BadInput(
            msg("The picture's file cannot be opened ({cause}).", cause=error.strerror)
        ) from None


def reduced_photograph(raw: bytes) -> bytes:
    """For a picture that is kept unread. Its own bytes could hold more than a picture."""
    from rummyclub.vision.pictures import open_picture, reduced

    return reduced(open_picture(raw))


def read_photograph(raw: bytes, indices: int) -> Photographed:
    """It takes about a second, and refuses with `BadInput` a picture that it cannot read."""
    # Imported here, so that a launch does not wait for OpenCV and NumPy.
    from rummyclub.vision.pictures import open_picture, reduced
    from rummyclub.vision.reader import read_cards

    pixels = open_picture(raw)
    height, width = pixels.shape[:2]
    return Photographed(read_cards(pixels, indices), reduced(pixels), (width, height))


def about_groups(rules: RuleSet, *, as_shown: bool) -> Message:
    """It is the same whatever the cards, since nobody may help a declarer (G6)."""
    if as_shown:
        return msg("The groups decide the ruling, so they must match the gaps on the table.")
    if rules.basic:
        return msg("Check the cards only. Every card counts, however they are grouped.")
    if hand_rules(rules).best_count:
        return msg("Check the cards only. The app groups them for the least count.")
    return msg("The groups decide the count, so they must match the gaps on the table.")


@dataclass(frozen=True)
class CardCheck:
    sentence: Message
    # Every copy of a card of which there are too many, since any of them may be the misread one.
    extra: frozenset[Position]
    to_fill: int
    # There are as many as a hand has, counting the places to fill.
    right_number: bool

    @property
    def confirmable(self) -> bool:
        """A hand of the wrong size may be confirmed, since a player can really show one."""
        return not (self.extra or self.to_fill)


def check_cards(rules: RuleSet, groups: Groups, drawn: bool) -> CardCheck:
    """With `drawn`, the hand still holds the card to be discarded. It says nothing of melds."""
    hand = hand_rules(rules)
    cards = [card for group in groups for card in group]
    copies = Counter(card for card in cards if card)
    too_many = {card: held for card, held in copies.items() if held > _most_copies(hand, card)}
    # Of several sizes the nearest is meant, and of two as near, the larger.
    wanted = min((size + drawn for size in hand.sizes), key=lambda n: (abs(n - len(cards)), -n))
    number = _number(len(cards), wanted)
    if rules.basic:  # A loser may be left with any number of cards.
        wanted, number = (
            len(cards),
            plural("{count} card found.", "{count} cards found.", len(cards)),
        )
    sentences = [number, *_copies(hand, too_many)]
    if to_fill := cards.count(None):
        sentences.append(plural("Fill {count} place.", "Fill {count} places.", to_fill))
    extra = frozenset(
        (at, place)
        for at, group in enumerate(groups)
        for place, card in enumerate(group)
        if card in too_many
    )
    return CardCheck(joined(sentences), extra, to_fill, len(cards) == wanted)


def _most_copies(hand: HandRules, card: Card) -> int:
    return 0 if card.is_fantoosh and not hand.jokers else hand.packs


def _number(found: int, wanted: int) -> Message:
    apart = abs(wanted - found)
    if found < wanted:
        return msg(
            "{found} of {wanted} found: add {apart}. Cards may be hidden, or outside the picture.",
            found=found,
            wanted=wanted,
            apart=apart,
        )
    if found > wanted:
        return msg(
            "{found} found, and a hand has {wanted}: remove {apart}.",
            found=found,
            wanted=wanted,
            apart=apart,
        )
    return msg("{found} of {wanted} found.", found=found, wanted=wanted)


def _copies(hand: HandRules, too_many: dict[Card, int]) -> Iterator[Message]:
    for card, held in too_many.items():
        if not _most_copies(hand, card):
            yield msg("JK is a joker, and this game has none.")
            continue
        yield plural(
            "There are {copies} of {card}, and {count} pack: change or remove the wrong one.",
            "There are {copies} of {card}, and {count} packs: change or remove the wrong one.",
            hand.packs,
            copies=held,
            card=card.pretty,
        )
