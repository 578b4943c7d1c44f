"""A hand as one integer, so that taking a meld out of it is a subtraction.

Each card has a four-bit slot that holds its number of copies. The slots form a row for each
rank, from the twos up to the aces, with a column for each suit. Row 0 holds the fantooshes, and
row 1 is kept empty for a low ace. Taking more copies than there are sets a slot's top bit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations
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
_SUITED = EACH - ONE[FANTOOSH]
_SEVENS, _FIVES = 7 * EACH, 5 * EACH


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


@lru_cache(maxsize=1 << 13)
def unpack(packed: int) -> tuple[Card, ...]:
    """The cards, highest first."""
    cards = []
    while packed:
        one = highest(packed)
        cards.append(CARD[one])
        packed -= one
    return tuple(cards)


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


def loose(packed: int, ace_high: bool) -> int:
    """One copy of each card that can join no meld without a joker."""
    held = present(packed)
    suits = held + (held >> SLOT) + (held >> 2 * SLOT) + (held >> 3 * SLOT)
    in_sets = (suits + _FIRST_COLUMN >> 2 & _FIRST_COLUMN) * 0x1111
    return held & ~(in_sets | in_runs(packed, ace_high) | in_tanalas(packed))


def reach(packed: int) -> tuple[int, int]:
    """The cards that one joker could meld with another card, and those with two or more others.

    The ace is taken to be both high and low, which can only add to the two.
    """
    held = present(packed)
    line = held | held >> _ACE_DROP
    suits = held + (held >> SLOT) + (held >> 2 * SLOT) + (held >> 3 * SLOT)
    paired = line << ROW | line >> ROW | line << 2 * ROW | line >> 2 * ROW
    starts = line & line >> 3 * ROW & (line >> ROW | line >> 2 * ROW)
    in_fours = starts | starts << ROW | starts << 2 * ROW | starts << 3 * ROW
    same_rank = (suits + 2 * _FIRST_COLUMN >> 2 & _FIRST_COLUMN) * 0x1111
    return paired | paired << _ACE_DROP | same_rank, in_fours | in_fours << _ACE_DROP


@cache
def shapes(one: int, ace_high: bool, long: bool) -> tuple[Shape, ...]:
    """Every meld in which a card plays as itself, but those that split into smaller melds.

    With `long` a run of four or more is worth having for its own sake, so six cards do not split
    and a short run may take an extra joker.
    """
    card = CARD[one]
    found = [Shape(MeldKind.TANALA, 3 * one, 0, 3)]
    if not card.is_fantoosh:
        found += _runs(card, ace_high, long)
        others = [ONE[Card(card.rank, suit)] for suit in SUITS if suit != card.suit]
        for more in (1, 2, 3):
            stand_ins = max(0, 2 - more)
            found += (
                Shape(MeldKind.SET, one + sum(chosen), stand_ins, 1 + more + stand_ins)
                for chosen in combinations(others, more)
            )
    return tuple(dict.fromkeys(found))


def gaps(outlines: Iterable[Shape]) -> dict[tuple[int, int], int]:
    """For a shape's cards and stand-ins, each card that could take one stand-in's place."""
    found: dict[tuple[int, int], int] = defaultdict(int)
    for shape in outlines:
        for card in unpack(shape.cards):
            found[shape.cards - ONE[card], shape.stand_ins + 1] |= ONE[card]
    return found


def _runs(card: Card, ace_high: bool, long: bool) -> Iterator[Shape]:
    line = [ONE[Card(rank, card.suit)] for rank in (*range(1, 14), *[1] * ace_high)]
    reach = 6 if long else 5
    for first in range(len(line)):
        onward = range(first + 1, min(first + reach, len(line)))
        for more in range(reach):
            for chosen in combinations(onward, more):
                cards = line[first] + sum(line[at] for at in chosen)
                span = max(chosen, default=first) - first + 1
                if not cards & ONE[card]:
                    continue
                for length in sorted({max(span, 3), max(span, 3 + long)}):
                    if stand_ins := length - 1 - more:
                        yield Shape(MeldKind.SEQUENCE, cards, stand_ins, length)
                    else:
                        ends = line[first] + line[chosen[-1]] if length > 3 + long else 0
                        yield Shape(MeldKind.PURE, cards, 0, length, ends)


@lru_cache(maxsize=1 << 15)
def most_pure(column: int, ace_high: bool, tanalas: bool) -> tuple[int, ...]:
    """As many pure sequences as the cards of one suit can make at once, each of three cards."""
    if not column:
        return ()
    one = highest(column)
    best = most_pure(column - one, ace_high, tanalas)
    for cards in _pure_threes(one, ace_high, tanalas):
        if not column - cards & 8 * EACH:
            best = max(best, (cards, *most_pure(column - cards, ace_high, tanalas)), key=len)
    return best


@cache
def _pure_threes(one: int, ace_high: bool, tanalas: bool) -> tuple[int, ...]:
    return tuple(
        shape.cards
        for shape in shapes(one, ace_high, False)
        if shape.length == 3
        and (shape.kind == MeldKind.PURE or (tanalas and shape.kind == MeldKind.TANALA))
    )
