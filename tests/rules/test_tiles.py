import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.rules.tile_search import arrange_tiles
from rummyclub.rules.tiles import JOKER, NUMBERED, parse_melds, parse_tiles, rack_points
from tests.rules.cases import check_tile_melds, read_cases

RULES = load_rules("rummikub")
FOUR_JOKERS = changed(RULES, {"tiles.jokers": 4})


def test_every_case():
    for case in read_cases("tiles.jsonl"):
        melds = arrange_tiles(RULES, case["tiles"])
        assert (melds is not None) == case["expect"]["arrangeable"], case
        if melds:
            check_tile_melds(case["tiles"], melds)


@pytest.mark.parametrize(
    ("tiles", "arrangeable"),
    [
        ("J J J", True),
        ("J J", False),
        ("R12 R13 J", True),
        ("R12 R13 R1", False),
        ("R1 B1 K1 O1 J", False),
        ("R1 B1 K1 O1 J J", True),
        ("R1 R1 J J J J", True),
        (" ".join(f"R{number}" for number in range(1, 14)) + " J", True),
    ],
)
def test_every_joker_must_find_a_place(tiles, arrangeable):
    assert (arrange_tiles(FOUR_JOKERS, tiles) is not None) == arrangeable


def test_a_shuffled_table_is_arranged_again():
    chance = random.Random(1)
    for _ in range(60):
        table = []
        for _ in range(chance.randint(1, 25)):
            number, colour = chance.randint(1, 13), chance.choice("RBKO")
            run = [f"{colour}{n}" for n in range(number, min(14, number + chance.randint(3, 6)))]
            group = [f"{c}{number}" for c in chance.sample("RBKO", chance.randint(3, 4))]
            meld = chance.choice([run, group])
            if len(meld) > 2 and all(table.count(tile) < 2 for tile in meld):
                table += meld
        chance.shuffle(table)
        tiles = " ".join("J" if at < len(table) % 5 else tile for at, tile in enumerate(table))
        check_tile_melds(tiles, arrange_tiles(FOUR_JOKERS, tiles))


def test_a_rack_counts_its_numbers_and_thirty_for_a_joker():
    assert rack_points(RULES, "r13, K1 j") == 44


@pytest.mark.parametrize(
    ("tiles", "words"),
    [("R14", "'R14' is not a tile"), ("R1 R1 R1", "3 copies of R1"), ("J J J", "3 copies of J")],
)
def test_bad_tiles_are_named(tiles, words):
    with pytest.raises(BadInput, match=words):
        rack_points(RULES, tiles)


@given(st.lists(st.lists(st.sampled_from((*NUMBERED, JOKER)), min_size=1)))
def test_what_is_written_reads_back(melds):
    text = "|".join(", ".join(map(str, meld)) for meld in melds).lower()
    assert parse_melds(text) == tuple(map(tuple, melds))


@given(st.text() | st.text("rbkoj0134 |,"))
def test_any_text_is_real_tiles_or_refused(text):
    try:
        read = parse_tiles(text)
    except BadInput:
        return
    assert set(read) <= {*NUMBERED, JOKER}
