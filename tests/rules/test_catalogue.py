import pytest

from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import BUILT_IN, changed, house_values, load_rules

OWN = 'title = "Café rules"\r\nbased_on = "club-21"\r\n[hand]\rpure_needed =\xa02\r\n'


@pytest.mark.parametrize(
    ("name", "cards", "pure", "sequences", "pack"),
    [
        ("club-27", 27, 4, 4, 40),
        ("club-21", 21, 3, 3, 30),
        ("club-13", 13, 3, 3, 25),
        ("standard-13", 13, 1, 2, 25),
        ("POOL-101", 13, 1, 2, 20),
    ],
)
def test_built_in_values(name, cards, pure, sequences, pack):
    rules = load_rules(name)
    assert rules.hand.sizes == (cards,)
    assert (rules.hand.pure_needed, rules.hand.sequences_needed) == (pure, sequences)
    assert rules.scoring.pack == pack


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_house_value_can_be_put_back(name):
    rules = load_rules(name)
    assert changed(rules, {value.key: value.value for value in house_values(rules)}) == rules


def test_the_committee_is_offered_only_what_the_book_leaves_open():
    keys = {value.key for value in house_values(load_rules("club-21"))}
    assert "scoring.pack" in keys
    assert not keys & {"hand.pure_needed", "tiles.jokers"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_clubs_own_file_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "ours.toml").write_bytes(OWN.encode(encoding))
    rules = load_rules(tmp_path / "ours.toml")
    assert (rules.name, rules.title) == ("ours", "Café rules")
    assert (rules.hand.pure_needed, rules.hand.sizes) == (2, (21,))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[hand", "not a TOML file"),
        ('based_on = "poker"', "based_on must be one of"),
        ("title = 3", "title must be text"),
        ("[hands]", "'hands' is not a part"),
        ("[hand]\npure = 1", "no rule value called 'hand.pure'"),
        pytest.param("#" * 100_001, "too large", id="huge"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, words):
    (tmp_path / "ours.toml").write_text(text)
    with pytest.raises(BadInput, match=f"ours.toml.*{words}"):
        load_rules(tmp_path / "ours.toml")


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(BadInput, match=r"'club-12'.*club-21"):
        load_rules("club-12")


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("hand.packs", 7, "from 1 to 6"),
        ("hand.packs", True, "whole number"),
        ("hand.packs", 2, "too few to deal"),
        ("hand.sizes", 21, "list of numbers"),
        ("hand.ace_high", 1, "true or false"),
        ("hand.pure_needed", 4, "cannot be fewer"),
        ("hand.sequences_needed", 8, "cannot hold 8 sequences"),
        ("scoring.round_to", 3, "one of 1, 5, 10"),
        ("scoring.middle_pack", 10, "less than a pack"),
    ],
)
def test_an_impossible_value_is_refused(key, value, words):
    with pytest.raises(BadInput, match=words):
        changed(load_rules("club-21"), {key: value})
