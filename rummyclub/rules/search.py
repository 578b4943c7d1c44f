"""The exact search for the arrangement of a hand that leaves the least count.

The search settles one card at a time, trying each meld that it could join before leaving it
unmatched. It gives up a line that cannot keep within a budget, and remembers every state.

Of the cheapest arrangements it returns the first in the order in which it tries cards and moves.
That order therefore decides what players are shown. Budgets and floors decide only the speed.
"""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from rummyclub.rules import packed
from rummyclub.rules.cards import Card
from rummyclub.rules.floors import EasierGame, beyond_rescue
from rummyclub.rules.jokers import Deal
from rummyclub.rules.moves import (
    DISCARD,
    JOKER,
    JOKERS_AT,
    LAST_GAP,
    NEVER,
    NO_NEEDS,
    OVERDRAWN,
    Move,
    Needs,
    discard,
    moves_under,
    still_needed,
    unmatched,
)
from rummyclub.rules.packed import COLUMNS, EACH
from rummyclub.rules.sequences import Sequences

# Until a hand has met this many, the dearer floors cost more than they save.
_FEW_DEAD_ENDS = 200


class Found(NamedTuple):
    cost: int
    moves: list[Move]
    spare: int  # The jokers that do not play as themselves, packed.


def pure_held(deal: Deal, hand: int) -> list[int]:
    """As many pure sequences as a packed hand can make at once."""
    rules = deal.rules
    cards = hand if rules.fantoosh_tanala else hand & ~COLUMNS[-1]
    return packed.most_pure(cards, rules.ace_high, rules.tanala_is_pure)


