from contextlib import suppress
from dataclasses import replace

import pytest

from rummyclub.desk.admin import house_values, setup
from rummyclub.desk.admin.rule_book import clauses
from rummyclub.desk.core import lookups
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.floor.offers import may_agree
from rummyclub.errors import BadInput
from rummyclub.rules.applicability import value_of
from rummyclub.rules.catalogue import BUILT_IN, changed, load_rules

USUAL = Settings(name="Test Club", games=BUILT_IN)


def other_values(game, one, settings=USUAL):
    """The settings with each of a few other values that the rules allow."""
    nearby = (one.value + 1, one.value - 1, one.value + 5, one.value + 40)
    others = [not one.value] if isinstance(one.value, bool) else one.about.choices or nearby
    for value in others:
        with suppress(BadInput):
            if value != one.value:
                yield house_values.with_house(settings, game, {one.key: value})


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_value_is_explained_can_be_changed_and_shows_in_the_book(game):
    alone = replace(USUAL, games=(game,))
    for one in house_values.choices(USUAL, game):
        assert one.explanation.endswith(".")
        other = next(other_values(game, one))
        assert clauses(replace(alone, house=other.house)) != clauses(alone), one.key
        assert house_values.with_house(other, game, {one.key: one.usual}) == USUAL


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_value_offered_shows_some_effect(game):
    settings = USUAL
    if "scoring.value_cards" in [one.key for one in house_values.choices(USUAL, game)]:
        settings = house_values.with_house(USUAL, game, {"scoring.value_cards": True})
    for one in house_values.choices(settings, game):
        values = (value_of(new.rules(game), one.key) for new in other_values(game, one, settings))
        shown = (house_values.foreseen(settings, game, one.key, value) for value in values)
        assert any(old != new for each in shown for _, old, new in each.outcomes), one.key


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_value_is_refused_beyond_its_limits(game):
    for one in house_values.choices(USUAL, game):
        beyond = (0, 1) if isinstance(one.value, bool) else (one.about.low - 1, one.about.high + 1)
        for value in (*beyond, 2.5, "3"):
            with pytest.raises(BadInput, match="must be") as refusal:
                house_values.with_house(USUAL, game, {one.key: value})
            assert one.about.label in str(refusal.value)


@pytest.mark.parametrize(
    ("game", "key", "last_allowed", "first_refused", "cause"),
    [
        ("club-21", "scoring.pack", 60, 61, "middle pack cannot cost less"),
        ("club-21", "scoring.middle_pack", 30, 29, "middle pack cannot cost less"),
        ("club-21", "hand.packs", 3, 2, "too few to deal"),
        ("club-13", "hand.packs", 2, 1, "too few to deal"),
        ("club-21", "hand.highest_count", 30, 29, "less than a pack"),
        ("club-27", "hand.jokers_with_jackpots", 27, 28, "cannot hold 28 jokers"),
        ("club-27", "table.group_opens", 6, 7, "6 seats"),
        ("club-21", "table.waiting_open", 2, 1, "One waiting player"),
        ("jackpot", "prize.brokerage", 50, 51, "from 0 to 50"),
        ("rummikub", "tiles.jokers", 4, 3, "one of 2, 4"),
    ],
)
def test_impossible_values_are_refused_with_the_cause(
    game, key, last_allowed, first_refused, cause
):
    allowed = house_values.choices(house_values.with_house(USUAL, game, {key: last_allowed}), game)
    assert [one.value for one in allowed if one.key == key] == [last_allowed]
    with pytest.raises(BadInput, match=cause):
        house_values.with_house(USUAL, game, {key: first_refused})


@pytest.mark.parametrize(
    ("game", "key"),
    [
        ("club-21", "hand.pure_needed"),
        ("club-13", "hand.jokers_with_jackpots"),
        ("jackpot", "scoring.entry_double_times"),
        ("best-of-3", "scoring.middle_pack"),
        ("pool-101", "pool.share_equally"),
        ("basic", "hand.tanala_is_pure"),
        ("rummikub", "table.lowest_move"),
    ],
)
def test_what_the_book_fixes_or_the_game_lacks_is_not_offered(game, key):
    assert key not in [one.key for one in house_values.choices(USUAL, game)]
    now = value_of(load_rules(game), key)
    with pytest.raises(BadInput, match=f"called '{key}'|{key}. cannot apply"):
        house_values.with_house(USUAL, game, {key: not now if isinstance(now, bool) else now + 1})


