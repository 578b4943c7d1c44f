"""Floors under the count of what is left of a hand, which tell the search to give up a line."""

from collections.abc import Callable
from dataclasses import replace

from rummyclub.rules import packed
from rummyclub.rules.jokers import Deal
from rummyclub.rules.moves import DISCARD, JOKER, JOKERS_AT, LAST_GAP, NEVER, OVERDRAWN, moves_under


def beyond_rescue(value: Callable[[int], int], state: int, lonely: int, paired: int) -> int:
    """A floor under the value of the loose cards for which there are too few jokers.

    A lonely card takes up at least a whole joker, or the discard; a paired one half a joker.
    """
    rescues = (state >> JOKERS_AT) + bool(state & DISCARD)
    wholes, halves = packed.ones(state & 15 * lonely), packed.ones(state & 15 * paired)
    halves_short = 2 * len(wholes) + len(halves) - 2 * rescues
    if halves_short <= 0:
        return 0
    doubled = [*map(value, wholes)] * 2 + [2 * value(one) for one in halves]
    return sum(sorted(doubled)[:halves_short]) // 2


class EasierGame:
    """A hand with no sequences to make and no duty to discard, which can never count more.

    Its states hold no joker cards, only the number that are free, so far more lines meet. Its
    arrangements are never shown, so it may take the cards in whatever order is quickest.
    """

    def __init__(self, deal: Deal, start: int, discards: int) -> None:
        self._ace_high = deal.rules.ace_high
        self._table = moves_under(replace(deal.rules, four_card_sequence=False))
        self._value = self._table.value
        self._possible = self._table.possible(start)
        self._discards = discards
        self._moves: dict[int, list[tuple[int, int]]] = {}
        self._floors: dict[int, int] = {}
        self._costs: dict[int, int] = {}

    def within(self, state: int, budget: int) -> int:
        """The cost of some arrangement within `budget`, or else a floor that is above it."""
        if (floor := self._floors.get(state, 0)) > budget:
            return floor
        if (cost := self._costs.get(state, NEVER)) <= budget:
            return cost
        cards = state & DISCARD - 1
        if not cards:
            return 0
        in_pure = packed.in_pure(cards, self._ace_high)
        loose = packed.outside_sets(cards) & ~in_pure
        if not loose:
            # A card that can join only a set has the fewest choices.
            cost = self._settling(packed.highest(cards & ~(15 * in_pure) or cards), state, budget)
        elif state < DISCARD:
            cost = self._leaving(loose, state, budget)
        else:
            lonely, paired = packed.hard_to_meld(cards, loose) if state >= JOKER else (loose, 0)
            cost = beyond_rescue(self._value, state, lonely, paired)
            if cost <= budget:
                cost = self._settling(packed.highest(lonely or loose), state, budget)
        (self._costs if cost <= budget else self._floors)[state] = cost
        return cost

    def _settling(self, one: int, state: int, budget: int) -> int:
        """As `within`, by trying all that can become of one card."""
        floor, at_hand = NEVER, 0
        if state >= JOKER:
            at_hand = (packed.present(state) - packed.in_tanalas(state)) * (1 + LAST_GAP)
        for takes, gaps in self._moves_of(one):
            if takes > state:
                break  # The rest need still more jokers.
            if gaps & at_hand or (left := state - takes) & OVERDRAWN:
                continue
            if (cost := self.within(left, budget)) <= budget:
                return cost
            if cost < floor:
                floor = cost
        if state & DISCARD and one & self._discards:
            floor = min(floor, self.within(state - one - DISCARD, budget))
        return floor if floor <= budget else min(floor, self._leaving(one, state, budget))

    def _leaving(self, cards: int, state: int, budget: int) -> int:
        """As `within`, with every copy of these cards unmatched."""
        copies = state & 15 * cards
        cost = self._value(copies)
        return cost if cost > budget else cost + self.within(state - copies, budget - cost)

    def _moves_of(self, one: int) -> list[tuple[int, int]]:
        """What each meld that the hand allows a card takes, and its gaps, the thriftiest first."""
        if one not in self._moves:
            melds = self._table.listed(self._table.holding[one] & self._possible)
            self._moves[one] = sorted((move.takes, move.gaps) for move in melds)
        return self._moves[one]
