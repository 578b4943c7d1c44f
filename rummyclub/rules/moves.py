"""The steps that an arrangement is made of, and the state from which they are taken.

A state is a packed hand with two more fields above the cards: the discard still to be made, and
the jokers still free. A joker card keeps its slot only to say that it may yet play as itself;
whichever way it is used, it is paid for from the free jokers.
"""

from bisect import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from rummyclub.rules import packed
from rummyclub.rules.cards import FANTOOSH
from rummyclub.rules.jokers import Deal
from rummyclub.rules.melds import MeldKind, best_meld, is_pure, is_sequence
from rummyclub.rules.packed import CARD, EACH, ONE
from rummyclub.rules.ruleset import HandRules

NEVER = 10_000  # The cost of what cannot be done.
DISCARD = 1 << packed.WIDTH
JOKERS_AT = packed.WIDTH + packed.SLOT
JOKER = 1 << JOKERS_AT
# The free jokers are the top field, so taking too many sets every bit above it.
OVERDRAWN = 8 * (EACH + DISCARD) + 64 * JOKER
# Marks, one bit up in its slot, a gap that is all that keeps a run from being pure.
LAST_GAP = 2


class Needs(NamedTuple):
    """Pure sequences, sequences of any kind, and sequences of four or more cards."""

    pure: int = 0
    sequences: int = 0
    long: int = 0


NO_NEEDS = Needs()


@cache
def still_needed(needs: Needs, met: Needs) -> Needs:
    return Needs(*(max(0, wanted - given) for wanted, given in zip(needs, met, strict=True)))


class Unmelded(StrEnum):
    """What becomes of a card that joins no meld."""

    UNMATCHED = "unmatched"
    DISCARD = "discard"


@dataclass(slots=True)
class Move:
    """One step of an arrangement, with its cards packed. Searches share it unchanged."""

    takes: int  # What it removes from the state.
    cost: int  # What it adds to the count.
    meets: Needs  # What it gives towards the sequences needed.
    role: MeldKind | Unmelded
    cards: int  # Those that play as themselves.
    stand_ins: int = 0  # How many jokers stand in.
    gaps: int = 0  # A better move exists if one of these cards is at hand.
    ends: int = 0  # A better move exists if one of these cards is a joker.

    @property
    def length(self) -> int:
        return len(packed.ones(self.cards)) + self.stand_ins

    def paying_for(self, wild: int) -> "Move":
        """The same move, taking a free joker for each of its own cards that is `wild`."""
        takes = self.takes + JOKER * len(packed.ones(self.cards & wild))
        return Move(takes, self.cost, self.meets, self.role, self.cards, self.stand_ins, self.gaps)


def unmatched(cards: int, cost: int) -> Move:
    return Move(cards, cost, NO_NEEDS, Unmelded.UNMATCHED, cards)


def discard(one: int) -> Move:
    return Move(one + DISCARD, 0, NO_NEEDS, Unmelded.DISCARD, one)


class MoveTable:
    """Every meld that the rules allow, the thriftiest first, and what each card counts.

    A selection of melds is an integer with a bit for each, so that a hand's own are found without
    looking at the rest.
    """

    def __init__(self, rules: HandRules) -> None:
        self._rules = rules
        no_jokers = Deal(rules)
        # What packed cards count, and the meld that they make, when each plays as itself.
        self.value = lru_cache(1 << 12)(lambda cards: no_jokers.value(packed.unpack(cards)))
        self.meld = cache(lambda cards: best_meld(no_jokers, packed.unpack(cards)))
        self.unmatched = {one: unmatched(one, self.value(one)) for one in CARD}
        self._melds = sorted(_melds(rules), key=lambda move: (move.stand_ins, -move.meets.pure))
        self._stand_ins = [move.stand_ins for move in self._melds]
        # For each card, the selection in which it plays as itself.
        self.holding = dict.fromkeys(CARD, 0)
        for at, move in enumerate(self._melds):
            for one in packed.ones(move.cards):
                self.holding[one] |= 1 << at
        self.pure = self._where(lambda move: move.meets.pure)
        self.of_one_card = self._where(lambda move: move.cards in CARD)
        longest = 4 if rules.four_card_sequence else 3
        self.shortest_sequences = self._where(
            lambda move: move.meets.sequences and move.length <= longest
        )
        self._tanalas = self._where(lambda move: move.role == MeldKind.TANALA)

    def possible(self, state: int) -> int:
        """The selection that lacks no card, and asks for no more stand-ins than are free."""
        held = packed.present(state)
        lacking = self._tanalas & ~self.holding_any(packed.in_tanalas(state))
        for one, melds in self.holding.items():
            if not held & one:
                lacking |= melds
        affordable = (1 << bisect(self._stand_ins, state >> JOKERS_AT)) - 1
        return affordable & ~lacking

    def holding_any(self, cards: int) -> int:
        """The selection in which any of these cards plays as itself."""
        selection = 0
        for one in packed.ones(cards):
            selection |= self.holding[one]
        return selection

    def listed(self, selection: int) -> list[Move]:
        """The melds of a selection, in the table's order."""
        moves = []
        while selection:
            at = selection.bit_length() - 1
            moves.append(self._melds[at])
            selection ^= 1 << at
        moves.reverse()
        return moves

    def count_pure(self, cards: int) -> int:
        """How many pure sequences the cards can make at once."""
        rules = self._rules
        useful = packed.in_pure(cards, rules.ace_high)
        if not rules.fantoosh_tanala:
            useful &= ~ONE[FANTOOSH]
        return packed.count_pure(cards & 15 * useful, rules.ace_high, rules.tanala_is_pure)

    def _where(self, wanted: Callable[[Move], object]) -> int:
        return sum(1 << at for at, move in enumerate(self._melds) if wanted(move))


moves_under = lru_cache(maxsize=128)(MoveTable)


def _melds(rules: HandRules) -> Iterator[Move]:
    shapes = packed.shapes(rules.ace_high, rules.four_card_sequence)
    gaps = packed.gaps(shapes)
    for kind, cards, stand_ins, length, ends in shapes:
        if rules.fantoosh_tanala or not cards & ONE[FANTOOSH]:
            sequence = is_sequence(kind, rules)
            meets = Needs(is_pure(kind, rules), sequence, sequence and length > 3)
            gap = gaps[cards, stand_ins] * (LAST_GAP if sequence and stand_ins == 1 else 1)
            yield Move(cards + JOKER * stand_ins, 0, meets, kind, cards, stand_ins, gap, ends)
