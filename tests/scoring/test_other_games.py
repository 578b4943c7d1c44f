from dataclasses import replace

import pytest

from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.ruleset import GameFormat
from rummyclub.scoring.game import CLUB, nets
from rummyclub.scoring.replay import format_of
from tests.scoring.games import paise, play, totals


def test_best_of_3_goes_to_the_lowest_total_after_three_deals_with_no_limit():
    rows = ["W,80,10", "W,80,10", ",,|RD"]
    assert not play("best-of-3", *rows).over
    standing = play("best-of-3", *rows, "21,80,W")
    assert (totals(standing), paise(standing)) == ([21, 240, 20], [-100_00, -100_00, 200_00])


def test_best_of_3_those_tied_play_another_deal():
    rows = ["W,80,10", "W,80,10", "20,80,W"]
    assert play("best-of-3", *rows).playing == (0, 2)
    assert play("best-of-3", *rows, "W,,0").playing == (0, 2)
    assert paise(play("best-of-3", *rows, "W,,2")) == [200_00, -100_00, -100_00]
    assert paise(play("best-of-3", *rows, prize__tie_break=False)) == [50_00, -100_00, 50_00]


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (["W,P,5"], "no drops"),
        (["W,MP,5"], "no drops"),
        (["W,OUT,5"], "must play every deal"),
        (["W,5,5"] * 4, "Row 4: This game is over"),
    ],
)
def test_best_of_3_refuses(rows, sentence):
    with pytest.raises(BadInput, match=sentence):
        play("best-of-3", *rows)


@pytest.mark.parametrize(("brokerage", "taken"), [(0, 0), (10, 14_00)])
def test_rapid_show_60_and_80_make_140_less_brokerage(brokerage, taken):
    standing = play("rapid-show", "W,30,40", prize__brokerage=brokerage)
    assert paise(standing) == [140_00 - taken, -60_00, -80_00]
    assert nets(standing.flows)[CLUB] == taken


def test_rapid_show_a_wrong_show_is_80_and_a_luck_check_is_five_flakes():
    assert paise(play("rapid-show", "W,WR 4,P LC")) == [210_00, -160_00, -55_00]


@pytest.mark.parametrize(("players", "target"), [(2, 100), (3, 150), (4, 200)])
def test_basic_is_to_a_target_set_by_the_number_of_players(players, target):
    def deal(total):
        return ",".join(["W", str(total - players + 2), *"1" * (players - 2)])

    fifties = [deal(50)] * (target // 50 - 1)
    assert not play("basic", *fifties, deal(49)).over
    assert play("basic", *fifties, deal(50)).winners == (0,)


def test_basic_the_first_out_scores_the_cards_left_doubled_for_going_rummy():
    assert totals(play("basic", "W,AS KH 7D,4")) == [22, 0, 0]
    rummy = play("basic", "R,AS KH 7D,4")
    assert (totals(rummy), paise(rummy)) == ([44, 0, 0], [44_00, -36_00, -8_00])


def test_basic_a_stalemate_is_a_deal_with_no_score_that_nobody_wins():
    standing = play("basic", ",|stalemate")
    assert (totals(standing), standing.deals, standing.rows[0].winners) == ([0, 0], 1, ())


def test_rummikub_the_first_out_scores_the_other_racks_and_a_joker_is_30():
    assert totals(play("rummikub", "W,R7 B13 J,5")) == [55, -50, -5]


def test_rummikub_with_the_pool_empty_each_loses_the_difference_from_the_lowest():
    assert totals(play("rummikub", "20,4,J|EP")) == [-16, 42, -26]
    assert totals(play("rummikub", "4,4,9|EP")) == [3, 2, -5]


@pytest.mark.parametrize(
    ("game", "row", "sentence"),
    [
        ("basic", "4,5", "Nobody went out"),
        ("basic", "W,R", "column B: a second winner"),
        ("basic", "W,101", "column B: what is left must be worth from 1 to 100"),
        ("basic", "W,71,1", "column B: what is left must be worth from 1 to 70"),
        ("basic", "W,5|SM", "nobody scores in a stalemate"),
        ("basic", "W,ZZ", "column B: .*ZZ"),
        ("rummikub", "4,5", "Either one player went out"),
        ("rummikub", "W,5|EP", "Either one player went out"),
        ("rummikub", "W,R14", "column B: .*R14"),
    ],
)
def test_what_cannot_be_left_in_a_hand_is_refused(game, row, sentence):
    with pytest.raises(BadInput, match=sentence):
        play(game, row)


def test_every_format_has_a_scorer_of_its_own():
    rules = load_rules("club-21")
    scorers = {format_of(replace(rules, format=form)) for form in GameFormat}
    assert len(scorers) == len(GameFormat)
