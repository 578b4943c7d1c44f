import msgspec
import pytest

from rummyclub.desk.deal_entry.declarations import (
    Declaration,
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
    finding = judge_declaration(RULES, Declaration("3S 4S 5S", "7H"))
    assert finding.ruling.clause == "G17"
    assert "The hand has 3 cards, but it must have 21." in finding.query


GOOD = ["3S 4S 5S", "3H 4H 5H", "3D 4D 5D", "KS KH KD", "9S 10S JS QS", "8C 9C 10C JC QC"]


@pytest.mark.parametrize(
    ("in_a_group", "between"),
    [(" ", gap) for gap in (", ", ",", "/", " / ", "; ", "\n", "\r\n", " - ", "—", "  ", "|")]
    + [(", ", " / "), (",", " "), ("-", ", "), (", ", " | "), (",", ", ")],
)
def test_a_good_hand_is_good_whatever_divides_its_groups(in_a_group, between):
    typed = between.join(group.replace(" ", in_a_group) for group in GOOD)
    finding = judge_declaration(RULES, Declaration(typed, "7H"))
    assert (finding.ruling.entry.text, finding.query) == ("W", "")
    assert finding.evidence.cards == " | ".join(GOOD)


@pytest.mark.parametrize(
    "typed",
    [
        "s345, h345, d345, KS, KH, KD, s9tjq, c89tjq",
        "3S  4S 5S, h345 / d345; KS KH KD | s9tjq  c89tjq,",
    ],
)
def test_mixed_marks_a_stray_space_and_commas_between_single_cards(typed):
    assert judge_declaration(RULES, Declaration(typed, "7H")).ruling.entry.text == "W"


@pytest.mark.parametrize("gap", [" ", ", ", ",", "  "])
@pytest.mark.parametrize("drew", [True, False])
def test_an_ungrouped_hand_is_not_ruled_on(gap, drew):
    heap = gap.join(" ".join(GOOD).split())
    with pytest.raises(BadInput, match="its groups are needed"):
        judge_declaration(RULES, Declaration(f"{heap} |", "7H", drew=drew))


def test_three_tanalas_win_however_they_lie():
    heap = "s333 h999 dkkk c2468tq s68tq h24"
    assert judge_declaration(RULES, Declaration(heap, "7H")).ruling.entry.text == "W"


def test_a_wrong_rummy_names_its_group_and_suspects_a_missing_comma_in_a_long_one():
    def query(*groups, **more):
        return judge_declaration(RULES, Declaration(", ".join(groups), "7H", **more)).query

    wrong = [*GOOD[:3], "KS KH 2D", *GOOD[4:]]
    assert query(*wrong).startswith("KS KH 2D is no meld. A wrong rummy: 60 points.")
    assert "taken as 3♠ 4♠ 5♠ | " in query(*wrong)
    assert query(*wrong).count("|") == len(wrong) - 1
    assert "comma may be missing" in query(f"{GOOD[0]} {GOOD[1]}", *GOOD[2:])
    low = [*GOOD[:3], "2S 2H 3C", *GOOD[4:]]
    assert "K♣" not in query(*low, "KC", with_drawn_card=True)


@pytest.mark.parametrize(("announced", "pays"), [(7, 18), (8, 9)])
def test_g15_a_count_announced_two_too_low_pays_double(club, deal, announced, pays):
    inquiry = inquire("Announced too low a count", [])
    apply_finding(deal, club["Chitra"], inquiry.with_counts(announced=announced, true=9).finding())
    assert deal.preview().points[club["Chitra"]] == -pays
    with pytest.raises(BadInput, match="Check which is which"):
        inquiry.with_counts(announced=9, true=announced)


def test_only_a_player_who_did_not_draw_is_ruled_on_without_cards():
    assert judge_declaration(RULES, Declaration("", drew=False)).ruling.clause == "G18"
    with pytest.raises(BadInput, match="Type the hand as shown"):
        judge_declaration(RULES, Declaration(""))
