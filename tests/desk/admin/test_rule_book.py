from dataclasses import replace
from gettext import NullTranslations

import pytest

from rummyclub.desk.admin.rule_book import clauses
from rummyclub.desk.core.settings import Settings
from rummyclub.rules.catalogue import BUILT_IN
from rummyclub.text.messages import speaking
from rummyclub.text.messages import words as worded

EVERYTHING = Settings(name="Test Club", games=BUILT_IN)


def found(search, settings=EVERYTHING):
    return [one for one in clauses(settings) if one.matches(search)]


def test_the_general_rules_run_from_g1_to_g31():
    general = [one.number for one in clauses(Settings(games=())) if not one.house]
    assert general == [f"G{n}" for n in range(1, 32)]


def test_every_clause_is_whole_sentences():
    for one in clauses(EVERYTHING):
        assert one.text[0].isupper(), one
        assert one.text.endswith("."), one
        assert not set(one.number + one.text) & set("{}|#"), one


def test_only_the_games_offered_have_a_section():
    titles = (one.title for one in clauses(Settings(games=("club-27", "rummikub"))))
    assert {title.split(":")[0] for title in titles if ":" in title} == {"27 cards", "Rummikub"}


@pytest.mark.parametrize(
    ("number", "words"),
    [
        ("G1", "₹100"),
        ("27.1", "6 seats and 5 players"),
        ("21.1", "7 seats and 6 players"),
        ("21.2", "waits 2 deals"),
        ("27.5", "16 deals or 120 minutes"),
        ("21.5", "10 deals or 120 minutes"),
        ("21.6", "60 minutes"),
        ("27.7", "fewer than 10 deals"),
        ("21.9", "holds the kitty"),
        ("27.8", "4 sequences, 4 of them pure"),
        ("21.12", "8 duplicates wins"),
        ("27.13", "nil with 9 jokers"),
        ("13.10", "melds are still free"),
    ],
)
def test_a_clause_gives_the_books_figures(number, words):
    assert any(words in one.text for one in found(number))


def test_the_values_in_force_are_filled_in():
    house = {"club-21": {"scoring.pack": 20, "scoring.round_to": 5}}
    settings = Settings(games=("club-21",), phone_fine=250_00, card_fee=50_00, house=house)
    book = " ".join(one.text for one in clauses(settings))
    for words in ("fined ₹250", "Members pay ₹50 daily", "double pack costs 40", "nearest 5"):
        assert words in book
    assert found("points only", replace(settings, points_only=True))[0].title == "Stakes"


def test_the_kitty_master_is_a_house_rule_only_at_27_cards():
    kitty = {one.title: (one.number, one.house) for one in found("kitty master")}
    assert kitty["21 cards: kitty master"] == ("21.8–9", False)
    assert kitty["27 cards: kitty master"] == ("", True)


def test_a_number_finds_its_own_clause_and_words_find_all_of_theirs():
    assert [one.number for one in found("g1")] == ["G1"]
    assert [one.number for one in found("21.1")] == ["21.1"]
    assert [one.number for one in found("PHONE fined")] == ["G1", "G2"]
    assert found("G99") == found("21.²") == []


class Marathi(NullTranslations):
    def gettext(self, message):
        if message.startswith("Only a player who is behind"):
            return "{table.change_minutes:#minute} खेळल्यावरच टेबल बदलता येते."
        return message

    def ngettext(self, one, many, count):
        return "{count} मिनिटे" if one == "{count} minute" else super().ngettext(one, many, count)


def test_a_clause_is_translated_before_its_values_are_filled_in():
    (clause,) = found("21.6")
    with speaking(Marathi()):
        assert worded(clause.text) == "60 मिनिटे खेळल्यावरच टेबल बदलता येते."
        assert clause.matches("मिनिटे")
