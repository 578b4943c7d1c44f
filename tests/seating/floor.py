"""A room driven through the pure seating functions, with a clock that the test moves."""

from datetime import datetime
from typing import NamedTuple

from rummyclub.seating import arrivals, leaving, rotation, seats, splits, tables
from rummyclub.seating.attention import notices
from rummyclub.seating.room import Room, Sitting, Table, Terms, Waiting, Want
from tests.club import CUT, Clock
from tests.scoring.games import rules_of


class Limits(NamedTuple):
    """The book's figures, written out here so that no test takes them from a rule set."""

    game: str
    section: str
    dealt_in: int
    seats: int
    minimum: int


LIMITS = (
    Limits("club-27", "27", 5, 6, 16),
    Limits("club-21", "21", 6, 7, 10),
    Limits("club-13", "13", 6, 7, 10),
)


def cut(people):
    return dict(zip(people, CUT, strict=False))


class Floor:
    """People are numbered from 1 as they come, and a sitting has its table's number."""

    def __init__(self, limits, size=3, **house):
        self.limits, self.clock, self.came = limits, Clock(), 0
        self.rules = rules_of(limits.game, **{f"table__{key}": v for key, v in house.items()})
        self.room = Room(
            tuple(Table(n, f"Table {n}") for n in range(1, size + 1)),
            zone=datetime.now().astimezone().tzinfo,
        )

    def __getitem__(self, number):
        return self.room.sitting(number)

    @property
    def now(self):
        return self.clock()

    @property
    def sizes(self):
        return [len(sitting.seats) for sitting in self.room.sittings]

    def keep(self, changed):
        room = changed if isinstance(changed, Room) else self.room.with_sitting(changed)
        self.room = splits.fill_seats_and_waits(room, self.now)

    def new(self, count):
        self.came += count
        return tuple(range(self.came - count + 1, self.came + 1))

    def terms(self, stake=200):
        return Terms(self.limits.game, self.rules.title, "", stake, self.rules.table)

    def want(self, stake=200):
        return Want(self.limits.game, stake)

    def _empty(self, stake=200):
        number = self.room.free_tables[0].id
        return Sitting(number, number, self.terms(stake), self.now)

    def open(self, count=None, stake=200, cards=CUT):
        """A full table, unless `count` says otherwise."""
        people = self.new(count or self.limits.seats)
        drawn = dict(zip(people, cards, strict=False))
        self.keep(tables.open_table(self.room, self._empty(stake), people, drawn))

    def queue(self, party=1, wants=()):
        waiting = Waiting(self.new(party), wants or (self.want(),), self.now)
        self.keep(arrivals.join_queue(self.room, waiting, [self.rules.table]))
        return waiting.people[0]

    def seat(self, number, votes=None, person=None):
        people = (person,) if person else self.new(1)
        arrivals.check_newcomer(self.room, self[number], people, votes)
        self.keep(arrivals.seat(self.room, number, people, self.now))
        return people[0]

    def offered(self):
        return [sitting.id for sitting in arrivals.advise(self.room, self.want()).choices]

    def deal(self, count=1, number=1):
        """Who sat out of each."""
        out = []
        for _ in range(count):
            out.append(rotation.sitting_out(self[number]))
            self.keep(rotation.after_deal(self[number]))
        return out

    def redeal(self, number=1):
        self.keep(rotation.after_redeal(self[number]))

    def away(self, person, *, away=True):
        self.keep(seats.set_away(self.room.seated(person), person, self.now, away=away))

    def stand(self, *people):
        self.keep(seats.stand(self.room.seated(people[0]), people))

    def leave(self, person):
        leaving.check_leave(self.room.seated(person), person, self.now, self.room.zone)
        self.stand(person)

    def change(self, person, number, net):
        leaving.check_change(self.room, person, self[number], net, self.now)
        self.keep(leaving.change_table(self.room, person, self[number], self.now))

    def split(self, volunteers=(), number=1):
        """The fresh cut runs from the highest card down, in seat order and then queue order."""
        sitting = self[number]
        splits.check_split(self.room, sitting)
        drawn = cut(splits.splitting(self.room, sitting))
        moving = splits.movers(self.room, sitting, volunteers, drawn)
        self.keep(splits.split(self.room, sitting, self._empty(), moving))

    def notices(self):
        names = {person: str(person) for person in range(self.came + 1)}
        found = notices(self.room, names, {self.limits.game: self.rules}, self.now)
        return [notice.kind for notice in found]
