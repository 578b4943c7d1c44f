"""What stands between a reading and its confirmation."""

from itertools import combinations

import pytest

from rummyclub.desk.deal_entry.declarations import (
    Declaration,
    apply_finding,
    inquire,
    judge_declaration,
)
from rummyclub.desk.deal_entry.kept_drafts import Drafts
from rummyclub.desk.deal_entry.labels import label_places
from rummyclub.desk.deal_entry.photographs import check_cards
from rummyclub.desk.deal_entry.score_pad import ScorePad
from rummyclub.desk.deal_entry.unconfirmed import UnconfirmedCards
from rummyclub.rules.catalogue import load_rules
from rummyclub.scoring.rulings import INCIDENTS
from rummyclub.vision.reading import Found, Reading
from tests.photographs import WINNING, reading

UNSEEN = "Cards may be hidden, or outside the picture."


@pytest.mark.parametrize(
    ("game", "cards", "drawn", "sentence", "confirmable"),
    [
        ("club-21", WINNING, False, "21 of 21 found.", True),
        ("club-21", WINNING, True, "21 of 22 found: add 1. " + UNSEEN, True),
        ("club-21", WINNING + " 2C 2D", False, "23 found, and a hand has 21: remove 2.", True),
        ("club-21", WINNING.replace("KH", "?"), False, "21 of 21 found. Fill 1 place.", False),
        ("club-27", WINNING + " | 3S 3S JK JK JK", False, "26 of 27 found: add 1. " + UNSEEN, True),
        ("basic", "2C 9D", False, "2 cards found.", True),
        ("basic", "JK", False, "1 card found. JK is a joker, and this game has none.", False),
    ],
)
def test_the_sentence_says_what_is_left_to_do(game, cards, drawn, sentence, confirmable):
    check = check_cards(load_rules(game), UnconfirmedCards(reading(cards)).cards, drawn)
    assert (check.sentence, check.confirmable) == (sentence, confirmable)


def test_with_three_packs_all_four_copies_of_a_card_are_flagged():
    cards = UnconfirmedCards(reading("3S 3S 4H | 4H 4H 3S | 3S")).cards
    check = check_cards(load_rules("club-21"), cards, False)
    assert check.extra == {(0, 0), (0, 1), (1, 2), (2, 0)}
    assert "There are 4 of 3♠, and 3 packs" in check.sentence
    assert not check.confirmable


def test_the_labels_of_a_sideways_group_at_the_edge_lie_beside_it_and_apart():
    group = tuple(Found(None, 0.02, 0.2 + at / 50, 0.02, 1, False) for at in range(6))
    places = label_places(Reading((group,)), (1000, 1000), (60, 30))
    for one, (x, y) in places.items():
        assert y == pytest.approx(1000 * one.y)
        assert x - 30 > 20 + 10
    for (x, y), (other_x, other_y) in combinations(places.values(), 2):
        assert abs(x - other_x) >= 60 or abs(y - other_y) >= 30


def test_disputing_a_photographed_declaration_keeps_its_picture(club):
    sitting = club.open(3)
    scores = club.record(sitting)
    deal = ScorePad(scores, {}, Drafts()).deal
    shown = Declaration(WINNING, "7H", picture="abc")
    apply_finding(deal, club["Asha"], judge_declaration(scores.rules, shown))
    (dispute,) = (one for one in INCIDENTS if getattr(INCIDENTS[one], "clause", "") == "G30")
    apply_finding(deal, club["Asha"], inquire(dispute, ()).finding())
    kept = deal.draft.rulings()[club["Asha"]]
    assert (kept.clause, kept.picture) == ("G30", "abc")
