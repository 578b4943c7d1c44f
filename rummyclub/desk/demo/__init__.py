"""An invented club, made by the same use cases as a real one."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rummyclub.desk.admin import setup, tariff
from rummyclub.desk.core import lookups, people
from rummyclub.desk.core.calendar import Calendar
from rummyclub.desk.core.callers import Caller, Role
from rummyclub.desk.core.desk import Desk
from rummyclub.desk.core.settings import Settings
from rummyclub.desk.demo import names, office, typed
from rummyclub.desk.demo.day import whole_day
from rummyclub.desk.demo.evening import evening_so_far
from rummyclub.desk.demo.stage import Stage
from rummyclub.errors import BadInput, Refusal
from rummyclub.money.accounts import TransferKind
from rummyclub.money.fees import FeePeriod, Rate
from rummyclub.money.prices import TaxRule
from rummyclub.rules.catalogue import BUILT_IN
from rummyclub.text.messages import msg

DAYS = range(1, 7301)
MEMBERS = range(10, 20001)

_SETTINGS = Settings(
    name="Gulmohar Card Club",
    address=typed.ADDRESS,
    games=tuple(dict.fromkeys((*Settings.games, *BUILT_IN))),
    card_fee=50_00,
    guest_fee=100_00,
    charge_items=office.ITEMS,
    house={game: {"prize.brokerage": 5} for game in ("jackpot", "rapid-show")},
)


def fill(desk: Desk, days: int = 3, members: int = 80, seed: int = 1, *, gst: bool = False) -> None:
    """Fill an empty club with `days` days of play. The last is today, and is still under way.

    The desk's caller needs every role. The same seed gives the same play at any hour.
    """
    check_size(days, members)
    if desk.latest():
        raise Refusal(
            msg(
                "{place} already holds a club. Invented play goes only into a new one.",
                place=desk.database.name,
            )
        )
    real_clock, now = desk.clock, desk.clock()
    calendar = Calendar(desk.read(lambda view: view.zone), _SETTINGS.day_ends_at)
    today = calendar.day_of(now)
    first_day = today - timedelta(days - 1)
    stage = Stage(desk, Random(seed), calendar, calendar.start_of(first_day))
    desk.clock = lambda: stage.now
    try:
        found(stage, first_day, members)
        if gst:
            _add_gst_and_upi(desk, first_day)
        for number in range(days - 1):
            whole_day(stage, first_day + timedelta(number), number, last=number == days - 2)
        evening_so_far(stage, today, calendar.start_of(today), now)
    finally:
        desk.clock = real_clock


def found(stage: Stage, day: date, members: int) -> None:
    """Seniors pay less to play, and life members pay by the month."""
    do = stage.desk.do
    do(setup.save_settings, _SETTINGS)
    do(setup.set_tables, [f"Table {number}" for number in range(1, 9)])
    roster = names.roster(members, day, stage.chance)
    stage.members = [do(people.save_person, one).id for one in roster]
    do(tariff.add_rate, Rate(day, 30_00, category=typed.SENIOR))
    do(tariff.add_rate, Rate(day, 200_00, FeePeriod.MONTHLY, category=typed.LIFE))


def _add_gst_and_upi(desk: Desk, day: date) -> None:
    """There is no such state or bank, so the number and the address can be nobody's."""
    desk.do(setup.save_settings, replace(desk.ask(lookups.settings), upi_address="demo@nobank"))
    desk.do(tariff.set_tax, TaxRule(day, TransferKind.CARD_FEE, 18_00, "999599"), "00AAAAA0000A1ZI")


@contextmanager
def throwaway_club() -> Iterator[Desk]:
    with (
        TemporaryDirectory(prefix="rummyclub-demo-", ignore_cleanup_errors=True) as folder,
        Desk(Path(folder) / "demo.sqlite", Caller("Demo", frozenset(Role)), durable=False) as desk,
    ):
        fill(desk, gst=True)
        yield desk


def check_size(days: int, members: int) -> None:
    if days not in DAYS:
        raise BadInput(
            msg(
                "An invented club has from {fewest} to {most} days, not {days}.",
                fewest=DAYS[0],
                most=DAYS[-1],
                days=days,
            )
        )
    if members not in MEMBERS:
        raise BadInput(
            msg(
                "An invented club has from {fewest} to {most} members, not {members}.",
                fewest=MEMBERS[0],
                most=MEMBERS[-1],
                members=members,
            )
        )
