from dataclasses import asdict, replace

import msgspec
import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.admin.house_values import with_house, with_own_game
from rummyclub.desk.core import lookups
from rummyclub.desk.deal_entry.declarations import Declaration
from rummyclub.desk.deal_entry.drafts import TypedDeal
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.offers import may_agree
from rummyclub.desk.floor.players import Departure
from rummyclub.desk.phones import hands
from rummyclub.desk.phones.table_page import table_page
from rummyclub.desk.phones.typed import Typed
from rummyclub.desk.play import table_ledger
from rummyclub.desk.records.verify import verify
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import TransferKind
from rummyclub.rules.catalogue import load_rules
from rummyclub.rules.ruleset import RuleSet
from rummyclub.scoring.game import CLUB
from rummyclub.store import rooms
from tests.desk.pads import pad_of, type_in

BROKERAGE = accounts.income_account(TransferKind.BROKERAGE)


def change(club, how, *arguments):
    club.desk.do(setup.save_settings, how(club.desk.ask(lookups.settings), *arguments))


@pytest.fixture
def brokered(club, tmp_path):
    file = tmp_path / "brokered.toml"
    file.write_text('title = "Brokered"\nbased_on = "club-27"\n[prize]\nbrokerage = 5\n')
    change(club, with_own_game, load_rules(file))
    return load_rules(file)


def owed(club, sitting):
    balances = club.desk.ask(table_ledger.balances, club.record(sitting).sitting)
    return [paise for paise in balances.values() if paise]


def test_brokerage_follows_a_points_game_from_preview_to_close(club, brokered):
    assert (may_agree(brokered).flakes, may_agree(brokered).own_score) == (None, False)
    with pytest.raises(Refusal, match="brokerage of 5% on each deal"):
        club.open(3, "brokered", 100, own_score=True)
    sitting = club.open(3, "brokered", 100)
    deal = pad_of(club, sitting).deal
    type_in(club, deal, Asha="W", Bharat=60, Chitra="P")
    assert (deal.preview().paise[club["Asha"]], deal.preview().paise[CLUB]) == (95_00, 5_00)
    deal.save(club.desk)
    assert owed(club, sitting) == [95_00, -60_00, -40_00, 5_00]

    change(club, with_own_game, replace(brokered, prize=replace(brokered.prize, brokerage=50)))
    record = club.record(sitting)
    deal = TypedDeal.correction(record, record.sheet, 0)
    type_in(club, deal, Asha=21, Bharat="W", Chitra="P")
    deal.save(club.desk.because("Slip"))
    assert owed(club, sitting) == [-21_00, 57_95, -40_00, 3_05]
    record = club.record(sitting)
    paid = club.desk.ask(table_ledger.kitty_payments, record.sitting, record.sitting.people)
    assert [payment.paise for payment in paid] == [40_00, 21_00, 57_95]
    club.desk.because("Going home").do(players.leave, club["Chitra"], Departure(emergency=True))
    club.desk.because("Going home").do(sittings.close_table, sitting)
    assert (club.balance(BROKERAGE), club.balance(accounts.TABLES)) == (3_05, 0)
    assert verify(club.desk).problems == ()


def test_a_sitting_from_a_release_that_ignored_brokerage_never_pays_it(club, brokered, monkeypatch):
    released = asdict(brokered)
    del released["brokerage_on_points"]
    # The club's settings hold the game as the release stored it, too.
    change(club, with_own_game, msgspec.convert(released, RuleSet))
    with monkeypatch.context() as patch:
        patch.setattr(rooms, "asdict", lambda rules: released)
        old = club.open(3, "brokered", 100)
    new = club.open(["Om", "Priya", "Ravi"], "brokered", 100)
    club.deal(old, Asha="W", Bharat=60, Chitra="P")
    club.deal(new, Om="W", Priya=60, Ravi="P")
    assert club.record(old).rules.prize.brokerage == 5
    assert owed(club, old) == [100_00, -60_00, -40_00]
    assert owed(club, new) == [95_00, -60_00, -40_00, 5_00]
    assert verify(club.desk).problems == ()


def test_a_hand_entered_on_a_phone_has_its_value_cards_written(club):
    house = {"scoring.value_cards": True, "scoring.middle_pack_keeps_value": True}
    change(club, with_house, "club-21", house)
    sitting = club.open(3)
    change(club, with_house, "club-21", {"scoring.one_jackpot": 500})
    began = club.desk.ask(table_page, sitting).began
    typed = Typed(began, {club["Bharat"]: (("MP", ""),), club["Chitra"]: (("", "4"), ("+", "50"))})
    won = "s345 | h678 | d345 | KS KH KD | s9tjq | c9tjqk"
    for name, ask, hand, cell in [
        ("Asha", hands.judge_declaration, won, (("W", ""), ("+", "100"))),
        ("Bharat", hands.count_hand, won.replace("h678", "h889"), (("MP", ""), ("+", "30"))),
        ("Chitra", hands.count_hand, won.replace("h678", "h234"), (("", "0"),)),
    ]:
        asked = hands.Asked(typed, club[name])
        typed = club.desk.ask(ask, sitting, asked, Declaration(hand, "7H")).typed
        assert typed.cells[club[name]] == cell


def test_no_table_escapes_a_loss_limit_by_keeping_its_own_score(club):
    change(club, with_house, "club-21", {"scoring.loss_limit": 50})
    assert not may_agree(club.desk.ask(lookups.settings).rules("club-21")).own_score
    with pytest.raises(Refusal, match="21 cards has a loss limit of 50 on each deal"):
        club.open(3, own_score=True)
