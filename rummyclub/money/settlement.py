"""Clearing a set of balances in the fewest payments."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from rummyclub.errors import Refusal
from rummyclub.text.amounts import over_or_short
from rummyclub.text.messages import msg

EXACT_UP_TO = 16


class Payment(NamedTuple):
    """`payer` and `payee` are keys of the balances that it helps to clear."""

    payer: int
    payee: int
    paise: int


def fewest_payments(balances: Mapping[int, int]) -> list[Payment]:
    """Payments from negative balances to positive ones, largest first.

    A group of n balances that sums to zero clears in n - 1 payments, so the fewest payments come
    from the most such groups. Finding them is exponential: past `EXACT_UP_TO` balances, not
    counting equal and opposite pairs, the rest are cleared as one group.

    >>> fewest_payments({1: -300, 2: 100, 3: 200})
    [Payment(payer=1, payee=3, paise=200), Payment(payer=1, payee=2, paise=100)]
    """
    if difference := sum(balances.values()):
        raise Refusal(
            msg(
                "The balances do not sum to zero: they are {difference}.",
                difference=over_or_short(difference),
            )
        )
    groups, rest = _pairs({party: paise for party, paise in balances.items() if paise})
    groups += _most_groups(rest) if len(rest) <= EXACT_UP_TO else [rest]
    payments = [payment for group in groups for payment in _clear(group)]
    return sorted(payments, key=lambda payment: -payment.paise)


def is_searched(balances: Mapping[int, int]) -> bool:
    """Whether `fewest_payments` is sure to give the very fewest for these balances."""
    _, rest = _pairs({party: paise for party, paise in balances.items() if paise})
    return len(rest) <= EXACT_UP_TO


def net_by_pair(payments: Iterable[Payment]) -> list[Payment]:
    """At most one payment between any two parties, and none from a party to itself.

    >>> net_by_pair([Payment(1, 2, 21), Payment(1, 2, 15), Payment(2, 1, 6), Payment(3, 3, 9)])
    [Payment(payer=1, payee=2, paise=30)]
    """
    owed: dict[tuple[int, int], int] = defaultdict(int)
    for payer, payee, paise in payments:
        owed[payer, payee] += paise
        owed[payee, payer] -= paise
    return [Payment(*pair, paise) for pair, paise in owed.items() if paise > 0]


def _pairs(balances: dict[int, int]) -> tuple[list[dict[int, int]], dict[int, int]]:
    """Equal and opposite balances belong together in some best answer."""
    pairs: list[dict[int, int]] = []
    rest: dict[int, int] = {}
    for party, paise in balances.items():
        match = next((other for other in rest if rest[other] == -paise), None)
        if match is None:
            rest[party] = paise
        else:
            pairs.append({match: rest.pop(match), party: paise})
    return pairs, rest


def _most_groups(balances: dict[int, int]) -> list[dict[int, int]]:
    sums = [0]
    for paise in balances.values():
        sums += [total + paise for total in sums]
    # Each set of balances that sums to zero, under its lowest bit.
    closed = defaultdict(list)
    for mask, total in enumerate(sums):
        if mask and not total:
            closed[mask & -mask].append(mask)

    @cache
    def split(mask: int) -> tuple[int, ...]:
        ways = ((part, *split(mask ^ part)) for part in closed[mask & -mask] if not part & ~mask)
        return max(ways, key=len, default=())

    items = list(balances.items())
    return [
        dict(item for bit, item in enumerate(items) if mask >> bit & 1)
        for mask in split(len(sums) - 1)
    ]


def _clear(group: dict[int, int]) -> list[Payment]:
    left = dict(group)
    payments = []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        paise = min(-left[payer], left[payee])
        payments.append(Payment(payer, payee, paise))
        left[payer] += paise
        left[payee] -= paise
    return payments
