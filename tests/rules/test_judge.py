"""RUMMYCLUB_TEST_HANDS=3000 tries more random hands."""

import os
import random

import pytest

from rummyclub.errors import BadInput
from rummyclub.rules import search
from rummyclub.rules.catalogue import changed, load_rules
from rummyclub.rules.judge import WrongNumberOfCards, card_points, judge, losers_count, value_cards
from tests.rules.cases import PACK, RANKS, check_arrangement, read_cases

STANDARD, CLUB_13, CLUB_21, CLUB_27, BASIC = map(
    load_rules, ("standard-13", "club-13", "club-21", "club-27", "basic")
)
HANDS = int(os.environ.get("RUMMYCLUB_TEST_HANDS", "72"))


def answer(rules, case):
    options = {key: case.get(key, False) for key in ("neighbours", "drawn")}
    verdict = judge(rules, case["cards"], case.get("joker"), **options)
    assert verdict.valid != bool(verdict.faults)
    check_arrangement(rules.hand, case, verdict.as_json())
    return verdict.as_json()


def random_hand(chance, drawn=False):
    """A hand from few ranks, so that melds compete, under a random mix of house rules."""
    rules = chance.choice([STANDARD, CLUB_13, CLUB_21, CLUB_27])
    settings = ("tanala_is_pure", "fantoosh_tanala", "four_card_sequence", "ace_high")
    rules = changed(rules, {f"hand.{name}": chance.random() < 0.6 for name in settings})
    ranks = (RANKS * 2)[chance.randrange(13) :][: chance.choice([4, 6, 9])]
    pool = [card for card in PACK if card == "JK" or card[:-1] in ranks] * 3
    hand = chance.sample(pool, rules.hand.sizes[0] + drawn)
    table = {"joker": chance.choice(PACK), "neighbours": chance.random() < 0.5}
    return rules, hand, table


@pytest.mark.parametrize("name", ["hands.jsonl", "slow.jsonl", "shown.jsonl", "basic.jsonl"])
def test_every_case(name):
    for case in read_cases(name):
        got = answer(load_rules(case["rules"]), case)
        assert {key: got[key] for key in case["expect"]} == case["expect"], case


def test_card_order_never_matters():
    chance = random.Random(1)
    for number in range(HANDS):
        rules, hand, table = random_hand(chance, drawn := number % 3 == 0)
        first = answer(rules, {"cards": " ".join(hand), "drawn": drawn, **table})
        chance.shuffle(hand)
        assert answer(rules, {"cards": " ".join(hand), "drawn": drawn, **table}) == first


