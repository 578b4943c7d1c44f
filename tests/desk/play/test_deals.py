from dataclasses import replace
from datetime import date

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups
from rummyclub.desk.core.callers import SCOREKEEPER, Caller
from rummyclub.desk.core.desk import Request
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.play import corrections, deals, disputes
from rummyclub.desk.play.disputes import Outcome
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import BadInput, NotAllowed, Refusal
from rummyclub.money import accounts
from rummyclub.scoring.game import EntryFault, Event
from rummyclub.seating.rotation import dealer, sitting_out
from rummyclub.store import tables
from tests.club import NAMES
from tests.desk.ledgers import called_away, debts, held, ledger, on_sheet, overrides, rows


def correct(club, table, event, *notes, **cells):
    line = club.line(*notes, **cells)
    return club.desk.because("Misheard").do(corrections.correct_deal, table, event, line).id


def test_one_key_records_once_and_a_second_desk_is_told(club):
    table, click = club.open(3), Request(club.desk)
    line = club.line(Asha="W", Bharat=5, Chitra=6)
    assert click.do(deals.record_deal, table, line, 0) == click.do(
        deals.record_deal, table, line, 0
    )
    with pytest.raises(deals.SheetMovedOn):
        club.desk.do(deals.record_deal, table, line, 0)
    assert (club.room.sitting(table).deals, on_sheet(club, table, "Asha")) == (1, 22_00)


def test_a_blank_blocks_saving_and_the_check_that_greys_the_button_says_the_same(club):
    table, line = club.open(3), club.line(Asha="W", Bharat=0, Chitra=" ")
    before = club.desk.latest()
    with pytest.raises(EntryFault, match="needs an entry") as fault:
        club.desk.do(deals.record_deal, table, line)
    assert fault.value.player == club["Chitra"]
    assert str(club.desk.objection(deals.record_deal, table, line)) == str(fault.value)
    assert (club.desk.latest(), ledger(club)) == (before, {})


def test_out_is_filled_in_and_another_sitting_out_needs_a_reason(club):
    table = club.open(7)
    club.deal(table)
    assert club.record(table).sheet.lines[0].event.entries[club["Hema"]] == "OUT"
    line = club.line(**dict.fromkeys(NAMES[:7], 5) | {"Asha": "W", "Dinesh": "OUT"})
    with pytest.raises(Refusal, match=r"Rule 21.1: Asha was to sit this deal out"):
        club.desk.do(deals.record_deal, table, line)
    club.desk.because("They swapped").do(deals.record_deal, table, line)
    assert overrides(club) == ["21.1", "21.1"]
    out = []
    for _ in range(5):
        out.append(sitting_out(club.room.sitting(table)))
        club.deal(table)
    assert club.named(out) == ["Farida", "Gopal", "Asha", "Bharat", "Chitra"]


def test_a_sitting_keeps_its_rules_when_the_house_changes_them(club):
    old, settings = club.open(3), club.desk.ask(lookups.settings)
    club.desk.do(setup.save_settings, replace(settings, house={"club-21": {"scoring.pack": 20}}))
    new = club.open(["Om", "Priya", "Ravi"])
    club.restart()
    club.deal(old, Asha="W", Bharat="P", Chitra="P")
    club.deal(new, Om="W", Priya="P", Ravi="P")
    assert (club.points(old)["Asha"], club.points(new)["Om"]) == (60, 40)


def test_a_late_joiner_a_leaver_and_a_substitute_all_keep_their_results(club):
    table = club.open(3)
    first = club.deal(table, Asha="W", Bharat=5, Chitra=6)
    called_away(club, "Chitra")
    club.seat("Dinesh", table)
    with pytest.raises(Refusal, match="Rule G25"):
        club.desk.do(players.substitute, club["Bharat"], Arrival(club["Om"]))
    club.desk.because("Faint").do(players.substitute, club["Bharat"], Arrival(club["Om"]))
    club.deal(table, Asha=1, Bharat="W", Dinesh=2)
    club.deal(table, Asha=0, Bharat="W", Dinesh=0)
    room = club.room
    correct(club, table, first, Asha="W", Bharat=5, Chitra=16)
    assert club.points(table) == {"Asha": 20, "Bharat": -2, "Chitra": -16, "Dinesh": -2}
    stand_ins = [line.played_by for line in club.record(table).sheet.lines]
    assert stand_ins == [{}, {club["Bharat"]: club["Om"]}, {}]
    assert (club.room, on_sheet(club, table, "Chitra")) == (room, -20_00)