class Search:
    """The arrangements of one hand.

    With `discards`, exactly one of those cards is thrown. With `only_pure`, no other meld is made.
    """

    def __init__(
        self,
        deal: Deal,
        cards: Sequence[Card],
        discards: Collection[Card] = (),
        *,
        only_pure: bool = False,
    ) -> None:
        hand = packed.pack(cards)
        self._deal = deal
        self._rules = deal.rules
        self._table = table = moves_under(deal.rules)
        self._discards = 15 * packed.pack(discards)
        self._only_pure = only_pure
        self._wild = 15 * packed.pack(deal.jokers.intersection(cards))
        jokers = len(packed.ones(hand & self._wild))
        self._start = hand + (DISCARD if discards else 0) + JOKER * jokers
        self._with_jokers = table.holding_any(self._wild & EACH)
        # A joker gains by playing as itself only in a pure sequence, or among jokers alone.
        worthwhile = table.pure | table.of_one_card | ~self._with_jokers
        self._possible = table.possible(self._start) & (table.pure if only_pure else worthwhile)
        self._natural = 15 * EACH - self._wild
        # A joker can be thrown in another card's stead only if every joker may be thrown.
        self._may_be_missed = self._discards if self._wild & ~self._discards else 0
        self._moves: dict[int, list[Move]] = {}
        self._floors: dict[tuple[int, Needs], int] = {}
        self._ways: dict[tuple[int, Needs], tuple[int, Move]] = {}

    def best(self, needs: Needs, at_most: int = NEVER - 1) -> Found | None:
        """The cheapest arrangement that meets `needs`, unless it costs more than `at_most`."""
        cost = self._least(needs, at_most)
        return self._retrace(needs, cost) if cost <= at_most else None

    def cheapest(self) -> Found:
        """With no sequences to make there is always one, if only with every card unmatched."""
        return self._retrace(NO_NEEDS, self._least(NO_NEEDS, NEVER - 1))

    def can_meet(self, needs: Needs) -> bool:
        """Whether any arrangement meets `needs`, whatever it costs."""
        return self._sequences.can_meet(self._start, needs)

    def _least(self, needs: Needs, at_most: int) -> int:
        floor, best = 0, NEVER
        while floor < best and floor <= at_most:
            # A low budget prunes hardest, so creep up to a first answer and then improve on it.
            budget = best - 1 if best < NEVER else min(3 * floor, at_most)
            cost = self._within(self._start, needs, budget)
            floor, best = (floor, cost) if cost <= budget else (cost, best)
        return best

    def _within(self, state: int, needs: Needs, budget: int) -> int:
        """The cost of some arrangement within `budget`, or else a floor that is above it."""
        if state & self._wild:
            state = self._plain(state, needs)
        key = state, needs
        if (floor := self._floors.get(key, 0)) > budget:
            return floor
        if (known := self._ways.get(key)) and known[0] <= budget:
            return known[0]
        if not state & (self._natural | DISCARD) and needs == NO_NEEDS:
            return 0
        floor, moves = self._survey(state, needs, budget)
        if floor <= budget:
            floor = NEVER
            at_hand = self._at_hand(state, needs) if state >= JOKER else 0
            for move in moves:
                if move.gaps & at_hand or (left := state - move.takes) & OVERDRAWN:
                    continue
                cost = move.cost
                if cost <= budget:
                    cost += self._within(left, still_needed(needs, move.meets), budget - cost)
                if cost <= budget:
                    self._ways[key] = cost, move
                    return cost
                if cost < floor:
                    floor = cost
        self._floors[key] = floor
        return floor

    def _plain(self, state: int, needs: Needs) -> int:
        """The state without what no longer matters, so that more lines of search meet."""
        if state < JOKER or (needs == NO_NEEDS and not (self._only_pure or state & DISCARD)):
            return state & ~self._wild
        return state

    def _at_hand(self, state: int, needs: Needs) -> int:
        """The gaps that no joker need fill, because the missing card is there to be played.

        Wherever else that card would have gone, it and the joker can change places. That holds
        unless it would have gone into a tanala, a pure sequence that is needed, or the discard.
        A run that the exchange makes pure makes up for the pure sequence that it spoils.
        """
        if needs.long or needs.sequences > needs.pure:
            return 0
        cards = packed.present(state & self._natural) & ~packed.in_tanalas(state)
        if state & DISCARD:
            cards &= ~self._may_be_missed
        unwanted = cards & ~packed.in_runs(state, self._rules.ace_high) if needs.pure else cards
        return cards * LAST_GAP + unwanted

    def _survey(self, state: int, needs: Needs, budget: int) -> tuple[int, list[Move]]:
        """A floor under the cost, and moves of which every arrangement must make one."""
        if state & DISCARD and not state & self._discards:
            return NEVER, []
        rules, naturals = self._rules, state & self._natural
        in_pure = packed.in_pure(naturals, rules.ace_high)
        wants_joker = needs.pure and needs.pure > packed.count_pure(
            naturals & 15 * in_pure, rules.ace_high, rules.tanala_is_pure
        )
        if wants_joker and self._table.count_pure(state) < needs.pure:
            return NEVER, []
        hard = len(self._floors) > _FEW_DEAD_ENDS
        if hard and needs.long and not self._sequences.can_meet(state, needs):
            return NEVER, []
        if wants_joker:
            return 0, [move for move in self._joker_moves(state) if move.meets.pure]
        if hard and (floor := self._easier.within(state & ~self._wild, budget)) > budget:
            return floor, []
        if not naturals:
            return 0, self._joker_moves(state)
        # Loose cards have the fewest choices, and they use up the jokers and the budget early.
        loose = packed.outside_sets(naturals) & ~in_pure
        if not loose:
            return 0, self._moves_of(packed.highest(packed.first_suit(naturals)))
        if state < DISCARD:
            dead = naturals & 15 * loose
            cost = self._table.value(dead)
            return cost, [unmatched(dead, cost)]
        lonely, paired = packed.hard_to_meld(naturals, loose)
        floor = beyond_rescue(self._table.value, state, lonely, paired)
        return floor, [] if floor > budget else self._moves_of(packed.highest(lonely or loose))

    @cached_property
    def _easier(self) -> EasierGame:
        return EasierGame(self._deal, self._start & ~self._wild, self._discards)

    @cached_property
    def _sequences(self) -> Sequences:
        return Sequences(self._rules, self._start, self._wild)

    def _joker_moves(self, state: int) -> list[Move]:
        jokers = packed.ones(packed.present(state & self._wild))
        return [move for one in jokers for move in self._moves_of(one)]

    def _moves_of(self, one: int) -> list[Move]:
        if one not in self._moves:
            moves = self._melds_of(one)
            if one & self._discards:
                moves.append(discard(one).paying_for(self._wild))
            if not one & self._wild:
                moves.append(self._table.unmatched[one])
            self._moves[one] = moves
        return self._moves[one]

    def _melds_of(self, one: int) -> list[Move]:
        """The melds that this hand allows a card, those that use the fewest jokers first."""
        selection = self._table.holding[one] & self._possible
        moves, wild = self._table.listed(selection), self._wild
        if selection & self._with_jokers:
            moves = [
                move.paying_for(wild) if move.cards & wild else move
                for move in moves
                if not move.ends & wild
            ]
            moves.sort(key=lambda move: move.takes >> JOKERS_AT)
        return moves

    def _retrace(self, needs: Needs, cost: int) -> Found:
        state, moves = self._plain(self._start, needs), []
        while step := self._ways.get((state, needs)):
            moves.append(move := step[1])
            needs = still_needed(needs, move.meets)
            state = self._plain(state - move.takes, needs)
        unplayed = self._start - sum(move.cards for move in moves)
        return Found(cost, moves, spare=unplayed & self._wild)
