from random import Random

import pytest

from rummyclub.rules.judge import judge, value_cards
from tests.scoring.games import rules_of

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
PACK = [rank + suit for rank in RANKS for suit in "SHDC"] + ["JK"]
AMOUNTS = {
    "one_cut_card": 1,
    "two_cut_cards": 2,
    "three_cut_cards": 4,
    "one_neighbour": 10,
    "two_neighbours": 20,
    "three_neighbours": 40,
    "one_jackpot": 100,
    "two_jackpots": 300,
    "three_jackpots": 500,
    "tanala_value": 7,
}


@pytest.mark.parametrize(
    ("cards", "five", "points"),
    [
        ("7H 6H 6H 9H", False, 1 + 20 + 10),
        ("7H 7H 7H 2C 2C 2C 8H 8H 8H", False, 4 + 40 + 3 * 7),
        ("h678 h678 7H 5H", False, 300 + 1 + 10),
        ("h678 h678 h678", False, 500),
        ("h678 h678 h59", True, 100 + 10 + 1 + 10),
        ("h5678", True, 31),
    ],
)
def test_the_club_sets_each_amount(cards, five, points):
    house = {f"scoring__{name}": amount for name, amount in AMOUNTS.items()}
    rules = rules_of("club-27", scoring__value_cards=True, hand__five_card_jackpot=five, **house)
    assert value_cards(rules, cards, "7H") == points


def run_round(cut, each_side):
    rank, suit = ("A", "S") if cut == "JK" else (cut[:-1], cut[-1])
    at = RANKS.index(rank) + 13
    return [one + suit for one in (RANKS * 3)[at - each_side : at + each_side + 1]]


def wins_by_jackpots(hand, cut, each_side):
    """By taking the cards of two jackpots out of the hand, one by one."""
    wild = [*run_round(cut, 2), "JK", *(run_round(cut, 0)[0][:-1] + suit for suit in "SHDC")]
    left = list(hand)
    for card in run_round(cut, each_side) * 2:
        if card not in left:
            return False
        left.remove(card)
    return sum(card in wild for card in hand) >= 8


@pytest.mark.parametrize("each_side", [1, 2])
def test_jackpots_agree_with_a_plain_search(each_side):
    # With no other tally to win by, the discard has to keep the jackpots.
    others = {f"hand__wins_by_{way}": 0 for way in ("jokers", "duplicates", "tanalas")}
    rules = rules_of("club-27", hand__five_card_jackpot=each_side == 2, **others)
    chance, seen = Random(27), set()
    for _ in range(30):
        cut, drawn = chance.choice([*PACK[::5], "JK", "KH"]), chance.random() < 0.5
        close = run_round(cut, 2)
        hand = chance.sample(close * 2, chance.choice([8, 9, 10]))
        hand += chance.sample([c for c in PACK if c not in close], 27 + drawn - len(hand))
        kept = [hand[:at] + hand[at + 1 :] for at in range(28)] if drawn else [hand]
        expected = any(wins_by_jackpots(one, cut, each_side) for one in kept)
        verdict = judge(rules, " ".join(hand), cut, neighbours=True, drawn=drawn)
        if drawn:
            hand.remove(str(verdict.discard))
        assert ("jackpots" in verdict.ways) == wins_by_jackpots(hand, cut, each_side)
        assert verdict.valid == (expected or "melds" in verdict.ways)
        seen.add((drawn, "jackpots" in verdict.ways))
    assert len(seen) == 4
