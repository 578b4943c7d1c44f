"""The Declaration and Ruling forms, through real keys."""

import pytest

from tests.ui.driving import control, dialog, keys, text
from tests.ui.playing import totals, type_deal

MELDS = ["s345", "h345", "d345", "KS KH KD", "s9tjq", "c89tjq"]


@pytest.fixture
def declaring(window, club):
    club.open(4)
    keys(window, "<Alt+2>", "<Ctrl+D>", "<Return>", "7H", "<Return>")


def captions(window):
    return [pile.caption for pile in control(window, "The hand").piles]


def entry(window):
    return control(window, "Entry of Asha").text()


def test_groups_typed_with_commas_are_drawn_and_a_good_hand_wins(window, declaring):
    keys(window, "s345, KS KH KD, 9S 1")
    assert captions(window) == ["Pure sequence", "Trio", "As typed"]
    keys(window, "0S JS QS, h345, d345, c89tjq", "<Return>")
    assert entry(window) == "W"


def test_enter_ends_a_group_while_cards_are_to_come(window, declaring):
    for meld in MELDS:
        keys(window, meld, "<Return>")
    assert entry(window) == "W"


def test_an_ungrouped_hand_gets_no_verdict(window, declaring):
    keys(window, " ".join(MELDS), "<Return>", "<Return>")
    assert "its groups are needed" in dialog(window).message.text()
    assert "Not a valid" not in text(dialog(window))


def test_no_number_of_enters_writes_a_wrong_rummy(window, declaring):
    keys(window, ", ".join(MELDS).replace("KD", "2D"), *["<Return>"] * 3)
    assert "KS KH 2D is no meld." in dialog(window).message.text()
    assert captions(window)[3] == "Not a meld"
    keys(window, "<Alt+Y>")
    assert entry(window) == "WR 22"


def test_nor_for_a_hand_that_is_only_half_typed(window, declaring):
    keys(window, "s345", *["<Return>"] * 4)
    assert "The hand has 3 cards" in dialog(window).message.text()


def test_g15_the_two_counts_are_asked_for_by_name(window, club):
    club.open(3)
    keys(window, "<Alt+2>", "<Ctrl+G>", *["<Down>"] * 9, "<Return>", "5", "<Return>", "9")
    assert [control(window, name).text() for name in ("Announced count", "True count")] == [
        "5",
        "9",
    ]
    keys(window, "<Return>")
    type_deal(window, "w", 5)
    assert totals(window)["Asha"] == -18
