"""The minimum, the wait and the cut follow the sheet as corrected (section 3 of the rules)."""

import pytest

from rummyclub.desk.core.callers import SCOREKEEPER, Caller
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.play import corrections, deals
from rummyclub.desk.play.reopened_games import GameWouldResume
from rummyclub.errors import BadInput
from rummyclub.money import accounts
from rummyclub.seating.rotation import dealer
from rummyclub.seating.splits import deals_to_split
from tests.club import NAMES
from tests.desk.ledgers import called_away, overrides
from tests.desk.play.test_turns import stayed


def void(club, table, event):
    return club.desk.do(corrections.void_deal, table, event).id


def restore(club, table, event):
    sheet, at = club.record(table).find(event)
    first = deals.SheetLine(sheet.lines[at].was[0])
    return club.desk.do(corrections.correct_deal, table, event, first).id


@pytest.mark.parametrize("earlier", [0, 2, 6])
def test_making_the_latest_deal_void_leaves_the_table_as_it_was_and_back_again(club, earlier):
    table = club.open(7)
    for _ in range(earlier):
        club.deal(table)
    before = club.room
    last = club.deal(table)
    after = club.room
    last = void(club, table, last)
    assert club.room == before
    restore(club, table, last)
    assert club.room == after


def test_an_earlier_void_moves_the_counts_and_the_cut_but_not_the_dealer(club):
    table = club.open(3)
    first, *_ = [club.deal(table) for _ in range(3)]
    dealing = dealer(club.room.sitting(table))
    void(club, table, first)
    sitting = club.room.sitting(table)
    assert (sitting.deals, sitting.cut_done, stayed(club, "Asha")) == (2, 2, [2])
    assert dealer(sitting) == dealing


def test_a_deal_from_before_a_redraw_is_no_part_of_the_new_cut(club):
    table = club.open(4)
    first = club.deal(table)
    club.desk.do(sittings.redraw_seats, table)
    club.deal(table)
    void(club, table, first)
    assert (club.room.sitting(table).deals, club.room.sitting(table).cut_done) == (1, 1)


def test_only_deals_since_the_wait_began_move_the_split(club):
    table = club.open(7)
    before = club.deal(table)
    club.queue("Om")
    during = club.deal(table)

    def left():
        return deals_to_split(club.room.sitting(table))

    before = void(club, table, before)
    assert left() == 1
    restore(club, table, before)
    assert left() == 1
    void(club, table, during)
    assert left() == 2
    missed = club.line(**dict.fromkeys(NAMES[:6], 5) | {"Asha": "W", "Hema": "OUT"})
    club.desk.do(corrections.insert_deal, table, None, missed)
    assert (left(), stayed(club, "Asha", "Hema")) == (1, [2, 2])


def test_a_mover_loses_the_void_deal_but_one_who_left_and_came_back_does_not(club):
    table, other = club.open(5), club.open(["Om", "Priya", "Ravi"])
    first = club.deal(table)
    club.desk.because("Draught").do(players.change_table, club["Dinesh"], other)
    called_away(club, "Chitra")
    club.seat("Chitra", table)
    club.deal(table)
    club.deal(other)
    void(club, table, first)
    assert stayed(club, "Asha", "Chitra", "Dinesh", "Om") == [1, 1, 1, 1]


def test_changing_who_played_or_making_it_a_redeal_moves_their_minimums(club):
    table = club.open(4)
    deal = club.deal(table)
    without = club.line(Asha="W", Bharat=5, Chitra=5, Dinesh="OUT")
    deal = club.desk.do(corrections.correct_deal, table, deal, without).id
    assert stayed(club, "Asha", "Dinesh") == [1, 0]
    club.desk.do(corrections.correct_deal, table, deal, club.line("RD"))
    assert (stayed(club, "Asha", "Dinesh"), club.room.sitting(table).redeal) == ([0, 0], True)


def test_one_who_was_away_had_no_deal_to_lose(club):
    table = club.open(7)
    club.deal(table)
    club.desk.do(players.set_away, club["Chitra"], away=True)
    void(club, table, club.deal(table))
    seat = club.room.sitting(table).seat(club["Chitra"])
    assert (seat.stint.deals, seat.away_deals) == (1, 0)


def test_only_ones_own_deal_of_the_last_half_hour_needs_no_reason(club):
    table, me = club.open(3), club.desk.caller
    first, second = club.deal(table), club.deal(table)
    club.clock.advance(30)
    club.sign_in(Caller("Another", frozenset([SCOREKEEPER])))
    with pytest.raises(BadInput, match="Give the reason"):
        void(club, table, first)
    club.sign_in(me)
    void(club, table, first)
    club.clock.advance(seconds=1)
    with pytest.raises(BadInput, match="Give the reason"):
        void(club, table, second)
    with pytest.raises(BadInput, match="Give the reason"):
        club.desk.do(
            corrections.insert_deal, table, second, club.line(Asha="W", Bharat=1, Chitra=1)
        )


def test_a_player_brought_back_into_a_pool_gets_the_deal_that_passed_over_them(club):
    pool = club.open(4, "pool-101", 100)
    club.deal(pool, Asha="W", Bharat=80, Chitra=5, Dinesh=5)
    typo = club.deal(pool, Asha="W", Bharat=80, Chitra=5, Dinesh=5)
    club.desk.do(
        corrections.correct_deal, pool, typo, club.line(Asha="W", Bharat=8, Chitra=5, Dinesh=5)
    )
    assert dealer(club.room.sitting(pool)) == club["Bharat"]


@pytest.fixture
def mistyped(club):
    """A pool that Chitra's 3, typed as 30, has ended; and the line as it should be."""
    pool = club.open(3, "pool-101", 100)
    club.deal(pool, Asha="W", Bharat=80, Chitra=80)
    typo = club.deal(pool, Asha="W", Bharat=30, Chitra=30)
    return pool, typo, club.line(Asha="W", Bharat=30, Chitra=3)


def test_a_pool_that_a_typo_ended_plays_on_and_the_deal_passes_over_who_is_out(club, mistyped):
    pool = mistyped[0]
    assert "play goes on" in club.desk.do(corrections.correct_deal, *mistyped).summary
    assert club.balance(accounts.pot(pool)) == 300_00
    assert dealer(club.room.sitting(pool)) == club["Chitra"]


@pytest.mark.parametrize(
    ("since", "named"), [(deals.next_game, "new game"), (sittings.close_table, "close")]
)
def test_a_finished_game_is_ended_early_only_when_that_is_asked_for(club, mistyped, since, named):
    club.desk.do(since, mistyped[0])
    with pytest.raises(GameWouldResume, match=f"Take back the {named} with Ctrl"):
        club.desk.because("Misheard").do(corrections.correct_deal, *mistyped)
    assert club.desk.objection(corrections.correct_deal, *mistyped, end_game=True)
    club.desk.because("Gone home").do(corrections.correct_deal, *mistyped, end_game=True)
    assert club.named(club.record(mistyped[0]).sheets[0].standing.winners) == ["Asha", "Chitra"]
    assert len(overrides(club)) == 1


def test_a_correction_that_leaves_out_the_one_who_sat_out_keeps_their_deal(club):
    table = club.open(7)
    playing = club.named(deals.due_to_play(club.record(table)))
    event = club.deal(table)
    line = club.line(**{**dict.fromkeys(playing, 5), playing[-1]: "W"})
    club.desk.do(corrections.correct_deal, table, event, line)
    assert [seat.stint.deals for seat in club.room.sitting(table).seats] == [1] * 7
