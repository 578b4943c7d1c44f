"""The club day under wrong clocks, late closes and second thoughts. It begins on 14 March."""

from datetime import date, datetime
from unittest import mock

import pytest

from rummyclub.desk.admin import setup, staff
from rummyclub.desk.billing import drawer
from rummyclub.desk.core import clock_doubts
from rummyclub.desk.core.callers import ATTENDANT, COMMAND_LINE, Caller
from rummyclub.desk.core.clock_doubts import ClockInDoubt
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.days import clock, day_close
from rummyclub.desk.floor import door, overview, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.members import member_history
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.records import audit
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.money import accounts
from rummyclub.store import tables
from tests.accounts import CODE, quick_hashes  # noqa: F401
from tests.club import EVERY_ROLE, Club
from tests.databases import run
from tests.desk.ledgers import due, held, rows
from tests.zones import computer_in, needs_zones

AT_THE_DOOR = Caller("Door", frozenset({ATTENDANT}))


@pytest.fixture
def club(location):
    made = Club(location, card_fee=50_00)
    yield made
    assert verify(made.desk).problems == ()
    made.desk.close()


def march(day):
    return date(2026, 3, day)


def at(club, day, hour, minute=0, year=2026):
    club.clock.now = int(datetime(year, 3, day, hour, minute).timestamp())


def admit(club, name="Asha", method="account"):
    club.desk.do(door.check_in, Arrival(club[name], method=method))


def confirm(club, made_on=None):
    return club.desk.do(clock.accept_clock, made_on).summary


def close(club, cash=0, day=None):
    return club.desk.do(day_close.close_day, cash, day).summary


def closed_days(club):
    return [one.day for one in club.desk.ask(day_close.closes_from, date.min)]


def settlement(club, day):
    return club.desk.ask(build_report, Order("day-settlement", march(day), march(day)))


def income(club, day):
    return settlement(club, day).rows["figures"][0][2]


def evenings(club, *days):
    """Each has its own date, charges Asha's fee once, and closes."""
    for day in days:
        at(club, day, 19, 30)
        confirm(club)
        owed = due(club, "Asha")
        admit(club)
        club.desk.do(door.check_out, club["Asha"])
        admit(club)
        at(club, day, 23)
        cash = held(club, accounts.CASH)
        assert close(club, cash, march(day)).startswith(f"{day}/03/2026 is closed")
        assert (due(club, "Asha") - owed, income(club, day)) == (50_00, 50_00)


def test_a_jump_of_days_is_asked_about_and_one_night_is_not(club):
    at(club, 16, 4, 59)
    assert club.desk.ask(clock.question) is None
    at(club, 16, 5)
    with pytest.raises(ClockInDoubt, match="16/03/2026 05:00, which is 2 days after"):
        admit(club)
    assert isinstance(club.desk.objection(door.check_in, Arrival(1)), ClockInDoubt)
    club.sign_in(AT_THE_DOOR)
    confirm(club)
    admit(club)
    assert rows(club, tables.visit)[0].club_day == "2026-03-16"


def test_signing_in_under_a_wrong_clock_confirms_nothing(club, quick_hashes):  # noqa: F811
    account = club.desk.do(staff.first_account, staff.Founder("Meera", "1234", CODE)).id
    at(club, 14, 19, year=2027)
    club.sign_in(staff.sign_in(club.desk, account, "1234").caller)
    with pytest.raises(ClockInDoubt):
        admit(club)
    evenings(club, 14, 15)


def test_the_command_line_is_not_asked_about_a_long_gap(club):
    at(club, 30, 19)
    club.sign_in(COMMAND_LINE)
    admit(club)
    assert income(club, 30) == 50_00


@pytest.mark.parametrize("put_right_on", [14, 15])
def test_an_admission_a_year_ahead_returns_to_its_own_evening(club, put_right_on):
    at(club, 14, 19, 5, year=2027)
    confirm(club)
    admit(club, method="cash")
    at(club, put_right_on, 19, 10)
    with pytest.raises(ClockInDoubt, match="the last entry was made at 14/03/2027 19:05"):
        admit(club, "Bharat")
    club.sign_in(AT_THE_DOOR)
    assert "under 14/03/2027 belongs to 14/03/2026" in confirm(club)
    club.sign_in(EVERY_ROLE)
    assert close(club, 50_00) == "14/03/2026 is closed. The cash was exact."
    assert income(club, 14) == 50_00
    history = club.desk.ask(member_history.account, club["Asha"])
    (visit,) = club.desk.ask(member_history.visits, club["Asha"])
    times = {visit.came_at, *(line.at for line in history)}
    assert times == {datetime(2026, 3, 14, 19, 5).timestamp()}
    evenings(club, 15, 16)


