"""What the players of one deal owe each other, and the limit on one player's loss."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rummyclub.money.amounts import shares


class Debt(NamedTuple):
    """Points that one player owes another for a deal."""

    payer: int
    payee: int
    points: int
    clause: str = ""  # The rule behind a penalty; empty for an ordinary loss.


def gains(debts: Iterable[Debt]) -> Counter[int]:
    """The points that each player gains in all."""
    gained: Counter[int] = Counter()
    for debt in debts:
        gained[debt.payer] -= debt.points
        gained[debt.payee] += debt.points
    return gained


def within_limit(debts: Sequence[Debt], players: Sequence[int], limit: int) -> list[Debt]:
    """The same debts in the same order, lessened until nobody loses more than `limit` in all.

    Those whom a player owes share what is paid in proportion, odd points in the order of
    `players`. One who is paid less may go over the limit in turn. Every round lessens the debts,
    so the rounds end.

    >>> [debt.points for debt in within_limit([Debt(2, 0, 90), Debt(2, 1, 30)], (0, 1, 2), 50)]
    [38, 12]
    """
    left = list(debts)
    while True:
        gained = gains(left)
        payer = min(players, key=gained.__getitem__)
        if (shortfall := -gained[payer] - limit) <= 0:
            return left
        owed = [_owed(left, payer, payee) for payee in players]
        paid = shares(sum(owed) - shortfall, owed)
        for payee, due, given in zip(players, owed, paid, strict=True):
            if given < due:
                _lessen(left, payer, payee, due - given)


def _owed(debts: Sequence[Debt], payer: int, payee: int) -> int:
    """What two players owe each other is set off first."""
    between = (debt for debt in debts if {debt.payer, debt.payee} == {payer, payee})
    return max(gains(between)[payee], 0)


def _lessen(debts: list[Debt], payer: int, payee: int, points: int) -> None:
    weights = [debt.points if (debt.payer, debt.payee) == (payer, payee) else 0 for debt in debts]
    for at, less in enumerate(shares(points, weights)):
        debts[at] = debts[at]._replace(points=debts[at].points - less)
