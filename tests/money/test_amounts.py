import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.money.amounts import MOST_PAISE, parse_amount, shares
from rummyclub.text.amounts import grouped, over_or_short, rupees


@pytest.mark.parametrize(
    ("text", "paise"),
    [
        ("25,000", 25_000_00),
        ("1,00,000", 1_00_000_00),
        ("100,000", 1_00_000_00),
        ("1\u00a000\u00a0000", 1_00_000_00),
        ("Rs. 100/-", 100_00),
        ("Rs.50", 50_00),
        ("Re 1", 1_00),
        ("₨ 20", 20_00),
        ("₹2.50", 250),
        ("2.5", 250),
        (".05", 5),
        ("INR 75", 75_00),
        (" 75 rupees ", 75_00),
        ("१२५", 125_00),
        ("１２．５０", 12_50),
        ("0", 0),
    ],
)
def test_amounts_read_as_meant(text, paise):
    assert parse_amount(text) == paise


@pytest.mark.parametrize("text", ["-500", "−500", "–500", "(500)", "-₹500", "₹-500", "500.00-"])
def test_a_negative_amount_is_read_only_where_one_is_allowed(text):
    assert parse_amount(text, signed=True) == -500_00
    with pytest.raises(BadInput, match="below zero"):
        parse_amount(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "₹",
        "ten",
        "2,50",
        "1.255",
        "1e3",
        "nan",
        "--5",
        "(-5)",
        "1.2.3",
        "100-",
        "10²",
    ],
)
def test_what_is_doubtful_is_refused(text):
    with pytest.raises(BadInput, match="is not an amount"):
        parse_amount(text, signed=True)


def test_the_limit_is_a_hundred_crore():
    with pytest.raises(BadInput, match="5,000 characters, and the limit"):
        parse_amount("9" * 5000)
    assert parse_amount("100,00,00,000") == MOST_PAISE
    with pytest.raises(BadInput, match="limit"):
        parse_amount("100,00,00,000.01")


def test_amounts_are_written_in_lakhs():
    assert [rupees(paise) for paise in (0, 5, -250, 1_00_000_00, 1_23_45_678_90)] == [
        "₹0",
        "₹0.05",
        "-₹2.50",
        "₹1,00,000",
        "₹1,23,45,678.90",
    ]
    assert [rupees(paise, sign=True) for paise in (20_00, 0)] == ["+₹20", "₹0"]


def test_a_mismatch_says_by_how_much():
    assert [over_or_short(paise) for paise in (0, 50, -10_00)] == [
        "exact",
        "₹0.50 over",
        "₹10 short",
    ]


@given(st.integers(-MOST_PAISE, MOST_PAISE), st.booleans())
def test_what_is_written_reads_back(paise, sign):
    assert parse_amount(rupees(paise, sign=sign), signed=True) == paise


@given(st.integers(-(10**15), 10**15))
def test_groups_are_pairs_and_then_three_digits(number):
    assert re.fullmatch(r"-?(\d{1,3}|\d\d?(,\d\d)*,\d{3})", grouped(number))
    assert int(grouped(number).replace(",", "")) == number


@given(st.text() | st.text("0123456789,.-+()/₹Rs "))
def test_any_text_is_an_amount_or_is_refused(text):
    with suppress(BadInput):
        assert 0 <= parse_amount(text) <= MOST_PAISE


def test_odd_paise_go_to_the_earliest_with_a_weight():
    assert shares(101, [0, 1, 1, 1]) == [0, 34, 34, 33]


@given(st.integers(-(10**9), 10**9), st.lists(st.integers(0, 99), min_size=1).filter(any))
def test_shares_sum_to_the_whole_and_each_is_within_a_paisa(whole, weights):
    parts = shares(whole, weights)
    assert sum(parts) == whole
    for part, weight in zip(parts, weights, strict=True):
        assert abs(part * sum(weights) - whole * weight) <= (sum(weights) if weight else 0)
