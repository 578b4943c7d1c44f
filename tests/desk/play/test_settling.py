from datetime import date

import pytest

from rummyclub.desk.billing import drawer, receipts
from rummyclub.desk.discipline import fines, registers
from rummyclub.desk.floor import sittings
from rummyclub.desk.mending import undo
from rummyclub.desk.play import kitty, settling
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.money.settlement import Payment


def test_positions_with_counters(club):
    sitting = club.open(3)
    club.desk.do(kitty.buy_counters, sitting, (1, 2, 3), 200_00)
    club.deal(sitting, Asha="W", Bharat=10, Chitra=30)
    club.desk.do(kitty.return_counters, sitting, 1, 50_00)
    money = club.desk.ask(settling.table_money, sitting)
    assert [position[3:7] for position in money.positions] == [
        (40, 80_00, 150_00, 230_00),
        (-10, -20_00, 200_00, 180_00),
        (-30, -60_00, 200_00, 140_00),
    ]
    assert money.kitty == 550_00


def test_a_close_that_was_undone_leaves_no_payments_behind(club):
    sitting = club.open(3)
    club.deal(sitting, Asha="W", Bharat=0, Chitra=30)
    club.desk.do(sittings.close_table, sitting, ALL_PAID)
    club.desk.do(undo.undo, club.desk.latest())
    payment = Payment(3, 1, 60_00)
    club.desk.do(sittings.close_table, sitting, {payment: 50_00})
    (made,) = club.desk.ask(settling.table_money, sitting).made
    assert (made.payment, made.unpaid) == (payment, 10_00)


@pytest.mark.on_both
def test_a_table_left_open_is_listed_under_the_new_day(club):
    closed, playing = club.open(3), club.open(["Om", "Priya", "Ravi"])
    club.desk.do(sittings.close_table, closed, ALL_PAID)
    club.clock.advance(24 * 60)

    def listed(day):
        return [one.sitting for one in club.desk.ask(settling.sittings_of, date(2026, 3, day))]

    assert (listed(13), listed(14), listed(15)) == ([], [playing, closed], [playing])
    assert [club.desk.ask(settling.day_of, s).day for s in (closed, playing)] == [14, 15]
    club.desk.do(sittings.close_table, playing, ALL_PAID)
    assert listed(15) == [playing]


def test_money_in_a_pot_has_no_payments_yet(club):
    sitting = club.open(3, game="jackpot")
    club.deal(sitting)
    money = club.desk.ask(settling.table_money, sitting)
    assert money.awaits_results
    assert money.payments == ()


def test_receipts_cash_and_fines_keep_to_their_days(club):
    club.desk.do(fines.fine, 1, "G1")
    receipt = club.desk.do(receipts.take_payment, 1, 100_00, "cash").id
    club.clock.advance(24 * 60)
    club.desk.because("Wrong member").do(receipts.void_receipt, receipt)
    first, second = date(2026, 3, 14), date(2026, 3, 15)
    (old,) = club.desk.ask(receipts.receipts_of_day, first)
    assert (old.number, old.void) == ("2025-26/0001", True)
    assert [moved.paise for moved in club.desk.ask(drawer.cash_movements, second)] == [-100_00]
    assert [len(club.desk.ask(registers.recent_fines, days)) for days in (1, 2)] == [0, 1]
