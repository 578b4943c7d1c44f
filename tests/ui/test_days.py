"""The date, late closes and second counts, through the window. It is Saturday 14 March 2026."""

from datetime import date

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.callers import NOBODY
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import sittings
from rummyclub.desk.reports.periods import usual_periods
from rummyclub.money import accounts
from rummyclub.ui.clock import ClockBar
from tests.ui.driving import click, close_window, control, dialog, fill, keys, open_window, text

YEAR = 365 * 24 * 60


def later(club, window, minutes):
    club.clock.advance(minutes=minutes)
    window.hub.announce()


def lock(window):
    keys(window, "<Return>")
    click(window, "Print the day settlement")
    click(window, "Close the day")


def test_a_jump_is_confirmed_on_purpose_and_the_form_that_met_it_keeps_its_typing(club, window):
    later(club, window, YEAR)
    assert "which is 365 days after the last entry" in text(window)
    keys(window, "<F9>")
    assert "Is it really Sunday 14 Mar 2027, 19:00?" in text(dialog(window))
    keys(window, "<Return>")
    assert "365 days" in text(window)

    window.hub.go("settle", tab="drawer")
    click(window, "Add a float")
    keys(window, "500", "<Return>")
    click(window, "Check the date…")
    click(window, "Yes, that is right")
    assert "365 days" not in text(window)
    keys(window, "<Return>")
    assert club.balance(accounts.CASH) == -500_00


def test_entries_that_ran_ahead_are_given_their_day(club, window):
    club.days_later(365)
    club.desk.do(drawer.add_float, 100_00)
    later(club, window, 24 * 60 - YEAR)
    click(window, "Check the date")
    assert "under 14/03/2027 belongs to 14/03/2026" in text(dialog(window))
    fill(window, "The last entry was really made on", "Today")
    click(window, "Yes, that is right")
    assert "under 14/03/2027 belongs to 15/03/2026" in window.message.text()
    assert "Check the date" not in text(window)


def test_last_night_is_closed_on_the_whole_drawer_then_counted_again_and_reopened(club, window):
    club.desk.do(drawer.add_float, 500_00)
    later(club, window, 23 * 60)
    club.desk.do(drawer.add_float, 30_00)
    window.hub.go("settle", tab="day")
    assert "Close Saturday 14 Mar 2026" in text(window)
    click(window, "I counted the whole drawer")
    fill(window, "Cash counted", "520")
    assert "₹10 short against the book's ₹530" in text(window)
    lock(window)
    assert club.desk.ask(day_close.last_day_close) == (date(2026, 3, 14), 500_00, 490_00)
    assert "Close Sunday 15 Mar 2026" in text(window)

    click(window, "Count again")
    keys(window, "500", "<Return>", "A note was stuck", "<Return>")
    assert "The cash counted was ₹500: exact" in text(window)

    click(window, "Reopen the day")
    keys(window, "Too early", "<Return>")
    assert club.desk.ask(day_close.last_day_close) is None
    fill(window, "Day to close", "Sunday")
    fill(window, "Cash counted", "530")
    lock(window)
    assert club.desk.ask(day_close.last_day_close) == (date(2026, 3, 15), 530_00, 530_00)


def test_the_clubs_zone_is_shown_and_changed_in_the_settings(club, window):
    window.hub.go("settings", tab="club")
    click(window, "Change: Time zone")
    fill(window, "Time zone", "Asia/Kathmandu")
    click(window, "Save")
    assert "Asia/Kathmandu, where it is now" in text(window.showing)


def test_a_bar_says_that_today_is_closed_until_it_is_reopened(club, window):
    said = "Today is closed. New entries and card fees belong to tomorrow, 15 Mar 2026."
    assert "Go to Day close" not in text(window)
    window.hub.do(day_close.close_day, 0)
    assert said in text(window)
    assert "Dismiss" not in text(window)
    click(window, "Go to Day close")
    click(window, "Reopen the day")
    keys(window, "Too early", "<Return>")
    assert said not in text(window)


def test_the_bar_for_an_unclosed_night_is_for_staff_and_is_dismissed_for_that_night(club, window):
    staff = window.hub.desk.caller
    club.desk.do(drawer.add_float, 500_00)
    window.hub.sign_in(NOBODY)
    later(club, window, 23 * 60)
    assert "has not been closed" not in text(window)
    assert not window.message.text()
    window.hub.sign_in(staff)
    window.hub.announce()
    assert "14 Mar 2026 has not been closed" in text(window)
    click(window, "Dismiss")
    club.desk.do(drawer.add_float, 30_00)
    later(club, window, 1)
    assert "has not been closed" not in text(window)
    later(club, window, 24 * 60)
    assert "15 Mar 2026 has not been closed" in text(window)


def test_the_clock_bar_stays_small_before_anyone_signs_in(qtbot, club):
    club.clock.advance(minutes=YEAR)
    window = open_window(club.desk.for_caller(NOBODY))
    bar = window.findChild(ClockBar)
    shown, share = bar.isVisible(), bar.height() / window.height()
    close_window(window)
    assert shown
    assert share < 0.15


def test_confirming_a_jump_says_what_follows(club, window):
    later(club, window, YEAR)
    keys(window, "<F9>")
    assert "a new club day begins, and the queue is emptied" in text(dialog(window))


def test_a_count_of_the_whole_drawer_points_to_the_tick_box(club, window):
    hint = "tick “I counted the whole drawer as it is now”"
    club.desk.do(drawer.add_float, 500_00)
    later(club, window, 23 * 60)
    club.desk.do(drawer.add_float, 30_00)
    window.hub.go("settle", tab="day")
    fill(window, "Cash counted", "531")
    assert hint not in text(window)
    fill(window, "Cash counted", "530")
    assert hint in text(window)
    click(window, "I counted the whole drawer")
    assert hint not in text(window)
    assert "Exact against the book's ₹530" in text(window)


def test_the_keyboard_leaves_the_buttons_that_lock_and_reopen(club, window):
    club.desk.do(drawer.add_float, 500_00)
    later(club, window, 23 * 60)
    window.hub.go("settle", tab="day")
    for next_place in ("Cash counted", "Print the day settlement"):
        fill(window, "Cash counted", "500")
        click(window, "Close the day…")
        click(window, "Print the day settlement")
        click(window, "Close the day")
        assert control(window, next_place) is window.focusWidget()
    click(window, "Reopen the day")
    keys(window, "Too early", "<Return>")
    assert control(window, "Cash counted") is window.focusWidget()


def test_a_months_last_day_stays_in_view_once_closed_until_the_next_begins(club, window):
    club.days_later(17)
    club.deal(sitting := club.open(3))
    club.desk.because("Early night").do(sittings.close_table, sitting)
    club.desk.do(day_close.close_day, 0)
    window.hub.go("settle", tab="tables")
    assert control(window, "Day of the tables").day == date(2026, 3, 31)
    assert club.desk.ask(usual_periods)["month"][1:] == (date(2026, 3, 1), date(2026, 3, 31))
    club.open(3)
    window.hub.announce()
    assert control(window, "Day of the tables").day == date(2026, 4, 1)
