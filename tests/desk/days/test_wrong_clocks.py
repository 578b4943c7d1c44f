"""Whatever the clock and the zone have been, a normal evening works once they are right."""

import os
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from rummyclub.desk.admin import setup
from rummyclub.desk.billing import drawer
from rummyclub.desk.days import clock, day_close
from rummyclub.desk.floor import door, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending import undo
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.errors import RummyClubError
from rummyclub.money import accounts
from tests.club import Club
from tests.desk.ledgers import held
from tests.zones import computer_in, needs_zones, set_zone

HOUR, DAY, FEE = 3600, 24 * 3600, 50_00
ERRORS = [0, 600, 3 * HOUR, 9 * HOUR, DAY, 2 * DAY, 30 * DAY, 365 * DAY, 25 * 365 * DAY]
ZONES = ["UTC", "Asia/Kolkata", "America/Los_Angeles", "Pacific/Kiritimati"]
PLAYERS = ["Asha", "Bharat", "Chitra"]


class WrongClocks(RuleBasedStateMachine):
    """`error` is how far the computer's clock is from the truth. Staff confirm it, right or not."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(computer_in("Asia/Kolkata"))
        folder = Path(self.stack.enter_context(TemporaryDirectory()))
        self.club = Club(folder / "club.sqlite", card_fee=FEE)
        self.stack.callback(lambda: self.club.desk.close())
        self.error = 0

    def attempt(self, case, *args):
        self.club.clock.advance(seconds=60)
        with suppress(RummyClubError):
            self.club.desk.because("So they said").do(case, *args)

    def ask(self, query):
        return self.club.desk.read(query)

    @rule(error=st.sampled_from(ERRORS), behind=st.booleans(), confirmed=st.booleans())
    def set_the_clock(self, error, behind, confirmed):
        error = -error if behind else error
        self.club.clock.advance(seconds=error - self.error)
        self.error = error
        if confirmed:
            self.attempt(clock.accept_clock)

    @rule(zone=st.sampled_from(ZONES), of_the_club=st.booleans())
    def set_a_zone(self, zone, of_the_club):
        if of_the_club:
            self.attempt(setup.set_zone, zone)
        else:
            set_zone(zone)
            self.club.restart()

    @rule(hours=st.sampled_from([1, 4, 20, 24, 72]))
    def time_passes(self, hours):
        self.club.clock.advance(seconds=hours * HOUR)

    @rule(days_ago=st.sampled_from([0, 0, 1, 3]))
    def confirm_the_clock(self, days_ago):
        self.attempt(clock.accept_clock, self.ask(lambda view: view.today) - timedelta(days_ago))

    @rule(name=st.sampled_from(PLAYERS), method=st.sampled_from(["cash", "account"]))
    def admit(self, name, method):
        self.attempt(door.check_in, Arrival(self.club[name], method=method))

    @rule()
    def play(self):
        with suppress(RummyClubError):
            playing = self.club.room.sittings
            self.club.deal(playing[0].id if playing else self.club.open(PLAYERS))

    @rule()
    def close_the_tables(self):
        for sitting in self.club.room.sittings:
            self.attempt(sittings.close_table, sitting.id, ALL_PAID)

    @rule(over=st.sampled_from([0, 10_00]), today=st.booleans())
    def close_the_day(self, over, today):
        day = self.ask(lambda view: view.day) if today else None
        self.attempt(day_close.close_day, held(self.club, accounts.CASH) + over, day)

    @rule(reopen=st.booleans())
    def think_again(self, reopen):
        if last := self.ask(day_close.last_day_close):
            again = (day_close.count_again, last.day, last.counted + 1_00)
            self.attempt(*((day_close.reopen_day, last.day) if reopen else again))

    @rule()
    def add_a_float_and_undo(self):
        self.attempt(drawer.add_float, 100_00)
        self.attempt(undo.undo, self.club.desk.latest() - 1)

    def teardown(self):
        with self.stack:
            self.set_the_clock(0, behind=False, confirmed=False)
            self.club.desk.because("It is right now").do(clock.accept_clock)
            assert self.ask(clock.question) is None
            self.close_the_tables()
            calendar, today = self.ask(lambda view: (view.calendar, view.today))
            for days in (1, 2, 3):
                self.normal_evening(calendar, today + timedelta(days))
            assert verify(self.club.desk).problems == ()

    def normal_evening(self, calendar, day):
        club = self.club
        club.clock.now = calendar.moment(day, 19)
        club.desk.do(clock.accept_clock)  # Yesterday may have had no entry.
        assert self.ask(lambda view: view.day) == day
        table = club.open(PLAYERS)
        club.deal(table)
        club.clock.now = calendar.moment(day, 23)
        club.desk.do(sittings.close_table, table, ALL_PAID)
        club.desk.do(door.check_in, Arrival(club["Asha"]))
        closed = club.desk.do(day_close.close_day, held(club, accounts.CASH), day)
        assert closed.summary == f"{day:%d/%m/%Y} is closed. The cash was exact."
        report = club.desk.ask(build_report, Order("day-settlement", day, day))
        assert dict(report.rows["income"])["Card fees"] == 3 * FEE


WrongClocks.TestCase.settings = settings(
    max_examples=int(os.environ.get("RUMMYCLUB_TEST_HISTORIES", "20")), stateful_step_count=30
)
TestWrongClocks = needs_zones(WrongClocks.TestCase)


@needs_zones
def test_one_answer_is_enough_after_days_were_closed_ahead_of_their_time():
    history = WrongClocks()
    history.time_passes(hours=8)
    history.close_the_day(over=0, today=True)
    history.set_the_clock(DAY, behind=False, confirmed=True)
    history.close_the_day(over=0, today=True)
    history.set_the_clock(3 * HOUR, behind=False, confirmed=True)
    history.close_the_day(over=0, today=True)
    history.teardown()