@pytest.mark.on_both
def test_corrections_only_add_rows_and_never_move_the_rotation(club):
    table = club.open(3)
    first, second = club.deal(table), club.deal(table)
    club.clock.advance(31)
    room, written = club.room, [rows(club, kept) for kept in (tables.entry, tables.transfer)]
    with pytest.raises(BadInput, match="Give the reason"):
        club.desk.do(corrections.void_deal, table, first)
    with pytest.raises(EntryFault, match="needs an entry, or else OUT"):
        correct(club, table, first, Asha="W", Bharat=10)
    club.desk.because("Twice").do(corrections.void_deal, table, first)
    missed = club.line(Asha=3, Bharat=4, Chitra="W")
    club.desk.because("Missed").do(corrections.insert_deal, table, second, missed)
    with pytest.raises(Refusal, match="just been corrected"):
        correct(club, table, first, Asha="W", Bharat=1, Chitra=1)
    assert [row.number for row in club.record(table).sheet.standing.rows] == [None, 1, 2]
    assert (club.points(table), club.room) == ({"Asha": 17, "Bharat": -14, "Chitra": -3}, room)
    for kept, old in zip((tables.entry, tables.transfer), written, strict=True):
        assert rows(club, kept)[: len(old)] == old


@pytest.mark.on_both
def test_after_settlement_the_difference_is_owed_and_posted_in_the_open_day(club):
    table = club.open(3)
    first = club.deal(table, Asha="W", Bharat=5, Chitra=6)
    club.desk.do(sittings.close_table, table, ALL_PAID)
    club.desk.do(day_close.close_day, 0)
    committee = club.desk.caller
    club.sign_in(Caller("Scorer", frozenset([SCOREKEEPER])))
    with pytest.raises(NotAllowed):
        correct(club, table, first, Asha="W", Bharat=50, Chitra=6)
    club.sign_in(committee)
    second = correct(club, table, first, Asha="W", Bharat=50, Chitra=6)
    assert debts(club) == {("Bharat", "Asha"): 90_00}
    assert rows(club, tables.action)[-1].club_day == "2026-03-15"
    assert (club.record(table).day, on_sheet(club, table, "Asha")) == (date(2026, 3, 14), 0)
    correct(club, table, second, Asha="W", Bharat=5, Chitra=6)
    assert ledger(club) == {}


def test_g30_a_disputed_deal_waits_for_the_committee_while_play_goes_on(club):
    table = club.open(7)
    cells = dict.fromkeys(NAMES[:6], 0) | {"Asha": "W", "Bharat": "40 ADV"}
    club.deal(table, "DISPUTED", **cells)
    assert club.named([sitting_out(club.room.sitting(table))]) == ["Asha"]
    club.desk.do(sittings.close_table, table, ALL_PAID)
    assert (ledger(club), club.desk.ask(day_close.day_state).disputed) == ({}, 1)
    club.desk.because("Heard both").do(disputes.decide_dispute, 1, Outcome.STANDS)
    assert debts(club) == {("Bharat", name): 20_00 for name in NAMES[2:7]} | {
        ("Bharat", "Asha"): 100_00
    }
    assert club.desk.ask(day_close.day_state).open_cases == 0


def test_g30_a_disputed_deal_cannot_stand_with_a_loser_left_blank(club):
    table = club.open(3)
    club.deal(table, "DISPUTED", Asha="W", Bharat=5)
    with pytest.raises(Refusal, match=r"cannot stand as written\. Chitra"):
        club.desk.because("Heard both").do(disputes.decide_dispute, 1, Outcome.STANDS)
    club.desk.because("Heard both").do(disputes.decide_dispute, 1, Outcome.VOID)
    assert (ledger(club), club.desk.ask(day_close.day_state).open_cases) == ({}, 0)


@pytest.fixture
def pool(club):
    """A game of Pool 101 for ₹100 each, with a tenth to the club."""
    settings = club.desk.ask(lookups.settings)
    house = {"pool-101": {"prize.brokerage": 10}}
    club.desk.do(setup.save_settings, replace(settings, house=house))
    return club.open(3, "pool-101", 100)