@pytest.mark.parametrize(
    ("game", "key", "value", "who", "before", "after"),
    [
        ("club-27", "prize.brokerage", 5, "Player A", "+₹100 (W)", "+₹95 (W)"),
        ("club-27", "prize.brokerage", 5, "The club", "₹0", "+₹5"),
        ("club-27", "scoring.loss_limit", 200, "Player A", "+₹574 (W)", "+₹234 (W)"),
        ("club-27", "hand.five_card_jackpot", True, "Player B", "-₹20 (20)", "+₹"),
        ("club-21", "scoring.value_cards", True, "Player B", "-₹20 (20)", "+₹60 (20 +40)"),
        ("best-of-3", "scoring.pack", 60, "Player B", "total 50 (DP)", "total 120 (DP)"),
        (
            "basic",
            "table.parties",
            False,
            "The notice",
            "A party may queue as one.",
            "A party may not",
        ),
        ("pool-101", "pool.rejoin_gap", 5, "Player C", "total 21", "total 25"),
    ],
)
def test_a_change_is_foreseen_on_a_sample(game, key, value, who, before, after):
    outcomes = house_values.foreseen(USUAL, game, key, value).outcomes
    (found,) = (one for one in outcomes if one.who == who)
    assert (found.before, found.after[: len(after)]) == (before, after)


def test_amounts_come_and_go_with_value_cards():
    on = house_values.with_house(USUAL, "club-21", {"scoring.value_cards": True})
    raised = house_values.with_house(on, "club-21", {"scoring.two_jackpots": 300})
    assert any("jackpots earn 100, 300 or 300" in one.text for one in clauses(raised))
    assert house_values.with_house(raised, "club-21", {"scoring.value_cards": False}) == USUAL


def test_idle_values_that_a_release_stored_stop_nothing(club, monkeypatch):
    idle = {"prize.flakes_a_point": 3, "tiles.jokers": 4, "scoring.value_cards": True}
    own = replace(changed(load_rules("pool-101"), idle), name="ours", title="Ours")
    house = {"ours": {"table.lowest_move": False}}
    stored = replace(USUAL, games=("ours",), own_games={"ours": own}, house=house)
    with pytest.raises(BadInput, match=r"table\.lowest_move. cannot apply to Ours"):
        club.desk.do(setup.save_settings, stored)
    with monkeypatch.context() as released:
        released.setattr(setup, "check_heeded", lambda *_: None)
        club.desk.do(setup.save_settings, stored)
    club.restart()
    wanted = house_values.with_house(club.desk.ask(lookups.settings), "ours", {"scoring.pack": 15})
    club.desk.do(setup.save_settings, wanted)
    assert may_agree(own).flakes.name == "entry"
    sitting = club.open(3, game="ours")
    club.deal(sitting, Asha="W", Bharat="P", Chitra="P")
    assert club.points(sitting)["Bharat"] == 15


def test_house_values_that_release_1_1_0_accepted_still_play(club, monkeypatch):
    house = {
        "club-27": {"prize.brokerage": 5, "table.minimum_minutes": 0, "table.minimum_deals": 6},
        "rummikub": {"prize.brokerage": 5},
        "best-of-3": {"scoring.middle_pack": 70},
    }
    with monkeypatch.context() as released:
        released.setattr(setup, "check_heeded", lambda *_: None)
        club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), house=house))
    club.restart()
    wanted = house_values.with_house(
        club.desk.ask(lookups.settings), "club-27", {"scoring.pack": 35}
    )
    club.desk.do(setup.save_settings, wanted)
    sitting = club.open(3, "club-27", 100)
    club.deal(sitting, Asha="W", Bharat=65, Chitra="P")
    assert club.record(sitting).sheet.standing.rows[0].flows[-1].paise == 5_00


def test_a_table_in_play_keeps_the_values_it_opened_with(club):
    before = club.open(3)
    wanted = house_values.with_house(
        club.desk.ask(lookups.settings), "club-21", {"scoring.pack": 20}
    )
    done = club.desk.do(setup.save_settings, wanted)
    assert done.summary == "Settings saved: “Points for a pack” is now 20 in 21 cards."
    after = club.open(["Dinesh", "Farida", "Gopal"])
    club.deal(before, Asha="W", Bharat="P", Chitra="P")
    club.deal(after, Dinesh="W", Farida="P", Gopal="P")
    assert (club.points(before)["Asha"], club.points(after)["Dinesh"]) == (60, 40)


def test_a_clubs_own_game_outlives_its_file(club, tmp_path):
    file = tmp_path / "sunday.toml"
    file.write_text('title = "Sunday 21"\nbased_on = "club-21"\n[scoring]\npack = 15\n')
    wanted = house_values.with_own_game(club.desk.ask(lookups.settings), load_rules(file))
    club.desk.do(setup.save_settings, wanted)
    file.unlink()
    club.restart()
    sitting = club.open(3, game="sunday")
    club.deal(sitting, Asha="W", Bharat="P", Chitra="P")
    assert club.points(sitting)["Asha"] == 30


def test_an_own_game_cannot_pass_for_another():
    with pytest.raises(BadInput, match="another name"):
        house_values.with_own_game(
            USUAL, replace(load_rules("club-21"), name="Club-21", title="Ours")
        )
    with pytest.raises(BadInput, match="already a game called 21 cards"):
        house_values.with_own_game(USUAL, replace(load_rules("club-21"), name="ours"))
