from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.exchange.fields import parse_date, parse_email, parse_mobile

TODAY = date(2025, 3, 14)


@pytest.mark.parametrize(
    "text",
    [
        *("02/01/2021", "2-1-21", "2.1.2021", "2021-01-02", "20210102", "2 Jan 2021", "02-JAN-21"),
        *("2nd January, 2021", "Jan 2, 2021", "Sat, 2 Jan '21", "०२/०१/२०२१"),
        *("02/01/2021 9:30 PM", "2021-01-02T00:00:00+05:30"),
    ],
)
def test_the_day_comes_first(text):
    assert parse_date(text, today=TODAY) == date(2021, 1, 2)


def test_a_short_year_is_not_far_in_the_future():
    assert [parse_date(f"1/1/{yy}", today=TODAY).year for yy in (30, 31, 98)] == [2030, 1931, 1998]


@pytest.mark.parametrize(
    "text", ["", "2021", "Jan 2021", "31/02/2021", "1/13/2021", "1/1/202", "1 Ju 21"]
)
def test_what_is_not_a_whole_date_is_refused(text):
    with pytest.raises(BadInput, match="is not a date"):
        parse_date(text)


@given(
    st.dates(date(1900, 1, 1), date(2199, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%Y-%m-%d", "%d %B %Y"]),
)
def test_a_written_date_reads_back(day, style):
    assert parse_date(day.strftime(style)) == day


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("+91 90000-00012", "9000000012"),
        ("919000000012", "9000000012"),
        ("0091 (0) 9000000012", "9000000012"),
        ("9100000012", "9100000012"),
        ("9000000012.0", "9000000012"),
        ("\u202a૯૦૦૦૦૦૦૦૧૨\u202c", "9000000012"),
        ("022-2000 0012", "02220000012"),
        ("0044 7700 900012", "+447700900012"),
        (" ", ""),
    ],
)
def test_a_phone_number_has_one_form(text, number):
    assert parse_mobile(text) == parse_mobile(number) == number


@pytest.mark.parametrize("text", ["900000001", "90000000123", "+91 900000001", "ask Hema", "--"])
def test_what_is_not_a_phone_number_is_refused(text):
    with pytest.raises(BadInput, match="not a phone number"):
        parse_mobile(text)


@pytest.mark.parametrize("text", [" a@example.com", "mailto:a@example.com", "Asha <a@example.com>"])
def test_an_address_loses_its_wrapping(text):
    assert parse_email(text) == "a@example.com"


def test_a_phone_number_in_scientific_form_is_read_only_if_no_digit_was_lost():
    assert parse_mobile("9.000000012E+09") == "9000000012"
    with pytest.raises(BadInput, match="shortened"):
        parse_mobile("9.00000001E+09")