@pytest.mark.parametrize("wrong", [{"day": 15, "year": 2027}, {"day": 16}, {"day": 18}])
def test_a_day_closed_under_a_wrong_date_is_closed_under_the_right_one(club, wrong):
    evenings(club, 14)
    at(club, hour=19, **wrong)
    confirm(club)
    admit(club)
    at(club, hour=23, **wrong)
    close(club)
    at(club, 16, 19)
    assert club.desk.ask(clock.question).likely == march(15)
    confirm(club)
    assert (closed_days(club), income(club, 15)) == ([march(14), march(15)], 50_00)
    evenings(club, 16, 17, 18, 19)


def test_a_close_that_would_land_on_today_leaves_it_open(club):
    at(club, 14, 19, 5, year=2027)
    confirm(club)
    close(club)
    at(club, 14, 19, 10)
    assert "14/03/2026 is open" in confirm(club)
    evenings(club, 14, 15)


def test_three_evenings_a_day_ahead_all_move_back_on_the_committees_word(club):
    evenings(club, 14, 16, 17, 18)
    at(club, 18, 16)
    club.sign_in(AT_THE_DOOR)
    with pytest.raises(NotAllowed):
        confirm(club, march(17))
    club.sign_in(EVERY_ROLE)
    club.desk.because("It was a day ahead").do(clock.accept_clock, march(17))
    assert closed_days(club) == [march(day) for day in (14, 15, 16, 17)]
    assert [income(club, day) for day in (14, 15, 16, 17)] == [50_00] * 4
    evenings(club, 18, 19)


def test_a_fee_charged_again_under_the_wrong_date_is_credited(club):
    admit(club)
    at(club, 15, 19, 5)
    admit(club)
    at(club, 14, 19, 10)
    assert "Asha is credited with ₹50" in confirm(club)
    assert (due(club, "Asha"), income(club, 14)) == (50_00, 50_00)


def test_a_clock_years_behind_is_doubted_and_confirming_it_can_be_taken_back(club):
    evenings(club, 14, 15)
    at(club, 1, 12, year=2001)
    with pytest.raises(Refusal, match="More likely this computer's clock is wrong"):
        confirm(club)
    club.desk.because("By mistake").do(clock.accept_clock)
    at(club, 16, 18)
    confirm(club)
    assert close(club).startswith("15/03/2026 is closed")
    evenings(club, 16)
    assert closed_days(club) == [march(14), march(15), march(16)]
    assert [income(club, day) for day in (14, 15)] == [50_00, 50_00]


def test_a_club_that_the_first_release_left_stuck_a_year_ahead_gets_its_days_back(club):
    evenings(club, 14)
    at(club, 15, 19, year=2027)
    confirm(club)
    close(club)
    for day in (16, 17):
        at(club, day, 19)
        # That release went on from the right time, but stayed in the day after the wrong close.
        run(club.location, f"UPDATE head SET at = {club.clock()}")
        with mock.patch.object(clock_doubts, "doubt_of", return_value=None):
            admit(club, "Bharat" if day == 16 else "Chitra")
    evenings(club, 18)
    assert [income(club, day) for day in (14, 15, 16, 17)] == [50_00, 0, 50_00, 50_00]


def test_the_last_entry_was_not_made_tomorrow(club):
    at(club, 14, 17)
    with pytest.raises(BadInput, match="cannot have been made on 15/03/2026"):
        confirm(club, march(15))


def test_the_rooms_clocks_go_back_with_the_computers(club):
    at(club, 14, 19, year=2027)
    confirm(club)
    table = club.open(7)
    club.queue("Om")
    at(club, 14, 19, 1)
    confirm(club)
    at(club, 14, 20, 1)
    room = club.room
    assert room.sitting(table).seats[0].stint.played(club.clock()) == 3600
    assert (club.clock() - room.queue[0].since, club.record(table).day) == (3600, march(14))


@needs_zones
def test_the_computers_zone_moves_nothing(tmp_path):
    with computer_in("Asia/Kolkata"):
        club = Club(tmp_path / "club.sqlite", card_fee=50_00)
        admit(club)
        before = club.desk.ask(build_report, Order("attendance"))
    club.desk.close()
    for zone in ("Pacific/Honolulu", "Pacific/Kiritimati"):
        with computer_in(zone), Desk(club.location, EVERY_ROLE, club.clock) as club.desk:
            admit(club)
            assert club.desk.ask(build_report, Order("attendance")) == before
            assert before.rows["members"][0][:2] == (march(14), datetime(2026, 3, 14, 19))


