"""Whether a hand can make the sequences needed, whatever becomes of its other cards."""

from rummyclub.rules.moves import (
    JOKERS_AT,
    NO_NEEDS,
    OVERDRAWN,
    Move,
    Needs,
    moves_under,
    still_needed,
)
from rummyclub.rules.ruleset import HandRules


class Sequences:
    """The sequences within one starting state, whose jokers are in the slots `wild`."""

    def __init__(self, rules: HandRules, start: int, wild: int) -> None:
        self._table = table = moves_under(rules)
        self._wild = wild
        # A longer sequence holds a shorter one, so the shortest are enough.
        possible = table.listed(table.possible(start) & table.shortest_sequences)
        moves = [move.paying_for(wild) for move in possible]
        self._long = [move for move in moves if move.meets.long]
        self._short = [move for move in moves if not move.meets.long]
        self._pure = [move for move in self._short if move.meets.pure]
        self._known: dict[tuple[int, Needs], bool] = {}

    def can_meet(self, state: int, needs: Needs) -> bool:
        if needs == NO_NEEDS:
            return True
        if (state, needs) not in self._known:
            self._known[state, needs] = any(
                self.can_meet(state - move.takes, still_needed(needs, move.meets))
                for move in self._choices(state, needs)
                if not state - move.takes & OVERDRAWN
            )
        return self._known[state, needs]

    def _choices(self, state: int, needs: Needs) -> list[Move]:
        """The moves that meet the hardest need, or none if there are plainly too few."""
        without_jokers = self._table.count_pure(state & ~self._wild)
        if needs.sequences > without_jokers + (state >> JOKERS_AT):
            return []
        if needs.pure > without_jokers and needs.pure > self._table.count_pure(state):
            return []
        return self._long if needs.long else self._pure if needs.pure else self._short
