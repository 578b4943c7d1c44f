from dataclasses import replace
from random import Random

import pytest

from rummyclub.errors import BadInput, Refusal
from rummyclub.seating import tables
from rummyclub.seating.cut import draw, highest_first
from rummyclub.seating.kitty_master import decline
from tests.seating.floor import cut


def test_x8_the_highest_card_holds_the_kitty_ace_high_ties_by_suit(floor):
    floor.open(6, cards=("KS", "AC", "2S", "AD", "AS", "AH"))
    assert (floor[1].master, floor[1].people) == (5, (5, 6, 4, 2, 1, 3))


@pytest.mark.parametrize("cards", [("5D", "9C", "5D"), ("5D", "JK", "2C")])
def test_x8_identical_cards_and_fantooshes_are_redrawn(floor, cards):
    with pytest.raises(Refusal, match="again"):
        floor.open(3, cards=cards)


def test_x8_every_player_needs_a_card(floor):
    with pytest.raises(BadInput, match="1 still to enter"):
        floor.open(3, cards=("5D", "9C"))


def test_x8_a_cut_that_the_app_draws_never_needs_redrawing(floor):
    people = range(52)
    assert len(highest_first(people, draw(people, Random(1)), floor.rules.table)) == 52


def test_x9_the_kitty_goes_to_the_next_highest_card_of_the_opening_cut(floor):
    floor.open(4)
    floor.keep(tables.redraw(floor[1], cut((4, 3, 2, 1))))
    floor.stand(2)
    assert (floor[1].master, floor.notices()) == (1, [])
    floor.stand(1)
    assert (floor[1].master, floor[1].handover_from, floor.notices()) == (3, 1, ["handover"])


def test_x9_later_arrivals_rank_last_in_order_of_arrival_even_one_who_returns(floor):
    floor.open(3)
    floor.stand(2)
    late = floor.seat(1)
    floor.seat(1, person=2)
    floor.keep(tables.redraw(floor[1], cut((2, late, 3, 1))))
    masters = []
    for _ in range(3):
        floor.stand(floor[1].master)
        masters.append(floor[1].master)
    assert masters == [3, late, 2]


def test_x9_the_next_may_decline_but_only_at_a_handover_and_not_everyone(floor):
    floor.open(3)
    with pytest.raises(Refusal, match="only at a handover"):
        decline(floor[1])
    floor.stand(1)
    floor.keep(decline(floor[1]))
    assert floor[1].master == 3
    with pytest.raises(Refusal, match="someone must hold the kitty"):
        decline(floor[1])


def test_x9_one_who_declined_is_asked_again_at_the_next_handover(floor):
    floor.open(4)
    floor.stand(1)
    floor.keep(replace(decline(floor[1]), handover_from=None))
    floor.stand(3)
    assert (floor[1].master, floor[1].handover_from) == (2, 3)


def test_x9_a_master_who_moves_hands_over_and_the_new_table_cuts_for_its_own(floor):
    floor.open()
    floor.stand(1)
    floor.keep(replace(floor[1], handover_from=None))
    floor.queue()
    floor.queue()
    floor.deal(2)
    floor.split(volunteers=(4, 2))
    assert [(s.master, s.handover_from) for s in floor.room.sittings] == [(3, 2), (2, None)]
