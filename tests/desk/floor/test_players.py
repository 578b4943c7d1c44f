"""The floor's rules at the desk, on its clock. tests/seating has each clause on its own."""

from dataclasses import replace

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups, people
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.play import corrections, deals, kitty
from rummyclub.desk.play.final_results import InCounters, ResultsNeeded
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.seating.splits import deals_to_split
from rummyclub.store import tables
from tests.club import NAMES, Club
from tests.desk.ledgers import called_away, debts, held, ledger, on_sheet, overrides, rows
from tests.seating.floor import LIMITS

each_game = pytest.mark.parametrize("limits", LIMITS, ids=lambda limits: limits.game)


def cases(club):
    return [(case.clause, *club.named([case.person])) for case in rows(club, tables.case_file)]


@each_game
def test_x2_a_split_with_a_restart_in_the_wait_and_the_movers_settled(club, limits):
    old = club.open(limits.seats, limits.game)
    assert "splits after 2 more deals" in club.queue("Ravi", limits.game).summary
    club.deal(old)
    club.deal(old, "RD")
    club.restart()
    assert deals_to_split(club.room.sitting(old)) == 1
    club.deal(old)
    club.desk.do(kitty.buy_counters, old, club.room.sitting(old).people, 500_00)
    points, cut = club.points(old), club.cut([*NAMES[: limits.seats], "Ravi"])
    new = club.desk.do(sittings.split_table, old, 2, (club["Asha"],), cut, paid=ALL_PAID).id
    moved = club.named(club.room.sitting(new).people)
    assert moved == ["Asha", *NAMES[5 : limits.seats], "Ravi"]
    assert (club.points(old), set(club.points(new).values())) == (points, {0})
    assert [on_sheet(club, old, name) for name in moved] == [0] * len(moved)
    assert club.named(s.master for s in club.room.sittings) == ["Bharat", "Asha"]
    # Being ahead follows the player, though the new sheet starts at zero.
    club.desk.because("Tired").do(players.leave, club["Asha"])
    assert cases(club) == [(f"{limits.section}.7", "Asha")]


@each_game
def test_x5_x7_leaving_ahead_at_9_deals_opens_a_case_and_at_10_does_not(club, limits):
    table = club.open(4, limits.game)
    for _ in range(9):
        club.deal(table)
    with pytest.raises(Refusal, match=f"Rule {limits.section}.5"):
        club.desk.do(players.leave, club["Asha"])
    club.desk.because("Dinner").do(players.leave, club["Asha"])
    club.deal(table, Bharat="W", Chitra=90, Dinesh=90)
    club.desk.because("Dinner").do(players.leave, club["Bharat"])
    assert cases(club) == [(f"{limits.section}.7", "Asha")]
    assert len(overrides(club)) == (2 if limits.minimum > 10 else 1)


@each_game
def test_x5_x6_the_hour_and_the_two_hours_run_on_the_desks_clock(club, limits):
    table, other = club.open(5, limits.game), club.open(["Om", "Priya", "Ravi"], limits.game)
    club.deal(table)

    def allowed():
        tries = [(players.change_table, club[name], other) for name in ("Asha", "Bharat")]
        return [not club.desk.objection(*one) for one in (*tries, (players.leave, club["Asha"]))]

    seen = []
    for minutes in (59, 1, 59, 1):
        club.clock.advance(minutes)
        seen.append(allowed())
    changing = [False, True, False]
    assert seen == [[False] * 3, changing, changing, [False, True, True]]
    moved = club.desk.do(players.change_table, club["Bharat"], other, paid=ALL_PAID)
    assert "Bharat pays ₹20 into the kitty" in moved.summary


@pytest.mark.on_both
def test_an_emergency_an_agreed_time_and_a_removal_are_not_breaches(club):
    table = club.open(6)
    club.desk.do(players.announce_leave, club["Bharat"], club.clock() + 600, 4)
    club.deal(table)
    called_away(club, "Asha")
    club.clock.advance(10)
    club.desk.do(players.leave, club["Bharat"])
    for votes, complaint in ((1, "Swore"), (2, " ")):
        with pytest.raises(Refusal, match="Rule G27"):
            club.desk.do(players.leave, club["Chitra"], players.Departure(False, votes, complaint))
    club.desk.do(players.leave, club["Chitra"], players.Departure(False, 2, "Swore"))
    assert (overrides(club), cases(club)) == ([], [("G27", "Chitra")])


def test_an_override_is_logged_but_cannot_add_a_chair(club):
    table = club.open(6)
    club.deal(table, "RD")
    staff = club.desk.because("Had sat down")
    staff.do(players.seat, [door.Arrival(club["Om"])], table)
    with pytest.raises(Refusal, match="0 free seats"):
        club.desk.because("Insists").do(players.seat, [door.Arrival(club["Ravi"])], table)
    with pytest.raises(BadInput, match="at least one player"):
        club.desk.do(players.seat, [], table)
    assert (overrides(club), rows(club, tables.action)[-1].reason) == (["G5"], "Had sat down")


