from contextlib import suppress
from dataclasses import replace

import pytest

from rummyclub.desk.admin import house_values, setup
from rummyclub.desk.admin.rule_book import clauses
from rummyclub.desk.core import lookups
from rummyclub.desk.core.settings import Settings
from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import BUILT_IN, load_rules
from rummyclub.scoring.game import Event, Game
from rummyclub.scoring.replay import replay

USUAL = Settings(name="Test Club", games=BUILT_IN)
# Each is a whole game: its deals, as three players' entries and any notes.
PLAYS = [
    ["W,P,MP"],
    ["W,DP,33"],
    ["W,P,33,ED"],
    ["W,WR,CD 12"],
    ["WR,SD,CD"],
    ["W,33 NT,5"],
    ["W,33 +30,5"],
    ["W,30,70", "30,W,70", "0,0,W"],
    ["W,80,80"] * 3,
    ["W,5,80", "W,5,80", "W,5,80", "rejoin"],
    ["W,60,65", "W,60,65", "W,60,65", "80,W,0", "80,W,0", "17,W,0"],
]


def other_values(game, one):
    """The settings with each of a few other values that the rules allow."""
    nearby = (one.value + 1, one.value - 1, one.value + 40)
    others = [not one.value] if isinstance(one.value, bool) else one.about.choices or nearby
    for value in others:
        with suppress(BadInput):
            if value != one.value:
                yield house_values.with_house(USUAL, game, {one.key: value})


def outcome(rules, play):
    events = []
    for line in play:
        cells = line.split(",")
        deal = Event("deal", dict(enumerate(cells[:3], 1)), tuple(cells[3:]))
        events.append(Event("rejoin", {3: "REJOIN"}) if line == "rejoin" else deal)
    with suppress(BadInput):
        standing = replay(Game(rules, 100, (1, 2, 3)), events)
        return standing.totals, standing.flows, standing.over
    return None


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_value_is_explained_can_be_changed_and_shows_in_the_book(game):
    alone = replace(USUAL, games=(game,))
    for one in house_values.choices(USUAL, game):
        assert one.explanation.endswith(".")
        changed = next(other_values(game, one))
        assert clauses(replace(alone, house=changed.house)) != clauses(alone), one.key
        assert house_values.with_house(changed, game, {one.key: one.usual}) == USUAL


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_scoring_value_offered_changes_some_result(game):
    before = [outcome(USUAL.rules(game), play) for play in PLAYS]
    for one in house_values.choices(USUAL, game):
        if one.key.startswith(("scoring.", "prize.", "pool.")):
            rules = next(other_values(game, one)).rules(game)
            assert [outcome(rules, play) for play in PLAYS] != before, one.key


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
    with pytest.raises(BadInput, match="has no house value"):
        house_values.with_house(USUAL, game, {key: 1})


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
