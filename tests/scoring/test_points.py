from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.exchange.sheet import read_sheet
from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.scoring.entries import parse_entry
from rummyclub.scoring.game import CLUB, EntryFault, Event, Game, nets
from rummyclub.scoring.prices import price
from rummyclub.scoring.replay import replay
from rummyclub.scoring.sheets import score_sheet
from tests.scoring.games import paise, play, rules_of, totals

GAMES = ("club-27", "club-21", "club-13", "standard-13")


def pays(game, entry, note="", **house):
    won, lost = totals(play(game, f"W,{entry}|{note}", **house))
    assert won == -lost
    return won


@pytest.mark.parametrize(
    ("entry", "costs"),
    [
        ("34", (34, 34, 34, 34)),
        ("NIL", (0, 0, 0, 0)),
        ("95", (95, 95, 95, 80)),
        ("P", (40, 30, 25, 25)),
        ("MP", (80, 60, 50, 50)),
        ("DP", (80, 60, 50, 50)),
        ("WR", (80, 60, 50, 80)),
        ("WR 55", (80, 60, 55, 80)),
        ("WR 95", (95, 95, 95, 80)),
        ("SD", (80, 60, 50, 50)),
        ("SD 55", (80, 60, 55, 55)),
        ("SD 95", (95, 95, 95, 80)),
        ("CD", (0, 0, 0, 0)),
        ("CD 23", (23, 23, 23, 23)),
        ("9 said 8", (9, 9, 9, 9)),
        ("9 said 7", (18, 18, 18, 18)),
        ("9 said 12", (9, 9, 9, 9)),
        ("95 said 80", (190, 190, 190, 80)),
    ],
)
def test_what_each_entry_pays_and_twice_that_in_an_entry_double(entry, costs):
    assert tuple(pays(game, entry) for game in GAMES) == costs
    assert [pays(game, entry, "ED") for game in GAMES] == [2 * cost for cost in costs]


def test_g15_the_books_own_example():
    standing = play("club-21", "W,9 said 6|ED")
    assert [(p.player, p.clause, p.points) for p in standing.rows[0].penalties] == [(1, "G15", 36)]


def test_g10_an_adviser_pays_every_seated_player_and_is_never_doubled():
    assert totals(play("club-21", "W,5 ADV,OUT,,P|ED")) == [80, -40, 10, 0, -50]


def test_blank_nil_and_out_differ():
    assert play("club-21", "W,0,-,").rows[0].shown == {0: "W", 1: "0", 2: "OUT"}


def test_g16_a_redeal_pays_nothing_and_is_not_a_deal():
    standing = play("club-21", "W,5", ",|RD", "W,6")
    assert ([row.number for row in standing.rows], totals(standing)) == ([1, None, 2], [11, -11])


def test_g14_with_no_winner_those_who_came_down_share_odd_points_in_seat_order():
    assert totals(play("club-21", "CD 23,WR 62,CD,P,CD 9,OUT")) == [31, -62, 31, -30, 30, 0]


def test_g14_with_no_winner_and_nobody_down_the_deal_is_void():
    assert totals(play("club-21", "WR 90,SD 70,P ADV")) == [0, 0, 0]


def test_g30_a_disputed_deal_is_held_out():
    assert totals(play("club-21", "W,5", "W,50|disputed")) == [5, -5]


@pytest.mark.parametrize(
    ("entry", "note", "house", "cost"),
    [
        ("32", "", {"round_to": 5}, 30),
        ("33", "", {"round_to": 5}, 35),
        ("34", "", {"round_to": 10}, 30),
        ("35", "", {"round_to": 10}, 40),
        ("WR 64", "", {"round_to": 5}, 65),
        ("35 said 34", "", {"round_to": 10}, 40),
        ("34 said 32", "ED", {"round_to": 10}, 120),
        ("P", "ED", {"packs_doubled": False}, 30),
        ("MP", "ED", {"packs_doubled": False}, 60),
        ("7", "ED", {"packs_doubled": False}, 14),
        ("84 NT", "", {"halve_no_turn": True}, 42),
        ("46 NT", "", {"halve_no_turn": True, "round_to": 10}, 20),
        ("CD 23", "", {"came_down_pays": False}, 0),
        ("DP", "", {"pack": 20, "double_pack_times": 3}, 60),
    ],
)
def test_house_settings_apply_in_the_books_order(entry, note, house, cost):
    assert pays("club-21", entry, note, **{f"scoring__{k}": v for k, v in house.items()}) == cost


