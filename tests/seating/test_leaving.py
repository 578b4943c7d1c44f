import pytest

from rummyclub.errors import Refusal
from rummyclub.seating import leaving, tables


def breach(floor, person):
    with pytest.raises(Refusal) as refused:
        leaving.check_leave(floor.room.seated(person), person, floor.now, floor.room.zone)
    assert refused.value.overridable
    return refused.value


def test_x5_the_minimum_is_met_by_its_last_deal_and_not_before(floor, limits):
    floor.open(4)
    floor.deal(limits.minimum - 1)
    assert f"Rule {limits.section}.5" in str(breach(floor, 2))
    assert "free after 1 more deal or at 21:00" in str(breach(floor, 2))
    floor.deal()
    floor.leave(2)
    assert floor.sizes == [3]


def test_x5_the_minimum_is_met_at_120_minutes_and_not_at_119(floor):
    floor.open(4)
    floor.clock.advance(119, 59)
    assert "in 119 minutes" in str(breach(floor, 2))
    floor.clock.advance(seconds=1)
    floor.leave(2)


def test_x5_time_away_or_paused_does_not_count(floor):
    floor.open(4)
    floor.away(2)
    floor.clock.advance(10)
    floor.keep(tables.set_paused(floor[1], floor.now, paused=True))
    floor.clock.advance(10)
    floor.away(2, away=False)
    floor.clock.advance(10)
    floor.keep(tables.set_paused(floor[1], floor.now, paused=False))
    floor.clock.advance(119)
    floor.leave(3)
    assert "at 21:30" in str(breach(floor, 2))
    floor.clock.advance(1)
    floor.leave(2)


def test_x5_a_table_of_two_holds_nobody_but_a_table_of_three_does(floor, limits):
    floor.open(3)
    assert breach(floor, 2).clause == f"{limits.section}.5"
    floor.stand(3)
    floor.leave(2)


def test_x5_all_are_free_when_the_last_round_ends(floor):
    floor.open(4)
    floor.keep(tables.set_last_round(floor[1], last=True))
    floor.deal(4)
    floor.leave(2)
    assert floor.sizes == [3]


def test_g29_an_announced_time_frees_the_player_then_and_not_a_minute_before(floor):
    floor.open(4)
    floor.keep(leaving.announce(floor[1], 2, floor.now + 45 * 60))
    floor.clock.advance(44)
    assert "at 19:45" in str(breach(floor, 2))
    floor.clock.advance(1)
    floor.leave(2)


def test_g29_it_is_announced_at_the_start_and_agreed_by_a_majority(floor):
    floor.open(4)
    leaving.check_announcement(floor[1], 2, votes=3)
    with pytest.raises(Refusal, match=r"Rule G29: .*3 of 4, and 2 agreed"):
        leaving.check_announcement(floor[1], 2, votes=2)
    floor.deal()
    with pytest.raises(Refusal, match=r"Rule G29: .*at the start"):
        leaving.check_announcement(floor[1], 2, votes=4)


@pytest.mark.parametrize(
    ("deals", "net", "case"), [(9, 1, True), (9, 0, False), (9, -1, False), (10, 1, False)]
)
def test_x7_leaving_ahead_with_fewer_than_10_deals_opens_a_case(floor, deals, net, case):
    floor.open(4)
    early = breach(floor, 2)
    floor.deal(deals)
    assert leaving.opens_case(floor[1], 2, net, early) is case


def test_g22_nobody_leaves_with_the_last_deal_of_the_cut_to_play(floor):
    floor.open(5)
    floor.clock.advance(120)
    floor.deal(3)
    floor.leave(5)
    floor.deal()
    assert breach(floor, 2).clause == "G22"
    assert not leaving.opens_case(floor[1], 2, 100, breach(floor, 2))
    floor.deal()
    floor.leave(2)


def test_g22_does_not_hold_a_player_who_is_left_alone(floor):
    floor.open(3)
    floor.deal(2)
    floor.stand(1, 2)
    floor.leave(3)
    assert floor.sizes == [0]


def test_x6_a_table_change_needs_60_minutes_and_59_will_not_do(floor, limits):
    floor.open(4)
    floor.open(3)
    floor.clock.advance(59)
    with pytest.raises(Refusal, match=f"Rule {limits.section}.6: .*59 minutes; free at 20:00"):
        floor.change(2, 2, net=-1)
    floor.clock.advance(1)
    floor.change(2, 2, net=-1)
    assert floor.sizes == [3, 4]


def test_x6_the_hour_is_at_that_table_but_the_minimum_follows_the_player(floor):
    floor.open(4)
    floor.open(3)
    floor.clock.advance(61)
    floor.change(2, 2, net=-1)
    floor.clock.advance(59)
    with pytest.raises(Refusal, match="Seated 59 minutes"):
        floor.change(2, 1, net=-1)
    floor.leave(2)


@pytest.mark.parametrize(("net", "says"), [(0, "level"), (1, "ahead")])
def test_x6_only_a_player_who_is_behind_may_change(floor, net, says):
    floor.open(4)
    floor.open(3)
    floor.clock.advance(60)
    with pytest.raises(Refusal, match=f"player is {says}"):
        floor.change(2, 2, net)
