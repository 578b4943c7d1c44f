"""What is said and offered about a table's money. Asha holds the kitty."""

from dataclasses import replace

from rummyclub.desk.floor import players
from rummyclub.desk.play import kitty, settling, table_ledger
from rummyclub.desk.play.kitty_prompts import handover_due, held_out


def test_a_winner_is_offered_no_more_than_the_kitty_holds(club):
    sitting = club.open(3)
    club.deal(sitting, Asha="W", Bharat="10", Chitra="20")
    club.desk.do(kitty.buy_counters, sitting, (club["Bharat"],), 5_00)
    money = club.desk.ask(settling.table_money, sitting)
    offers = {
        one.name: club.desk.ask(table_ledger.kitty_payments, money.sitting, [one.person])[0].paise
        for one in money.positions
    }
    assert offers == {"Asha": 5_00, "Bharat": 15_00, "Chitra": 40_00}


def test_a_handover_is_due_once_the_master_leaves(club):
    sitting = club.open(4)
    assert not handover_due(club.desk.ask(settling.table_money, sitting))
    club.desk.because("Unwell").do(players.leave, club["Asha"])
    due = handover_due(club.desk.ask(settling.table_money, sitting))
    assert due == "Asha is to count the kitty and hand it to Bharat."


def test_disputed_deals_are_said_to_be_held_out(club):
    money = club.desk.ask(settling.table_money, club.open(3))
    assert not held_out(money)
    assert held_out(replace(money, disputed=2)).startswith("2 disputed deals held out")
