"""The judges take cards and tiles as themselves, as well as in notation."""

from rummyclub.rules.basic import judge_lay_off, judge_meld
from rummyclub.rules.cards import Card, parse_cards, parse_groups
from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.rules.judge import judge, losers_count
from rummyclub.rules.referee import judge_turn
from rummyclub.rules.tiles import parse_melds

RULES = load_rules("standard-13")
CUT = Card(6, "C")
# Valid when rearranged. As it lies, the last two groups are no melds, and count 32 and 14.
MISLAID = parse_groups("s345 | h789 | d10JQ 2C | KD 2D 2H")
TOGETHER = [card for group in MISLAID for card in group]


def test_several_groups_are_judged_as_they_lie_and_one_is_arranged():
    assert judge(RULES, MISLAID, CUT).count == 46
    assert judge(RULES, [TOGETHER], CUT).valid
    assert not judge(RULES, [TOGETHER], CUT, as_shown=True).valid


def test_a_losers_groups_matter_only_where_cards_count_as_they_lie():
    assert losers_count(RULES, MISLAID, CUT) == 0
    assert losers_count(changed(RULES, {"hand.best_count": False}), MISLAID, CUT) == 46
    assert losers_count(load_rules("basic"), parse_groups("s345 | KD")) == 22


def test_basic_melds_are_judged_from_cards():
    basic, run = load_rules("basic"), parse_cards("s345")
    assert judge_meld(basic, run).valid
    assert judge_lay_off(basic, run, [Card(6, "S")]).valid
    assert not judge_lay_off(basic, run, [Card(7, "S")]).valid


def test_a_turn_is_judged_from_tiles():
    before, after = parse_melds("R3 R4 R5"), parse_melds("R3 R4 R5 R6")
    assert judge_turn(load_rules("rummikub"), before, after).valid
    assert not judge_turn(load_rules("rummikub"), after, before).valid
