"""Entries are 100 flakes, and a flake is ₹1 unless a test says otherwise."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.scoring.game import CLUB, POT, EntryFault, Event, Game, nets
from rummyclub.scoring.replay import replay
from tests.scoring.games import paise, play, rules_of, totals


def climb(*targets):
    """Deals that bring each player to a total, one player's counts at a time."""
    rows = []
    for player, target in sorted(enumerate(targets), key=lambda pair: pair[1]):
        for count in [80] * (target // 80) + [target % 80]:
            row = ["0"] * len(targets)
            row[player], row[player - 1] = str(count), "W"
            rows += [",".join(row)] * bool(count)
    return rows


def rejoiners(standing):
    return [p for o in standing.offers if o.event.kind == "rejoin" for p in o.event.entries]


def test_all_pay_one_entry_and_counts_add_up():
    standing = play("jackpot", "W,P,95", "MP,W,WR 12")
    assert (totals(standing), paise(standing)) == ([50, 25, 160], [-100_00] * 3)
    assert standing.status == {0: "151 left", 1: "176 left", 2: "41 left"}


@pytest.mark.parametrize("drop", ["P", "MP"])
def test_jackpot_175_may_drop_and_176_may_not(drop):
    assert totals(play("jackpot", *climb(0, 0, 175), f"W,0,{drop}"))[2] in (200, 225)
    with pytest.raises(BadInput, match="column C: may not drop on 176"):
        play("jackpot", *climb(0, 0, 176), f"W,0,{drop}")


@pytest.mark.parametrize(("game", "last"), [("jackpot", 201), ("pool-201", 200), ("pool-101", 100)])
def test_the_last_total_that_is_in_and_the_first_that_is_out(game, last):
    assert play(game, *climb(0, 0, last)).playing == (0, 1, 2)
    assert play(game, *climb(0, 0, last + 1)).playing == (0, 1)


def test_pool_101_drops_cost_20_and_40():
    assert totals(play("pool-101", "W,P,MP")) == [0, 20, 40]


def test_the_last_one_left_takes_the_pot_and_two_players_have_no_rejoin():
    standing = play("jackpot", *climb(10, 202))
    assert (standing.winners, paise(standing), standing.offers) == ((0,), [100_00, -100_00], ())


def test_one_left_of_three_ends_the_game_with_no_rejoin():
    standing = play("jackpot", *climb(0, 170, 170), "W,40,40")
    assert (standing.over, paise(standing)) == (True, [200_00, -100_00, -100_00])


@pytest.mark.parametrize(("game", "most"), [("jackpot", 174), ("pool-201", 174), ("pool-101", 79)])
def test_rejoining_needs_every_remaining_total_within_the_limit(game, most):
    assert rejoiners(play(game, *climb(0, most, most), "W,0,80")) == [2]
    assert rejoiners(play(game, *climb(0, most + 1, most), "W,0,80")) == []


def test_two_who_rejoin_in_one_deal_start_level_one_above_the_highest():
    standing = play("jackpot", *climb(0, 174, 170, 160), "W,0,80,80", ",,REJOIN,REJOIN")
    assert totals(standing) == [0, 174, 175, 175]
    assert paise(standing) == [-100_00, -100_00, -200_00, -200_00]


@pytest.mark.parametrize("since", [["W,5,"], ["W,5,|disputed"], [",,REJOIN", ",,LEFT"]])
def test_only_a_player_just_put_out_may_rejoin(since):
    assert rejoiners(play("jackpot", *climb(0, 0, 202), *since)) == []


def test_a_redeal_does_not_end_the_chance_to_rejoin():
    assert rejoiners(play("jackpot", *climb(0, 0, 202), ",,|RD")) == [2]


def test_the_pot_is_shared_when_all_are_above_175_odd_paise_to_the_lowest_totals():
    assert not play("jackpot", *climb(175, 176, 190)).over
    rows = climb(190, 176, 180, 170, 170)
    standing = play("jackpot", *rows, "W,0,0,80,80", stake=1)
    assert paise(standing) == [166 - 100, 167 - 100, 167 - 100, -100, -100]


def test_an_agreed_split_pays_an_entry_for_each_drop_beyond_the_fewest():
    # Drops left are 2, 1 and 1, so the first takes ₹100 and the other ₹200 go three ways.
    standing = play("pool-101", *climb(60, 61, 80), "SPLIT,,")
    assert paise(standing) == [66_67, 66_67 - 100_00, 66_66 - 100_00]


def test_an_agreed_split_that_exceeds_the_prize_is_in_proportion():
    # Drops left are 8, 4 and 2: six and two entries are due from a pot of three.
    standing = play("pool-201", *climb(0, 100, 150), "SPLIT,,")
    assert paise(standing) == [125_00, -25_00, -100_00]


def test_jackpot_has_no_agreed_split():
    with pytest.raises(BadInput, match="no agreed split"):
        play("jackpot", "W,5,5", "SPLIT,,")


def test_a_luck_check_pays_the_club_five_flakes_and_follows_only_a_drop():
    standing = play("jackpot", "W,P LC,MP LC", stake=50)
    assert (nets(standing.flows)[CLUB], paise(standing)) == (5_00, [-50_00, -52_50, -52_50])
    with pytest.raises(BadInput, match="a luck check follows a drop"):
        play("jackpot", "W,5 LC,P")


def test_brokerage_is_a_percentage_of_the_prize_rounded_down():
    standing = play("jackpot", *climb(0, 202), stake=1, prize__entry=33, prize__brokerage=10)
    gained = nets(standing.flows)
    assert (gained[CLUB], gained[0], gained[POT]) == (6, 60 - 33, 0)


def corrected(rows, at, player, text):
    events = [row.event for row in play("jackpot", *rows).rows]
    events[at] = Event("deal", {**events[at].entries, player: text})
    return replay(Game(rules_of("jackpot"), 100, (0, 1, 2)), events, {at})


def test_a_player_whom_a_correction_brings_back_was_out_for_the_deals_missed():
    standing = corrected(["W,0,80", "W,0,80", "W,0,42", "W,9,"], 2, 2, "41")
    assert (standing.playing, totals(standing)) == ((0, 1, 2), [0, 9, 201])
    assert standing.rows[3].shown[2] == "OUT"


def test_a_correction_that_makes_a_rejoin_needless_returns_its_entry():
    standing = corrected(["W,0,80", "W,0,80", "W,0,42", ",,REJOIN"], 2, 2, "4")
    assert (totals(standing), paise(standing)) == ([0, 0, 164], [-100_00] * 3)


def test_nobody_joins_or_is_left_blank_in_mid_game():
    with pytest.raises(BadInput, match="column C: is not in this game"):
        play("jackpot", *climb(0, 0, 202), "W,5,5")
    with pytest.raises(BadInput, match="column C: is in the game, so needs an entry"):
        play("jackpot", "W,5,")


def test_leaving_forfeits_the_entry_only_once_a_deal_is_played():
    assert paise(play("jackpot", "W,5", ",LEFT")) == [100_00, -100_00]
    assert paise(play("jackpot", ",LEFT", prize__brokerage=10)) == [0, 0]
    assert paise(play("jackpot", ",,LEFT", "W,5,", ",LEFT,")) == [100_00, -100_00, 0]


def any_deal(chance, people):
    cells = {p: chance.choice(["0", "35", "60", "80", "P LC", "WR"]) for p in people}
    notes = chance.choice([()] * 9 + [("DISPUTED",), ("VOID",)])
    return Event("deal", cells | {chance.choice(people): "W"}, notes)


@given(
    st.sampled_from(["jackpot", "pool-101", "pool-201", "best-of-3"]),
    st.integers(2, 6),
    st.randoms(use_true_random=True),
)
def test_whatever_is_played_and_corrected_a_finished_game_empties_its_pot(name, size, chance):
    game = Game(rules_of(name, prize__brokerage=7), 33, tuple(range(size)))
    events, standing = [], replay(game, [])
    for _ in range(25):
        dealt = [at for at, event in enumerate(events) if event.kind == "deal"]
        if dealt and (standing.over or chance.random() < 0.3):
            at = chance.choice(dealt)
            event = any_deal(chance, list(events[at].entries))
        elif standing.over:
            break
        else:
            at, event = len(events), any_deal(chance, standing.playing)
            event = chance.choice(standing.offers).event if chance.random() < 0.2 else event
        tried = [*events[:at], event, *events[at + 1 :]]
        try:
            standing, events = replay(game, tried, {at}), tried
        except EntryFault:
            continue
        assert (nets(standing.flows)[POT] == 0) == standing.over
        assert all(flow.paise > 0 for flow in standing.flows)
