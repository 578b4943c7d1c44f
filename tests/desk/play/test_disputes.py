"""What each outcome of a dispute is said to do is what it then does."""

import pytest

from rummyclub.desk.core.callers import SCOREKEEPER, Caller
from rummyclub.desk.floor import sittings
from rummyclub.desk.mending import undo
from rummyclub.desk.play import corrections, disputes
from rummyclub.desk.play.disputes import Outcome, Rewrite
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import BadInput, NotAllowed
from tests.desk.ledgers import debts


def typed(club, **cells):
    return Rewrite(club.line(**cells).event.entries)


def effect(club, outcome, **cells):
    return club.desk.rehearse(disputes.effect_of, 1, outcome, typed(club, **cells))


def by_name(club, figures):
    return {name: figures[one] for name, one in club.ids.items() if figures.get(one)}


@pytest.mark.on_both
def test_g30_an_unsettled_deal_is_rewritten_days_after_its_table_settled(club):
    table = club.open(3)
    club.deal(table, "DISPUTED", Asha="W", Bharat="?", Chitra=20)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    club.days_later(2)
    assert club.desk.ask(disputes.disputed_deal, 1).settled
    assert "cannot stand as written. Bharat" in effect(club, Outcome.STANDS).news
    assert by_name(club, effect(club, Outcome.VOID).paise) == {}
    cells = {"Asha": "W", "Bharat": 10, "Chitra": 20}
    seen = effect(club, Outcome.REWRITTEN, **cells)
    assert by_name(club, seen.points) == {"Asha": 30, "Bharat": -10, "Chitra": -20}
    assert by_name(club, seen.paise) == {"Asha": 60_00, "Bharat": -20_00, "Chitra": -40_00}
    assert "Chitra owes Asha ₹40." in seen.news
    assert debts(club) == {}

    decision = (disputes.decide_dispute, 1, Outcome.REWRITTEN, typed(club, **cells))
    with pytest.raises(BadInput, match="reasons"):
        club.desk.do(*decision)
    club.desk.because("Counted again").do(*decision)
    club.desk.do(undo.undo, club.desk.latest())
    assert debts(club) == {}
    assert club.desk.because("Counted again").do(*decision).summary == seen.news
    assert debts(club) == {("Bharat", "Asha"): 20_00, ("Chitra", "Asha"): 40_00}

    club.days_later(1)
    line, again = club.record(table).sheet.lines[0], club.line("DISPUTED", **cells)
    club.desk.because("New evidence").do(corrections.correct_deal, table, line.id, again)
    assert debts(club) == {}
    assert club.desk.ask(disputes.disputed_deal, 2).number == 1
    club.sign_in(Caller("Om", frozenset({SCOREKEEPER})))
    with pytest.raises(NotAllowed):
        club.desk.ask(disputes.disputed_deal, 2)
    with pytest.raises(NotAllowed):
        effect(club, Outcome.VOID)


def test_g30_a_deal_that_stands_may_end_a_pool(club):
    table = club.open(3, "pool-101")
    club.deal(table, Asha="W", Bharat=80, Chitra=80)
    club.deal(table, "DISPUTED", Asha="W", Bharat=30, Chitra=25)
    pot = 3 * club.record(table).rules.prize.entry * 2_00  # Three entries, at ₹2 a point.
    seen = effect(club, Outcome.STANDS)
    assert by_name(club, seen.points) == {"Bharat": 30, "Chitra": 25}
    assert sum(paise for paise in seen.paise.values() if paise > 0) == pot > 0
    assert "Bharat owes Asha" in seen.news
    assert "the pot of ₹600 is still to be won" in effect(club, Outcome.VOID).news
    assert (
        by_name(club, effect(club, Outcome.REWRITTEN, Asha="W", Bharat=20, Chitra=25).paise) == {}
    )
    club.desk.because("Heard").do(disputes.decide_dispute, 1, Outcome.STANDS)
    assert club.record(table).sheet.standing.winners == (club["Asha"],)


@pytest.mark.parametrize(
    ("game", "lost"), [("best-of-3", 200_00), ("pool-101", 200_00), ("rummikub", 60_00)]
)
def test_g30_a_deal_that_stands_after_the_close_is_saved_as_it_was_foreseen(club, game, lost):
    table = club.open(3, game)
    for _ in range(2):
        club.deal(table, Asha="W", Bharat=40, Chitra=40)
    club.deal(table, "DISPUTED", Asha="W", Bharat=30, Chitra=30)
    club.desk.because("Late").do(sittings.close_table, table, ALL_PAID)
    club.days_later(1)
    seen = effect(club, Outcome.STANDS)
    assert by_name(club, seen.paise) == {"Asha": 2 * lost, "Bharat": -lost, "Chitra": -lost}
    done = club.desk.because("Heard").do(disputes.decide_dispute, 1, Outcome.STANDS)
    assert done.summary == seen.news
    assert "deal 3 stands as written" in seen.news
    assert debts(club) == {("Bharat", "Asha"): lost, ("Chitra", "Asha"): lost}
