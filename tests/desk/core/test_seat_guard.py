"""A suspended member cannot take a seat, by any route."""

from datetime import date

import pytest

from rummyclub.desk.discipline import cases, orders
from rummyclub.desk.floor import players, sittings
from rummyclub.errors import Refusal
from rummyclub.rules.procedure import Decision, StepKind
from tests.databases import tamper
from tests.desk.ledgers import called_away


def suspend(club, name, first=14):
    case = club.desk.do(cases.complain, club[name], "G3", "Noise").id
    order = Decision(StepKind.SUSPENSION, "Proved", 0, date(2026, 3, first), date(2026, 3, 20))
    club.desk.because("Admitted").do(orders.decide_case, case, order)


@pytest.mark.parametrize("route", ["change", "merge"])
def test_someone_suspended_while_seated_gets_no_other_seat(club, route):
    table, other = club.open(3), club.open(["Om", "Priya", "Ravi"])
    suspend(club, "Chitra")
    move = {
        "change": (players.change_table, club["Chitra"], other),
        "merge": (sittings.merge_tables, table, other),
    }
    with pytest.raises(Refusal, match="Chitra is suspended until 20/03/2026"):
        club.desk.because("Anyway").do(*move[route])


def test_someone_barred_while_they_wait_is_passed_over(club):
    table = club.open(7)
    club.queue("Om")
    club.queue("Ravi")
    tamper(club.location, f"UPDATE person SET active = 0 WHERE id = {club['Om']}")
    assert "Om is not an active member" in called_away(club, "Hema")
    assert (club.named(club.room.sitting(table).people)[-1], club.room.waiting) == ("Ravi", ())
