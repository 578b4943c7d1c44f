"""Pure code knows players by number, and the desk gives their names."""

import pytest

from rummyclub.desk.floor import sittings
from rummyclub.desk.phones.table_page import table_page
from rummyclub.desk.play import deals
from rummyclub.errors import Refusal, RummyClubError
from rummyclub.scoring.game import Event, EventKind

NO_REJOIN = (
    "Chitra: cannot rejoin, because the highest total still in is 83 and the limit for a rejoin "
    "is 79. Wait for the next game."
)


def test_refusals_name_the_player_and_give_the_figures(club):
    pool = club.open(3, "pool-101", 100)
    club.deal(pool, Asha="W", Bharat=80, Chitra=80)
    club.deal(pool, Asha="W", Bharat=3, Chitra=21)
    assert club.desk.ask(table_page, pool).no_rejoins == NO_REJOIN
    rejoin = Event(EventKind.REJOIN, {club["Chitra"]: "REJOIN"})
    with pytest.raises(RummyClubError, match=NO_REJOIN):
        club.desk.do(deals.record_event, pool, rejoin)
    assert "2 players are still in" in str(club.desk.objection(deals.next_game, pool))
    assert "₹300 among the 2 still in" in str(club.desk.objection(sittings.close_table, pool))
    with pytest.raises(Refusal, match="Bharat already has a seat at Table 1"):
        club.queue("Bharat")
    club.deal(pool, Asha="W", Bharat=2)
    assert not club.desk.ask(table_page, pool).no_rejoins
