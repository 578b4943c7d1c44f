"""A club and its window, with whatever a form needs in order to open."""

from functools import cached_property

from rummyclub.desk.core import people
from rummyclub.desk.discipline import cases, fines, registers
from rummyclub.desk.floor import door, overview
from rummyclub.desk.play import settling
from tests.ui.driving import choose_file, click, dialog, keys, settle


class Evening:
    """Makes whatever a form needs, when it is first asked for."""

    def __init__(self, window, club, qtbot, folder):
        self.window, self.hub, self.club = window, window.hub, club
        self._qtbot, self._folder = qtbot, folder

    @cached_property
    def table(self):
        sitting = self.club.open(4)
        self.club.deal(sitting)
        return sitting

    @property
    def floor(self):
        assert self.table
        return self.club.desk.ask(overview.floor)

    @property
    def sitting(self):
        return self.floor.room.sitting(self.table)

    @property
    def money(self):
        return self.club.desk.ask(settling.table_money, self.table)

    @property
    def asha(self):
        return self.club.desk.ask(people.person, self.club["Asha"])

    def case(self, *, disputed=False):
        if disputed:
            self.club.deal(self.club.open(3), "DISPUTED", Asha="W", Bharat=10, Chitra=20)
        else:
            self.club.desk.do(cases.complain, self.asha.id, "G3", "Noise")
        return self.club.desk.ask(registers.open_cases)[0]

    def guest(self):
        self.club.desk.do(door.check_in, door.Arrival(guest_name="Zubin", host=self.asha.id))
        return self.club.desk.ask(people.search, "Zubin")[0].id

    def fine(self):
        self.club.desk.do(fines.fine, self.asha.id, "G1")
        return self.club.desk.ask(registers.recent_fines, 1)[0]

    def on(self, screen, *steps, **where):
        """Go to a screen, then press each key in angle brackets and click each other name."""
        self.hub.announce()
        self.hub.go(screen, **where)
        settle()
        for step in steps:
            (keys if step.startswith("<") or step.isdigit() else click)(self.window, step)

    def wait_until(self, holds):
        self._qtbot.waitUntil(holds)

    def scoring(self, *steps):
        self.on("score", *steps, sitting=self.table)

    def do(self, case, *args):
        self.club.desk.do(case, *args)
        self.hub.announce()

    def read_file(self, lines):
        """Answer the file dialog, and wait for the form that follows."""
        path = self._folder / "typed.csv"
        path.write_text(lines)
        choose_file(self.window, path)
        self._qtbot.waitUntil(lambda: dialog(self.window) is not None, timeout=30_000)


def with_kitty(opener):
    return lambda at: opener(at.hub, at.money, at.money.positions[1])


def at_seat(opener):
    return lambda at: opener(at.hub, at.floor, at.asha.id)


def for_asha(opener):
    return lambda at: opener(at.hub, at.asha.id)
