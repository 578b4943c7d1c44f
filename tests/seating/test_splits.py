import pytest

from rummyclub.errors import Refusal
from rummyclub.seating import splits, tables
from rummyclub.seating.attention import outlook
from rummyclub.seating.room import Sitting
from tests.seating.floor import Floor, cut


def make_due(floor, waiting=1):
    floor.open()
    for _ in range(waiting):
        floor.queue()
    floor.deal(2)


def test_x2_the_next_arrival_waits_two_deals_and_a_redeal_is_not_one(floor, limits):
    floor.open()
    floor.deal(3)
    floor.queue()
    floor.deal()
    floor.redeal()
    assert outlook(floor.room, floor.room.queue[0]) == "Table 1 splits after 1 more deal"
    with pytest.raises(Refusal, match=f"Rule {limits.section}.2: .*after 1 more deal"):
        floor.split()
    floor.deal()
    assert floor.notices() == ["split"]
    floor.split()
    assert floor.sizes == {6: [4, 3], 7: [4, 4]}[limits.seats]


def test_x3_after_a_split_the_smaller_table_fills_and_a_tie_is_a_choice(floor, limits):
    make_due(floor)
    floor.split()
    offers = []
    for _ in range(3):
        offers.append(floor.offered())
        floor.seat(offers[-1][0])
    assert offers == {6: [[2], [1, 2], [2]], 7: [[1, 2], [2], [1, 2]]}[limits.seats]


def test_x2_the_wait_is_at_the_table_that_has_been_full_longest(floor, limits):
    floor.open(limits.seats - 1)
    floor.open()
    floor.clock.advance(1)
    floor.seat(1)
    floor.queue()
    assert [splits.deals_to_split(sitting) for sitting in floor.room.sittings] == [None, 2]


def test_x2_a_split_takes_in_those_who_wait_and_the_rest_begin_a_new_wait(floor, limits):
    make_due(floor, waiting=limits.seats + 1)
    floor.split()
    assert (floor.sizes, floor.room.waiting) == ([limits.seats] * 2, (floor.came,))
    assert [splits.deals_to_split(sitting) for sitting in floor.room.sittings] == [2, None]


@pytest.mark.parametrize("waiting", range(1, 7))
@pytest.mark.parametrize("volunteers", [0, 2, 7])
def test_x2_the_two_tables_differ_by_one_at_most(floor, limits, waiting, volunteers):
    make_due(floor, waiting)
    floor.split(tuple(range(1, volunteers + 1)))
    assert sum(floor.sizes) == limits.seats + waiting
    assert max(floor.sizes) - min(floor.sizes) <= 1


def test_x2_volunteers_move_first_then_the_lowest_cards(floor, limits):
    make_due(floor)
    floor.split(volunteers=(2,))
    assert floor[2].people == {6: (2, 6, 7), 7: (2, 6, 7, 8)}[limits.seats]


@pytest.mark.parametrize(("waiting", "left"), [(1, None), (2, 1)])
def test_x2_a_freed_seat_calls_the_split_off_only_if_nobody_else_waits(floor, waiting, left):
    floor.open()
    first, *_ = [floor.queue() for _ in range(waiting)]
    floor.deal()
    floor.stand(3)
    assert (floor[1].people[-1], splits.deals_to_split(floor[1])) == (first, left)


def test_x2_with_no_table_free_the_split_happens_when_one_frees(limits):
    floor = Floor(limits, size=2)
    make_due(floor)
    floor.open(3, stake=100)
    assert floor.notices() == ["no table"]
    with pytest.raises(Refusal, match="no table is free"):
        floor.split()
    floor.keep(tables.close(floor.room, 2))
    assert floor.notices() == ["split"]


def test_a_reserved_table_is_kept_from_a_split(floor):
    make_due(floor)
    floor.keep(tables.reserve(floor.room, 2, "The bridge four"))
    with pytest.raises(Refusal, match="Table 2 is in play or reserved"):
        splits.split(floor.room, floor[1], Sitting(2, 2, floor.terms(), floor.now), cut((1, 2, 3)))


def test_g5_a_split_brings_nobody_into_a_redeal(floor):
    make_due(floor)
    floor.redeal()
    with pytest.raises(Refusal, match="Rule G5"):
        floor.split()


def test_moving_the_deal_count_and_the_clock_follow_the_player(floor):
    make_due(floor)
    floor.clock.advance(20)
    floor.split(volunteers=(2,))
    floor.clock.advance(5)
    stint = floor[2].seat(2).stint
    assert (stint.deals, stint.played(floor.now), stint.earlier) == (2, 25 * 60, (1,))


def test_moving_a_player_who_is_away_stays_away_with_the_clock_stopped(floor):
    make_due(floor)
    floor.away(2)
    floor.split(volunteers=(2,))
    floor.clock.advance(5)
    assert (floor[2].seat(2).away, floor[2].seat(2).stint.played(floor.now)) == (True, 0)


def test_two_tables_may_merge_only_when_they_fit_into_one(floor, limits):
    floor.open(4)
    floor.open(limits.seats - 3)
    with pytest.raises(Refusal, match="fit into one"):
        splits.merge(floor.room, floor[2], floor[1], floor.now)
    floor.stand(floor.came)
    assert floor.notices() == ["merge"]
    floor.keep(splits.merge(floor.room, floor[2], floor[1], floor.now))
    assert (floor.sizes, floor[1].master) == ([limits.seats], 1)
