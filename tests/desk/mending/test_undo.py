from dataclasses import replace

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups, people
from rummyclub.desk.days import day_close
from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.proposals import at_the_door
from rummyclub.desk.mending.recent import last_own_action
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import deals, kitty
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from rummyclub.store import tables
from tests.desk.ledgers import called_away, held, ledger, rows


def last(club):
    return club.desk.ask(last_own_action, club.desk.name)


def take_back(club):
    return club.desk.do(undo, last(club).seq)


def test_undoing_a_departure_restores_the_seat_queue_kitty_and_case_by_adding_rows(club):
    table = club.open(7)
    club.desk.do(kitty.buy_counters, table, (1, 2, 3), 100_00)
    club.deal(table)
    club.queue("Ravi")
    before = club.room, ledger(club)
    club.desk.because("Dinner").do(players.leave, club["Asha"], players.Departure(paid=ALL_PAID))
    posted, leaving = rows(club, tables.transfer), club.desk.latest()
    take_back(club)
    assert (club.room, ledger(club)) == before
    assert rows(club, tables.transfer)[:-1] == posted
    assert rows(club, tables.action)[-1].undoes == leaving
    assert club.desk.ask(day_close.day_state).open_cases == 0
    with pytest.raises(Refusal, match="already been undone"):
        club.desk.do(undo, leaving)


@pytest.mark.on_both
def test_undo_is_refused_after_a_deal_at_that_table_but_not_at_another(club):
    table, other = club.open(3), club.open(["Om", "Priya", "Ravi"])
    club.seat("Hema", table)
    seating = club.desk.latest()
    club.deal(other)
    club.desk.do(undo, seating)
    assert [(len(s.seats), s.deals) for s in club.room.sittings] == [(3, 0), (3, 1)]
    club.seat("Hema", table)
    seating = club.desk.latest()
    club.deal(table)
    with pytest.raises(Refusal, match="must be undone first: “Table 1: deal 1 saved"):
        club.desk.do(undo, seating)


def test_undoing_a_check_in_voids_its_receipt_and_the_fee_falls_due_again(club):
    settings = replace(club.desk.ask(lookups.settings), card_fee=50_00, fee_method="cash")
    club.desk.do(setup.save_settings, settings)
    paying = door.Arrival(club["Asha"], method="cash")
    club.desk.do(door.check_in, paying)
    take_back(club)
    assert (ledger(club), club.desk.ask(day_close.day_state).in_room) == ({}, 0)
    assert "2025-26/0003" in club.desk.do(door.check_in, paying).summary
    assert held(club, accounts.CASH) == 50_00


def test_undo_brings_back_no_table_or_player_that_the_office_has_since_taken_away(club):
    table = club.open(4, table=4)
    called_away(club, "Dinesh")
    leaving = club.desk.latest()
    club.desk.do(people.save_person, people.Person("Dinesh", "0004", active=False, id=4))
    with pytest.raises(Refusal, match="Dinesh is not an active member"):
        club.desk.do(undo, leaving)
    club.desk.do(sittings.close_table, table)
    closing = club.desk.latest()
    club.desk.do(setup.set_tables, ["One", "Two"])
    with pytest.raises(Refusal, match="no longer in the room"):
        club.desk.do(undo, closing)


def test_nothing_is_undone_across_a_day_close_until_the_day_is_reopened(club):
    club.seat("Om", club.open(3))
    seating, day = last(club), club.desk.ask(lookups.open_day)
    club.desk.because("Late").do(day_close.close_day, 0)
    assert last(club) is None
    with pytest.raises(Refusal, match=r"can no longer be undone\. On the Floor"):
        club.desk.do(undo, seating.seq)
    club.desk.because("Too early").do(day_close.reopen_day, day)
    assert take_back(club).summary == "Undone: Om to Table 1."


@pytest.mark.parametrize("stake", [0, 100])
def test_a_seat_is_not_undone_from_under_a_game_that_took_the_player_in(club, stake):
    table = club.open(2, game="best-of-3", stake=stake)
    for _ in range(3):
        club.deal(table)
    club.seat("Hema", table)
    seating = club.desk.latest()
    club.desk.do(deals.next_game, table)
    with pytest.raises(Refusal, match="must be undone first: “Table 1: game 2 begins"):
        club.desk.do(undo, seating)


def test_the_door_does_not_propose_the_game_of_a_seating_that_was_undone(club):
    first, wrong = club.open(3), club.open(["Om", "Priya", "Ravi"], game="club-13")
    club.seat("Hema", wrong)
    club.desk.do(undo, club.desk.latest())
    known = club.desk.ask(at_the_door, club.desk.ask(people.person, club["Hema"]))
    assert [one.sitting.id for one in known.proposals] == [first, wrong]