@needs_zones
@pytest.mark.parametrize("setting", ["Asia/Kolkata", "IST-5:30"])
def test_a_new_club_takes_its_computers_zone(tmp_path, setting):
    with computer_in(setting), Desk(tmp_path / "club.sqlite") as desk:
        assert desk.read(lambda view: view.zone.key) == "Asia/Kolkata"


@pytest.mark.on_both
def test_the_committee_can_choose_another_zone(club):
    with pytest.raises(BadInput, match="no time zone called 'India'"):
        club.desk.do(setup.set_zone, "India")
    club.desk.do(setup.set_zone, "Asia/Kathmandu")
    admit(club)
    assert club.desk.read(lambda view: view.zone.key) == "Asia/Kathmandu"


def test_a_table_closed_next_morning_leaves_today_to_be_played(club):
    table = club.open(4)
    club.deal(table)
    at(club, 15, 10)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    assert close(club).startswith("14/03/2026 is closed")
    evenings(club, 15)


def test_last_night_is_closed_on_its_own_count_after_people_have_arrived(club):
    club.desk.do(drawer.add_float, 500_00)
    admit(club, "Gopal")
    at(club, 15, 18)
    admit(club, "Hema", "cash")
    club.open(3)
    club.queue("Om", "club-27")
    state = club.desk.ask(day_close.day_state)
    assert (state.day, state.expected, state.since) == (march(14), 500_00, 50_00)
    assert close(club, 490_00) == "14/03/2026 is closed. The cash was ₹10 short."
    now = club.desk.ask(overview.floor)
    assert (club.named(now.idle), club.named(now.room.waiting)) == (["Hema"], ["Om"])
    assert club.desk.ask(day_close.day_state).expected == 540_00
    assert settlement(club, 15).rows["drawer"][0][1] == 490_00


def test_only_the_day_and_the_book_that_were_shown_are_closed(club):
    club.desk.do(drawer.add_float, 500_00)
    with pytest.raises(Refusal, match="book has just changed"):
        club.desk.do(day_close.close_day, 0, march(14), 0)
    close(club, 500_00)
    at(club, 15, 19)
    with pytest.raises(Refusal, match="14/03/2026 cannot be closed now"):
        close(club, 500_00, march(14))


@pytest.mark.on_both
def test_a_mistyped_count_is_replaced_and_its_printed_seal_is_still_found(club):
    club.desk.do(drawer.add_float, 1000_00)
    close(club, 100_00)
    ((_, printed),) = settlement(club, 14).facts
    at(club, 15, 19)
    admit(club, method="cash")
    club.desk.because("A nought was missed").do(day_close.count_again, march(14), 1000_00)
    assert (club.balance(accounts.OVER_SHORT), held(club, accounts.CASH)) == (0, 1050_00)
    again = settlement(club, 14)
    assert [row[2:5] for row in again.rows["closes"]] == [(1000_00, 1000_00, 0)]
    assert again.facts[1] == ("Replaces the seal", printed)
    assert [row[2] for row in again.rows["corrections"]] == ["A nought was missed"]
    assert [one.kind for one in club.desk.ask(audit.trail, printed).entries] == ["day close"]
    assert close(club, 1050_00) == "15/03/2026 is closed. The cash was exact."
    with pytest.raises(Refusal, match="Only the last day closed"):
        club.desk.because("Again").do(day_close.count_again, march(14), 1)


@pytest.mark.parametrize("noticed", [(14, 21), (15, 10)])
@pytest.mark.on_both
def test_a_day_closed_too_early_takes_back_what_followed(club, noticed):
    admit(club, "Hema")
    admit(club)
    close(club, 5_00)
    at(club, 14, 20)
    admit(club)
    admit(club, "Bharat", "cash")
    at(club, *noticed)
    club.desk.because("Play went on").do(day_close.reopen_day, march(14))
    assert (due(club, "Asha"), income(club, 14)) == (50_00, 150_00)
    if noticed[0] == 14:
        assert club.named(club.desk.ask(overview.floor).idle) == ["Hema", "Asha", "Bharat"]
    assert close(club, 50_00) == "14/03/2026 is closed. The cash was exact."
    evenings(club, 15)