def test_g25_a_substitute_stays_in_the_room_until_the_deal_is_played(club):
    table = club.open(3)
    club.desk.because("Faint").do(players.substitute, club["Asha"], door.Arrival(club["Om"]))
    with pytest.raises(Refusal, match="substituting at Table 1"):
        club.desk.do(door.check_out, club["Om"])
    club.deal(table)
    assert "checked out" in club.desk.do(door.check_out, club["Om"]).summary


def test_reservations_and_keeping_ones_own_score_can_be_switched_off(club):
    club.desk.do(sittings.reserve_table, 1, "The Tuesday four")
    assert [table.id for table in club.room.free_tables] == [2, 3, 4]
    house = {"club-21": {"table.reservations": False, "table.own_score": False}}
    settings = replace(club.desk.ask(lookups.settings), games=("club-21",), house=house)
    club.desk.do(setup.save_settings, settings)
    with pytest.raises(Refusal, match="not reserved"):
        club.desk.do(sittings.reserve_table, 2, "Others")
    with pytest.raises(Refusal, match="may not keep its own score"):
        club.open(3, own_score=True)


def test_a_merge_settles_the_old_sheet_and_carries_what_an_earlier_leaver_is_owed(club):
    closing, keeping = club.open(3), club.open(["Om", "Priya", "Ravi"])
    club.deal(closing, Asha=10, Bharat=5, Chitra="W")
    called_away(club, "Chitra")
    club.desk.do(sittings.merge_tables, closing, keeping, paid=ALL_PAID)
    assert debts(club) == {("Asha", "Chitra"): 30_00}
    assert [seat.stint.deals for seat in club.room.sitting(keeping).seats] == [0, 0, 0, 1, 1]


def test_own_score_one_key_counts_a_deal_for_rotation_splits_and_minimums(club):
    table = club.open(7, own_score=True)
    club.queue("Ravi")
    for redeal in (False, True, False):
        club.desk.do(deals.count_deal, table, redeal=redeal)
    sitting = club.room.sitting(table)
    assert (sitting.out, sitting.seat(1).stint.deals) == (club["Bharat"], 2)
    cut = club.cut([*NAMES[:7], "Ravi"])
    with pytest.raises(ResultsNeeded, match="Farida, Gopal, Hema"):
        club.desk.do(sittings.split_table, table, 2, (), cut)
    results = {club["Farida"]: -30, club["Gopal"]: 10, club["Hema"]: 0}
    club.desk.do(sittings.split_table, table, 2, (), cut, results, paid=ALL_PAID)
    assert held(club, accounts.kitty(table)) == 40_00


def test_own_score_results_in_points_or_counters_must_sum_to_zero(club):
    table = club.open(3, own_score=True)
    club.desk.do(kitty.buy_counters, table, (1, 2, 3), 100_00)
    with pytest.raises(BadInput, match="not a whole number of points"):
        called_away(club, "Chitra", {3: InCounters(141_00)})
    assert "takes ₹140 from" in called_away(club, "Chitra", {3: InCounters(140_00)})
    with pytest.raises(Refusal, match=r"come to \+1 points \(₹2 over\)"):
        club.desk.do(sittings.close_table, table, ALL_PAID, {1: -25, 2: 6})
    club.desk.do(sittings.close_table, table, ALL_PAID, {1: -25, 2: 5})
    assert (club.points(table), ledger(club)) == ({"Asha": -25, "Bharat": 5, "Chitra": 20}, {})
    last = club.record(table).sheet.lines[-1].id
    with pytest.raises(Refusal, match="must sum to zero"):
        club.desk.because("Slip").do(
            corrections.correct_deal, table, last, club.line(Asha=-2, Bharat=5)
        )
    club.desk.because("Slip").do(
        corrections.correct_deal, table, last, club.line(Asha=-30, Bharat=10)
    )
    assert debts(club) == {("Asha", "Bharat"): 10_00}


def test_fees_taken_when_a_table_opens_are_in_its_summary(location):
    club = Club(location, card_fee=50_00, fee_method="cash")
    pair = [door.Arrival(club[name], method="cash") for name in ("Asha", "Bharat")]
    opening = sittings.Opening("rapid-show", 100)
    done = club.desk.do(sittings.open_table, 1, opening, pair, club.cut(["Asha", "Bharat"]))
    club.desk.close()
    assert done.summary == (
        "Table 1 opens for Rapid show. Asha holds the kitty. "
        "Asha: card fee ₹50 in cash. Receipt 2025-26/0001. "
        "Bharat: card fee ₹50 in cash. Receipt 2025-26/0002."
    )


def test_a_summary_tells_namesakes_in_the_room_apart(club):
    sitting = club.open(4)
    other = club.desk.do(people.save_person, people.Person("Asha", "0215")).id
    club.desk.do(players.seat, [door.Arrival(other)], sitting)
    assert club.desk.do(players.set_away, other, away=True).summary.startswith(
        "Asha (0215) is away"
    )