def test_the_discard_is_the_best_of_all_discards():
    chance = random.Random(2)
    for _ in range(HANDS // 6):  # Each is judged once for every card.
        rules, hand, table = random_hand(chance, drawn=True)
        each = {
            card: answer(rules, {"cards": " ".join(hand[:at] + hand[at + 1 :]), **table})
            for at, card in enumerate(hand)
        }
        got = answer(rules, {"cards": " ".join(hand), "drawn": True, **table})
        assert (not got["valid"], got["count"]) == min(
            (not one["valid"], one["count"]) for one in each.values()
        )
        assert got["ways"] == each[got["discard"]]["ways"]


def test_the_best_arrangement_counts_the_same_when_shown():
    chance = random.Random(3)
    for _ in range(HANDS):
        rules, hand, table = random_hand(chance)
        best = answer(rules, {"cards": " ".join(hand), **table})
        groups = [" ".join(meld["cards"]) for meld in best["melds"]]
        cards = " | ".join(groups + best["unmatched"] + best["spare"])
        shown = answer(rules, {"cards": cards, **table})
        assert (shown["ways"], shown["count"]) == (best["ways"], best["count"])


def test_the_floors_for_hard_hands_change_no_answer(monkeypatch):
    chance = random.Random(4)
    for number in range(HANDS // 2):
        rules, hand, table = random_hand(chance, drawn := number % 3 == 0)
        case = {"cards": " ".join(hand), "drawn": drawn, **table}
        usual = answer(rules, case)
        with monkeypatch.context() as from_the_start:
            from_the_start.setattr(search, "_FEW_DEAD_ENDS", -1)
            assert answer(rules, case) == usual


@pytest.mark.parametrize(
    ("cards", "faults"),
    [
        # The one joker makes a second sequence or a long one, but not both.
        ("s234 5H 6H JK KS KH KD QC 10D 8C 8S", ["No sequence of four or more cards"]),
        ("s2345 5H JK KS KH KD 2C 10D 7C 8H", ["1 sequence of the 2 needed"]),
        ("s2345 5H 6H JK KS KH KD QC 10D 8C", []),
    ],
)
def test_an_ungrouped_hand_is_told_which_sequences_it_cannot_make(cards, faults):
    rules = changed(STANDARD, {"hand.four_card_sequence": True})
    said = [fault.partition(",")[0] for fault in judge(rules, cards, "9C").faults]
    assert [fault for fault in said if "sequence" in fault and "Making" not in fault] == faults


def test_rule_21_10_says_how_many_pure_sequences_are_missing():
    verdict = judge(CLUB_21, "s345 h678 d2468 c2468 sq hq dq cq sk hk h2", "9C")
    assert verdict.faults == ("2 pure sequences of the 3 needed, rule 21.10",)
    assert not verdict.has_pure_needed
    assert verdict.count == 12 + 21 + 20 + 20 + 40 + 20 + 2
    assert [meld.kind for meld in verdict.counted_melds] == ["pure", "pure"]


def test_every_fault_is_listed_and_the_standard_game_cites_no_clause():
    rules = changed(STANDARD, {"hand.four_card_sequence": True})
    verdict = judge(rules, "3S 4S JK | KS KH KD | QS QH QD | JS JH JD | 2C", "9C")
    assert verdict.faults == (
        "0 pure sequences of the 1 needed",
        "1 sequence of the 2 needed",
        "No sequence of four or more cards, a house rule",
        "1 card in no meld (2C)",
    )
    assert "add up to 99, so the highest count of 80 applies" in verdict.summary


def test_rule_13_10_the_least_count_may_give_up_the_pure_sequences():
    verdict = judge(CLUB_13, "s234 h234 d234 c23 KS KH", "9C")
    assert (verdict.count, verdict.has_pure_needed, verdict.valid) == (20, True, False)


def test_three_tanalas_win_with_a_high_count():
    verdict = judge(CLUB_21, "s222 h555 d888 sk sj s7 hq ht h3 da d6 d4 ck c7 c3", "9C")
    assert verdict.ways == ("tanalas",)
    assert verdict.summary == "Valid by 3 tanalas; the count is 90 (rules 21.10–15)."


def test_a_tanala_that_is_not_pure_is_still_a_meld():
    rules = changed(STANDARD, {"hand.tanala_is_pure": False})
    assert judge(rules, "s222 h345 d6789 cjqk", "AC").valid
    assert judge(STANDARD, "s222 h333 d666 KS KH KD KC", "AC").valid
    assert not judge(rules, "s222 h333 d666 KS KH KD KC", "AC").has_pure_needed


def test_a_four_card_sequence_may_take_a_spare_joker():
    rules = changed(STANDARD, {"hand.four_card_sequence": True})
    assert judge(rules, "s234 h567 KS KH KD QS QH QD JK", "9C").valid
    assert not judge(rules, "s234 h567 KS KH KD QS QH QD QC", "9C").valid


def test_as_shown_never_finds_a_better_arrangement():
    cards = "s234 h567 d789 cjqka"
    assert judge(CLUB_13, cards, "10C").valid
    assert judge(CLUB_13, cards, "10C", as_shown=True).count == 9 + 18 + 24 + 40


def test_a_shown_hand_may_discard_from_any_group():
    verdict = judge(CLUB_13, "s234 | 5H 6H 2D 7H | d789 | cjqka", "10C", drawn=True)
    assert (verdict.valid, str(verdict.discard)) == (True, "2D")


def test_a_losers_count_is_the_best_unless_the_house_says_otherwise():
    cards = "s23 | s4 h567 | d789 | cjqka"
    assert losers_count(CLUB_13, cards, "10C") == 0
    assert losers_count(changed(CLUB_13, {"hand.best_count": False}), cards, "10C") == 27
    assert losers_count(BASIC, "sa23 KH") == 16


@pytest.mark.parametrize(
    ("rules", "cards", "joker", "words"),
    [
        (CLUB_13, "s2222 h345 d345 c345", "9C", "4 copies of 2S"),
        (CLUB_13, "s234 h345 d345 c3456", None, "Give the cut card"),
        (CLUB_13, "s234 h345 d345 c3456", "9X", "The cut card: '9X'"),
        (BASIC, "s234 h345 JK", None, "JK is a joker"),
        (load_rules("rummikub"), "AS", None, "not played with cards"),
    ],
)
def test_bad_input_names_its_cause(rules, cards, joker, words):
    with pytest.raises(BadInput, match=words):
        judge(rules, cards, joker)


def test_the_wrong_number_of_cards_is_named():
    with pytest.raises(WrongNumberOfCards, match=r"3 cards.* 8 or 11 with the drawn") as caught:
        judge(BASIC, "s234", drawn=True)
    assert caught.value.to_come == 5


def test_card_points_checks_copies():
    assert card_points(BASIC, "AS KH 7D") == 18
    with pytest.raises(BadInput, match="2 copies of AS"):
        card_points(BASIC, "AS AS")


@pytest.mark.parametrize(
    ("rules", "cards", "cut", "points"),
    [
        (CLUB_21, "7H 7S 5H JK", "7H", 10),
        (CLUB_21, "6H 6H 8H 8H 8H", "7H", 80),
        (CLUB_21, "6H 7H 7H 7H 8H", "7H", 130),
        (CLUB_27, "KS AS 2S QS", "JK", 110),
    ],
)
def test_value_cards(rules, cards, cut, points):
    assert value_cards(rules, cards, cut) == points
