"""The fee schedule, other charges and GST, from the door to the ledger. Today is 14 March 2026."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from rummyclub.desk.admin import setup, tariff, tariff_words
from rummyclub.desk.billing import charges, waivers
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.use_cases import use_case
from rummyclub.desk.days import redating
from rummyclub.desk.days.clock import accept_clock
from rummyclub.desk.discipline import fines
from rummyclub.desk.floor import door
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.floor.proposals import at_the_door
from rummyclub.desk.mending import admissions, exchanges, undo
from rummyclub.desk.play import table_ledger
from rummyclub.errors import BadInput, Refusal
from rummyclub.money import accounts
from rummyclub.money.accounts import FeeMethod, Transfer, TransferKind
from rummyclub.money.fees import FeePeriod, Payer, Rate, rate_for
from rummyclub.money.prices import ChargeItem, TaxRule
from tests.desk.ledgers import due, held

ASHA, BHARAT, GSTIN = 1, 2, "27AAPFU0939F1ZV"
TODAY, APRIL = date(2026, 3, 14), date(2026, 4, 1)


def save(club, **changes):
    club.desk.do(setup.save_settings, replace(club.desk.ask(lookups.settings), **changes))


def tax(club, kind, rate=1800, *, inclusive=False, item=0):
    club.desk.do(tariff.set_tax, TaxRule(TODAY, kind, rate, "999599", inclusive, item), GSTIN)


def at(club, month, day):
    club.clock.now = int(datetime(2026, month, day, 19).timestamp())
    club.desk.do(accept_clock)


def drop_in(club):
    """What Asha is charged, which must be what the door showed."""
    shown = club.desk.ask(at_the_door, club.desk.ask(people.person, ASHA)).fee
    before = due(club, "Asha")
    club.desk.do(door.check_in, Arrival(ASHA))
    club.desk.do(door.check_out, ASHA)
    assert due(club, "Asha") - before == shown
    return shown


def gst(club):
    assert club.balance(accounts.CGST) == club.balance(accounts.SGST)
    return 2 * club.balance(accounts.CGST)


@pytest.mark.parametrize(
    ("who", "day", "paise"),
    [
        (Payer(person=1), TODAY, 50),
        (Payer(person=1, game="pool"), TODAY, 80),
        (Payer(person=1, category=" SENIOR"), TODAY, 20),
        (Payer(person=1, category="Senior", game="pool"), TODAY, 20),
        (Payer(person=1, category="Senior", game="rapid"), TODAY, 30),
        (Payer(person=7, category="Senior", game="rapid"), TODAY, 0),
        (Payer(guests=True, game="pool"), TODAY, 100),
        (Payer(person=1, category="Senior"), APRIL, 60),
    ],
)
def test_the_narrowest_rate_that_has_started_wins(who, day, paise):
    schedule = [
        Rate(APRIL, 60),
        Rate(date.min, 50),
        Rate(date.min, 100, guests=True),
        Rate(TODAY, 80, game="pool"),
        Rate(TODAY, 25, category="senior"),
        Rate(TODAY, 20, category="Senior"),
        Rate(TODAY, 30, category="Senior", game="rapid"),
        Rate(TODAY, 0, person=7),
        Rate(APRIL, None, category="Senior"),
    ]
    assert rate_for(schedule, day, who).paise == paise


def test_nobody_pays_twice_for_a_period_when_the_period_changes(club):
    save(club, card_fee=50_00)
    for starts, paise, period in (
        (date(2026, 3, 20), 500_00, FeePeriod.MONTHLY),
        (date(2026, 3, 25), 70_00, FeePeriod.DAILY),
        (date(2026, 4, 2), 1200_00, FeePeriod.QUARTERLY),
        (date(2026, 6, 1), 4000_00, FeePeriod.YEARLY),
    ):
        club.desk.do(tariff.add_rate, Rate(starts, paise, period))
    charged = []
    for day in ((3, 14), (3, 20), (3, 31), (4, 1), (4, 2), (6, 30), (7, 1), (12, 1)):
        at(club, *day)
        charged.append(drop_in(club))
    assert charged == [50_00, 450_00, 0, 70_00, 1130_00, 0, 2800_00, 0]


def test_a_game_with_its_own_rate_is_charged_on_sitting_down_and_only_once(club):
    club.desk.do(tariff.add_rate, Rate(TODAY, 80_00, game="club-21"))
    club.desk.do(door.check_in, Arrival(ASHA))
    known = club.desk.ask(at_the_door, club.desk.ask(people.person, ASHA))
    assert (known.fee_for("club-27"), known.fee_for("club-21")) == (0, 80_00)
    club.open(3)
    assert (due(club, "Asha"), due(club, "Bharat")) == (80_00, 80_00)
    club.desk.do(exchanges.exchange_player, ASHA, Arrival(9))
    assert (due(club, "Asha"), club.balance(accounts.member(9))) == (0, -80_00)


@pytest.mark.on_both
def test_the_past_stays_and_bad_rates_are_refused(club):
    started, coming = Rate(TODAY, 10_00), Rate(APRIL, 20_00)
    for rate in (started, coming, Rate(TODAY, 0, person=BHARAT)):
        club.desk.do(tariff.add_rate, rate)
    club.desk.do(tariff.withdraw, coming)
    fine = TaxRule(TODAY, TransferKind.FINE, 1800, "9995")
    for words, case, *given in (
        ("has started", tariff.withdraw, started),
        ("cannot change the past", tariff.add_rate, Rate(date(2026, 3, 13), 1)),
        ("cannot end", tariff.add_rate, Rate(APRIL, None)),
        ("needs the club's GSTIN", tariff.set_tax, fine),
        ("fails its own check", tariff.set_tax, fine, GSTIN[:-1] + "A"),
        ("Give the SAC", tariff.set_tax, replace(fine, sac=""), GSTIN),
        ("item's name", tariff.save_item, ChargeItem(0, " ", 1)),
    ):
        with pytest.raises(BadInput, match=words):
            club.desk.do(case, *given)
    with pytest.raises(BadInput, match="always include"):
        tax(club, TransferKind.BROKERAGE)
    tax(club, TransferKind.CARD_FEE)
    assert club.desk.read(tariff_words.notice) == ["Members: ₹11.80 with GST each day of play."]
    club.desk.do(tariff.save_item, ChargeItem(0, "Tea", 10_00))
    added = club.desk.latest()
    club.desk.do(charges.post_charge, ASHA, 1)
    with pytest.raises(undo.Blocked, match="Tea × 1"):
        club.desk.do(undo.undo, added)
    assert not any(line.unstarted for line in club.desk.ask(tariff_words.fee_lines))
    assert club.desk.ask(tariff_words.tax_lines)[0].charge == "18% added, SAC 999599"


@pytest.mark.on_both
def test_tax_goes_back_with_whatever_takes_the_charge_back(club):
    save(club, card_fee=50_00)
    cards = club.desk.do(tariff.save_item, ChargeItem(0, "Pack of cards", 25_00)).id
    tax(club, TransferKind.CARD_FEE)
    tax(club, TransferKind.FINE, inclusive=True)
    tax(club, TransferKind.CHARGE, item=cards)
    club.desk.do(door.check_in, Arrival(ASHA))
    assert club.desk.ask(charges.quote, cards, 2).paise == 59_00
    club.desk.do(charges.post_charge, ASHA, cards, 2, FeeMethod.CASH)
    fine = club.desk.do(fines.fine, ASHA, "G1").id
    slip = club.desk.do(charges.post_charge, ASHA, cards).id
    club.desk.do(undo.undo, slip)
    assert (due(club, "Asha"), gst(club)) == (159_00, 9_00 + 9_00 + 15_26)
    tax(club, TransferKind.CARD_FEE, 500)
    club.desk.because("First time").do(fines.waive_fine, fine)
    _, fee = club.desk.ask(waivers.charges_of, ASHA)
    club.desk.because("Birthday").do(waivers.waive_charge, ASHA, fee.id)
    with pytest.raises(Refusal, match="already been waived"):
        club.desk.because("Again").do(waivers.waive_charge, ASHA, fee.id)
    assert (due(club, "Asha"), gst(club)) == (0, 9_00)
    # The cards' receipt is for the same amount as the fee, and must not be taken for its own.
    club.desk.do(admissions.cancel_admission, ASHA)
    assert (due(club, "Asha"), gst(club), held(club, accounts.CASH)) == (0, 9_00, 59_00)
    assert club.balance(accounts.WAIVED) == -84_74


def test_an_exchange_moves_the_fee_the_fine_and_the_charges_with_their_tax(club):
    save(club, card_fee=50_00)
    tea = club.desk.do(tariff.save_item, ChargeItem(0, "Tea", 10_00)).id
    tax(club, TransferKind.CARD_FEE)
    tax(club, TransferKind.FINE)
    tax(club, TransferKind.CHARGE, 500, item=tea)
    club.desk.do(tariff.add_rate, Rate(TODAY, 20_00, person=BHARAT))
    club.desk.do(door.check_in, Arrival(ASHA, method=FeeMethod.CASH))
    club.desk.do(fines.fine, ASHA, "G1")
    club.desk.do(charges.post_charge, ASHA, tea, 2, FeeMethod.CASH)
    club.desk.do(exchanges.exchange_player, ASHA, Arrival(BHARAT))
    assert (due(club, "Asha"), due(club, "Bharat")) == (0, 118_00)
    assert (gst(club), held(club, accounts.CASH)) == (3_60 + 18_00 + 1_00, 23_60 + 21_00)


def test_a_fee_that_redating_doubles_is_credited_with_its_tax(club):
    save(club, card_fee=50_00)
    tax(club, TransferKind.CARD_FEE)
    drop_in(club)
    at(club, 3, 15)
    drop_in(club)
    move = use_case(ActionKind.CLOCK)(
        lambda work: redating.move_days(work, [date(2026, 3, 15)], lambda day, moment: TODAY)
    )
    club.desk.do(move)
    assert (due(club, "Asha"), gst(club)) == (59_00, 9_00)
    assert sorted(one.waived for one in club.desk.ask(waivers.charges_of, ASHA)) == [
        "",
        "Charged twice",
    ]


def test_brokerage_holds_its_tax_and_a_correction_takes_back_the_same(club):
    tax(club, TransferKind.BROKERAGE, inclusive=True)
    table = club.open(3)
    share = Transfer(
        accounts.play(table, ASHA), accounts.club_share(table), 118_00, TransferKind.BROKERAGE
    )
    post = use_case(ActionKind.DEAL)(lambda work, one: table_ledger.post(work, table, [one]))
    club.desk.do(post, share)
    assert (gst(club), club.balance(accounts.TABLES)) == (18_00, -118_00)
    tax(club, TransferKind.BROKERAGE, 500, inclusive=True)
    club.desk.do(post, share.reversed())
    assert (gst(club), club.balance(accounts.income_account(share.kind))) == (0, 0)
