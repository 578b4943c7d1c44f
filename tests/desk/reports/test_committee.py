from datetime import date

from rummyclub.desk.admin import setup
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.discipline import orders
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import undo
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.rules.procedure import Decision
from tests.desk.reports.printed import excel_rows, missing, text

DAY = date(2026, 3, 14)


def test_the_summary_counts_attendance_table_use_and_income(evening):
    evening.days_later(90)
    evening.desk.do(door.check_in, Arrival(evening["Asha"]))
    assert not missing(
        excel_rows(evening, "committee-summary", date(2026, 1, 1)),
        ["Days open", 2],
        ["Member attendances", 5],
        ["Different members", 4],
        ["Net income", 425],
        ["Dues at the end", 320],
        ["Mar 2026", 5],
        ["Apr 2026", 0],
        ["Jun 2026", 50],
        ["Table 1", 6],
        ["21 cards", 1, 2, 6],
        ["Fines", 1],
        ["Overrides", 1],
    )


def test_the_register_names_each_guests_host(evening):
    printed = text(evening, "attendance")
    assert "14/03/2026 19:00 01:00 Zoya Asha (0001) ₹80" in printed
    assert "14/03/2026 19:00 20:00 0001 Asha ₹50" in printed


def test_fines_and_penalties_give_their_clauses(evening):
    assert not missing(
        text(evening, "fines-and-penalties"),
        "G2 ₹100 Total ₹100",
        "G12, G21 60",
        "Table 1 2 Chitra (0003) Advised the declarer G10 30",
    )


def test_a_case_is_listed_until_decided_and_as_it_stood_at_the_time(evening):
    def outcomes(*days):
        rows = excel_rows(evening, "cases-and-overrides", *days)
        return [row[-1] for row in rows if row[:1] == [1]]

    evening.days_later(3)
    evening.desk.because("Admitted").do(
        orders.decide_case, 1, Decision("fine", "A first offence", 200_00)
    )
    assert outcomes(DAY, DAY) == outcomes(date(2026, 3, 15), date(2026, 3, 15)) == ["Open"]
    passed = "".join(f"{step} passed over: Admitted. " for step in ("Notice", "Reply", "Hearing"))
    assert outcomes() == [f"{passed}Fine ₹200: A first offence"]
    assert outcomes(date(2026, 3, 20)) == []
    overrides = excel_rows(evening, "cases-and-overrides", DAY, DAY)
    assert ["A train to catch", "Test desk"] in [row[-2:] for row in overrides]


def test_an_undone_breach_leaves_no_case_or_override(club):
    club.deal(club.open(4))
    club.desk.because("Pressed by mistake").do(players.leave, club["Asha"])
    club.desk.do(undo.undo, club.desk.latest())
    printed = text(club, "cases-and-overrides")
    assert not missing(printed, "No case was open.", "No rule was overridden.")


def test_a_stalemate_is_a_loss_for_all(club):
    table = club.open(2, "basic", 100)
    club.deal(table, "SM")
    club.deal(table, Asha="R", Bharat=60)
    assert not missing(
        excel_rows(club, "standings"),
        [1, "Asha (0001)", 2, 1, 1, 120, 120],
        [2, "Bharat (0002)", 2, 0, 2, 0, -120],
        [1, "Asha (0001)", 1, 1],
    )


def test_counts_in_a_pool_are_never_added_to_points_won(club):
    pool = club.open(3, "pool-101", 100)
    club.deal(pool, Asha=80, Bharat="W", Chitra=80)
    club.deal(pool, Asha=80, Bharat="W", Chitra=30)
    club.desk.do(sittings.close_table, pool, ALL_PAID)
    club.deal(club.open(3))
    assert not missing(
        excel_rows(club, "standings"),
        [1, "Asha (0001)", 1, 1, 0, 20, 40],
        [2, "Chitra (0003)", 1, 0, 1, -10, -20],
        [1, "Bharat (0002)", 1, 1, 2, 0, 200],
        [2, "Asha (0001)", 1, 0, 2, 160, -100],
    )


def test_the_notice_gives_the_values_in_force(club):
    club.desk.do(setup.save_settings, Settings("Test Club", phone_fine=250_00))
    assert not missing(text(club, "house-rules"), "G1", "fined ₹250", "G31", "(house rule)")
