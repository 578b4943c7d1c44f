import msgspec
import pytest

from rummyclub.desk.deal_entry.declarations import (
    Declaration,
    NumberInDoubt,
    apply_finding,
    inquire,
    judge_declaration,
)
from rummyclub.errors import BadInput
from rummyclub.rules.catalogue import load_rules
from tests.desk.pads import pad_of, type_in

RULES = load_rules("club-21")
# With sevens wild, the last group counts 37.
SHOWN = "3S 4S 5S | 9H 10H JH | 2C 3C 4C | KS KH KD | 8S 8D 8C | 9S 2H 4D KC 9H 3D"


@pytest.fixture
def deal(club):
    made = pad_of(club, club.open(3)).deal
    type_in(club, made, Asha="w", Bharat=5)
    return made


def test_each_answer_leads_to_the_next_question_or_the_ruling():
    unfinished = inquire("A card is on the floor", [False, None, True])
    assert unfinished.questions[-1].text == "Is a player beside the card one short?"
    with pytest.raises(BadInput, match="Answer the question first"):
        unfinished.finding()
    kept = inquire("A card is on the floor", [False, False, True]).finding().evidence
    assert (kept.ruling, kept.clause) == ("A card is on the floor. Deal again.", "G20")


@pytest.mark.parametrize(
    ("incident", "cells", "note"),
    [
        ("Drew out of turn", ["w", "DP"], ""),
        ("Helped a declarer", ["w", "5 ADV"], ""),
        ("Dragged the discard", ["w", "5"], ""),
        ("Was dealt too few", [], "RD"),
        ("Something else", ["w", "5"], "DISPUTED"),
    ],
)
def test_a_ruling_is_written_on_the_deal(club, deal, incident, cells, note):
    key = deal.draft.key
    apply_finding(deal, club["Bharat"], inquire(incident, [True]).finding())
    assert (list(deal.draft.cells.values()), deal.draft.note) == (cells, note)
    assert deal.draft.evidence[club["Bharat"]].ruling.startswith(incident)
    assert deal.draft.key != key


def test_a_hand_is_judged_as_shown_and_can_be_kept_in_a_file(club, deal):
    apply_finding(deal, club["Chitra"], judge_declaration(RULES, Declaration(SHOWN, "7H")))
    assert deal.draft.cells[club["Chitra"]] == "WR 37"
    assert SHOWN.encode() in msgspec.json.encode(deal.draft)


def test_the_wrong_number_of_cards_is_a_wrong_rummy_only_once_confirmed():
    short = Declaration("3S 4S 5S", "7H")
    with pytest.raises(NumberInDoubt):
        judge_declaration(RULES, short)
    assert judge_declaration(RULES, short, number_confirmed=True).ruling.clause == "G17"


def test_only_a_player_who_did_not_draw_is_ruled_on_without_cards():
    assert judge_declaration(RULES, Declaration("", drew=False)).ruling.clause == "G18"
    with pytest.raises(BadInput, match="Type the hand as shown"):
        judge_declaration(RULES, Declaration(""))
