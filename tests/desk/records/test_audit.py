from datetime import date

import pytest

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.records import audit
from rummyclub.errors import NotAllowed

pytestmark = pytest.mark.on_both


def reasons(club, words, **bounds):
    return [entry.reason for entry in club.desk.ask(audit.trail, words, **bounds).entries]


def test_the_trail_is_searched_by_any_words_in_any_case(club):
    for reason in ("Change for Diwali", "100% in coins", "शर्मा"):
        club.desk.because(reason).do(drawer.add_float, 100)
    assert reasons(club, "diwali FLOAT test") == ["Change for Diwali"]
    assert reasons(club, "%") == ["100% in coins"]
    assert reasons(club, "शर्मा") == ["शर्मा"]
    assert reasons(club, "diwali coins") == reasons(club, "'; --\0") == []


def test_the_trail_can_start_from_a_day(club):
    for reason in ("Saturday", "Sunday"):
        club.desk.because(reason).do(drawer.add_float, 100)
        club.clock.advance(minutes=24 * 60)
    assert reasons(club, "float", last_day=date(2026, 3, 15)) == ["Sunday", "Saturday"]
    assert reasons(club, "float", last_day=date(2026, 3, 14)) == ["Saturday"]
    assert reasons(club, "", last_day=date(2026, 3, 13)) == []


def test_the_pages_hold_each_entry_once(club, monkeypatch):
    monkeypatch.setattr(audit, "PAGE", 9)
    first = club.desk.ask(audit.trail)
    second = club.desk.ask(audit.trail, before=first.entries[-1].seq)
    assert [entry.seq for entry in (*first.entries, *second.entries)] == list(range(18, 0, -1))
    assert (first.more, second.more) == (True, False)


def test_the_trail_is_for_staff(club):
    club.sign_in(NOBODY)
    with pytest.raises(NotAllowed):
        club.desk.ask(audit.trail)
