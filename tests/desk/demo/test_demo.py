from collections import Counter
from datetime import date, datetime

import pytest
import sqlalchemy as sa

from rummyclub.desk.billing import bill_drafts, debt_circles
from rummyclub.desk.core.callers import COMMAND_LINE
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import day_close
from rummyclub.desk.demo import fill
from rummyclub.desk.floor import overview
from rummyclub.desk.play import sheets
from rummyclub.errors import BadInput, Refusal
from rummyclub.rules.catalogue import BUILT_IN
from rummyclub.seating.rotation import sitting_out
from rummyclub.seating.splits import deals_to_split
from tests.club import Clock
from tests.databases import sqlite_only

EVENING = datetime(2026, 3, 14, 20, 30)


def invented(location, at=EVENING, **size):
    desk = Desk(location, COMMAND_LINE, Clock(at), durable=False)
    fill(desk, **size)
    return desk


def column(desk, query):
    return [row[0] for row in desk.read(lambda view: view.rows(sa.text(query)))]


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    with invented(tmp_path_factory.mktemp("demo") / "club.sqlite", gst=True) as made:
        yield made


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    """One day, from the usual seed."""
    with invented(tmp_path_factory.mktemp("demo") / "club.sqlite", days=1) as made:
        yield made


def test_the_club_says_that_it_is_invented(desk):
    assert "invented" in desk.ask(overview.floor).settings.address


def test_the_month_has_bills_with_gst_and_a_place_to_pay(desk):
    drafts = desk.ask(bill_drafts.preview, EVENING.date()).drafts
    assert any(draft.contents.taxed for draft in drafts)
    assert desk.ask(overview.floor).settings.upi_address


def test_some_debts_can_be_cleared_in_fewer_payments(desk):
    assert desk.ask(debt_circles.group_to_shorten, 0)


def test_the_roll_has_three_scripts_and_two_members_alike(desk):
    names = column(desk, "SELECT name FROM person WHERE guest = 0")
    assert len(names) == 80
    assert Counter(names).most_common(1)[0][1] == 2
    for first, last in ("\u0900\u097f", "\u0a80\u0aff"):
        assert any(first <= name[0] <= last for name in names)


def test_past_days_are_closed_after_about_82_deals_each(desk):
    assert column(desk, "SELECT day FROM day_close ORDER BY day") == ["2026-03-12", "2026-03-13"]
    past = "SELECT count(*) FROM action WHERE kind = 'deal' AND club_day < '2026-03-14'"
    assert column(desk, past)[0] == pytest.approx(2 * 82, rel=0.15)
    assert column(desk, "SELECT DISTINCT club_day FROM sitting WHERE status = 'open'") == [
        "2026-03-14"
    ]


def test_three_days_show_every_game_and_every_kind_of_business(desk):
    assert set(column(desk, "SELECT game FROM sitting")) == set(BUILT_IN)
    assert {"split", "counters", "kitty count", "fine", "complaint", "decision", "correction"} <= {
        *column(desk, "SELECT kind FROM action")
    }
    assert {"card fee", "guest fee", "charge", "brokerage", "table debt"} <= {
        *column(desk, "SELECT kind FROM transfer")
    }
    assert "override" in column(desk, "SELECT kind FROM floor_event")
    assert set(column(desk, "SELECT method FROM receipt")) == {"cash", "upi", "cheque"}
    (charged,) = column(desk, "SELECT count(*) FROM transfer WHERE kind = 'card fee'")
    (paid,) = column(desk, "SELECT count(*) FROM receipt WHERE purpose = 'Card fee'")
    assert charged > paid, "some fees go on account"


def test_the_last_day_is_in_mid_evening(desk):
    shown = desk.ask(overview.floor)
    first, big, small, jackpot, tiles = shown.room.sittings
    assert (first.table, first.terms.game, first.free_seats, first.deals) == (1, "club-21", 0, 8)
    assert sitting_out(first)
    assert (len(shown.room.waiting), deals_to_split(first)) == (1, 1)
    assert [s.terms.game for s in (big, small, tiles)] == ["club-27", "club-13", "rummikub"]
    assert small.free_seats
    assert jackpot.in_game
    assert desk.ask(sheets.sitting_sheets, jackpot.id).sheet.standing.deals == 3
    assert (len(shown.room.free_tables), len(shown.idle)) == (3, 3)
    assert desk.ask(day_close.day_state).open_cases == 1


@sqlite_only
@pytest.mark.parametrize(("hour", "minute", "day"), [(0, 10, 13), (4, 59, 13), (5, 0, 14)])
def test_the_play_is_the_same_at_any_hour_and_never_in_the_future(
    location, usual, hour, minute, day
):
    at = datetime(2026, 3, 14, hour, minute)
    play = "SELECT person || text FROM entry UNION ALL SELECT data FROM floor_event"
    with invented(location, at, days=1) as odd:
        assert column(odd, play) == column(usual, play)
        assert max(column(odd, "SELECT at FROM action")) <= at.timestamp() == odd.clock()
        assert set(column(odd, "SELECT club_day FROM action")) == {str(date(2026, 3, day))}


@sqlite_only
def test_another_seed_gives_other_play(location, usual):
    play = "SELECT text FROM entry"
    with invented(location, days=1, seed=2) as other:
        assert column(usual, play) != column(other, play)


def test_a_club_of_ten_makes_up_its_tables_with_guests(location):
    with invented(location, days=2, members=10) as small:
        assert len(small.ask(overview.floor).room.sittings) == 5


def test_a_club_in_use_is_left_alone(club):
    before = club.desk.latest()
    with pytest.raises(Refusal, match="already holds a club"):
        fill(club.desk)
    assert club.desk.latest() == before


@pytest.mark.parametrize("size", [{"days": 0}, {"days": 7301}, {"members": 9}])
def test_impossible_sizes_are_refused(location, size):
    with Desk(location, COMMAND_LINE) as empty, pytest.raises(BadInput, match="has from"):
        fill(empty, **size)
