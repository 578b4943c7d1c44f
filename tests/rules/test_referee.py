import pytest

from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.referee import judge_first_lay, judge_turn

RULES = load_rules("rummikub")


@pytest.mark.parametrize(
    ("melds", "valid"),
    [
        ("R9 R10 R11", True),
        ("R2 R3 R4 | R5 B5 K5 O5", False),
        ("R9 R10 J", True),
        ("J R9 R10", False),
        ("R10 J J", True),
        ("R12 R13 J", True),
        ("R12 R13 R1", False),
        ("R11 R11 B11", False),
    ],
)
def test_a_first_lay_is_worth_thirty(melds, valid):
    assert judge_first_lay(RULES, melds).valid == valid


def test_a_first_lay_leaves_the_table_alone():
    assert judge_turn(RULES, "B1 B2 B3", "R9 R10 R11 | B3 B2 B1", first_lay=True).valid
    verdict = judge_turn(RULES, "B1 B2 B3", "R9 R10 R11 | B1 B2 B3 B4", first_lay=True)
    assert verdict.faults == ("A first lay is from the rack alone, but B1 B2 B3 was changed",)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("R1 R2 R3 R4", "R1 R2 R3 | R4 B4 K4"),
        ("R4 R5 J", "R4 R5 J R7"),
        ("R4 R5 J", "R4 R5 R6 | B1 B2 J"),
        ("R9 B9 J", "R9 B9 O9 | B1 B2 J"),
        ("R3 R4 R5 J", "R3 R4 R5 | J B6 K6"),
    ],
)
def test_a_good_turn(before, after):
    assert judge_turn(RULES, before, after).faults == ()


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("R3 R4 R5 J", "R3 R4 R5 | B1 B2 J", "A joker stood for R6"),
        ("R4 R5 J | R6 B6 K6 O6", "R4 R5 R6 | B6 K6 O6 | B1 B2 J", "A joker stood for R6"),
        ("R4 R5 J", "J R4 R5 | B1 B2 B3", "A joker stood for R6"),
        ("R4 R5 J", "R4 R5 R6", "must be played in the same turn"),
        ("R4 R5", "R4 R5 R6", "Before the turn"),
    ],
)
def test_a_bad_turn(before, after, words):
    (fault,) = judge_turn(RULES, before, after).faults
    assert words in fault


def test_every_fault_is_listed():
    assert judge_turn(RULES, "R1 R2 R3", "R1 R2").faults == (
        "R1 R2 is not a meld: a meld needs three or more tiles",
        "R3 left the table, and no tile may",
        "No tile came from the rack",
    )
