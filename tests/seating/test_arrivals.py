import pytest

from rummyclub.errors import Refusal
from rummyclub.seating import tables
from rummyclub.seating.attention import outlook
from rummyclub.seating.room import Want
from tests.seating.floor import LIMITS, Floor


def test_x3_a_newcomer_joins_the_table_with_fewest_players(floor, limits):
    floor.open(4)
    floor.open(3)
    assert floor.offered() == [2]
    with pytest.raises(Refusal, match=f"Rule {limits.section}.3: .*Table 2 has 3") as refused:
        floor.seat(1)
    assert refused.value.overridable


def test_x4_a_newcomer_chooses_when_tables_tie(floor):
    floor.open(4)
    floor.open(4)
    assert floor.offered() == [1, 2]
    floor.seat(2)
    assert floor.offered() == [1]


@pytest.mark.parametrize(("by_stake", "offered"), [(True, [1]), (False, [2])])
def test_x3_only_tables_of_the_same_stake_are_compared(limits, by_stake, offered):
    floor = Floor(limits, by_stake=by_stake)
    floor.open(5)
    floor.open(3, stake=100)
    assert floor.offered() == offered


def test_x1_no_table_takes_more_than_its_seats(floor, limits):
    floor.open(limits.seats - 1)
    floor.seat(1)
    with pytest.raises(Refusal, match=f"0 free seats of {limits.seats}") as refused:
        floor.seat(1)
    assert not refused.value.overridable


def test_the_queue_is_first_come_first_served(floor):
    floor.open()
    first, second = floor.queue(), floor.queue()
    floor.stand(2)
    assert (floor[1].people[-1], floor.room.waiting) == (first, (second,))


def test_g5_no_entry_into_a_redeal_and_the_queue_moves_once_it_is_played(floor):
    floor.open(4)
    floor.redeal()
    with pytest.raises(Refusal, match="Rule G5"):
        floor.seat(1)
    waiting = floor.queue()
    assert floor.sizes == [4]
    floor.deal()
    assert floor[1].seat(waiting).stint.deals == 0


def test_g4_entry_in_the_last_round_needs_a_majority(floor):
    floor.open(4)
    floor.keep(tables.set_last_round(floor[1], last=True))
    assert floor.offered() == []
    for votes in (None, 2, 5):
        with pytest.raises(Refusal, match="Rule G4"):
            floor.seat(1, votes)
    floor.seat(1, votes=3)
    assert floor.sizes == [5]


def test_three_may_open_a_table_together_but_not_two(floor):
    floor.open(4)
    tables.check_group(floor.room, floor.terms(), floor.new(3))
    with pytest.raises(Refusal, match="it takes 3 players"):
        tables.check_group(floor.room, floor.terms(), floor.new(2))


def test_four_who_wait_are_offered_a_table_but_not_three_even_with_groups_off(limits):
    floor = Floor(limits, groups=False)
    floor.open()
    floor.queue(3)
    assert "open" not in floor.notices()
    with pytest.raises(Refusal, match="this game is running"):
        tables.check_group(floor.room, floor.terms(), floor.room.waiting)
    floor.queue()
    tables.check_group(floor.room, floor.terms(), floor.room.waiting)
    assert ("open" in floor.notices(), len(floor.sizes)) == (True, 1)


def test_a_party_waits_for_seats_together(floor, limits):
    floor.open()
    floor.queue(2)
    floor.stand(1)
    assert outlook(floor.room, floor.room.queue[0]) == "Table 1 splits after 2 more deals"
    floor.stand(2)
    assert (floor.room.waiting, floor.sizes) == ((), [limits.seats])


def test_a_party_too_large_for_the_free_seats_is_told_so(floor, limits):
    floor.open(limits.seats - 1)
    floor.queue(2)
    assert outlook(floor.room, floor.room.queue[0]) == "no table has 2 seats free"


def test_a_player_may_wait_for_several_games_even_one_not_running(floor):
    waiting = floor.queue(wants=(Want("basic", 0), floor.want()))
    floor.open(3)
    assert (floor[1].people[-1], floor.room.queue) == (waiting, ())


def test_parties_and_waiting_for_several_games_can_be_switched_off(limits):
    floor = Floor(limits, parties=False, several_games=False)
    with pytest.raises(Refusal, match="one by one"):
        floor.queue(2)
    with pytest.raises(Refusal, match="one game at a time"):
        floor.queue(wants=(floor.want(100), floor.want(200)))


def test_nobody_takes_two_seats(floor):
    floor.open(3)
    floor.open(3)
    with pytest.raises(Refusal, match="already has a seat at Table 1"):
        floor.seat(2, person=1)


def test_a_game_without_splits_never_splits():
    floor = Floor(LIMITS[0]._replace(game="rapid-show"))
    floor.open(6)
    floor.queue()
    floor.deal(3)
    assert floor.notices() == []
    floor.leave(2)
    assert (floor.sizes, floor.room.queue) == ([6], ())
