"""Each other game, played to its end through the window, settled and printed."""

import pytest

from rummyclub.money import accounts
from rummyclub.ui.referee import TurnTimer
from tests.club import NAMES
from tests.ui.driving import click, close_window, dialog, fill, keys, open_window, pick, text
from tests.ui.playing import admit, open_table, settle_and_print, totals, type_deal


def start(window, game, players):
    open_table(window, NAMES[:players], game, "₹1")
    keys(window, "<Alt+2>")


def more(window, words):
    keys(window, "<Ctrl+M>")
    pick(window, words)


def test_jackpot_with_a_barred_drop_and_a_rejoin(window, club):
    start(window, "Jackpot", 3)
    assert "pot ₹300" in text(window)
    type_deal(window, "w", 80, 80)
    type_deal(window, "w", 10, 80)
    type_deal(window, "w", "p lc", 20)
    assert "21 left, no drop" in text(window)
    type_deal(window, "w", 5, "p")
    assert "Chitra: may not drop on 180" in text(window)
    type_deal(window, 22)
    click(window, "Let Chitra rejoin at 121")
    keys(window, "<Return>")
    assert totals(window) == {"Asha": 0, "Bharat": 120, "Chitra": 121}
    assert admit(window, "Mohan") == ["Queue"]
    keys(window, "<Alt+2>")
    type_deal(window, "w", 80, 80)
    type_deal(window, "w", 2, 2)
    assert "Game to Asha" in window.message.text()
    # Four entries of ₹100 go to Asha; Bharat also owes the club ₹5 for a luck check.
    printed = settle_and_print(window)
    assert "Chitra Asha ₹200" in printed
    assert "Bharat Asha ₹100" in printed
    assert "Bharat The club ₹5" in printed
    assert club.balance(accounts.INCOME["luck check"]) == 5_00


def test_score_says_why_there_is_no_rejoin(window):
    start(window, "Pool 101", 3)
    type_deal(window, "w", 80, 80)
    type_deal(window, "w", 3, 21)
    assert "Chitra: cannot rejoin, because the highest total still in is 83" in text(window)


@pytest.mark.parametrize("game", ["Pool 101", "Pool 201"])
def test_a_pool_ends_in_an_agreed_split(window, game):
    # Drops left are 5, 4 and 1 (or 8, 7 and 4). Seven entries exceed the pot, so it goes 4:3:0.
    start(window, game, 3)
    type_deal(window, "w", "p", 80)
    more(window, "Split the pot")
    assert all(share in text(dialog(window)) for share in ("+₹171.43", "+₹128.57"))
    keys(window, "<Return>")
    assert "Chitra Asha ₹71.43" in settle_and_print(window)


def test_best_of_3_has_a_tie_break_and_then_a_second_game(window):
    start(window, "Best of 3", 3)
    type_deal(window, "w", "p", 50)
    assert "there are no drops" in text(window)
    type_deal(window, 20)
    type_deal(window, 10, "w", 50)
    type_deal(window, 10, "w", 50)
    assert "Tie-break" in text(window)
    type_deal(window, 7, "w")
    assert "Game to Bharat" in window.message.text()
    keys(window, "<Ctrl+N>")
    for _ in range(3):
        type_deal(window, 5, "w", 5)
    printed = settle_and_print(window)
    assert "Asha Bharat ₹200" in printed
    assert "Chitra Bharat ₹200" in printed


def test_rapid_show_pays_60_and_80(window):
    start(window, "Rapid show", 3)
    type_deal(window, "w", 30, 40)
    assert totals(window) == {"Asha": 140, "Bharat": -60, "Chitra": -80}
    assert "Chitra Asha ₹80" in settle_and_print(window)


def test_basic_rummy_to_100(window):
    start(window, "Basic rummy", 2)
    type_deal(window, "w", "AS 5H KD")
    click(window, "Stalemate")
    keys(window, "<Return>")
    type_deal(window, 30, "w")
    type_deal(window, "r", 42)
    assert totals(window) == {"Asha": 100, "Bharat": 30}
    assert "Game to Asha" in window.message.text()
    assert "Bharat Asha ₹70" in settle_and_print(window)


def test_rummikub_from_racks_and_with_an_empty_pool(window):
    start(window, "Rummikub", 3)
    assert window.findChild(TurnTimer).isVisible()
    type_deal(window, "w", "R7 B7 J", 5)
    fill(window, "Note", "ep")
    keys(window, "<Return>")
    type_deal(window, 10, 4, 9)
    assert totals(window) == {"Asha": 43, "Bharat": -33, "Chitra": -10}
    assert "Bharat Asha ₹33" in settle_and_print(window)


@pytest.mark.parametrize(
    ("game", "asha", "bharat"),
    [
        ("Jackpot", 0, 12),
        ("Best of 3", 0, 12),
        ("Rapid show", 24, -24),
        ("Basic rummy", 12, 0),
        ("Rummikub", 12, -12),
    ],
)
def test_each_game_survives_a_restart_and_can_be_corrected(qtbot, club, game, asha, bharat):
    window = open_window(club.desk)
    start(window, game, 2)
    type_deal(window, "w", 21)
    close_window(window)
    club.restart()
    window = open_window(club.desk)
    keys(window, "<Alt+2>", "<Up>", "<Return>", "<Tab>", "12", "<Return>", "Misread", "<Return>")
    assert totals(window) == {"Asha": asha, "Bharat": bharat}
    close_window(window)
