"""A deal stays with those who were dealt in, whatever happens to the seats while it is typed."""

import pytest

from rummyclub.desk.floor import players
from rummyclub.desk.play import deals
from rummyclub.errors import Refusal
from rummyclub.seating.rotation import dealer, dealt_in, sitting_out
from tests.club import NAMES
from tests.desk.ledgers import called_away, on_sheet, overrides


def stayed(club, *names):
    return [club.room.seated(club[name]).seat(club[name]).stint.deals for name in names]


def won_by_asha(club, names):
    return club.line(**dict.fromkeys(names, 5) | {"Asha": "W"})


@pytest.mark.parametrize("known", [True, False])
def test_a_player_seated_in_mid_deal_is_out_of_it_with_no_override(club, known):
    table = club.open(3)
    dealt = dealt_in(club.room.sitting(table))
    club.seat("Dinesh", table)
    line = club.line(Asha="W", Bharat=5, Chitra=6, **({} if known else {"Dinesh": "OUT"}))
    club.desk.do(deals.record_deal, table, line, dealt_in=dealt if known else None)
    assert club.record(table).sheet.lines[0].event.entries[club["Dinesh"]] == "OUT"
    assert (overrides(club), stayed(club, "Asha", "Dinesh")) == ([], [1, 0])
    club.deal(table)
    with pytest.raises(Refusal, match="Dinesh was to play"):
        club.deal(table, Asha="W", Bharat=5, Chitra=6, Dinesh="OUT")


@pytest.mark.parametrize(("in_mid_deal", "next_out"), [(True, "Hema"), (False, "Asha")])
def test_the_last_seat_taken_in_mid_deal_is_no_turn_in_the_rotation(club, in_mid_deal, next_out):
    table = club.open(6)
    dealt = club.room.sitting(table).people
    club.seat("Hema", table)
    present = dealt if in_mid_deal else club.room.sitting(table).people
    club.desk.do(deals.record_deal, table, won_by_asha(club, NAMES[:6]), 0, dealt, present)
    assert club.named([sitting_out(club.room.sitting(table))]) == [next_out]
    assert stayed(club, "Hema") == [0 if in_mid_deal else 1]


def test_a_seat_that_changes_hands_in_mid_deal_leaves_the_turn_with_the_one_who_sat_out(club):
    table = club.open(7)
    dealt = dealt_in(club.room.sitting(table))
    called_away(club, "Chitra")
    club.seat("Om", table)
    club.desk.do(deals.record_deal, table, won_by_asha(club, NAMES[:6]), dealt_in=dealt)
    assert (stayed(club, "Hema", "Om"), on_sheet(club, table, "Chitra")) == ([1, 0], -10_00)
    assert sitting_out(club.room.sitting(table)) == club["Om"]


def test_a_dealer_who_moves_in_mid_deal_keeps_the_deal_and_nobody_is_passed_over(club):
    table, other = club.open(4), club.open(["Om", "Priya", "Ravi"])
    dealt = dealt_in(club.room.sitting(table))
    assert dealer(club.room.sitting(table)) == club["Dinesh"]
    club.desk.because("Draught").do(players.change_table, club["Dinesh"], other)
    club.desk.do(deals.record_deal, table, won_by_asha(club, NAMES[:4]), dealt_in=dealt)
    assert (club.points(table)["Dinesh"], stayed(club, "Dinesh")) == (-5, [1])
    assert dealer(club.room.sitting(table)) == club["Asha"]
