"""The exact search for the arrangement of a hand that leaves the least count.

A state is a packed hand with two more fields above the cards: the discard still to be made, and
the jokers still free. A joker card keeps its slot only to say that it may yet play as itself;
whichever way it is used, it is paid for from the free jokers.

The search settles one card at a time, trying each meld that it could join before leaving it
unmatched. It gives up a line that cannot keep within a budget, and remembers every state.
"""

from collections.abc import Collection, Sequence
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from rummyclub.rules import packed
from rummyclub.rules.cards import FANTOOSH, Card
from rummyclub.rules.jokers import Deal
from rummyclub.rules.melds import MeldKind, is_pure, is_sequence
from rummyclub.rules.packed import CARD, COLUMNS, EACH, ONE
from rummyclub.rules.ruleset import HandRules

NEVER = 10_000
_DISCARD = 1 << packed.WIDTH
_JOKERS_AT = packed.WIDTH + packed.SLOT
_JOKER = 1 << _JOKERS_AT
# The free jokers are the top field, so taking too many sets every bit above it.
_OVERDRAWN = 8 * (EACH + _DISCARD) + 64 * _JOKER
# Marks, one bit up in its slot, a gap that is all that keeps a run from being pure.
_LAST_GAP = 2
# Until a hand has met this many, a second search for a floor costs more than it saves.
_FEW_DEAD_ENDS = 20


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


class Move(NamedTuple):
    """One step of an arrangement. Its cards are packed."""

    takes: int  # What it removes from the state.
    cost: int  # What it adds to the count.
    meets: Needs  # What it gives towards the sequences needed.
    role: MeldKind | Unmelded
    cards: int  # Those that play as themselves.
    stand_ins: int = 0  # How many jokers stand in.
    gaps: int = 0  # A better move exists if one of these cards is at hand.
    ends: int = 0  # A better move exists if one of these cards is a joker.


class Found(NamedTuple):
    cost: int
    moves: list[Move]


