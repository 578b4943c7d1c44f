import pytest

from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.judge import judge
from rummyclub.scoring.rulings import INCIDENTS, Ruling, rule_on_declaration

FIRST_CARD, WRONG_NUMBER = "The first open card is a joker", "Holds too many or too few cards"


@pytest.mark.parametrize(
    ("incident", "answers", "clause", "written", "says"),
    [
        ("Touched the deck's card", "", "G8", "", "must take"),
        ("Dragged the discard", "", "G9", "", "must take"),
        ("Took a discarded joker", "", "G12", "DP", "double pack"),
        (FIRST_CARD, "y", "G13, G12", "DP", "double pack"),
        (FIRST_CARD, "ny", "G13", "", "Nobody may"),
        (FIRST_CARD, "nn", "G13", "", "first player may"),
        (WRONG_NUMBER, "y", "G17", "WR", "wrong rummy"),
        (WRONG_NUMBER, "ny", "G16", "RD", "again"),
        (WRONG_NUMBER, "nn", "G16, G17", "", "too late"),
        ("Was dealt too few", "y", "G19", "RD", "again"),
        ("Was dealt too few", "n", "G19", "", "Make the hand up"),
        ("A card is on the floor", "y", "G20", "", "before a declaration"),
        ("A card is on the floor", "ny", "G20", "", "takes it"),
        ("A card is on the floor", "nny", "G20", "RD", "again"),
        ("A card is on the floor", "nnn", "G30", "DISPUTED", "committee"),
        ("Drew out of turn", "", "G21", "DP", "double pack"),
        ("Helped a declarer", "y", "G10", "ADV", "every other player"),
        ("Helped a declarer", "n", "G6, G7", "", "stands"),
        ("Something else", "", "G30", "DISPUTED", "committee"),
    ],
)
def test_each_incident_ends_in_the_books_ruling(incident, answers, clause, written, says):
    ruling = INCIDENTS[incident]
    for answer in answers:
        ruling = ruling.yes if answer == "y" else ruling.no
    assert isinstance(ruling, Ruling)
    assert "".join(code.text for code in (ruling.entry, ruling.note) if code) == written
    assert ruling.clause == clause
    assert says in ruling.text


THREE_PURE = "s345 | h345 | d345"
GOOD = f"{THREE_PURE} | c345 | s9tjq | h9tjqk"
COUNTS_115 = f"{THREE_PURE} | stjqk ha9 | da9 ca98k"
NO_PURE = "s3579jk | h3579jk | d3579jk | c357"


@pytest.mark.parametrize(
    ("cards", "drew", "entry", "says"),
    [
        (GOOD, True, "W", "good rummy"),
        (GOOD, False, "WR", "60 points"),
        (COUNTS_115, True, "WR 115", "115 points"),
        (COUNTS_115, False, "WR", "60 points"),
        (NO_PURE, False, "WR 147", "147 points"),
    ],
)
def test_a_declaration_without_drawing_costs_more_only_if_short_of_pure_sequences(
    cards, drew, entry, says
):
    rules = load_rules("club-21")
    ruling = rule_on_declaration(rules, judge(rules, cards, "2C"), drew=drew)
    assert ruling.entry.text == entry
    assert says in ruling.text


def test_g17_declaring_with_the_wrong_number_of_cards():
    ruling = rule_on_declaration(load_rules("club-21"), None, drew=True)
    assert (ruling.entry.text, ruling.clause) == ("WR", "G17")
