"""Two clubs, for an evening with a slip and its remedy, and the same evening without."""

from dataclasses import replace

from rummyclub.desk.floor import door, players, sittings
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import settling
from rummyclub.desk.play.handed_over import ALL_PAID
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.money.accounts import FeeMethod
from tests.club import NAMES, Club
from tests.desk.ledgers import ledger


class CashClub(Club):
    """A member's fee is ₹50 and a guest's ₹80, and everyone pays at the door."""

    def __init__(self, location):
        super().__init__(location, card_fee=5000, guest_fee=8000)

    def paying(self, name):
        return Arrival(self[name], method=FeeMethod.CASH)

    def open(self, names, game="club-21", stake=200, **agreed):
        names = NAMES[:names] if isinstance(names, int) else names
        opening, table = sittings.Opening(game, stake, **agreed), self.room.free_tables[0].id
        arrivals = [self.paying(name) for name in names]
        return self.desk.do(sittings.open_table, table, opening, arrivals, self.cut(names)).id

    def seat(self, name, sitting):
        return self.desk.do(players.seat, [self.paying(name)], sitting)


def report(club, name="day-settlement", day=None):
    return club.desk.ask(build_report, Order(name, day, day))


def figures(club):
    """All of the day settlement but its lists of receipts and corrections, and its seal."""
    day = report(club)
    drawer = sum(paise for _, paise in day.rows["drawer"])
    tables = [(part.heading, part.facts, part.rows) for part in day.parts]
    return day.rows["figures"], day.rows["income"], drawer, tables


def room(club):
    """A seat's `arrival` only orders the seats, so it may have gaps."""
    now = club.room
    sittings = [
        replace(one, seats=tuple(replace(seat, arrival=0) for seat in one.seats))
        for one in now.sittings
    ]
    return sittings, now.queue


def positions(club, *sittings):
    return [club.desk.ask(settling.table_money, one).positions for one in sittings]


def state(club):
    assert verify(club.desk).problems == ()
    return ledger(club), room(club), figures(club)


def take_back(club):
    club.desk.because("A slip").do(undo, club.desk.latest())


def guest(club, name, host):
    club.ids[name] = club.desk.do(
        door.check_in, Arrival(guest_name=name, host=club[host], method=FeeMethod.CASH)
    ).id


def leave(club, name):
    club.desk.do(players.leave, club[name], players.Departure(emergency=True, paid=ALL_PAID))
