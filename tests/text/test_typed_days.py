from datetime import date

import pytest

from rummyclub.text.typed_days import typed_day

TODAY = date(2026, 12, 26)


@pytest.mark.parametrize(
    "text",
    [
        *("25/12/2026", "25-12-26", "25.12", "251226", "25122026", "2512", "25", "2026-12-25"),
        *("25 dec", "25Dec26", " 25th December, 2026 ", "Yesterday", "२५/१२/२०२६"),
    ],
)
def test_the_usual_ways_to_write_christmas(text):
    assert typed_day(text, TODAY) == date(2026, 12, 25)


@pytest.mark.parametrize(
    ("text", "ahead", "day"),
    [
        ("today", False, TODAY),
        ("2/1/26", False, date(2026, 1, 2)),
        ("14.3.85", False, date(1985, 3, 14)),
        ("1.4", False, date(2026, 4, 1)),
        ("1.4", True, date(2027, 4, 1)),
        ("5 jan", False, date(2027, 1, 5)),
        ("20 dec", True, date(2026, 12, 20)),
    ],
)
def test_the_day_comes_first_and_the_year_is_the_likely_one(text, ahead, day):
    assert typed_day(text, TODAY, ahead=ahead) == day


@pytest.mark.parametrize(
    "text", ["", "12/25/2026", "31.2", "25/12/202", "1/1/9999", "25 ju", "1126", "soon", "9" * 5000]
)
def test_nothing_is_guessed(text):
    assert typed_day(text, TODAY) is None
