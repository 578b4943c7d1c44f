"""A hand as one integer, so that taking a meld out of it is a subtraction.

Each card has a four-bit slot that holds its number of copies. The slots form a row for each
rank, from the twos up to the aces, with a column for each suit. Row 0 holds the fantooshes, and
row 1 is kept empty for a low ace. Taking more copies than there are sets a slot's top bit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations, product
from typing import NamedTuple

from rummyclub.rules.cards import FANTOOSH, STANDARD_PACK, SUITS, Card
from rummyclub.rules.melds import HIGH_ACE, MeldKind

SLOT = 4
ROW = 4 * SLOT
WIDTH = (HIGH_ACE + 1) * ROW

ONE = {FANTOOSH: 1} | {
    card: 1 << (HIGH_ACE if card.rank == 1 else card.rank) * ROW + SUITS.index(card.suit) * SLOT
    for card in STANDARD_PACK
}
CARD = {one: card for card, one in ONE.items()}
EACH = sum(CARD)
COLUMNS = tuple(sum(15 * ONE[card] for card in ONE if card.suit == suit) for suit in (*SUITS, ""))

_ACE_DROP = (HIGH_ACE - 1) * ROW
_BELOW_ACES = (1 << HIGH_ACE * ROW) - 1
_FIRST_COLUMN = EACH & COLUMNS[0]
_WHOLE_ROW = 0x1111  # Multiplying by it adds each slot to the three above it.
_FOURS = 4 * _FIRST_COLUMN
_SUITED = EACH - ONE[FANTOOSH]
_SEVENS, _FIVES, _TOP_BITS = 7 * EACH, 5 * EACH, 8 * EACH


class Shape(NamedTuple):
    """A meld in outline: the cards that play as themselves, and how many jokers stand in.

    `ends` are the cards that a pure run could give up and still be as good a run.
    """

    kind: MeldKind
    cards: int
    stand_ins: int
    length: int
    ends: int = 0


def pack(cards: Iterable[Card]) -> int:
    return sum(map(ONE.__getitem__, cards))


@lru_cache(maxsize=1 << 10)
def unpack(packed: int) -> tuple[Card, ...]:
    """The cards, highest first."""
    return tuple(map(CARD.__getitem__, ones(packed)))


@lru_cache(maxsize=1 << 13)
def ones(packed: int) -> tuple[int, ...]:
    """Each card packed by itself, highest first."""
    found = []
    while packed:
        found.append(one := highest(packed))
        packed -= one
    return tuple(found)


def highest(packed: int) -> int:
    """One copy of the highest card."""
    return 1 << (packed.bit_length() - 1 & -SLOT)


def first_suit(packed: int) -> int:
    """The cards of the first suit that has any."""
    spades, hearts, diamonds, clubs, _ = COLUMNS
    return packed & spades or packed & hearts or packed & diamonds or packed & clubs


def present(packed: int) -> int:
    """One copy of each card."""
    return packed + _SEVENS >> 3 & EACH


def in_tanalas(packed: int) -> int:
    """One copy of each card of which there are three."""
    return packed + _FIVES >> 3 & EACH


def in_runs(packed: int, ace_high: bool) -> int:
    """One copy of each card that lies in a run of three."""
    held = present(packed) & _SUITED
    line = (held if ace_high else held & _BELOW_ACES) | held >> _ACE_DROP
    starts = line & line >> ROW & line >> 2 * ROW
    covered = starts | starts << ROW | starts << 2 * ROW
    return held & (covered | covered << _ACE_DROP)


def in_pure(packed: int, ace_high: bool) -> int:
    """One copy of each card that lies in a run of three or a tanala."""
    return in_runs(packed, ace_high) | in_tanalas(packed)


def outside_sets(packed: int) -> int:
    """One copy of each card whose rank is held in fewer than three suits."""
    held = present(packed)
    return held & ~((_suits_held(held) + _FIRST_COLUMN & _FOURS) * _WHOLE_ROW >> 2)


def _suits_held(held: int) -> int:
    """In each row's first slot, how many suits have that rank."""
    return held * _WHOLE_ROW >> 3 * SLOT