def pure_held(deal: Deal, hand: int) -> list[int]:
    """As many pure sequences as a packed hand can make at once."""
    rules = deal.rules
    return [
        cards
        for column in (COLUMNS if rules.fantoosh_tanala else COLUMNS[:-1])
        for cards in packed.most_pure(hand & column, rules.ace_high, rules.tanala_is_pure)
    ]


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
        jokers = [card for card in cards if card in deal.jokers]
        self._deal = deal
        self._discards = discards
        self._only_pure = only_pure
        self._start = packed.pack(cards) + (_DISCARD if discards else 0) + _JOKER * len(jokers)
        self._wild = 15 * packed.pack(set(jokers))
        self._natural = 15 * EACH - self._wild
        # A joker can be thrown in another card's stead only if every joker may be thrown.
        self._may_be_missed = 0 if set(jokers) <= set(discards) else packed.pack(discards)
        self._moves: dict[int, list[Move]] = {}
        self._floors: dict[tuple[int, Needs], int] = {}
        self._ways: dict[tuple[int, Needs], tuple[int, Move]] = {}

    def best(self, needs: Needs, at_most: int = NEVER - 1) -> Found | None:
        """The cheapest arrangement that meets `needs`, unless it costs more than `at_most`."""
        cost = self._least(needs, at_most)
        return Found(cost, self._retrace(needs)) if cost <= at_most else None

    def cheapest(self) -> Found:
        """With no sequences to make there is always one, if only with every card unmatched."""
        return Found(self._least(NO_NEEDS, NEVER - 1), self._retrace(NO_NEEDS))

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
        state = self._plain(state, needs)
        key = state, needs
        if (floor := self._floors.get(key, 0)) > budget:
            return floor
        if (known := self._ways.get(key)) and known[0] <= budget:
            return known[0]
        if not state & (self._natural | _DISCARD) and needs == NO_NEEDS:
            return 0
        floor, moves = self._survey(state, needs, budget)
        if floor <= budget:
            floor = NEVER
            at_hand = self._at_hand(state, needs) if state >= _JOKER else 0
            for move in moves:
                left = state - move.takes
                if left & _OVERDRAWN or move.gaps & at_hand:
                    continue
                cost = move.cost
                if cost <= budget:
                    cost += self._within(left, still_needed(needs, move.meets), budget - cost)
                if cost <= budget:
                    self._ways[key] = cost, move
                    return cost
                floor = min(floor, cost)
        self._floors[key] = floor
        return floor

    def _plain(self, state: int, needs: Needs) -> int:
        """The state without what no longer matters, so that more lines of search meet."""
        all_alike = needs == NO_NEEDS and not (self._only_pure or state & _DISCARD)
        return state & ~self._wild if all_alike or state < _JOKER else state

    def _at_hand(self, state: int, needs: Needs) -> int:
        """The gaps that no joker need fill, because the missing card is there to be played.

        Wherever else that card would have gone, it and the joker can change places. That holds
        unless it would have gone into a tanala, a pure sequence that is needed, or the discard.
        A run that the exchange makes pure makes up for the pure sequence that it spoils.
        """
        if needs.long or needs.sequences > needs.pure:
            return 0
        cards = packed.present(state & self._natural) & ~packed.in_tanalas(state)
        if state & _DISCARD:
            cards &= ~self._may_be_missed
        unwanted = (
            cards & ~packed.in_runs(state, self._deal.rules.ace_high) if needs.pure else cards
        )
        return cards * _LAST_GAP + unwanted

    def _survey(self, state: int, needs: Needs, budget: int) -> tuple[int, list[Move]]:
        """A floor under the cost, and moves of which every arrangement must make one."""
        naturals = state & self._natural
        if needs.pure and len(pure_held(self._deal, naturals)) < needs.pure:
            if len(pure_held(self._deal, state)) < needs.pure:
                return NEVER, []
            return 0, [move for move in self._joker_moves(state) if move.meets.pure]
        # The cards cannot do better with sequences to make than without.
        hard = len(self._floors) > _FEW_DEAD_ENDS and needs != NO_NEEDS
        if hard and (floor := self._within(state, NO_NEEDS, budget)) > budget:
            return floor, []
        if not naturals:
            return 0, self._joker_moves(state)
        # Loose cards have the fewest choices, and they use up the jokers and the budget early.
        loose = packed.loose(naturals, self._deal.rules.ace_high)
        if loose and state < _DISCARD:
            dead = naturals & 15 * loose
            cost = self._cost(dead)
            return cost, [_unmatched(dead, cost)]
        if not loose:
            return 0, self._moves_of(packed.highest(packed.first_suit(naturals)))
        paired, in_fours = packed.reach(naturals)
        lonely = loose & ~paired
        floor = self._beyond_rescue(state, lonely, loose & paired & ~in_fours)
        return floor, self._moves_of(packed.highest(lonely or loose))

    def _beyond_rescue(self, state: int, lonely: int, paired: int) -> int:
        """A floor under the value of the loose cards for which there are too few jokers.

        A lonely card takes up at least a whole joker, or the discard; a paired one half a joker.
        """
        rescues = (state >> _JOKERS_AT) + bool(state & _DISCARD)
        halves_short = 2 * lonely.bit_count() + paired.bit_count() - 2 * rescues
        if halves_short <= 0:
            return 0
        value = self._deal.value
        doubled = [value([card]) for card in packed.unpack(lonely)] * 2
        doubled += [2 * value([card]) for card in packed.unpack(paired)]
        return sum(sorted(doubled)[:halves_short]) // 2

    def _joker_moves(self, state: int) -> list[Move]:
        jokers = packed.unpack(packed.present(state & self._wild))
        return [move for card in jokers for move in self._moves_of(ONE[card])]

    def _cost(self, cards: int) -> int:
        return self._deal.value(packed.unpack(cards))

    def _moves_of(self, one: int) -> list[Move]:
        if one not in self._moves:
            start, wild = self._start, self._wild
            absent = EACH - packed.present(start)
            moves = [
                self._paying_for_jokers(move) if move.cards & wild else move
                for move in _melds_with(self._deal.rules, one, self._only_pure)
                if not (move.cards & absent or start - move.takes & _OVERDRAWN or move.ends & wild)
                # A joker gains by playing as itself only in a pure sequence, or among jokers alone.
                and (not move.cards & wild or move.meets.pure or move.cards == one)
            ]
            moves.sort(key=lambda move: move.takes >> _JOKERS_AT)
            if CARD[one] in self._discards:
                discard = Move(
                    one + _DISCARD, cost=0, meets=NO_NEEDS, role=Unmelded.DISCARD, cards=one
                )
                moves.append(self._paying_for_jokers(discard))
            if not one & wild:
                moves.append(_unmatched(one, self._cost(one)))
            self._moves[one] = moves
        return self._moves[one]

    def _paying_for_jokers(self, move: Move) -> Move:
        jokers = len(packed.unpack(move.cards & self._wild))
        return Move(move.takes + _JOKER * jokers, *move[1:])

    def _retrace(self, needs: Needs) -> list[Move]:
        state, moves = self._start, []
        while step := self._ways.get((self._plain(state, needs), needs)):
            move = step[1]
            moves.append(move)
            state, needs = self._plain(state, needs) - move.takes, still_needed(needs, move.meets)
        return moves


def _unmatched(cards: int, cost: int) -> Move:
    return Move(cards, cost, meets=NO_NEEDS, role=Unmelded.UNMATCHED, cards=cards)


@lru_cache(maxsize=2048)
def _melds_with(rules: HandRules, one: int, only_pure: bool) -> list[Move]:
    """The melds that the rules allow a card to play in as itself, the thriftiest first."""
    if one == ONE[FANTOOSH] and not rules.fantoosh_tanala:
        return []
    moves = []
    shapes = packed.shapes(one, rules.ace_high, rules.four_card_sequence)
    gaps = packed.gaps(shapes)
    for kind, cards, stand_ins, length, ends in shapes:
        sequence = is_sequence(kind, rules)
        meets = Needs(is_pure(kind, rules), sequence, sequence and length > 3)
        if meets.pure or not only_pure:
            gap = gaps[cards, stand_ins] * (_LAST_GAP if sequence and stand_ins == 1 else 1)
            moves.append(
                Move(
                    takes=cards + _JOKER * stand_ins,
                    cost=0,
                    meets=meets,
                    role=kind,
                    cards=cards,
                    stand_ins=stand_ins,
                    gaps=gap,
                    ends=ends,
                )
            )
    return sorted(moves, key=lambda move: (move.stand_ins, -move.meets.pure))