def test_the_highest_count_comes_before_halving():
    assert pays("standard-13", "120 NT", scoring__halve_no_turn=True) == 40


def test_value_cards_pass_between_those_who_did_not_pack():
    standing = play("club-21", "W +100,34 +30,6,P,OUT", scoring__value_cards=True)
    assert totals(standing) == [70 + 200 - 30, -34 + 60 - 100, -6 - 130, -30, 0]


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ("W,5,W", "Row 1, column C: a second winner"),
        ("4,5,P", "no winner"),
        ("WR,5,CD", "no winner"),
        ("P,P,P", "no winner"),
        ("W,OUT,", "at least two players"),
        ("W,340,P", "column B: 21 cards cannot count 340"),
        ("W,5 +30,P", r"column B: this table's rules have no \+"),
        ("W,5 NT,P", "column B: this table's rules have no NT"),
        ("W ADV,5,P", "column A: the winner cannot"),
        ("W,5,P|RD", "column A: nobody scores in a re-deal"),
        ("W,5,P|EP", "no note EP"),
        ("W,5,P|twice", "Row 1, column Note"),
        (",REJOIN,", "column B: cannot rejoin, because .* has no rejoining"),
    ],
)
def test_a_deal_that_cannot_be_scored_names_its_cell(row, sentence):
    with pytest.raises(BadInput, match=sentence):
        play("club-21", row)


def test_a_net_result_is_only_for_a_table_that_keeps_its_own_score():
    with pytest.raises(EntryFault, match="takes no net results"):
        replay(Game(rules_of("club-21"), 100, (0, 1)), [Event("result", {0: "5"})], {0})


def test_money_is_points_times_the_stake_and_a_stake_of_zero_keeps_points_only():
    assert paise(play("club-21", "W,7,P", stake=25)) == [925, -175, -750]
    free = play("club-21", "W,7,P", stake=0)
    assert (totals(free), free.flows) == ([37, -7, -30], ())


def test_the_evening_ends_as_worked_out_and_settles_in_six_payments():
    sheet = read_sheet(Path(__file__).parents[1] / "cases" / "evening.csv")
    columns = dict(enumerate(sheet.players))
    scored = score_sheet(Game(rules_of("club-21"), 200, tuple(columns)), sheet.rows, columns)
    assert totals(scored.standing) == [-80, 38, 19, 59, -43, 34, -27]
    assert paise(scored.standing) == [-160_00, 76_00, 38_00, 118_00, -86_00, 68_00, -54_00]
    assert len(scored.payments()) == 6


COUNTS = st.integers(0, 130)
STOPPED = st.sampled_from(["P", "MP", "DP", "OUT", "CD +10", "SD"]) | COUNTS.map("CD {}".format)
LOSERS = STOPPED | COUNTS.map(str) | st.builds("{} said {} +30".format, COUNTS, COUNTS)


def cells(entries):
    return st.lists(st.tuples(entries, st.sampled_from(["", " ADV"])).map("".join), max_size=5)


@given(
    st.sampled_from(GAMES),
    cells(LOSERS).map(lambda rest: ["W", "WR", *rest])
    | cells(STOPPED).map(lambda rest: ["WR 77", "SD 91", *rest]),
    st.sampled_from(["", "ED"]),
    st.sampled_from([1, 5, 10]),
    st.integers(0, 1000),
)
def test_every_deal_sums_to_zero_in_points_and_in_money(game, row, note, round_to, stake):
    house = {"scoring__round_to": round_to, "scoring__value_cards": True}
    standing = play(game, f"{','.join(row)}|{note}", stake=stake, **house)
    assert sum(totals(standing)) == 0
    assert paise(standing) == [points * stake for points in totals(standing)]


