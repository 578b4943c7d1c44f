import pytest

from rummyclub.desk.deal_entry.cells import Cell, as_saved, as_typed, doubt
from rummyclub.desk.deal_entry.table_keys import table_digits
from rummyclub.rules.catalogue import load_rules
from rummyclub.scoring.entries import parse_entry
from rummyclub.scoring.prices import CODES, DOUBLE_PACK, VALUE_CARDS, WRONG_RUMMY
from rummyclub.seating.room import Table

RULES = load_rules("club-21")


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("10+10+7", "27"),
        ("10 + 10 + 7", "27"),
        ("10 +10 +7", "27"),
        ("k q 7 4", "31"),
        ("k+q+7", "27"),
        ("7+k", "17"),
        ("a, 10, 2", "22"),
        ("ks 9h jk", "19"),
        ("j k", "20"),
        ("wr 10+10+7 adv", "WR 27 ADV"),
        ("5+4 said 5", "9 said 5"),
        ("10+7 +30", "17 +30"),
        ("k 7 +30 nt", "17 +30 NT"),
        ("34 +30", "34 +30"),
        ("w+100", "W +100"),
        ("9s6", "9 said 6"),
        ("34nt", "34 NT"),
    ],
)
def test_sums_and_loose_cards_are_saved_as_their_count(typed, saved):
    assert str(parse_entry(as_saved(typed, RULES))) == saved


@pytest.mark.parametrize("typed", ["10*2", "10/2", "34-4", "2.5", "34 5", "k 1", "+", "kq"])
def test_other_arithmetic_is_never_guessed_at(typed):
    with pytest.raises(ValueError, match="not an entry"):
        parse_entry(as_saved(typed, RULES))


def test_each_game_keeps_its_own_values_and_notation():
    basic, tiles = load_rules("basic"), load_rules("rummikub")
    assert [as_saved(typed, basic) for typed in ("a k 5", "AS 5H")] == ["16", "AS 5H"]
    assert [as_saved(typed, tiles) for typed in ("7+13", "J", "K7 J")] == ["20", "J", "K7 J"]


def test_value_cards_without_a_space_are_queried_if_typed_and_kept_if_stored():
    assert parse_entry("34+30").value == 30
    assert as_saved(as_typed("34+30"), RULES) == "34 +30"
    assert "type 34 +30" in doubt("34+30", RULES, (*CODES, VALUE_CARDS))
    assert doubt("34+30", RULES, CODES) is None


@pytest.mark.parametrize(
    ("typed", "queried"),
    [("147", False), ("148", True), ("1", True), ("0", False), ("5s9", True), ("9s5", False)],
)
def test_what_is_unlikely(typed, queried):
    assert bool(doubt(typed, RULES, CODES)) == queried


def test_a_code_leaves_the_marks_alone():
    cell = Cell.of("41 +30 nt lc adv")
    assert str(cell.with_code(DOUBLE_PACK)) == "DP +30 NT LC ADV"
    assert str(cell.with_code(WRONG_RUMMY)) == "WR 41 +30 NT LC ADV"
    assert str(cell.without(VALUE_CARDS)) == "41 NT LC ADV"


def test_a_table_has_the_digit_in_its_name():
    names = ("Window", "Table 4", "टेबल १", "Table 10", "Table 14")
    tables = [Table(number, name) for number, name in enumerate(names, 1)]
    assert table_digits(tables) == {1: 2, 2: 4, 3: 1, 4: 0}
