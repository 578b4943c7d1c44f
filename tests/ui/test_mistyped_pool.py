"""A typo that ends a pool, through real keys."""

import pytest

from rummyclub.desk.floor import sittings
from rummyclub.money import accounts
from tests.ui.driving import dialog, keys, text
from tests.ui.playing import type_deal

# From the last line: open it, go to Chitra's cell, and make her 30 a 3.
CORRECT = ("<Return>", "<Tab>", "<Tab>", "3", "<Return>")


@pytest.fixture
def pool(window, club):
    opened = club.open(3, "pool-101", 100)
    club.deal(opened, Asha="W", Bharat=80, Chitra=80)
    keys(window, "<Alt+2>")
    type_deal(window, "w", 30, 30)
    assert club.balance(accounts.pot(opened)) == 0
    return opened


def test_one_more_enter_corrects_the_deal_and_begins_no_game(window, club, pool):
    keys(window, *CORRECT)
    assert (len(club.record(pool).sheets), club.balance(accounts.pot(pool))) == (1, 300_00)


def test_the_new_game_is_taken_back_and_the_old_one_played_on(window, club, pool):
    keys(window, "<Ctrl+N>")
    assert len(club.record(pool).sheets) == 2
    keys(window, "<Ctrl+Z>")
    assert len(club.record(pool).sheets) == 1
    keys(window, *CORRECT)
    assert club.record(pool).sheet.standing.playing == (club["Asha"], club["Chitra"])


def test_after_the_close_the_corrections_reason_does_not_end_the_game(window, club, pool):
    club.desk.do(sittings.close_table, pool)
    window.hub.go("score", sitting=pool)
    keys(window, *CORRECT, "Misheard", "<Return>", "<Return>")
    assert "Take back the close with Ctrl+Z" in text(dialog(window))
    assert club.named(club.record(pool).sheet.standing.winners) == ["Asha"]
    keys(window, "<Alt+Y>")
    assert club.named(club.record(pool).sheet.standing.winners) == ["Asha", "Chitra"]