def hard_to_meld(packed: int, loose: int) -> tuple[int, int]:
    """The `loose` cards that one joker could meld with no other card, and those with only one.

    The ace is taken to be both high and low, which can only take from the two.
    """
    held = present(packed)
    line = held | held >> _ACE_DROP
    paired = line << ROW | line >> ROW | line << 2 * ROW | line >> 2 * ROW
    starts = line & line >> 3 * ROW & (line >> ROW | line >> 2 * ROW)
    in_fours = starts | starts << ROW | starts << 2 * ROW | starts << 3 * ROW
    same_rank = (_suits_held(held) + 2 * _FIRST_COLUMN & _FOURS) * _WHOLE_ROW >> 2
    lonely = loose & ~(paired | paired << _ACE_DROP | same_rank)
    return lonely, loose & ~(lonely | in_fours | in_fours << _ACE_DROP)


@cache
def shapes(ace_high: bool, long: bool) -> tuple[Shape, ...]:
    """Every meld, but those that split into smaller melds.

    With `long` a run of four or more is worth having for its own sake, so six cards do not split
    and a short run may take an extra joker.
    """
    found = [Shape(MeldKind.TANALA, 3 * one, 0, 3) for one in CARD]
    for suit in SUITS:
        found += _runs(suit, ace_high, long)
    for rank, size in product(range(1, 14), (2, 3, 4)):
        stand_ins = max(0, 3 - size)
        found += (
            Shape(MeldKind.SET, sum(chosen), stand_ins, size + stand_ins)
            for chosen in combinations([ONE[Card(rank, suit)] for suit in SUITS], size)
        )
    return tuple(dict.fromkeys(found))


def gaps(outlines: Iterable[Shape]) -> dict[tuple[int, int], int]:
    """For a shape's cards and stand-ins, each card that could take one stand-in's place."""
    found: dict[tuple[int, int], int] = defaultdict(int)
    for shape in outlines:
        for one in ones(shape.cards):
            found[shape.cards - one, shape.stand_ins + 1] |= one
    return found


def _runs(suit: str, ace_high: bool, long: bool) -> Iterator[Shape]:
    line = [ONE[Card(rank, suit)] for rank in (*range(1, 14), *[1] * ace_high)]
    reach = 6 if long else 5
    for first in range(len(line)):
        onward = range(first + 1, min(first + reach, len(line)))
        for more in range(reach):
            for chosen in combinations(onward, more):
                cards = line[first] + sum(line[at] for at in chosen)
                span = max(chosen, default=first) - first + 1
                for length in sorted({max(span, 3), max(span, 3 + long)}):
                    if stand_ins := length - 1 - more:
                        yield Shape(MeldKind.SEQUENCE, cards, stand_ins, length)
                    else:
                        ends = line[first] + line[chosen[-1]] if length > 3 + long else 0
                        yield Shape(MeldKind.PURE, cards, 0, length, ends)


def most_pure(packed: int, ace_high: bool, tanalas: bool) -> list[int]:
    """As many pure sequences as the cards can make at once, each of three cards."""
    useful = packed & 15 * in_pure(packed, ace_high)
    return [
        cards
        for column in COLUMNS
        for cards in _most_pure_in_suit(useful & column, ace_high, tanalas)
    ]


def count_pure(packed: int, ace_high: bool, tanalas: bool) -> int:
    """How many `most_pure` finds. It is quickest when given only the cards `in_pure`.

    Each suit is taken as spades, so that what is remembered of one serves them all.
    """
    spades = COLUMNS[0]
    return (
        len(_most_pure_in_suit(packed & spades, ace_high, tanalas))
        + len(_most_pure_in_suit(packed >> SLOT & spades, ace_high, tanalas))
        + len(_most_pure_in_suit(packed >> 2 * SLOT & spades, ace_high, tanalas))
        + len(_most_pure_in_suit(packed >> 3 * SLOT & spades, ace_high, tanalas))
        + (tanalas and (packed & COLUMNS[-1]) // 3)
    )


@lru_cache(maxsize=1 << 15)
def _most_pure_in_suit(column: int, ace_high: bool, tanalas: bool) -> tuple[int, ...]:
    if not column:
        return ()
    one = highest(column)
    best = _most_pure_in_suit(column - one, ace_high, tanalas)
    for cards in _pure_threes(one, ace_high, tanalas):
        if not column - cards & _TOP_BITS:
            rest = _most_pure_in_suit(column - cards, ace_high, tanalas)
            if len(rest) >= len(best):
                best = (cards, *rest)
    return best


@cache
def _pure_threes(one: int, ace_high: bool, tanalas: bool) -> tuple[int, ...]:
    return tuple(
        shape.cards
        for shape in shapes(ace_high, False)
        if shape.cards & one
        and shape.length == 3
        and (shape.kind == MeldKind.PURE or (tanalas and shape.kind == MeldKind.TANALA))
    )
