"""A small club on a real database, with a clock that the test moves."""

import os
from datetime import datetime
from pathlib import Path

from rummyclub.desk.admin import setup
from rummyclub.desk.core import people
from rummyclub.desk.core.callers import Caller, Role
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.days.clock import accept_clock
from rummyclub.desk.floor import players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.play import deals, sheets
from rummyclub.desk.play.sheets import SheetLine
from rummyclub.rules.catalogue import BUILT_IN
from rummyclub.scoring.game import Event
from rummyclub.seating.room import Want

# All invented. Member numbers run 0001, 0002, ... in this order, as do their ids.
NAMES = [
    *("Asha", "Bharat", "Chitra", "Dinesh", "Farida", "Gopal", "Hema", "Imran"),
    *("Jaya", "Kiran", "Lata", "Mohan", "Nisha", "Om", "Priya", "Ravi"),
]
# From the highest down, so that players sit in the order in which a test lists them.
CUT = ("AS", "KS", "QS", "JS", "10S", "9S", "8S", "7S", "6S", "5S", "4S", "3S", "2S", "2H")
EVERY_ROLE = Caller("Test desk", frozenset(Role))


class Clock:
    def __init__(self, start=datetime(2026, 3, 14, 19, 0)):
        self.now = int(start.timestamp())

    def __call__(self):
        return self.now

    def advance(self, minutes=0, seconds=0):
        self.now += 60 * minutes + seconds


def _found(location, clock, tables, settings):
    usual = {"name": "Test Club", "games": BUILT_IN, "stakes": (0, 100, 200)}
    with Desk(location, EVERY_ROLE, clock, durable=False) as desk:
        desk.do(setup.save_settings, Settings(**usual | settings))
        desk.do(setup.set_tables, [f"Table {n}" for n in range(1, tables + 1)])
        for number, name in enumerate(NAMES, 1):
            desk.do(people.save_person, people.Person(name, f"{number:04}"))
    return location


_originals = {}


class Club:
    """Each kind of club is founded once and then copied, which is much quicker."""

    # The scripts that time the disk or make it fail need this. conftest.py turns it off.
    durable = True

    def __init__(self, location, clock=None, tables=4, **settings):
        # It loads pytest, which the benchmark of memory would otherwise count as the app's.
        from tests.databases import copy_database, lasting_place

        self.location, self.clock = location, clock or Clock()
        in_file = isinstance(location, Path)
        # A new club takes its computer's time zone.
        kind = in_file, os.environ.get("TZ"), self.clock(), tables, repr(settings)
        if kind not in _originals:
            _originals[kind] = _found(lasting_place(in_file), self.clock, tables, settings)
        copy_database(_originals[kind], location)
        self.ids = {name: number for number, name in enumerate(NAMES, 1)}
        self.desk = self._new_desk()

    def _new_desk(self):
        return Desk(self.location, EVERY_ROLE, self.clock, durable=self.durable)

    def __getitem__(self, name):
        return self.ids[name]

    def restart(self):
        self.desk.close()
        self.desk = self._new_desk()

    def sign_in(self, caller):
        self.desk = self.desk.for_caller(caller)

    def days_later(self, days):
        """The club opens again, and whoever opens it confirms the date if asked."""
        self.clock.advance(minutes=days * 24 * 60)
        self.desk.do(accept_clock)

    @property
    def room(self):
        return self.desk.read(lambda view: view.room)

    def named(self, ids):
        names = {person: name for name, person in self.ids.items()}
        return [names[person] for person in ids]

    def cut(self, names):
        return {self[name]: card for name, card in zip(names, CUT, strict=False)}

    def open(self, names, game="club-21", stake=200, table=None, **agreed):
        """`names` is a list, or how many of NAMES. The first holds the kitty."""
        names = NAMES[:names] if isinstance(names, int) else names
        return self.desk.do(
            sittings.open_table,
            table or self.room.free_tables[0].id,
            sittings.Opening(game, stake, **agreed),
            [Arrival(self[name]) for name in names],
            self.cut(names),
        ).id

    def seat(self, name, sitting):
        return self.desk.do(players.seat, [Arrival(self[name])], sitting)

    def queue(self, name, game="club-21", stake=200):
        return self.desk.do(players.join_queue, [Arrival(self[name])], (Want(game, stake),))

    def line(self, *notes, **cells):
        return SheetLine(
            Event("deal", {self[name]: str(text) for name, text in cells.items()}, notes)
        )

    def deal(self, sitting, *notes, **cells):
        """With no cells or notes, the first player dealt in wins and the others count 10."""
        if not cells and not notes:
            winner, *losers = self.named(deals.due_to_play(self.record(sitting)))
            cells = {winner: "W", **dict.fromkeys(losers, "10")}
        return self.desk.do(deals.record_deal, sitting, self.line(*notes, **cells)).id

    def record(self, sitting):
        return self.desk.ask(sheets.sitting_sheets, sitting)

    def points(self, sitting):
        points = self.record(sitting).points()
        return dict(zip(self.named(points), points.values(), strict=True))

    def balance(self, account):
        return self.desk.read(lambda view: view.balance(account))
