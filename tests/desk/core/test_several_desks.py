from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from rummyclub.desk.billing import drawer
from rummyclub.desk.core.desk import Desk, Request
from rummyclub.desk.floor import players
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.play import deals
from rummyclub.desk.records.verify import verify
from rummyclub.errors import Refusal
from rummyclub.money import accounts
from tests.club import EVERY_ROLE
from tests.databases import needs_postgres, new_database

pytestmark = pytest.mark.on_both


@pytest.fixture
def at_once(club):
    """Run each job at a desk of its own, all at one moment. Gives each answer or refusal."""

    def race(*jobs):
        start = Barrier(len(jobs))

        def attempt(job, desk):
            start.wait()
            try:
                return job(desk)
            except Refusal as refusal:
                return refusal

        with ExitStack() as stack, ThreadPoolExecutor(len(jobs)) as pool:
            desks = [stack.enter_context(Desk(club.location, EVERY_ROLE, club.clock)) for _ in jobs]
            return list(pool.map(attempt, jobs, desks))

    return race


def test_of_two_desks_filling_the_last_seat_one_is_told(club, at_once):
    sitting = club.open(6)
    answers = at_once(
        lambda desk: desk.do(players.seat, [Arrival(club["Lata"])], sitting),
        lambda desk: desk.do(players.seat, [Arrival(club["Mohan"])], sitting),
    )
    assert sum(isinstance(answer, Refusal) for answer in answers) == 1
    assert len(club.room.sitting(sitting).seats) == 7


def test_of_two_desks_saving_the_same_deal_one_is_told(club, at_once):
    sitting, line = club.open(3), club.line(Asha="W", Bharat=10, Chitra=20)
    answers = at_once(*[lambda desk: desk.do(deals.record_deal, sitting, line, 0)] * 2)
    assert sum(isinstance(answer, deals.SheetMovedOn) for answer in answers) == 1
    assert club.points(sitting) == {"Asha": 30, "Bharat": -10, "Chitra": -20}


def test_one_request_sent_twice_at_once_is_recorded_once(club, at_once):
    first, second = at_once(*[lambda desk: Request(desk, "key").do(drawer.add_float, 500)] * 2)
    assert first == second
    assert club.balance(accounts.CASH) == -500


def test_writers_at_once_never_fork_the_chain(club, at_once):
    before = club.desk.latest()
    at_once(*[lambda desk: [desk.do(drawer.add_float, 100) for _ in range(25)]] * 4)
    assert club.desk.latest() == before + 100
    assert club.balance(accounts.CASH) == -10_000
    assert verify(club.desk).problems == ()


@needs_postgres
def test_two_desks_may_open_a_new_database_at_once():
    with new_database() as url, ThreadPoolExecutor(2) as pool:
        for desk in pool.map(Desk, [url, url]):
            with desk:
                assert desk.latest() == 0
