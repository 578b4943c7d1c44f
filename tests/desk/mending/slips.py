"""Two clubs, for an evening with a slip and its remedy, and the same evening without."""

from dataclasses import replace

from rummyclub.desk.floor import door, players
from rummyclub.desk.floor.door import Arrival
from rummyclub.desk.mending.undo import undo
from rummyclub.desk.play import settling
from rummyclub.desk.records.verify import verify
from rummyclub.desk.reports.catalogue import build_report
from rummyclub.desk.reports.scope import Order
from rummyclub.money.accounts import FeeMethod
from tests.desk.ledgers import ledger

FEES = {"card_fee": 5000, "guest_fee": 8000, "fee_method": FeeMethod.CASH}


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
    club.ids[name] = club.desk.do(door.check_in, Arrival(guest_name=name, host=club[host])).id


def leave(club, name):
    club.desk.do(players.leave, club[name], players.Departure(emergency=True))