def test_a_pool_runs_through_a_rejoin_and_a_restart_to_its_prize(club, pool):
    club.deal(pool, Asha="W", Bharat="P LC", Chitra=80)
    with pytest.raises(Refusal, match="mid-game"):
        club.seat("Om", pool)
    with pytest.raises(Refusal, match="Chitra was to play this deal"):
        club.deal(pool, Asha="W", Bharat=5, Chitra="OUT")
    club.deal(pool, Asha="W", Bharat=10, Chitra=21)
    club.restart()
    club.desk.do(deals.record_event, pool, Event("rejoin", {club["Chitra"]: "REJOIN"}))
    club.deal(pool, Asha="W", Bharat=80, Chitra=80)
    with pytest.raises(EntryFault, match="This game is over"):
        club.deal(pool, Asha="W", Bharat=1, Chitra=1)
    assert [on_sheet(club, pool, name) for name in NAMES[:3]] == [260_00, -105_00, -200_00]
    club.desk.do(sittings.close_table, pool, ALL_PAID)
    assert ledger(club) == {
        accounts.CASH.key: -45_00,
        accounts.INCOME["brokerage"].key: 40_00,
        accounts.INCOME["luck check"].key: 5_00,
    }


def test_a_correction_that_brings_a_player_back_takes_back_the_prize(club, pool):
    club.deal(pool, Asha="W", Bharat=80, Chitra=80)
    last = club.deal(pool, Asha="W", Bharat=30, Chitra=30)
    last = correct(club, pool, last, Asha="W", Bharat=30, Chitra=3)
    assert (club.balance(accounts.pot(pool)), club.room.sitting(pool).in_game) == (300_00, True)
    assert club.balance(accounts.INCOME["brokerage"]) == 0
    club.deal(pool, Asha="W", Chitra=30)
    club.desk.do(sittings.close_table, pool, ALL_PAID)
    # Once the table has gone home the game cannot go on, so the two still in share the prize.
    line = club.line(Asha="W", Bharat=3, Chitra=3)
    club.desk.because("Gone home").do(corrections.correct_deal, pool, last, line, end_game=True)
    assert (debts(club), held(club, accounts.CASH)) == ({("Asha", "Bharat"): 135_00}, 30_00)


def test_the_next_game_takes_whoever_is_seated_and_an_early_close_shares_its_pot(club, pool):
    club.deal(pool, Asha="W", Bharat=80, Chitra=80)
    club.queue("Om", "pool-101", 100)
    called_away(club, "Chitra")
    club.deal(pool, Asha="W", Bharat=30)
    club.desk.do(deals.next_game, pool)
    assert club.named(club.record(pool).sheet.game.players) == ["Asha", "Bharat", "Om"]
    with pytest.raises(Refusal, match="not over"):
        club.desk.do(sittings.close_table, pool, ALL_PAID)
    club.desk.because("Late").do(sittings.close_table, pool, ALL_PAID)
    assert ledger(club) == {accounts.CASH.key: -30_00, accounts.INCOME["brokerage"].key: 30_00}


def test_the_deal_passes_over_a_player_who_is_out_of_the_pool_but_still_seated(club):
    pool = club.open(4, "pool-101", 100)
    club.deal(pool, Asha="W", Bharat=80, Chitra=5, Dinesh=5)
    assert dealer(club.room.sitting(pool)) == club["Asha"]
    club.deal(pool, Asha="W", Bharat=80, Chitra=5, Dinesh=5)
    assert dealer(club.room.sitting(pool)) == club["Chitra"]
    club.deal(pool)
    club.deal(pool)
    assert dealer(club.room.sitting(pool)) == club["Asha"]
    called_away(club, "Asha")
    assert dealer(club.room.sitting(pool)) == club["Chitra"]


def test_a_leavers_earlier_deal_is_corrected_and_nobody_elses_entry_changes(club):
    table = club.open(4)
    first = club.deal(table, Asha="W", Bharat=12, Chitra="P", Dinesh=7)
    called_away(club, "Dinesh")
    club.deal(table, Asha=4, Bharat="W", Chitra=9)
    correct(club, table, first, Asha="W", Bharat=12, Chitra="P", Dinesh=17)
    written = [list(line.event.entries.values()) for line in club.record(table).sheet.lines]
    assert written == [["W", "12", "P", "17"], ["4", "W", "9"]]
    assert club.points(table) == {"Asha": 55, "Bharat": 1, "Chitra": -39, "Dinesh": -17}
