"""Each action, done and undone, leaves the club as it was.

RUMMYCLUB_TEST_HISTORIES=40 runs more and other histories.
"""

import os
from contextlib import suppress
from random import Random

import pytest

from rummyclub.desk.admin import setup
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.kinds import ActionKind
from rummyclub.desk.core.seat_guard import suspended_until
from rummyclub.desk.core.ways_back import WAYS_BACK, advice
from rummyclub.desk.discipline import registers
from rummyclub.desk.floor import overview
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import deals, settling
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import REPORTS, build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.errors import RummyClubError
from tests.club import Club
from tests.databases import sqlite_only
from tests.desk.core.test_permissions import use_cases
from tests.desk.ledgers import ledger
from tests.desk.mending.actions import RECIPES, Scene, fill_the_room

SEEDS = range(int(os.environ.get("RUMMYCLUB_TEST_HISTORIES", "1")))


@pytest.fixture
def club(location):
    made = Club(location, tables=8, card_fee=50_00, guest_fee=80_00)
    with made.desk:
        for number in range(20, 36):
            name = f"Player {number}"
            made.ids[name] = made.desk.do(people.save_person, people.Person(name, str(number))).id
        fill_the_room(made)
        yield made


def state_of(club):
    ask = club.desk.ask
    floor = ask(overview.floor)
    sheets = [club.record(sitting.id).sheets for sitting in floor.room.sittings]
    return {
        "room": floor.room,
        "present": (floor.idle, floor.hosts),
        "balances": ledger(club),
        "sheets": [
            [[(one.event, one.was) for one in sheet.lines] for sheet in games] for games in sheets
        ],
        "tables": [ask(settling.table_money, sitting.id) for sitting in floor.room.sittings],
        "cases": (ask(registers.open_cases), ask(registers.decided_cases)),
        "fines": ask(registers.recent_fines, 1),
        "people": ask(people.search, "", inactive=True),
        "suspended": [club.desk.read(suspended_until, one) for one in (1, 2, 3, 4)],
        "settings": (ask(lookups.settings), ask(setup.table_names)),
    }


def attempt(club, chance, case):
    """The action's number, or 0 if there was nothing to do it to or a rule said no."""
    before = club.desk.latest()
    club.clock.advance(seconds=5)
    try:
        given = list(RECIPES[case](Scene(club, chance)))
    except IndexError:
        return 0
    named = given.pop() if isinstance(given[-1], dict) else {}
    with suppress(RummyClubError):
        club.desk.because("So they said").do(case, *given, **named)
    return club.desk.latest() if club.desk.latest() > before else 0


def take_back(club, seq):
    club.desk.because("A slip").do(undo, seq)


def check_records(club):
    assert verify(club.desk).problems == ()
    for name in REPORTS:
        club.desk.ask(build_report, Order(name))


def test_every_kind_of_action_says_how_it_is_put_right():
    assert set(WAYS_BACK) == set(ActionKind)
    assert all(advice(way).endswith(".") for way in WAYS_BACK.values())
    assert {case.run.__name__ for case in use_cases() if case.undoable} == {
        case.run.__name__ for case in RECIPES
    }


@pytest.mark.on_both
def test_each_action_undone_leaves_the_club_as_it_was(club):
    chance, state = Random(1), state_of(club)
    for case in RECIPES:
        seq = next(filter(None, (attempt(club, chance, case) for _ in range(200))), 0)
        assert seq, f"The room has no place for {case.run.__name__}"
        take_back(club, seq)
        if club.desk.database.path:  # From a server, reading the whole club each time is slow.
            assert state_of(club) == state, case.run.__name__
    assert state_of(club) == state
    check_records(club)


@sqlite_only
@pytest.mark.parametrize("seed", SEEDS)
def test_an_evening_is_undone_step_by_step_from_its_end(club, seed):
    chance, history, state = Random(seed), [], state_of(club)
    while len(history) < 50:
        case = chance.choice([*RECIPES, *[deals.record_deal] * 8])
        if seq := attempt(club, chance, case):
            history.append((seq, state, case))
            state = state_of(club)
    for seq, before, case in reversed(history):
        take_back(club, seq)
        assert state_of(club) == before, case.run.__name__
    check_records(club)


@sqlite_only
@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_out_of_turn_is_refused_or_leaves_a_sound_room(club, seed):
    chance, done, out_of_turn = Random(seed), [], 0
    for _ in range(150):
        if seq := attempt(club, chance, chance.choice(list(RECIPES))):
            done.append(seq)
        if len(done) > 3 and chance.random() < 0.3:
            with suppress(RummyClubError):
                take_back(club, seq := chance.choice(done[-12:-1]))
                done.remove(seq)
                out_of_turn += 1
            room = club.room
            seated = [person for sitting in room.sittings for person in sitting.people]
            assert len(room.placed) == len(seated) + len(room.waiting)
            for sitting in (one for one in room.sittings if one.seats):
                assert sitting.free_seats >= 0
                assert (
                    {sitting.master, sitting.dealer} <= set(sitting.people) <= set(sitting.columns)
                )
    assert out_of_turn > 5
    check_records(club)
