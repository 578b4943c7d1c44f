"""What stands between a reading and its confirmation."""

import pytest

from rummyclub.desk.deal_entry.declarations import (
    Declaration,
    apply_finding,
    inquire,
    judge_declaration,
)
from rummyclub.desk.deal_entry.kept_drafts import Drafts
from rummyclub.desk.deal_entry.photographs import check_cards
from rummyclub.desk.deal_entry.score_pad import ScorePad
from rummyclub.desk.deal_entry.unconfirmed import UnconfirmedCards
from rummyclub.rules.catalogue import load_rules
from rummyclub.scoring.rulings import INCIDENTS
from tests.photographs import WINNING, reading


@pytest.mark.parametrize(
    ("game", "cards", "drawn", "sentence", "confirmable"),
    [
        ("club-21", WINNING, False, "21 of 21 found.", True),
        ("club-21", WINNING, True, "21 of 22 found: add 1.", True),
        ("club-21", WINNING + " 2C 2D", False, "23 found, and a hand has 21: remove 2.", True),
        ("club-21", WINNING.replace("KH", "?"), False, "21 of 21 found. Fill 1 place.", False),
        ("club-27", WINNING + " | 3S 3S JK JK JK", False, "26 of 27 found: add 1.", True),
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
