import pytest

from rummyclub.desk.core.callers import SCOREKEEPER, Caller
from rummyclub.desk.floor import sittings
from rummyclub.desk.mending.terms import Amendment, Since, amend_terms, changes
from rummyclub.desk.play import corrections
from rummyclub.errors import NotAllowed, Refusal
from rummyclub.money import accounts
from tests.desk.ledgers import debts, on_sheet
from tests.desk.mending.slips import leave, positions, state, take_back


def amend(club, sitting, *terms, **more):
    return club.desk.do(amend_terms, sitting, Amendment(*terms, **more))


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (("club-21", 100, {}), ("club-21", 200, {})),
        (("club-21", 200, {}), ("club-27", 200, {"neighbours": True})),
        (("club-13", 0, {}), ("pool-101", 100, {"prize": {"entry": 20}})),
        (("pool-101", 100, {"prize": {"entry": 5}}), ("pool-101", 100, {"prize": {"entry": 50}})),
    ],
)
def test_from_the_start_it_is_as_if_the_table_had_opened_so(slipped, clean, wrong, right):
    for club, (game, stake, agreed) in ((slipped, wrong), (clean, right)):
        sitting = club.open(3, game, stake, **agreed)
        club.deal(sitting, Asha="W", Bharat="P", Chitra="34")
    before = state(slipped)
    amend(slipped, sitting, *right[:2], **right[2])
    take_back(slipped)
    assert state(slipped) == before
    amend(slipped, sitting, *right[:2], **right[2])
    for club in (slipped, clean):
        club.deal(sitting)
    assert state(slipped) == state(clean)


def test_one_who_has_settled_and_left_owes_the_difference(slipped):
    sitting = slipped.open(4, stake=100)
    slipped.deal(sitting)
    leave(slipped, "Dinesh")
    shown = slipped.desk.rehearse(changes, sitting, Amendment("club-21", 200))
    assert shown[0] == ("Asha", 30, 30, 3000, 6000, False)
    assert shown[3] == ("Dinesh", -10, -10, -1000, -2000, True)
    assert "Dinesh has left, and owes ₹10 more." in amend(slipped, sitting, "club-21", 200).summary
    assert on_sheet(slipped, sitting, "Dinesh") == -1000


def test_at_a_closed_table_the_difference_becomes_debts(slipped):
    sitting = slipped.open(3, stake=100)
    slipped.deal(sitting)
    slipped.desk.do(sittings.close_table, sitting)
    owed = debts(slipped).get(("Bharat", "Asha"), 0)
    amend(slipped, sitting, "club-21", 200)
    assert debts(slipped)["Bharat", "Asha"] == owed + 1000
    state(slipped)


def test_from_the_next_deal_earlier_deals_and_their_corrections_keep_their_terms(slipped):
    sitting = slipped.open(3, stake=100)
    first = slipped.deal(sitting, Asha="W", Bharat="10", Chitra="10")
    shown = slipped.desk.rehearse(changes, sitting, Amendment("club-21", 200, Since.NEXT_DEAL))
    assert [one.after for one in shown] == [2000, -1000, -1000]
    before = state(slipped)
    amend(slipped, sitting, "club-27", 0, Since.NEXT_DEAL)
    take_back(slipped)
    assert state(slipped) == before
    amend(slipped, sitting, "club-27", 0, Since.NEXT_DEAL)
    slipped.deal(sitting, Asha="W", Bharat="P", Chitra="10")
    amend(slipped, sitting, "club-27", 200, Since.LAST_CHANGE)
    line = slipped.line(Asha="W", Bharat="P", Chitra="10")
    slipped.desk.because("Misread").do(corrections.correct_deal, sitting, first, line)
    # A pack is 30 at 21 cards, and 40 at 27.
    bharat = positions(slipped, sitting)[0][1]
    assert (bharat.points, bharat.result, bharat.due) == (-70, *[-30 * 100 - 40 * 200] * 2)
    state(slipped)


def test_a_pools_entry_changes_only_between_games(slipped):
    sitting = slipped.open(3, "best-of-3", 100, prize={"entry": 10})
    dearer = Amendment("best-of-3", 100, Since.NEXT_DEAL, prize={"entry": 25})
    slipped.deal(sitting)
    with pytest.raises(Refusal, match="A game is under way"):
        slipped.desk.do(amend_terms, sitting, dearer)
    for _ in range(2):
        slipped.deal(sitting)
    slipped.desk.do(amend_terms, sitting, dearer)
    assert slipped.balance(accounts.pot(sitting)) == 7500
    assert on_sheet(slipped, sitting, "Asha") == 2000 - 2500
    state(slipped)


def test_a_sheet_that_the_new_game_cannot_score_is_refused_by_deal_and_player(slipped):
    sitting = slipped.open(3)
    slipped.deal(sitting)
    slipped.deal(sitting, Asha="W", Bharat="P", Chitra="10")
    with pytest.raises(Refusal, match=r"Deal 2 cannot be scored as .* Bharat: "):
        amend(slipped, sitting, "best-of-3", 200)


def test_seats_that_do_not_fit_are_refused_with_the_figures(slipped):
    sitting = slipped.open(7)
    with pytest.raises(Refusal, match="has 6 seats, and 7 players sit at Table 1"):
        amend(slipped, sitting, "club-27", 200)
    slipped.deal(sitting)
    leave(slipped, "Hema")
    with pytest.raises(Refusal, match=r"Deal 1 .* 6 players were dealt in, and it allows 5"):
        amend(slipped, sitting, "club-27", 200)


def test_only_the_committee_scores_an_earlier_days_deals_again(slipped):
    sitting = slipped.open(3, stake=100)
    slipped.deal(sitting)
    slipped.days_later(1)
    slipped.sign_in(Caller("Meera", frozenset({SCOREKEEPER})))
    with pytest.raises(NotAllowed):
        amend(slipped, sitting, "club-21", 200)
    amend(slipped, sitting, "club-21", 200, Since.NEXT_DEAL)
    assert on_sheet(slipped, sitting, "Asha") == 2000
