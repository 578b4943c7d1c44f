import pytest

from rummyclub.errors import BadInput
from rummyclub.rules.basic import judge_lay_off, judge_meld
from rummyclub.rules.catalogue import load_rules

BASIC = load_rules("basic")


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("3S AS 2S", "A valid meld"),
        ("7S 7H 7D 7C", "A valid meld"),
        ("QS KS AS", "ace is low only"),
        ("7S 7H", "three or more"),
        ("3S 4S 6S", "no gaps"),
        ("3S 4S 5H", "one suit"),
    ],
)
def test_a_meld(cards, words):
    verdict = judge_meld(BASIC, cards)
    assert words in verdict.summary
    assert verdict.valid == (words == "A valid meld")


@pytest.mark.parametrize(
    ("meld", "cards", "valid"),
    [("s345", "s267", True), ("7S 7H 7D", "7C", True), ("sjqk", "AS", False), ("s34", "5S", False)],
)
def test_a_lay_off(meld, cards, valid):
    assert judge_lay_off(BASIC, meld, cards).valid == valid


def test_a_card_cannot_be_both_on_the_table_and_in_the_hand():
    with pytest.raises(BadInput, match="2 copies of 5S"):
        judge_lay_off(BASIC, "s345", "5S")
