"""What staff are told about the day. It is Saturday 14 March 2026."""

from datetime import date

from rummyclub.desk.billing import drawer
from rummyclub.desk.days import day_close, day_prompts
from rummyclub.desk.days.day_prompts import DayStatus, day_notice

SATURDAY, SUNDAY = date(2026, 3, 14), date(2026, 3, 15)


def test_the_notice_follows_the_days_and_their_closes(club):
    club.desk.do(drawer.add_float, 500_00)
    notice = club.desk.ask(day_notice)
    assert notice.status is DayStatus.USUAL
    club.clock.advance(minutes=23 * 60)
    notice = club.desk.ask(day_notice, notice)
    assert (notice.status, notice.day) == (DayStatus.EARLIER_UNCLOSED, SATURDAY)
    club.desk.do(day_close.close_day, 500_00)
    notice = club.desk.ask(day_notice, notice)
    assert notice.status is DayStatus.USUAL
    club.desk.do(day_close.close_day, 500_00)
    notice = club.desk.ask(day_notice, notice)
    assert (notice.status, notice.day) == (DayStatus.TODAY_CLOSED, SUNDAY)


def test_an_ordinary_action_does_not_work_the_notice_out_again(club):
    notice = club.desk.ask(day_notice)
    club.desk.do(drawer.add_float, 500_00)
    assert club.desk.ask(day_notice, notice) is notice


def test_a_count_includes_later_cash_only_if_there_is_some(club):
    club.desk.do(drawer.add_float, 500_00)
    club.clock.advance(minutes=23 * 60)
    assert not day_prompts.includes_later_cash(club.desk.ask(day_close.day_state), 500_00)
    club.desk.do(drawer.add_float, 30_00)
    state = club.desk.ask(day_close.day_state)
    assert day_prompts.includes_later_cash(state, 530_00)
    assert not day_prompts.includes_later_cash(state, 500_00)
    assert day_prompts.loose_ends(state) == [
        "Nobody closed this day. Closing it leaves today open."
    ]
