from datetime import date

import pytest

from rummyclub.desk.core.callers import COMMAND_LINE, NOBODY
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.floor import sittings
from rummyclub.desk.play import deals
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.reports.catalogue import REPORTS, build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.document import layout_names, load_layout
from rummyclub.errors import BadInput, NotAllowed
from rummyclub.rules.catalogue import BUILT_IN
from tests.club import NAMES, Club
from tests.desk.reports.printed import csv_rows, excel_rows, missing, text


@pytest.fixture(scope="module")
def every_game(tmp_path_factory):
    """A closed table of each game, one that kept its own score, and two still in play."""
    club = Club(tmp_path_factory.mktemp("club") / "club.sqlite")
    for game in BUILT_IN:
        table = club.open(3, game, 100)
        club.deal(table)
        club.desk.because("Closing time").do(sittings.close_table, table, ALL_PAID)
    own = club.open(3, own_score=True)
    club.desk.do(deals.count_deal, own)
    club.desk.do(sittings.close_table, own, ALL_PAID, results={1: 12, 2: -5, 3: -7})
    club.deal(club.open(3, "jackpot", 100))
    club.open(NAMES[3:6], "best-of-3", 0)
    yield club
    club.desk.close()


def test_every_layout_has_a_query():
    assert sorted(REPORTS) == layout_names()


@pytest.mark.parametrize("name", REPORTS)
@pytest.mark.parametrize("day", [None, date(2020, 1, 1)], ids=["played", "empty"])
def test_every_report_works_for_every_game_and_for_an_empty_day(every_game, name, day):
    title, imprint = load_layout(name).title, "Printed by Test desk on 14/03/2026 at 19:00"
    assert not missing(text(every_game, name, day, day), "Test Club", title, imprint, "Page 1 of")
    for read in (csv_rows, excel_rows):
        assert read(every_game, name, day, day)[:2] == [["Test Club"], [title]]


@pytest.mark.on_both
def test_every_report_works_before_the_club_is_set_up(location):
    with Desk(location, COMMAND_LINE) as desk:
        for name in REPORTS:
            assert list(desk.ask(build_report, Order(name)).contents())


def test_a_table_that_kept_its_own_score_shows_its_results(every_game):
    rows = excel_rows(every_game, "table-settlement", sitting=len(BUILT_IN) + 1)
    assert not missing(rows, ["Deals", "1"], ["Asha", 12, 24], ["Chitra", "Asha", 14])


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Order("cash-book", date(2026, 3, 2), date(2026, 3, 1)), "cannot begin on 02/03/2026"),
        (Order("cash-book", roll=True), "80 mm"),
        (Order("standings", person=1), "one member"),
        (Order("profits"), "no report called"),
    ],
)
def test_an_impossible_order_is_refused(every_game, order, cause):
    with pytest.raises(BadInput, match=cause):
        every_game.desk.ask(build_report, order)


def test_reports_are_for_staff_who_have_signed_in(club):
    club.sign_in(NOBODY)
    with pytest.raises(NotAllowed):
        club.desk.ask(build_report, Order("dues-by-age"))


def test_a_long_report_tells_its_progress(every_game):
    steps = []
    every_game.desk.ask(build_report, Order("standings"), lambda *step: steps.append(step))
    assert steps == [(done, 14) for done in range(1, 15)]
