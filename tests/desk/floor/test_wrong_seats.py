import pytest

from rummyclub.desk.core.floor_log import Overridden, floor_events
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import deals, kitty
from rummyclub.desk.records.verify import verify
from rummyclub.errors import Refusal
from tests.club import NAMES


@pytest.mark.on_both
def test_someone_who_was_only_out_moves_with_no_override_and_leaves_no_column(club):
    wrong, right = club.open(3), club.open(NAMES[3:6])
    club.seat("Jaya", wrong)
    club.deal(wrong, Asha="W", Bharat=10, Chitra=10, Jaya="OUT")
    before = club.room
    club.desk.do(players.change_table, club["Jaya"], right, drop_column=True)
    assert club.room.seated(club["Jaya"]).id == right
    assert club.points(wrong) == {"Asha": 20, "Bharat": -10, "Chitra": -10}
    assert club.desk.read(floor_events, Overridden) == []
    club.desk.do(undo, club.desk.latest())
    assert (club.room, club.points(wrong)["Jaya"]) == (before, 0)
    assert verify(club.desk).problems == ()


def test_counters_make_it_a_table_change_and_once_returned_they_keep_the_column(club):
    wrong, right = club.open(4), club.open(NAMES[4:7])
    club.desk.do(kitty.buy_counters, wrong, [club["Dinesh"]], 100_00)
    for name in ("Dinesh", "Asha"):  # Asha holds the kitty.
        with pytest.raises(Refusal, match="60 minutes"):
            club.desk.do(players.change_table, club[name], right)
    club.desk.do(kitty.return_counters, wrong, club["Dinesh"], 100_00)
    club.desk.do(players.change_table, club["Dinesh"], right, drop_column=True)
    assert club["Dinesh"] in club.room.sitting(wrong).columns


def test_a_wrong_seat_is_no_way_past_the_queue(club):
    wrong, right = club.open(4, stake=100), club.open(NAMES[4:7])
    club.desk.do(sittings.set_last_round, right, last=True)
    club.queue("Jaya")
    with pytest.raises(Refusal, match="ahead in the queue"):
        club.desk.do(players.change_table, club["Dinesh"], right, 3)
    assert club.room.seated(club["Dinesh"]).id == wrong


def test_a_deal_that_was_being_typed_at_another_desk_brings_the_column_back(club):
    wrong, right = club.open(4), club.open(NAMES[4:7])
    dealt = club.room.sitting(wrong).people
    club.desk.do(players.change_table, club["Dinesh"], right, drop_column=True)
    line = club.line(Asha="W", Bharat=10, Chitra=10, Dinesh=30)
    club.desk.do(deals.record_deal, wrong, line, dealt_in=dealt)
    assert (club.room.sitting(wrong).columns, club.points(wrong)["Dinesh"]) == (dealt, -30)