@given(
    st.sampled_from((*GAMES, "rapid-show")),
    cells(LOSERS).map(lambda rest: ["W", "WR +300", *rest])
    | cells(LOSERS).map(lambda rest: ["W +100", "MP", *rest])
    | cells(STOPPED).map(lambda rest: ["WR 77", "SD 91", *rest]),
    st.booleans(),
    st.booleans(),
    st.integers(0, 200),
    st.integers(0, 50),
    st.integers(0, 1000),
)
def test_any_mix_of_house_values_sums_to_zero_within_the_limit(
    game, row, doubled, kept, limit, percent, stake
):
    house = {"scoring__value_cards": True, "scoring__middle_pack_keeps_value": kept}
    row = [cell.replace("MP", "MP +50") if kept else cell for cell in row]
    deal = ",".join(row) + ("|ED" if doubled and game in GAMES else "")
    free = play(game, deal, stake=stake, **house)
    house |= {"scoring__loss_limit": limit, "prize__brokerage": percent}
    standing = play(game, deal, stake=stake, **house)
    club = nets(standing.flows)[CLUB]
    assert sum(totals(standing)) == sum(paise(standing)) + club == 0
    assert all(flow.paise > 0 for flow in standing.flows)
    most = limit * (1 if game in GAMES else rules_of(game).prize.flakes_a_point)
    over = bool(limit) and min(totals(free)) < -most
    assert ("Loss limit" in standing.rows[0].remark) == over
    if over:
        assert min(totals(standing)) == -most
    else:
        assert totals(standing) == totals(free)
    if limit:
        assert min(paise(standing)) >= -most * stake
    if game in GAMES:
        won = (max(standing.totals[player], 0) for player in standing.rows[0].winners)
        assert club == sum(points * stake * percent // 100 for points in won)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("W,50,P", [80, -50, -30]),
        ("W,40,10|ED", [70, -50, -20]),
        # B owes A 110 and C 10. Their 50 is 45.8 and 4.2, and the odd point is the first seat's.
        ("W,100 ADV,10", [56, -50, -6]),
        # C collects only 4 of the 10, and so goes over the limit in turn.
        ("W,100 ADV,58", [100, -50, -50]),
        # B's 10 for value cards is set off against the 70 that B owes A.
        ("W,70 +10,5", [65, -50, -15]),
        ("W,0 +200,P", [-50, 80, -30]),
        ("WR 90,CD,CD", [-50, 25, 25]),
    ],
)
def test_those_owed_share_the_shortfall_of_a_limited_loss(row, expected):
    house = {"scoring__loss_limit": 50, "scoring__value_cards": True}
    assert totals(play("club-21", row, **house)) == expected


def test_a_limited_penalty_shows_what_it_cost():
    (line,) = play("club-21", "W,WR 90,P", scoring__loss_limit=50).rows
    assert (line.remark, line.penalties[0].points) == ("Loss limit: 50", 50)


def test_a_middle_pack_that_keeps_its_value_cards_also_pays_for_those_of_others():
    house = {"scoring__value_cards": True, "scoring__middle_pack_keeps_value": True}
    assert totals(play("club-21", "W +10,MP +30,P", **house)) == [90 - 20, -60 + 20, -30]
    with pytest.raises(BadInput, match="MP keeps its value cards, but P"):
        play("club-21", "W,MP,P +30", **house)
    with pytest.raises(BadInput, match="packed or sat out collects nothing"):
        play("club-21", "W,MP +30,P", scoring__value_cards=True)


@pytest.mark.parametrize(("count", "pays"), [(9, 0), (10, 10), (29, 10), (30, 20)])
def test_a_halved_count_is_rounded_only_once(count, pays):
    rules = changed(load_rules("club-21"), {"scoring.halve_no_turn": True, "scoring.round_to": 10})
    assert price(parse_entry(f"{count} NT"), rules.hand, rules.scoring).points == pays
