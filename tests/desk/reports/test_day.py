from datetime import date

import pytest
import sqlalchemy as sa

from rummyclub.desk.billing import drawer, member_dues, receipts
from rummyclub.desk.core import people
from rummyclub.desk.days import clock
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import undo
from rummyclub.desk.play import corrections
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.store import tables
from rummyclub.store.chain import seal
from tests.desk.reports.printed import csv_rows, excel_rows, missing, text

DAY = date(2026, 3, 14)


@pytest.mark.on_both
def test_the_day_runs_past_midnight_and_closes_to_the_paisa(evening):
    last = sa.select(tables.action.c.hash).order_by(tables.action.c.seq.desc())
    digest = evening.desk.read(lambda view: view.connection.scalar(last))
    assert not missing(
        text(evening, "day-settlement"),
        f"Saturday 14 March 2026 Seal {seal(digest)}",
        "Card fees ₹200 Guest fees ₹80 Fines ₹100 Cash over or short -₹5 Total ₹375",
        "Float ₹500 Cash receipts ₹80 Banked -₹200 Over or short -₹5 Total ₹375",
        "Test desk ₹380 ₹375 -₹5",
        "Asha +90 ₹180 Bharat +25 ₹50 Chitra -55 -₹110 Dinesh -60 -₹120",
        "Dinesh Bharat ₹20 ₹15",
        "Asha to Bharat ₹120 ₹100 -₹20 Asha",
        "Asha (0001) Talking on the phone (guest Zoya) G2 ₹100",
        "Left early while ahead",
    )
    assert not missing(
        excel_rows(evening, "day-settlement"),
        ["Members", 4],
        ["Guests", 1],
        ["Net income", 375],
        ["Taken by UPI", 30],
        ["Chitra", -55, -110],
    )


def test_a_later_correction_shows_in_its_own_day_and_leaves_the_closed_one_alone(evening):
    sealed = csv_rows(evening, "day-settlement", DAY, DAY)[:-1]
    evening.clock.advance(minutes=18 * 60)
    line = evening.line(Asha="W", Bharat="P", Chitra=35, Dinesh="DP")
    evening.desk.because("Misread").do(
        corrections.correct_deal, evening.table, evening.first_deal, line
    )
    evening.desk.because("Wrong member").do(receipts.void_receipt, 2)
    evening.desk.do(member_dues.pay_debt, evening["Dinesh"], evening["Bharat"], 15_00)
    assert csv_rows(evening, "day-settlement", DAY, DAY)[:-1] == sealed
    assert not missing(
        text(evening, "day-settlement"),
        "Sunday 15 March 2026",
        "Still open",
        "Table 1 of 14/03/2026, corrected",
        "Asha +25 ₹50 Chitra -25 -₹50 Total",
        "Chitra Asha ₹50 ₹50",
        "Misread",
        "Dinesh (0004) Bharat (0002) ₹15",
    )
    assert "Chitra Asha A later correction ₹50" in text(evening, "table-settlement", sitting=1)


def test_play_that_runs_into_the_next_day_is_divided_between_them(club):
    table = club.open(3)
    club.deal(table)
    club.clock.advance(minutes=11 * 60)
    club.deal(table, Asha=7, Bharat="W", Chitra=3)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    assert ["Asha", 20, 40] in excel_rows(club, "day-settlement", DAY, DAY)
    assert ["Asha", -7, -14] in excel_rows(club, "day-settlement")


def test_the_latest_day_is_the_last_with_play_or_money(evening):
    evening.days_later(3)
    evening.desk.do(people.save_person, people.Person("Uma", "0099"))
    assert "Saturday 14 March 2026" in text(evening, "day-settlement")


def test_an_undone_arrival_leaves_only_its_void_receipt(paying):
    paying.desk.do(door.check_in, Arrival(paying["Asha"], method="cash"))
    paying.desk.do(undo.undo, paying.desk.latest())
    rows = excel_rows(paying, "day-settlement")
    assert not missing(rows, ["Members", 0], ["Net income", 0], ["Receipt voided", -50])
    assert "No member came." in text(paying, "attendance")


def test_entries_made_under_a_wrong_clock_go_to_the_day_on_which_they_were_made(paying):
    paying.desk.do(drawer.add_float, 100_00)
    paying.days_later(30)
    paying.desk.do(drawer.add_float, 20_00)
    paying.clock.advance(minutes=-30 * 24 * 60)
    paying.desk.because("It ran ahead").do(clock.accept_clock)
    paying.desk.do(drawer.add_float, 3_00)
    assert "In the drawer at the start ₹0 Float ₹123" in text(paying, "day-settlement")
