import pytest

from rummyclub.errors import Refusal
from rummyclub.seating import rotation, seats, tables
from tests.seating.floor import cut


def test_x1_nobody_sits_out_until_the_last_seat_is_taken(floor, limits):
    floor.open(limits.dealt_in)
    assert floor.deal(2) == [None, None]


def test_x1_the_newcomer_sits_out_first_then_each_in_seat_order(floor, limits):
    floor.open(limits.dealt_in)
    newcomer = floor.seat(1)
    assert len(rotation.dealt_in(floor[1])) == limits.dealt_in
    assert floor.deal(2 * limits.seats) == [newcomer, *range(1, limits.seats)] * 2


def test_x1_nobody_sits_out_twice_before_all_have_once_though_players_change(floor, limits):
    floor.open()
    assert floor.deal(3) == [limits.seats, 1, 2]
    floor.stand(4)
    newcomer = floor.seat(1)
    floor.keep(tables.redraw(floor[1], cut(floor[1].people[::-1])))
    out = floor.deal(limits.seats - 3)
    assert (out[0], sorted(out[1:])) == (newcomer, [3, *range(5, limits.seats)])


def test_the_deal_passes_to_the_left_but_not_for_a_redeal(floor):
    floor.open(3)
    dealers = []
    for _ in range(4):
        floor.redeal()
        dealers.append(rotation.dealer(floor[1]))
        floor.deal()
    assert dealers == [3, 1, 2, 3]


def test_a_redeal_counts_for_no_minimum_or_rotation(floor, limits):
    floor.open()
    floor.redeal()
    assert (floor[1].seat(1).stint.deals, floor.deal()) == (0, [limits.seats])


def test_a_redraw_never_reorders_the_score_columns_or_moves_the_kitty(floor):
    floor.open(3)
    floor.keep(tables.redraw(floor[1], cut((3, 1, 2))))
    assert (floor[1].people, floor[1].columns, floor[1].master) == ((3, 1, 2), (1, 2, 3), 1)


def test_a_cut_has_as_many_deals_as_there_were_players_at_the_draw(floor):
    floor.open(3)
    floor.seat(1)
    floor.keep(tables.set_last_round(floor[1], last=True))
    floor.deal(2)
    assert "close" not in floor.notices()
    floor.deal()
    assert "close" in floor.notices()


def test_away_replaces_the_sit_out_and_only_rotation_counts_to_the_minimum(floor, limits):
    floor.open()
    floor.away(2)
    assert floor.deal() == [None]
    floor.away(2, away=False)
    assert floor.deal() == [limits.seats]
    assert [floor[1].seat(person).stint.deals for person in (2, limits.seats)] == [1, 2]


def test_away_a_seat_is_kept_for_one_deal_and_lapses_with_the_second(floor):
    floor.open(4)
    floor.away(2)
    floor.deal()
    assert floor.notices() == []
    floor.deal()
    assert floor.notices() == ["leave"]


def test_away_a_seat_is_kept_for_14_minutes_and_lapses_at_15(floor):
    floor.open(4)
    floor.away(2)
    floor.clock.advance(14, 59)
    assert floor.notices() == []
    floor.clock.advance(seconds=1)
    assert floor.notices() == ["leave"]


def test_a_deal_missed_outside_the_rotation_does_not_count_to_the_minimum(floor):
    floor.open(4)
    floor.keep(rotation.after_deal(floor[1], played=(1, 2, 3)))
    assert [seat.stint.deals for seat in floor[1].seats] == [1, 1, 1, 0]


def test_a_paused_table_plays_no_deal(floor):
    floor.open(3)
    floor.keep(tables.set_paused(floor[1], floor.now, paused=True))
    with pytest.raises(Refusal, match="paused"):
        floor.deal()


def test_g25_a_substitute_stays_for_one_deal_that_is_played(floor, limits):
    floor.open()
    (stand_in,) = floor.new(1)
    floor.keep(seats.substitute(floor.room, limits.seats, stand_in, floor.now))
    assert floor.deal() == [limits.seats]
    assert floor[1].seat(limits.seats).substitute == stand_in
    floor.deal()
    assert floor[1].seat(limits.seats).substitute is None
