from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.deal_entry.previews import offer_gains
from rummyclub.desk.deal_entry.score_pad import AdviceKind, SaveAction
from rummyclub.desk.floor import players
from rummyclub.desk.floor.players import Departure
from tests.desk.pads import pad_of, type_in


def advice(pad, *, may_save=True):
    return pad.advice(pad.preview(), chosen_line=None, may_save=may_save)


def test_the_advice_follows_the_typing(club):
    pad = pad_of(club, club.open(3))
    type_in(club, pad.deal, Asha="w")
    assert advice(pad).kind is AdviceKind.HINT
    type_in(club, pad.deal, Asha="w", Bharat="3x")
    assert advice(pad).text.startswith("Bharat: '3x' is not an entry")
    type_in(club, pad.deal, Asha="w", Bharat="9 said")
    assert advice(pad) == (
        "Bharat: type the count that was announced after “said”.",
        AdviceKind.INFO,
    )
    type_in(club, pad.deal, Asha="w", Bharat=3, Chitra=4)
    assert advice(pad) == ("Enter saves.", AdviceKind.READY)
    assert advice(pad, may_save=False).text.startswith("Only the scorekeeper")


def test_a_leaver_has_a_column_only_while_a_line_is_corrected(club):
    sitting = club.open(4)
    club.deal(sitting)
    club.desk.do(players.leave, club["Dinesh"], Departure(emergency=True))
    pad = pad_of(club, sitting)
    assert club.named(pad.columns()) == ["Asha", "Bharat", "Chitra"]
    assert pad.leavers() == "Left the table: Dinesh -10"
    assert pad.save_action is SaveAction.SAVE_DEAL
    pad.amending = TypedDeal.correction(pad.sitting_sheets, pad.sheet, 0)
    heading = pad.headings()[club["Dinesh"]]
    assert (heading.state, heading.total, heading.worth) == ("left", "-10", "-₹20")
    assert pad.save_action is SaveAction.SAVE_CORRECTION


def test_a_pool_offers_a_rejoin_at_its_entry_and_then_the_next_game(club):
    sitting = club.open(3, game="pool-101", stake=100)
    for _ in range(2):
        club.deal(sitting, Asha="W", Bharat=5, Chitra=60)
    pad = pad_of(club, sitting)
    (rejoin,) = pad.rejoins
    entry = pad.sitting_sheets.rules.prize.entry
    assert offer_gains(pad.sheet, rejoin) == {club["Chitra"]: -100 * entry}
    for _ in range(2):
        club.deal(sitting, Asha="W", Bharat=60)
    pad = pad_of(club, sitting)
    assert pad.save_action is SaveAction.NEXT_GAME
    assert advice(pad).text.startswith("Game to Asha. Choose a line")
