from dataclasses import replace

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups, people
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.mending.undo import last_floor_action, undo
from rummyclub.desk.play import kitty
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.store import tables
from tests.desk.ledgers import called_away, held, ledger, rows


def take_back(club):
    return club.desk.do(undo, club.desk.read(last_floor_action).seq)


def test_undoing_a_departure_restores_the_seat_queue_kitty_and_case_by_adding_rows(club):
    table = club.open(7)
    club.desk.do(kitty.buy_counters, table, (1, 2, 3), 100_00)
    club.deal(table)
    club.queue("Ravi")
    before = club.room, ledger(club)
    club.desk.because("Dinner").do(players.leave, club["Asha"])
    posted, leaving = rows(club, tables.transfer), club.desk.latest()
    take_back(club)
    assert (club.room, ledger(club)) == before
    assert rows(club, tables.transfer)[:-1] == posted
    assert rows(club, tables.action)[-1].undoes == leaving
    assert club.desk.ask(day_close.day_state).open_cases == 0
    with pytest.raises(Refusal, match="no longer the last"):
        club.desk.do(undo, leaving)


def test_undo_is_refused_after_a_deal_at_that_table_but_not_at_another(club):
    table, other = club.open(3), club.open(["Om", "Priya", "Ravi"])
    club.seat("Hema", table)
    club.deal(other)
    take_back(club)
    assert [(len(s.seats), s.deals) for s in club.room.sittings] == [(3, 0), (3, 1)]
    club.seat("Hema", table)
    club.deal(table)
    with pytest.raises(Refusal, match="too late"):
        take_back(club)


def test_undoing_a_check_in_voids_its_receipt_and_the_fee_falls_due_again(club):
    settings = replace(club.desk.ask(lookups.settings), card_fee=50_00, fee_method="cash")
    club.desk.do(setup.save_settings, settings)
    club.desk.do(door.check_in, door.Arrival(club["Asha"]))
    take_back(club)
    assert (ledger(club), club.desk.ask(day_close.day_state).in_room) == ({}, 0)
    assert "2025-26/0003" in club.desk.do(door.check_in, door.Arrival(club["Asha"])).summary
    assert held(club, accounts.CASH) == 50_00


def test_undo_brings_back_no_table_or_player_that_the_office_has_since_taken_away(club):
    table = club.open(4, table=4)
    called_away(club, "Dinesh")
    club.desk.do(people.save_person, people.Person("Dinesh", "0004", active=False, id=4))
    with pytest.raises(Refusal, match="Dinesh is not an active member"):
        take_back(club)
    club.desk.do(sittings.close_table, table)
    club.desk.do(setup.set_tables, ["One", "Two"])
    with pytest.raises(Refusal, match="no longer in the room"):
        take_back(club)


def test_nothing_is_undone_across_a_day_close_or_once_it_is_on_a_score_sheet(club):
    table = club.open(3, own_score=True)
    called_away(club, "Chitra", {club["Chitra"]: 0})
    assert club.desk.read(last_floor_action) is None
    club.seat("Om", table)
    club.desk.because("Late").do(day_close.close_day, 0)
    assert club.desk.read(last_floor_action) is None
