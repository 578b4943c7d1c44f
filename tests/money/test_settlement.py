from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import Refusal
from rummyclub.money.settlement import fewest_payments


def fewest_by_brute_force(amounts):
    """Try every order of settling: each time the running sum is zero, one payment is saved."""
    amounts = [paise for paise in amounts if paise]
    sums, saved = [0], [0]
    for paise in amounts:
        sums += [total + paise for total in sums]
    for chosen in range(1, len(sums)):
        before = (saved[chosen ^ 1 << last] for last in range(len(amounts)) if chosen >> last & 1)
        saved.append(max(before) + (sums[chosen] == 0))
    return len(amounts) - saved[-1]


def payments_to_clear(amounts):
    payments, left = fewest_payments(dict(enumerate(amounts))), Counter(dict(enumerate(amounts)))
    for payer, payee, paise in payments:
        assert amounts[payer] < 0 < paise <= amounts[payee]
        left[payer] += paise
        left[payee] -= paise
    assert not any(left.values())
    return len(payments)


def balanced(amounts):
    return [*amounts, -sum(amounts)]


@given(st.lists(st.integers(-9, 9), max_size=8).map(balanced))
def test_no_settlement_has_fewer_payments(amounts):
    assert payments_to_clear(amounts) == fewest_by_brute_force(amounts)


@pytest.mark.parametrize("spread", [12, 60, 400])
def test_fifteen_balances_are_exact(spread):
    chance = Random(spread)
    amounts = balanced([chance.choice((-1, 1)) * chance.randint(1, spread) for _ in range(14)])
    assert payments_to_clear(amounts) == fewest_by_brute_force(amounts)


def test_many_equal_balances():
    assert payments_to_clear([100] * 10 + [-200] * 5) == 10


def test_more_balances_than_can_be_searched_still_clear():
    assert payments_to_clear(balanced([3**power for power in range(30)])) == 30


@pytest.mark.parametrize(
    ("amounts", "says"), [((5_00, -2_50), "₹2.50 over"), ((-1,), "₹0.01 short")]
)
def test_a_mismatch_says_by_how_much(amounts, says):
    with pytest.raises(Refusal, match=says):
        fewest_payments(dict(enumerate(amounts)))
