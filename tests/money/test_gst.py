import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.money.gst import Tax, checked_gstin


@given(st.integers(0, 10**9), st.integers(0, 4000))
def test_tax_that_was_added_to_a_price_is_found_in_it_again(price, rate):
    split = Tax(rate).within(Tax(rate).added_to(price))
    assert split.taxable == price
    assert split.cgst == split.sgst
    assert abs(split.cgst * 20_000 - price * rate) <= 10_000


def test_each_half_is_rounded_by_itself():
    # 2.5% of ₹10.20 is 25.5 paise, where 5% is 51.
    assert Tax(500).added_to(10_20) == 10_72


@pytest.mark.parametrize(
    ("typed", "says"),
    [("27AAPFU0939F1ZW", "its own check"), ("27AAPFU0993F1ZV", "its own check"), ("27", "15")],
)
def test_a_mistyped_gstin_is_refused(typed, says):
    with pytest.raises(BadInput, match=says):
        checked_gstin(typed)
